/* PARLOR_GAMES: which built-in games are offered. Nodes and gateways both read it. */
#pragma once

#include <stdbool.h>

/* The name of every folder in node/games/, then NULL. */
extern const char *const offer_built_in[];

/* A setting's `parse` for a const char *: "pong, world", "all" or "none", in any letter case. */
const char *offer_parse(const char *text, void *offer);

/* `offer` is such a text, or NULL for all. */
bool offer_includes(const char *offer, const char *name);

#define OFFER_SETTING(offset)                                                                      \
    {                                                                                              \
        "PARLOR_GAMES", SETTING_CUSTOM, offset, "all",                                             \
            "Built-in games that can be created, with commas, or none; the same for nodes and "    \
            "gateways",                                                                            \
            .parse = offer_parse                                                                   \
    }
