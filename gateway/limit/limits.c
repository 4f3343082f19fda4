#include "gateway/limit/limits.h"

#include "common/map.h"
#include "common/mem.h"

#include <assert.h>
#include <bsd/sys/queue.h>
#include <sodium.h>

enum { SECOND_US = 1000000, MINUTE_US = 60 * SECOND_US };

const char *const limit_names[LIMIT_COUNT] = {
    [LIMIT_NONE] = "none",
    [LIMIT_SOCKETS] = "sockets",
    [LIMIT_ADDRESS_SOCKETS] = "address_sockets",
    [LIMIT_DESCRIPTORS] = "descriptors",
    [LIMIT_HANDSHAKES] = "handshakes",
    [LIMIT_HANDSHAKE_TIME] = "handshake_time",
    [LIMIT_ORIGIN] = "origin",
    [LIMIT_MESSAGE_SIZE] = "message_size",
    [LIMIT_MESSAGES] = "messages",
    [LIMIT_FLOOD] = "flood",
    [LIMIT_ROOMS] = "rooms",
    [LIMIT_GUESSES] = "guesses",
    [LIMIT_ADDRESS_WORLDS] = "address_worlds",
    [LIMIT_ADDRESS_GAMES] = "address_games",
    [LIMIT_ADDRESS_CHARACTERS] = "address_characters",
    [LIMIT_OUTPUT] = "output",
    [LIMIT_PING] = "ping",
};

/* What one address has used. It outlasts its sockets, so that reconnecting resets no limit. */
struct visitor {
    struct map_node node;
    TAILQ_ENTRY(visitor) absent;
    int sockets, handshakes;
    uint32_t tag;
    int64_t rooms_us, guesses_us;
};

struct visitors {
    struct map by_address;
    TAILQ_HEAD(, visitor) absent; /* those with no connection, longest gone first */
    int absent_count;
    uint8_t hash_key[crypto_shorthash_KEYBYTES];
};

/*
 * A rate is kept as one number, the time by which what was used will have been earned back. Each
 * use puts that off by `cost_us`, and it may run no more than `credit_us` ahead of the clock.
 */
struct rate {
    int64_t cost_us, credit_us;
};

static bool can_afford(struct rate rate, int64_t repaid_us, int64_t now_us)
{
    return repaid_us + rate.cost_us <= now_us + rate.credit_us;
}

static void charge(struct rate rate, int64_t *repaid_us, int64_t now_us)
{
    *repaid_us = (*repaid_us > now_us ? *repaid_us : now_us) + rate.cost_us;
}

static bool spend(struct rate rate, int64_t *repaid_us, int64_t now_us)
{
    if (!can_afford(rate, *repaid_us, now_us))
        return false;
    charge(rate, repaid_us, now_us);
    return true;
}

static struct rate a_minute(int64_t count)
{
    return (struct rate){MINUTE_US / count, MINUTE_US};
}

static void forget(struct visitors *visitors, struct visitor *visitor)
{
    TAILQ_REMOVE(&visitors->absent, visitor, absent);
    visitors->absent_count--;
    map_remove(&visitors->by_address, &visitor->node);
    free(visitor);
}

static void forget_settled(struct visitors *visitors, int64_t now_us)
{
    for (struct visitor *oldest = TAILQ_FIRST(&visitors->absent), *next; oldest; oldest = next) {
        if (visitors->absent_count < ADDRESSES_MAX &&
            (oldest->rooms_us > now_us || oldest->guesses_us > now_us))
            break;
        next = TAILQ_NEXT(oldest, absent);
        forget(visitors, oldest);
    }
}

/* Tags are stored, so every gateway of every release must work out the same. */
static uint32_t tag_of(struct ip subscriber)
{
    uint8_t hash[crypto_generichash_BYTES_MIN];
    crypto_generichash(hash, sizeof hash, subscriber.bytes, sizeof subscriber.bytes, NULL, 0);
    return 1 + (hash[0] << 16 | hash[1] << 8 | hash[2]) % ADDRESS_TAG_MAX;
}

/* Finds or makes the visitor. The caller must count a socket or handshake on it, or `depart`. */
static struct visitor *arrive(struct visitors *visitors, struct ip ip, int64_t now_us)
{
    forget_settled(visitors, now_us);

    uint64_t key; /* a secret hash, since whoever has an IPv6 network chooses their addresses */
    ip = ip_subscriber(ip);
    crypto_shorthash((uint8_t *)&key, ip.bytes, sizeof ip.bytes, visitors->hash_key);
    struct map_node *node = map_get(&visitors->by_address, key);
    if (!node) {
        struct visitor *visitor = xcalloc(1, sizeof *visitor);
        visitor->tag = tag_of(ip);
        map_put(&visitors->by_address, &visitor->node, key);
        return visitor;
    }
    struct visitor *visitor = CONTAINER_OF(node, struct visitor, node);
    if (!visitor->sockets && !visitor->handshakes) {
        TAILQ_REMOVE(&visitors->absent, visitor, absent);
        visitors->absent_count--;
    }
    return visitor;
}

