#include "node/games/wordchain/match.h"
#include "tests/conformance/script.h"

/* Any word that follows the link, used already or not. */
static json_t *propose(const struct sight *sight, struct rng *rng)
{
    const struct match *match = sight->state;
    const struct lexicon *lexicon = &match->assets->lexicons[match->language];
    const struct link *link = lexicon_link(lexicon, match->chain.link);
    if (!link->count || !rng_below(rng, 100))
        return json_of("{'t':'resign'}");
    uint32_t word = lexicon->replies[link->begin + rng_below(rng, link->count)];
    return json_pack("{ss sI ss}", "t", "play", "turn", (json_int_t)match_turn(match), "word",
                     lexicon_text(lexicon, word));
}

/* Hints are for those who lost, and nobody is told of a dead end while they face it. */
static void secrets(const struct sight *sight, json_t *texts)
{
    const struct match *match = sight->state;
    int seat = match_seat_of(match, sight->player);
    if (seat == NO_SEAT || match->seats[seat].fate == STILL_IN)
        json_array_append_new(texts, json_string("\"hints\":"));
    if (!match->out_count)
        json_array_append_new(texts, json_string("dead_end"));
}

static const char *const options[] = {
    "{'lang':'vi'}",
    "{'lang':'en','seats':4}",
    "{'lang':'vi','bot':'easy','seats':3}",
    NULL,
};

const struct script wordchain_script = {
    .options = options,
    .propose = propose,
    .secrets = secrets,
    .view_bytes_max = 1500,
};
