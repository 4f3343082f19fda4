/* The names of Parlor's Redis keys. docs/architecture.md says what each holds. */
#pragma once

#include "common/code.h"

struct key {
    char text[192];
};

/* PREFIX:NAME: "nodes", "worlds", "unattended" */
struct key key_plain(const char *prefix, const char *name);

/* PREFIX:KIND:ID: "node", "metrics", "drain", "quick" */
struct key key_of(const char *prefix, const char *kind, const char *id);

/* PREFIX:{CODE}:PART: "lease", "log", "faults", "undecided", "blame:ID" */
struct key key_room(const char *prefix, struct code code, const char *part);
/* PREFIX:open:{rooms}:PART:ID. A "card" has a code; a list, "join" or "watch", a game or "*". */
struct key key_open(const char *prefix, const char *part, const char *id);
/* PREFIX:shelf:{games}:PARTID, for node/shelf/catalogue.h. `id` may be empty. */
struct key key_games(const char *prefix, const char *part, const char *id);
/* PREFIX:{results}:PART: "feed", "ids", "keep" */
struct key key_results(const char *prefix, const char *part);
/* PREFIX:{bans}:PART, for common/bans/bans.lua */
struct key key_bans(const char *prefix, const char *part);
/* PREFIX:{words}:PART, for node/words/ledger.h */
struct key key_words(const char *prefix, const char *part);

/* KEY:{TAG}, which a Redis Cluster puts in that tag's slot. */
struct key key_tagged(struct key key, const char *tag);
/* The same, with a shard's home (common/slot_map.h) for the tag. */
struct key key_at_home(struct key key, int home);
