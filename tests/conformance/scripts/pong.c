/* Pong hides nothing: the ball's path is public, and both paddles are relayed. */
#include "node/games/pong/physics.h"
#include "tests/conformance/script.h"

static json_t *propose(const struct sight *sight, struct rng *rng)
{
    int lands = (int)json_integer_value(at(sight->view, "state.ball.lands"));
    int index = (int)json_integer_value(at(sight->view, "state.next.index"));
    int paddle_y = clamp(lands - 50 + (int)rng_below(rng, 101), PADDLE_TOP, PADDLE_BOTTOM);
    if (at(sight->view, "state.paused"))
        return json_of("{'t':'back'}");
    if (rng_below(rng, 2))
        return json_of("{'t':'paddle','paddle_y':%d}", paddle_y);
    return json_of("{'t':'bounce','index':%d,'paddle_y':%d}", index, paddle_y);
}

static const char *const options[] = {"{}", "{}", "{'bot':'medium'}", NULL};

const struct script pong_script = {
    .options = options,
    .propose = propose,
    .view_bytes_max = 800,
    .steps = 800,
};
