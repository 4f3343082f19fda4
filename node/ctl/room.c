/* parlorctl room. */
#include "common/field.h"
#include "common/keys.h"
#include "node/ctl/commands.h"
#include "node/ctl/grid.h"
#include "node/ctl/nodes.h"
#include "node/ctl/stored.h"
#include "node/ctl/terminal.h"

#include <inttypes.h>
#include <stdlib.h>

enum { ENTRY_BYTES_SHOWN = 200 };

static const char *const kind_names[] = {
    [LOG_CLAIM] = "claim", [LOG_SNAPSHOT] = "snapshot", [LOG_ENTRY] = "entry",
    [LOG_PIECE] = "piece", [LOG_SEAL] = "seal",
};

static json_int_t number_of(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static void add_replayed(json_t *report, const struct room *room)
{
    struct room_status status = room_status(room);
    struct buf saved = {0}, description = {0};
    room_save(room, &saved);
    if (status.game->describe && room_game_state(room))
        status.game->describe(room_game_state(room), &description);

    json_object_set_new(report, "game", json_string(status.game->name));
    if (status.game->edition)
        json_object_set_new(report, "edition", json_string(status.game->edition));
    json_object_set_new(report, "v", json_integer(status.v));
    json_object_set_new(report, "phase", json_string(status.playing ? "playing" : "lobby"));
    json_object_set_new(report, "description", json_string_nocheck(buf_text(&description)));
    json_object_set_new(report, "snapshot", json_loadb(saved.data, saved.length, 0, NULL));
    buf_free(&description);
    buf_free(&saved);
}

static void add_faults(json_t *report, struct ctl *ctl, struct code code)
{
    json_t *reply = ctl_try(ctl, "GET", key_room(ctl->program.prefix, code, "faults").text);
    const char *count = json_string_value(reply);
    json_object_set_new(report, "faults", json_integer(count ? strtoll(count, NULL, 10) : 0));
    json_decref(reply);
}

static void add_log(json_t *report, const struct stored *stored)
{
    json_t *log = json_array();
    for (size_t i = 0; i < stored->entry_count; i++) {
        const struct log_entry *entry = &stored->entries[i];
        json_array_append_new(
            log, json_pack("{s:o, s:s, s:o}", "id",
                           json_sprintf("%" PRId64 "-%" PRId64, entry->epoch, entry->index), "kind",
                           kind_names[entry->kind], "text",
                           entry->kind == LOG_PIECE /* it may end in the middle of a character */
                               ? json_sprintf("%zu bytes", entry->length)
                               : json_stringn_nocheck(entry->text, entry->length)));
    }
    json_object_set_new(report, "log", log);
}

static void write_players(struct buf *out, const json_t *snapshot)
{
    struct grid grid = {0};
    size_t index;
    json_t *player;
    grid_row(&grid, "PLAYER\tWINS\tSTATE\tNAME");
    json_array_foreach (json_object_get(snapshot, "players"), index, player) {
        const char *name = field_text(player, "name"), *bot = field_text(player, "bot");
        buf_printf(&grid.cells, "%" JSON_INTEGER_FORMAT "%s\t%" JSON_INTEGER_FORMAT "\t%s%s\t",
                   number_of(player, "id"),
                   number_of(player, "id") == number_of(snapshot, "owner") ? " (owner)" : "",
                   number_of(player, "wins"), bot ? bot : "",
                   bot                                              ? " bot"
                   : json_object_get(player, "away")                ? "away"
                   : json_is_true(json_object_get(player, "ready")) ? "ready"
                                                                    : "seated");
        terminal_escape(&grid.cells, name, strlen(name), false);
        buf_add_byte(&grid.cells, '\n');
    }
    buf_add_byte(out, '\n');
    grid_write(&grid, out);
}

static void write_log(struct buf *out, const json_t *log)
{
    struct grid grid = {0};
    size_t index;
    json_t *entry;
    json_array_foreach (log, index, entry) {
        const char *text = field_text(entry, "text");
        size_t length = json_string_length(json_object_get(entry, "text"));
        size_t shown = length < ENTRY_BYTES_SHOWN ? length : ENTRY_BYTES_SHOWN;
        while (shown && shown < length && (text[shown] & 0xc0) == 0x80)
            shown--;
        buf_printf(&grid.cells, "%s\t%s\t", field_text(entry, "id"), field_text(entry, "kind"));
        terminal_escape(&grid.cells, text, shown, false);
        if (shown < length)
            buf_printf(&grid.cells, "… (%zu bytes)", length);
        buf_add_byte(&grid.cells, '\n');
    }
    buf_add_text(out, "\nLOG\n");
    grid_write(&grid, out);
}

static void print_text(const json_t *report)
{
    const json_t *snapshot = json_object_get(report, "snapshot");
    const json_t *log = json_object_get(report, "log");
    const char *owner = field_text(report, "owner");
    const char *edition = field_text(report, "edition");
    struct buf text = {0};
    buf_printf(&text,
               "Room   %s\nGame   %s%s%s\nOwner  %s\nEpoch  %" JSON_INTEGER_FORMAT
               "\nFaults %" JSON_INTEGER_FORMAT "\nState  %s",
               field_text(report, "code"), field_text(report, "game"), edition ? ", edition " : "",
               edition ? edition : "", owner ? owner : "none", number_of(report, "epoch"),
               number_of(report, "faults"), field_text(report, "state"));
    if (snapshot) {
        const char *description = field_text(report, "description");
        buf_printf(&text, ", %s, v %" JSON_INTEGER_FORMAT "\n", field_text(report, "phase"),
                   number_of(report, "v"));
        if (field_text(report, "edition"))
            buf_printf(&text, "Edition %s\n", field_text(report, "edition"));
        write_players(&text, snapshot);
        if (*description)
            buf_printf(&text, "\n%s", description);
    } else {
        buf_add_text(&text, json_array_size(log) ? "; this build cannot replay its log\n" : "\n");
    }
    if (json_array_size(log))
        write_log(&text, log);
    terminal_print(text.data, text.length);
    buf_free(&text);
}

int room_command(struct ctl *ctl, char **arguments)
{
    struct code code = ctl_code(arguments[0]);
    struct stored stored;
    struct node_lease owner;
    stored_open(ctl, code, &stored);
    bool owner_is_live =
        stored.lease.kind == ROOM_LEASE_OWNED && nodes_lease(ctl, stored.lease.node, &owner);

    json_t *report = json_pack("{s:i}", "format", CTL_FORMAT);
    json_object_update_new(report, stored_summary(code, &stored.lease, owner_is_live));
    add_faults(report, ctl, code);
    if (stored.room)
        add_replayed(report, stored.room);
    add_log(report, &stored);
    if (ctl->json)
        terminal_print_json(report);
    else
        print_text(report);
    json_decref(report);
    stored_close(&stored);
    return 0;
}
