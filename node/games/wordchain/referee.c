#include "node/games/wordchain/referee.h"

#include "common/field.h"
#include "common/jw.h"
#include "node/games/wordchain/score.h"

enum { HINTS_MAX = 3 };

static const struct lexicon *lexicon_of(const struct match *match)
{
    return &match->assets->lexicons[match->language];
}

struct position referee_position(const struct match *match)
{
    const struct lexicon *lexicon = lexicon_of(match);
    return (struct position){lexicon, lexicon_link(lexicon, match->chain.link), &match->chain.used};
}

void referee_start(const void *state, struct table *table)
{
    const struct match *match = state;
    int count = table_player_count(table);
    for (int i = 0; i < count; i++) {
        const struct player *player = table_player_at(table, i);
        table_record(table, (struct fact){.type = &match_facts[FACT_SEAT],
                                          .n = {player->id, player->bot},
                                          .text = player->name});
    }

    const struct openings *openings = &match->assets->openings[match->language];
    uint32_t opening = openings->words[table_random(table, openings->count)];
    int earlier = table_round(table);
    table_record(table,
                 (struct fact){.type = &match_facts[FACT_OPEN],
                               .n = {earlier % count, match->assets->turn_limit_ms, earlier + 1LL},
                               .text = lexicon_text(lexicon_of(match), opening)});
}

static int count_syllables(const char *word)
{
    int count = 1;
    for (; *word; word++)
        count += *word == ' ';
    return count;
}

void referee_accept(const struct match *match, struct table *table, uint32_t word)
{
    const struct lexicon *lexicon = lexicon_of(match);
    const char *text = lexicon_text(lexicon, word);
    int points = score_word(&(struct scoring){
        .chain_length = match->chain.length,
        .syllables = count_syllables(text),
        .left_ms = match->deadline_ms - table_now_ms(table),
        .limit_ms = match->limit_ms,
        .link_words = lexicon->links[lexicon->words[word].first].count,
    });
    table_record(table,
                 (struct fact){.type = &match_facts[FACT_WORD], .n = {points}, .text = text});
}

static void write_hints(const struct match *match, struct table *table, struct buf *out)
{
    struct position position = referee_position(match);
    struct rng rng = {table_seed(table)};
    uint32_t words[HINTS_MAX];
    int count = position_draw(&position, TIER_COMMON, &rng, words, HINTS_MAX);
    if (count < HINTS_MAX)
        count += position_draw(&position, TIER_RARE, &rng, words + count, HINTS_MAX - count);
    for (int i = 0; i < count; i++) {
        buf_add_text(out, lexicon_text(position.lexicon, words[i]));
        buf_add_text(out, HINT_END);
    }
}

void referee_put_out(const struct match *match, struct table *table, int seat, enum fate fate)
{
    struct buf hints = {0};
    if (fate != OUT_LEFT && !match->seats[seat].bot)
        write_hints(match, table, &hints);
    table_record(
        table,
        (struct fact){.type = &match_facts[FACT_OUT], .n = {seat, fate}, .text = buf_text(&hints)});
    buf_free(&hints);
    if (!match_is_running(match))
        table_finish(table, match->seats[match->mover].id);
}

static bool is_in(const struct match *match, int seat)
{
    return match_is_running(match) && seat != NO_SEAT && match->seats[seat].fate == STILL_IN;
}

void referee_left(const void *state, struct table *table, int player)
{
    int seat = match_seat_of(state, player);
    if (is_in(state, seat))
        referee_put_out(state, table, seat, OUT_LEFT);
}

void referee_expire(const void *state, struct table *table)
{
    const struct match *match = state;
    struct position position = referee_position(match);
    if (!position_is_dead_end(&position)) {
        referee_put_out(match, table, match->mover, OUT_TIMEOUT);
        return;
    }
    /* They fall in turn, and the turn would come last to whoever played the word. */
    while (match_is_running(match))
        referee_put_out(match, table, match->mover, OUT_DEAD_END);
}

static const char *refuse_unknown(const struct match *match, struct table *table,
                                  const struct spelling *typed)
{
    struct position position = referee_position(match);
    uint32_t meant = position_suggest(&position, typed);
    if (meant != KEY_ABSENT)
        jw_string(table_detail(table), "suggestion", lexicon_text(position.lexicon, meant));
    return "unknown_word";
}

static const char *play(const void *state, struct table *table, int player, const json_t *message)
{
    const struct match *match = state;
    const char *text = field_text(message, "word");
    int64_t turn;
    if (!text || !field_int(message, "turn", INT64_MIN, INT64_MAX, &turn))
        return "bad_message";
    if (!match_is_running(match))
        return "no_game";
    if (match->seats[match->mover].id != player)
        return "not_your_turn";
    if (turn != match_turn(match))
        return "stale_turn";

    struct spelling typed;
    if (!spelling_fold(match->language, text, strlen(text), &typed))
        return "unknown_word";
    if (spelling_too_short(match->language, &typed))
        return "too_short";
    uint32_t word = key_set_find(&lexicon_of(match)->word_keys, typed.key);
    if (word == KEY_ABSENT)
        return refuse_unknown(match, table, &typed);
    if (typed.first != match->chain.link)
        return "wrong_link";
    if (key_set_has(&match->chain.used, typed.key))
        return "already_used";

    referee_accept(match, table, word);
    return NULL;
}

static const char *resign(const void *state, struct table *table, int player, const json_t *message)
{
    int seat = match_seat_of(state, player);
    if (!is_in(state, seat))
        return "already_out";
    referee_put_out(state, table, seat, OUT_RESIGNED);
    return NULL;
}

const struct command referee_commands[] = {
    {.name = "play", .run = play},
    {.name = "resign", .run = resign},
    {0},
};
