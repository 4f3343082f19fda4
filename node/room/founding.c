#include "node/room/founding.h"

#include "common/field.h"
#include "common/jw.h"
#include "node/room/facts.h"
#include "node/room/steps.h"

static bool is_visit(const json_t *message)
{
    return field_is(message, "t", "join") || field_is(message, "t", "watch");
}

static const struct playable *playable_for(const struct rules *rules, struct code code,
                                           const json_t *message)
{
    if (field_is(message, "t", "create") || field_is(message, "t", "quick"))
        return rules_find(rules, field_text(message, "game"));
    if (field_is(message, "t", "resume") || field_is(message, "t", "close"))
        return NULL;
    for (int i = 0; i < rules->game_count; i++) {
        const char *home = rules->games[i].game->home_code;
        if (home && strcmp(home, code.text) == 0)
            return &rules->games[i];
    }
    return NULL;
}

const struct game *room_founded_by(const struct rules *rules, struct code code,
                                   const json_t *message)
{
    const struct playable *playable = playable_for(rules, code, message);
    return playable ? playable->game : NULL;
}

static bool read_seating(const json_t *options, struct founding *founding)
{
    const struct game *game = founding->game;
    const json_t *bot = json_object_get(options, "bot");
    founding->capacity = game->persistent  ? game->players_max
                         : founding->quick ? 2
                                           : game->seats_default;
    if (game->persistent || founding->quick)
        return true;
    founding->bot = bot_level_named(json_string_value(bot));
    return (founding->bot || !bot || json_is_null(bot)) &&
           field_optional_int(options, "seats", game->players_min, game->players_max,
                              &founding->capacity) &&
           (!founding->bot || founding->capacity > 1);
}

const char *founding_read(const struct rules *rules, struct code code, const json_t *message,
                          struct founding *founding)
{
    const struct playable *playable = playable_for(rules, code, message);
    *founding = (struct founding){.quick = field_is(message, "t", "quick")};
    if (!playable || (founding->quick && !playable->game->quick_match))
        return "unknown_game";
    founding->game = playable->game;

    /*
     * A home room is shared, so the join or watch that happens to make it cannot set its options.
     */
    const json_t *options = json_object_get(message, "options");
    if (json_is_null(options) || is_visit(message))
        options = NULL;
    if ((options && !json_is_object(options)) || !read_seating(options, founding))
        return "bad_message";

    const char *refusal = NULL;
    jw_object(&founding->options, NULL);
    if (playable->game->configure)
        refusal = playable->game->configure(playable->assets, options, &founding->options);
    jw_object_end(&founding->options);
    buf_text(&founding->options);
    return refusal;
}

void founding_apply(struct table *table, const struct founding *founding)
{
    struct buf text = {0};
    buf_printf(&text, "%s %s", founding->game->name, founding->options.data);
    RECORD(table, FACT_OPEN, .n = {founding->capacity, founding->quick}, .text = buf_text(&text));
    buf_free(&text);
    if (founding->game->persistent)
        lobby_start(table);
}

const char *room_pool_for(const struct rules *rules, const json_t *message, struct buf *out)
{
    struct founding founding;
    const char *refusal = founding_read(rules, (struct code){0}, message, &founding);
    if (!refusal)
        buf_printf(out, "%s %s", founding.game->name, founding.options.data);
    buf_free(&founding.options);
    return refusal;
}

void room_pool(const struct room *room, struct buf *out)
{
    buf_printf(out, "%s %s", room->game->name, room->options);
}
