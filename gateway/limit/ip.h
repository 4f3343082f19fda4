/* IP addresses, and finding a client's own behind trusted proxies. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/socket.h>

enum { NETWORKS_MAX = 64 };

/* An IPv4 address is stored as ::ffff:A.B.C.D. */
struct ip {
    uint8_t bytes[16];
};

struct networks {
    struct network {
        struct ip ip;
        int bits;
    } list[NETWORKS_MAX];
    int count;
};

bool ip_parse(const char *text, struct ip *ip);
struct ip ip_of_socket(const struct sockaddr *address);

/* What limits count as one address: an IPv4 address, or the /64 around an IPv6 one. */
struct ip ip_subscriber(struct ip ip);

/* A setting's `parse` for a struct networks: "10.0.0.0/8, ::1". */
const char *networks_parse(const char *text, void *field);
bool networks_contain(const struct networks *networks, struct ip ip);

/*
 * The client behind `peer`. Each proxy adds its own peer to the end of X-Forwarded-For, so the
 * list is read from the end, and only for as long as a trusted proxy wrote it.
 */
struct ip ip_of_client(struct ip peer, const char *forwarded_for, const struct networks *proxies);
