/* The state of one game of Entente, and the facts that change it. */
#pragma once

#include "node/games/entente/mail.h"
#include "node/games/entente/rules/adjudicate.h"
#include "node/room/table.h"

enum {
    CHRONICLE_MAX = 120, /* phases remembered: at least 24 years. The oldest makes way. */
    IDLE_PHASES_MAX = 3,
};

enum ending {
    NOT_OVER,
    END_VICTORY,
    END_LAST_YEAR,
    END_DRAW,
    END_IDLE,
    END_ABANDONED,
    ENDINGS_END
};

struct campaign_options {
    int64_t phase_seconds;
    int64_t last_year;   /* or 0 */
    enum bot_level bots; /* for the powers that nobody is seated at */
    int power;           /* that the longest seated has asked for, or NEUTRAL */
};

struct campaign {
    struct campaign_options options;
    struct board board;
    struct ruler {
        int player;         /* NOBODY for a bot that has no seat */
        enum bot_level bot; /* BOT_NONE while a person gives the orders */
        bool wants_draw;
    } rulers[POWERS_END];

    int64_t played;   /* phases resolved so far */
    int64_t idle;     /* phases in a row in which people could have given orders, and none did */
    int64_t bots_due; /* a bit for each power whose orders a worker has yet to choose */
    int64_t question; /* a name for this phase that no other in the room has had */
    enum ending ending;

    /* The last phases played, oldest first. */
    struct past_phase {
        struct board board; /* as it began */
        struct report report;
    } * chronicle;
    int chronicle_count;

    struct mail mail;
};

enum campaign_fact {
    FACT_RULER,    /* power, player, bot level */
    FACT_OPENED,   /* the powers that bots must order for */
    FACT_PLANNED,  /* the bots' orders are in the barrier */
    FACT_RESOLVED, /* idle phases; the text has the next board and this phase's `orders` */
    FACT_DRAW,     /* power, whether it agrees */
    FACT_MESSAGE,  /* from, to or NEUTRAL for everyone; the text */
    FACT_ENDED,    /* enum ending */
};

/* Powers, bot levels and endings are stored in facts by number, so their enums only grow. */
extern const struct fact_type campaign_facts[];

#define CAMPAIGN_FACT(name, ...) ((struct fact){&campaign_facts[name], __VA_ARGS__})

/* The player's power, or NEUTRAL. */
int campaign_power_of(const struct campaign *campaign, int player);

/* Whether a person commands this power, and it is still in the game. */
bool campaign_person_plays(const struct campaign *campaign, int power);

/* Whether the power has a share in the way that the game ended. */
bool campaign_prevails(const struct campaign *campaign, int power);

/* "easy", "medium" or "hard", or NULL for BOT_NONE. */
const char *campaign_level_name(enum bot_level level);

void campaign_destroy(void *state);
void campaign_save(const void *state, struct buf *out);
bool campaign_load(void *state, const json_t *saved, int format);
