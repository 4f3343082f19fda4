#include "node/shelf/catalogue.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

enum { WORDS_MAX = 16 };

static const char catalogue_script[] = {
#include "catalogue.lua.inc"
    0};

static const char poll_script[] = {
#include "poll.lua.inc"
    0};

static bool run(const char *script, struct redis *redis, const char *prefix,
                redis_reply_fn *on_reply, void *context, const char *const *words,
                const struct bundle *bundle)
{
    struct key keys[] = {key_games(prefix, "revision", ""), key_games(prefix, "games", ""),
                         key_games(prefix, "editions", ""), key_games(prefix, "readers", "")};
    const char *all[WORDS_MAX] = {"EVAL",       script,       "4",         keys[0].text,
                                  keys[1].text, keys[2].text, keys[3].text};
    size_t lengths[WORDS_MAX];
    int count = 0;
    for (; all[count] || *words; count++) {
        assert(count + 1 < WORDS_MAX);
        if (!all[count])
            all[count] = *words++;
        lengths[count] = strlen(all[count]);
    }
    if (bundle) {
        all[count] = bundle->packed.data;
        lengths[count++] = bundle->packed.length;
    }
    return redis_send(redis, on_reply, context, count, all, lengths);
}

bool catalogue_ask(struct redis *redis, const char *prefix, redis_reply_fn *on_reply, void *context,
                   const char *const *words, const struct bundle *bundle)
{
    return run(catalogue_script, redis, prefix, on_reply, context, words, bundle);
}

bool catalogue_poll(struct redis *redis, const struct program *program, redis_reply_fn *on_reply,
                    void *context, const char *known, const char *progress)
{
    char life[24];
    snprintf(life, sizeof life, "%" PRId64, program->lease_ms);
    return run(poll_script, redis, program->prefix, on_reply, context,
               (const char *[]){program->id, known, life, progress, NULL}, NULL);
}
