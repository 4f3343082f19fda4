#include "tests/conformance/script.h"

static const char *const hands[] = {"rock", "paper", "scissors"};

static json_t *propose(const struct sight *sight, struct rng *rng)
{
    return json_of("{'t':'choose','hand':'%s'}", hands[rng_below(rng, 3)]);
}

/* Until the result, nobody is told of any hand but their own. */
static void secrets(const struct sight *sight, json_t *texts)
{
    const char *own = json_string_value(at(sight->view, "state.hand"));
    for (int hand = 0; hand < 3 && !at(sight->view, "result"); hand++)
        if (!own || strcmp(own, hands[hand]) != 0)
            json_array_append_new(texts, json_string(hands[hand]));
}

const struct script roshambo_script = {
    .propose = propose,
    .secrets = secrets,
    .view_bytes_max = 600,
};
