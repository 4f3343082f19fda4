#include "node/room/options.h"

#include "common/jw.h"

const char *options_check(const struct playable *playable, const json_t *given, struct buf *out)
{
    const char *refusal = NULL;
    out->length = 0;
    jw_object(out, NULL);
    if (playable->game->configure)
        refusal = playable->game->configure(playable->assets, given, out);
    jw_object_end(out);
    buf_text(out);
    return refusal;
}

const char *options_change(const struct playable *playable, const char *kept, const json_t *changes,
                           struct buf *out)
{
    json_t *options = json_loads(kept, 0, NULL);
    json_object_update(options, (json_t *)changes);
    const char *refusal = options_check(playable, options, out);
    json_decref(options);
    return refusal;
}

void options_carry(const struct playable *playable, const char *kept, struct buf *out)
{
    if (!options_change(playable, kept, NULL, out))
        return;
    json_t *old = json_loads(kept, 0, NULL), *accepted = json_object(), *value;
    const char *key;
    json_object_foreach (old, key, value) {
        json_object_set(accepted, key, value);
        if (options_check(playable, accepted, out))
            json_object_del(accepted, key);
    }
    if (options_check(playable, accepted, out)) {
        out->length = 0;
        buf_add_text(out, kept);
        buf_text(out);
    }
    json_decref(accepted);
    json_decref(old);
}

void *options_new_state(const struct playable *playable, const char *options)
{
    json_t *parsed = json_loads(options, 0, NULL);
    void *state = json_is_object(parsed) ? playable->game->create(playable->assets, parsed) : NULL;
    json_decref(parsed);
    return state;
}
