# Serves HTTPS on port 443, and sends plain HTTP there. See "TLS at the proxy" in docs/deployment.md.
services:
  proxy:
    environment:
      TLS_PEM: /etc/parlor/tls.pem
    ports:
      - ${PARLOR_TLS_PORT:-443}:8443
    volumes:
      - ${PARLOR_TLS_PEM:?must name a file with the certificate chain and its key}:/etc/parlor/tls.pem:ro
