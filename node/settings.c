#include "node/settings.h"

#include "common/offer.h"

#define AT(field) offsetof(struct node_settings, field)

#define YEAR_MS (INT64_C(365) * 24 * 3600000)

static const char *parse_advertise(const char *text, void *field)
{
    return address_parse(text, 0, field) ? NULL : "HOST or HOST:PORT, such as 10.0.0.5:7000";
}

const struct setting node_settings[] = {
    {"PARLOR_LISTEN", SETTING_ADDRESS, AT(listen), "127.0.0.1:0",
     .help = "The link port, for gateways and parlorctl; port 0 takes any that is free"},
    {"PARLOR_ADVERTISE", SETTING_CUSTOM, AT(advertise), NULL,
     "HOST[:PORT] at which gateways reach this node; if unset, the node finds it",
     .parse = parse_advertise},
    OFFER_SETTING(AT(games)),
    {"PARLOR_GRACE", SETTING_DURATION, AT(grace_ms), "90s",
     "How long a dropped player's seat is held; unless this is set, a lobby waits longer for its "
     "owner",
     .min = 1, .max = YEAR_MS},
    {"PARLOR_LOBBY_IDLE", SETTING_DURATION, AT(lobby_idle_ms), "10m",
     "How long a lobby lasts with no game started", .min = 1, .max = YEAR_MS},
    {"PARLOR_ROOM_TTL", SETTING_DURATION, AT(room_ttl_ms), "15m",
     "How long a room with no owner stays in Redis, beyond its game's longest wait", .min = 100,
     .max = YEAR_MS},
    {"PARLOR_MAX_ROOMS", SETTING_NUMBER, AT(rooms_max), "20000",
     "Rooms at which this node takes no new one; it adopts up to twice as many", .min = 1,
     .max = 10000000},
    {"PARLOR_REDIS_REPLICAS", SETTING_NUMBER, AT(replicas), "0",
     "Replicas of Redis that must have a move before it is shown", .min = 0, .max = 16},
    {"PARLOR_REBALANCE", SETTING_SWITCH, AT(rebalance), "on",
     .help = "Whether rooms move between this node and others to even out their loads"},
    {"PARLOR_MAX_WATCHERS", SETTING_NUMBER, AT(watchers_max), "100", "Watchers in one room",
     .min = 0, .max = 10000},
    {"PARLOR_MAX_WORLDS", SETTING_NUMBER, AT(worlds_max), "100",
     "Worlds in the cluster at which no more can be created", .min = 0, .max = 1000000},
    {"PARLOR_WORLD_IDLE", SETTING_DURATION, AT(world_idle_ms), "2160h",
     "How long a world lasts with nobody in it, unless it is kept; 0h for ever", .min = 0,
     .max = 100 * YEAR_MS},
    {"PARLOR_WORKERS", SETTING_NUMBER, AT(workers), "2",
     "Threads for bots, passwords and large rooms", .min = 1, .max = 256},
    {0},
};