static void depart(struct visitors *visitors, struct pass *pass)
{
    if (!pass->visitor->sockets && !pass->visitor->handshakes) {
        TAILQ_INSERT_TAIL(&visitors->absent, pass->visitor, absent);
        visitors->absent_count++;
    }
    pass->visitor = NULL;
}

static enum limit reach(struct limits *limits, enum limit limit)
{
    limits->reached[limit]++;
    return limit;
}

struct limits *limits_new(const struct limit_settings *settings)
{
    struct limits *limits = xcalloc(1, sizeof *limits);
    limits->settings = settings;
    limits->visitors = xcalloc(1, sizeof *limits->visitors);
    TAILQ_INIT(&limits->visitors->absent);
    crypto_shorthash_keygen(limits->visitors->hash_key);
    return limits;
}

void limits_free(struct limits *limits)
{
    assert(!limits->sockets && !limits->handshakes);
    forget_settled(limits->visitors, INT64_MAX);
    free(limits->visitors);
    free(limits);
}

enum limit limits_admit(struct limits *limits, struct pass *pass, struct ip client, int64_t now_us)
{
    const struct limit_settings *settings = limits->settings;
    if (limits->sockets >= settings->sockets)
        return reach(limits, LIMIT_SOCKETS);
    *pass = (struct pass){.visitor = arrive(limits->visitors, client, now_us)};
    if (settings->rate_limits && pass->visitor->sockets >= settings->address_sockets) {
        depart(limits->visitors, pass);
        return reach(limits, LIMIT_ADDRESS_SOCKETS);
    }
    pass->visitor->sockets++;
    limits->sockets++;
    return LIMIT_NONE;
}

void limits_release(struct limits *limits, struct pass *pass)
{
    pass->visitor->sockets--;
    limits->sockets--;
    depart(limits->visitors, pass);
}

bool limits_begin_handshake(struct limits *limits, struct pass *pass, struct ip peer,
                            int64_t now_us)
{
    const struct limit_settings *settings = limits->settings;
    *pass = (struct pass){.visitor = arrive(limits->visitors, peer, now_us)};
    /* One more than the sockets allowed, so that the socket too many can be told why. */
    bool crowded = settings->rate_limits && pass->visitor->handshakes > settings->address_sockets &&
                   !networks_contain(&settings->proxies, peer);
    if (crowded || limits->handshakes >= HANDSHAKES_MAX) {
        depart(limits->visitors, pass);
        reach(limits, LIMIT_HANDSHAKES);
        return false;
    }
    pass->visitor->handshakes++;
    limits->handshakes++;
    return true;
}

void limits_end_handshake(struct limits *limits, struct pass *pass)
{
    pass->visitor->handshakes--;
    limits->handshakes--;
    depart(limits->visitors, pass);
}

enum limit limits_message(struct limits *limits, struct pass *pass, int64_t now_us)
{
    if (!limits->settings->rate_limits)
        return LIMIT_NONE;
    int64_t cost_us = SECOND_US / limits->settings->messages_a_second;
    if (spend((struct rate){cost_us, MESSAGE_BURST_SECONDS * SECOND_US}, &pass->messages_us,
              now_us))
        return LIMIT_NONE;
    if (spend((struct rate){cost_us, FLOOD_SECONDS * SECOND_US}, &pass->flood_us, now_us))
        return reach(limits, LIMIT_MESSAGES);
    return reach(limits, LIMIT_FLOOD);
}

bool limits_allow(struct limits *limits, struct pass *pass, enum attempt attempt, int64_t now_us)
{
    const struct limit_settings *settings = limits->settings;
    struct visitor *visitor = pass->visitor;
    if (!settings->rate_limits)
        return true;
    bool allowed =
        attempt == ATTEMPT_CREATE
            ? spend(a_minute(settings->rooms_a_minute), &visitor->rooms_us, now_us)
            : can_afford(a_minute(settings->guesses_a_minute), visitor->guesses_us, now_us);
    if (!allowed)
        reach(limits, attempt == ATTEMPT_CREATE ? LIMIT_ROOMS : LIMIT_GUESSES);
    return allowed;
}

/* Guesses sent at once on many sockets all pass limits_allow, but each is paid for afterwards. */
void limits_guessed_wrong(struct limits *limits, struct pass *pass, int64_t now_us)
{
    if (limits->settings->rate_limits)
        charge(a_minute(limits->settings->guesses_a_minute), &pass->visitor->guesses_us, now_us);
}

struct allowance limits_allowance(const struct limits *limits, const struct pass *pass)
{
    struct allowance allowance = {.tag = limits->settings->rate_limits ? pass->visitor->tag : 0};
    for (int holding = 0; holding < HOLDINGS; holding++)
        allowance.most[holding] = (uint32_t)limits->settings->holdings[holding];
    return allowance;
}

void limits_over_limit(struct limits *limits, enum holding holding)
{
    static const enum limit reached[HOLDINGS] = {
        [HOLDING_PERSISTENT] = LIMIT_ADDRESS_WORLDS,
        [HOLDING_UNATTENDED] = LIMIT_ADDRESS_GAMES,
        [HOLDING_INSIDE] = LIMIT_ADDRESS_CHARACTERS,
    };
    reach(limits, reached[holding]);
}
