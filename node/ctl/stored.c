#include "node/ctl/stored.h"

#include "common/keys.h"
#include "common/mem.h"
#include "node/ctl/rules.h"
#include "node/games/catalog.h"
#include "node/store/stream.h"

#include <stdlib.h>

struct reading {
    struct ctl *ctl;
    struct stored *stored;
};

static void on_log(void *context, const redisReply *reply)
{
    struct reading *reading = context;
    struct stored *stored = reading->stored;
    if (!reply || reply->type != REDIS_REPLY_ARRAY)
        program_fail("Redis did not give the room's log");
    stored->entries = stream_entries(reply, &stored->entry_count);
    for (size_t i = 0; i < stored->entry_count; i++)
        stored->entries[i].text = xmemdup(stored->entries[i].text, stored->entries[i].length);
    ctl_resume(reading->ctl);
}

static void read_log(struct ctl *ctl, struct code code, struct stored *stored)
{
    struct reading reading = {ctl, stored};
    struct key key = key_room(ctl->program.prefix, code, "log");
    ctl_expect(ctl);
    if (!redis_call(ctl_redis(ctl), on_log, &reading, "XRANGE", key.text, "-", "+"))
        on_log(&reading, NULL);
    ctl_wait(ctl);
}

/* Replaying depends on no setting, so a game's defaults will do. */
static char *no_setting(const char *name)
{
    return NULL;
}

static void prepare_game(struct ctl *ctl, struct stored *stored, const struct buf *transcript)
{
    struct lease_terms terms = lease_terms_in(transcript->data, transcript->length);
    struct buf problem = {0};
    for (const struct game *const *game = catalog_games; *game; game++)
        if (strcmp((*game)->name, terms.game) == 0 &&
            !catalog_add(&stored->rules, *game, no_setting, NULL, &problem))
            program_fail("%s", buf_text(&problem));
    buf_free(&problem);
    if (edition_is_valid(terms.edition))
        rules_fetch_edition(ctl, &stored->stock, terms.edition);
}

void stored_open(struct ctl *ctl, struct code code, struct stored *stored)
{
    *stored = (struct stored){.rules.shelf = &stored->stock.shelf};
    stock_open(&stored->stock);
    stored->lease_reply = ctl_call(ctl, "GET", key_room(ctl->program.prefix, code, "lease").text);
    read_log(ctl, code, stored);
    const char *lease = json_string_value(stored->lease_reply);
    stored->lease = room_lease_read(lease ? lease : "");
    if (!lease && !stored->entry_count)
        program_fail("there is no room %s", code.text);

    struct buf transcript = {0};
    room_log_transcribe(stored->entries, stored->entry_count, &transcript);
    if (transcript.length) {
        prepare_game(ctl, stored, &transcript);
        stored->room = room_of_transcript(&stored->rules, code, &transcript);
    }
    buf_free(&transcript);
}

void stored_close(struct stored *stored)
{
    if (stored->room)
        room_free(stored->room);
    catalog_close(&stored->rules);
    stock_close(&stored->stock);
    for (size_t i = 0; i < stored->entry_count; i++)
        free((char *)stored->entries[i].text);
    free(stored->entries);
    json_decref(stored->lease_reply);
}

json_t *stored_summary(struct code code, const struct room_lease *lease, bool owner_is_live)
{
    bool is_running = lease->kind == ROOM_LEASE_OWNED && owner_is_live;
    const char *state = is_running                         ? "running"
                        : lease->kind == ROOM_LEASE_CLOSED ? "closed"
                        : lease->kind == ROOM_LEASE_ASIDE  ? "set_aside"
                                                           : "unowned";
    return json_pack("{s:s, s:o, s:s, s:o, s:I}", "code", code.text, "game",
                     json_string_nocheck(lease->terms.game), "state", state, "owner",
                     is_running ? json_string_nocheck(lease->node) : json_null(), "epoch",
                     (json_int_t)lease->epoch);
}
