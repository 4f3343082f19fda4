#include "common/io/own_address.h"

#include "common/io/file.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <limits.h>
#include <net/if.h>
#include <stdio.h>
#include <stdlib.h>

bool host_is_loopback(const char *host)
{
    return strncmp(host, "127.", 4) == 0 || strncmp(host, "::ffff:127.", 11) == 0 ||
           strcmp(host, "::1") == 0;
}

/* Leaves `name` alone if there is no default route for IPv4. */
static void find_default_interface(char name[IF_NAMESIZE])
{
    enum { INTERFACE, METRIC = 6, MASK, COLUMNS };
    struct buf table = {0};
    long lowest = LONG_MAX;
    file_read("/proc/net/route", &table);
    buf_text(&table);
    for (char *rest = table.data, *line; (line = strsep(&rest, "\n"));) {
        const char *cells[COLUMNS];
        for (int i = 0; i < COLUMNS; i++)
            cells[i] = line ? strsep(&line, "\t") : "";
        long metric = strtol(cells[METRIC], NULL, 10);
        if (strcmp(cells[MASK], "00000000") == 0 && metric < lowest) {
            lowest = metric;
            snprintf(name, IF_NAMESIZE, "%s", cells[INTERFACE]);
        }
    }
    buf_free(&table);
}

/* The bytes of its address, or NULL if no other machine could use that. */
static const void *usable_bytes(const struct ifaddrs *entry, bool or_ipv6)
{
    enum { LINK_LOCAL_PREFIX = 0xa9fe }; /* 169.254 */
    const void *address = entry->ifa_addr;
    if (!address || entry->ifa_flags & IFF_LOOPBACK || !(entry->ifa_flags & IFF_RUNNING))
        return NULL;
    if (entry->ifa_addr->sa_family == AF_INET) {
        const struct in_addr *bytes = &((const struct sockaddr_in *)address)->sin_addr;
        return ntohl(bytes->s_addr) >> 16 == LINK_LOCAL_PREFIX ? NULL : bytes;
    }
    if (entry->ifa_addr->sa_family == AF_INET6 && or_ipv6) {
        const struct in6_addr *bytes = &((const struct sockaddr_in6 *)address)->sin6_addr;
        return IN6_IS_ADDR_LINKLOCAL(bytes) ? NULL : bytes;
    }
    return NULL;
}

bool own_address_guess(bool or_ipv6, struct address *address)
{
    struct ifaddrs *entries;
    if (getifaddrs(&entries) != 0)
        return false;
    char preferred[IF_NAMESIZE] = "";
    find_default_interface(preferred);

    int best = 0;
    for (const struct ifaddrs *entry = entries; entry; entry = entry->ifa_next) {
        const void *bytes = usable_bytes(entry, or_ipv6);
        if (!bytes)
            continue;
        int family = entry->ifa_addr->sa_family;
        int rank = family == AF_INET6 ? 1 : strcmp(entry->ifa_name, preferred) == 0 ? 3 : 2;
        if (rank > best && inet_ntop(family, bytes, address->host, sizeof address->host))
            best = rank;
    }
    freeifaddrs(entries);
    return best > 0;
}
