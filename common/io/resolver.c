#include "common/io/resolver.h"

#include "common/io/log.h"
#include "common/mem.h"

#include <event2/dns.h>
#include <stdio.h>
#include <stdlib.h>

enum { SERVERS_MAX = 8, OTHER_FAMILY_WAIT_US = 50000 };
enum family { IPV4, IPV6, FAMILY_COUNT };

struct resolver {
    struct event_base *base;
    struct evdns_base *servers[SERVERS_MAX];
    int server_count;
};

/* It is apart from its look-up, since libevent answers even a query that was cancelled. */
struct query {
    struct lookup *lookup; /* NULL once that has ended */
    struct evdns_getaddrinfo_request *request;
    int server;
    enum family family;
};

struct lookup {
    lookup_fn *done;
    void *context;
    unsigned pick;
    struct event *end;
    struct query *queries[SERVERS_MAX][FAMILY_COUNT]; /* those that are unanswered */
    int unanswered;
    bool heard[FAMILY_COUNT];
    struct evutil_addrinfo *found[FAMILY_COUNT];
};

static void on_library_log(int is_warning, const char *text)
{
    if (is_warning)
        log_event(LOG_DEBUG, "dns_trouble", "why", text);
}

static struct evdns_base *configured(struct event_base *base, int options)
{
    struct evdns_base *dns = evdns_base_new(base, 0);
    /* This fails without a resolv.conf, but /etc/hosts works all the same. */
    evdns_base_resolv_conf_parse(dns, options, "/etc/resolv.conf");
    evdns_base_set_option(dns, "randomize-case", "0");
    return dns;
}

struct resolver *resolver_new(struct event_base *base)
{
    struct resolver *resolver = xcalloc(1, sizeof *resolver);
    resolver->base = base;
    evdns_set_log_fn(on_library_log);
    struct evdns_base *all = configured(base, DNS_OPTIONS_ALL);
    int count = evdns_base_count_nameservers(all);
    if (count <= 1) {
        resolver->servers[resolver->server_count++] = all;
        return resolver;
    }
    for (int i = 0; i < count && i < SERVERS_MAX; i++) {
        struct sockaddr_storage address;
        struct sockaddr *server = (struct sockaddr *)&address;
        int length = evdns_base_get_nameserver_addr(all, i, server, sizeof address);
        struct evdns_base *one = configured(base, DNS_OPTIONS_ALL & ~DNS_OPTION_NAMESERVERS);
        evdns_base_nameserver_sockaddr_add(one, server, length, 0);
        resolver->servers[resolver->server_count++] = one;
    }
    evdns_base_free(all, 0);
    return resolver;
}

void resolver_free(struct resolver *resolver)
{
    for (int i = 0; i < resolver->server_count; i++)
        evdns_base_free(resolver->servers[i], 0);
    free(resolver);
}

void lookup_cancel(struct lookup *lookup)
{
    for (int family = 0; family < FAMILY_COUNT; family++) {
        for (int server = 0; server < SERVERS_MAX; server++) {
            struct query *query = lookup->queries[server][family];
            if (!query)
                continue;
            query->lookup = NULL;
            evdns_getaddrinfo_cancel(query->request);
        }
        if (lookup->found[family])
            evutil_freeaddrinfo(lookup->found[family]);
    }
    event_free(lookup->end);
    free(lookup);
}

static const struct evutil_addrinfo *picked(const struct lookup *lookup)
{
    const struct evutil_addrinfo *all[64];
    size_t count = 0;
    for (int family = 0; family < FAMILY_COUNT; family++)
        for (const struct evutil_addrinfo *each = lookup->found[family];
             each && count < COUNT_OF(all); each = each->ai_next)
            all[count++] = each;
    return count ? all[lookup->pick % count] : NULL;
}

static void on_end(evutil_socket_t unused, short what, void *context)
{
    struct lookup *lookup = context;
    const struct evutil_addrinfo *found = picked(lookup);
    lookup->done(lookup->context, found ? found->ai_addr : NULL, found ? found->ai_addrlen : 0);
    lookup_cancel(lookup);
}

/* One server's "no such name" ends nothing, since another may know it. */
static void plan_end(struct lookup *lookup)
{
    bool found = lookup->found[IPV4] || lookup->found[IPV6];
    if (!lookup->unanswered || (found && lookup->heard[IPV4] && lookup->heard[IPV6]))
        event_active(lookup->end, EV_TIMEOUT, 0);
    else if (found && !evtimer_pending(lookup->end, NULL))
        evtimer_add(lookup->end, &(struct timeval){.tv_usec = OTHER_FAMILY_WAIT_US});
}

static void on_answer(int error, struct evutil_addrinfo *found, void *context)
{
    struct query *query = context;
    struct lookup *lookup = query->lookup;
    if (lookup && !lookup->found[query->family])
        lookup->found[query->family] = found;
    else if (found)
        evutil_freeaddrinfo(found);
    if (lookup) {
        lookup->queries[query->server][query->family] = NULL;
        lookup->heard[query->family] = true;
        lookup->unanswered--;
        plan_end(lookup);
    }
    free(query);
}

static void ask(struct resolver *resolver, struct lookup *lookup, int server, enum family family,
                const char *host, const char *service)
{
    struct evutil_addrinfo hints = {.ai_family = family == IPV4 ? AF_INET : AF_INET6,
                                    .ai_socktype = SOCK_STREAM,
                                    .ai_protocol = IPPROTO_TCP};
    struct query *query = xcalloc(1, sizeof *query);
    *query = (struct query){lookup, .server = server, .family = family};
    lookup->queries[server][family] = query;
    struct evdns_getaddrinfo_request *request =
        evdns_getaddrinfo(resolver->servers[server], host, service, &hints, on_answer, query);
    if (request) /* or else it has been answered, and freed, already */
        query->request = request;
}

struct lookup *lookup_start(struct resolver *resolver, const struct address *address, unsigned pick,
                            lookup_fn *done, void *context)
{
    struct lookup *lookup = xcalloc(1, sizeof *lookup);
    *lookup =
        (struct lookup){done, context, pick, .end = evtimer_new(resolver->base, on_end, lookup)};
    char service[8];
    snprintf(service, sizeof service, "%d", address->port);

    struct evutil_addrinfo numeric = {.ai_flags = EVUTIL_AI_NUMERICHOST,
                                      .ai_socktype = SOCK_STREAM,
                                      .ai_protocol = IPPROTO_TCP},
                           *found;
    if (evutil_getaddrinfo(address->host, service, &numeric, &found) == 0) {
        lookup->found[found->ai_family == AF_INET ? IPV4 : IPV6] = found;
        plan_end(lookup);
        return lookup;
    }
    lookup->unanswered = resolver->server_count * FAMILY_COUNT;
    for (int server = 0; server < resolver->server_count; server++) {
        ask(resolver, lookup, server, IPV4, address->host, service);
        ask(resolver, lookup, server, IPV6, address->host, service);
    }
    return lookup;
}
