# One image for every service: Parlor's own Debian package, with Debian's Redis and HAProxy.

FROM debian:bookworm-slim AS build
WORKDIR /src
COPY scripts/common.sh scripts/packages.sh scripts/
RUN ["bash", "-ec", ". scripts/common.sh; . scripts/packages.sh; need_packages ${BUILD_PACKAGES[*]} ${DEB_PACKAGES[*]}"]
COPY . .
# For --version, since .git is not copied.
ARG PARLOR_COMMIT
RUN ./dev package

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends haproxy redis-server \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin parlor \
    && install -d -o parlor -g parlor /data
COPY --from=build /src/build/parlor_*.deb /tmp/
# The slim image leaves out documentation, but the word lists must travel with their licences.
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        -o 'Dpkg::Options::=--path-include=/usr/share/doc/parlor/*' /tmp/parlor_*.deb \
    && rm -rf /var/lib/apt/lists/* /tmp/parlor_*.deb
COPY docker/haproxy.cfg docker/redis.conf /etc/parlor/
COPY docker/http-ok.sh /usr/local/bin/http-ok
RUN chmod -R a+rX /etc/parlor /usr/local/bin/http-ok
USER 10001:10001
CMD ["parlorctl", "--help"]
