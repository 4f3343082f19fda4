/* How Parlor, Colyseus and the floor each let a player in and carry a message. */
#include "common/mem.h"
#include "tests/bench/load/party.h"

#include <stdio.h>
#include <unistd.h>

enum { LINE_SIZE = 256 };

static struct guest *guest_of(struct wire *wire)
{
    return CONTAINER_OF(wire, struct guest, wire);
}

static const char *name_of(const struct guest *guest)
{
    return guest_is_owner(guest) ? "An" : "Bình";
}

static void receive_text(struct wire *wire, const char *bytes, size_t length)
{
    party_receive(guest_of(wire), (struct span){bytes, length});
}

static void send_text(struct guest *guest, const char *type, const char *json, size_t length)
{
    wire_send(&guest->wire, false, json, length);
}

static void parlor_on_open(struct wire *wire)
{
    static const char *const entries[] = {
        [ENTRY_CODE] = "\"t\":\"create\",\"options\":{\"lang\":\"vi\"}",
        [ENTRY_QUICK] = "\"t\":\"quick\",\"options\":{\"lang\":\"vi\"}",
        [ENTRY_BOT] = "\"t\":\"create\",\"options\":{\"lang\":\"vi\",\"bot\":\"hard\"}",
    };
    const struct guest *guest = guest_of(wire);
    const struct party *party = guest->party;
    char line[LINE_SIZE];
    if (party->entry == ENTRY_CODE && !guest_is_owner(guest))
        snprintf(line, sizeof line, "{\"t\":\"join\",\"code\":\"%s\",\"name\":\"%s\"}", party->code,
                 name_of(guest));
    else
        snprintf(line, sizeof line, "{%s,\"game\":\"wordchain\",\"name\":\"%s\"}",
                 entries[party->entry], name_of(guest));
    wire_send(wire, false, line, strlen(line));
}

static void parlor_enter(struct guest *guest)
{
    guest->wire = (struct wire){.on_open = parlor_on_open, .on_message = receive_text};
    wire_open(&guest->wire, guest->party->crowd->base, guest_server(guest), "/ws");
}

const struct dialect parlor_dialect = {"parlor", parlor_enter, send_text, .has_rules = true};

static void floor_on_open(struct wire *wire)
{
    const struct party *party = guest_of(wire)->party;
    char line[LINE_SIZE];
    snprintf(line, sizeof line, "%d%08d %d", getpid(), party->number,
             party->crowd->floor_view_bytes);
    wire_send(wire, false, line, strlen(line));
}

static void floor_enter(struct guest *guest)
{
    guest->wire = (struct wire){.on_open = floor_on_open, .on_message = receive_text};
    wire_open(&guest->wire, guest->party->crowd->base, guest_server(guest->party->guests), "/ws");
}

const struct dialect floor_dialect = {"floor", floor_enter, send_text, .has_rules = false};

/* A Colyseus frame is a code, then for data the message's type as a short MessagePack string. */
enum { JOIN_ROOM = 10, ROOM_DATA_BYTES = 17, SHORT_STRING = 0xa0 };

static void colyseus_send(struct guest *guest, const char *type, const char *json, size_t length)
{
    char frame[2 * LINE_SIZE];
    int size = snprintf(frame, sizeof frame, "%c%c%s%.*s", ROOM_DATA_BYTES,
                        (int)(SHORT_STRING | strlen(type)), type, (int)length, json);
    wire_send(&guest->wire, true, frame, size);
}

static void colyseus_on_frame(struct wire *wire, const char *bytes, size_t length)
{
    size_t head = length >= 2 ? 2 + (size_t)((uint8_t)bytes[1] ^ SHORT_STRING) : SIZE_MAX;
    if (length && bytes[0] == JOIN_ROOM)
        wire_send(wire, true, bytes, 1);
    else if (head <= length && bytes[0] == ROOM_DATA_BYTES)
        receive_text(wire, bytes + head, length - head);
}

static void colyseus_on_open(struct wire *wire)
{
}

/* A seat is reserved over HTTP, and taken by a WebSocket to the process that has the room. */
static void colyseus_on_reserved(struct wire *wire, const char *bytes, size_t length)
{
    struct span seat = {bytes, length};
    struct span process = scan_last_text(seat, "\"processId\":\"");
    struct span room = scan_last_text(seat, "\"roomId\":\"");
    struct span session = scan_last_text(seat, "\"sessionId\":\"");
    struct span address = scan_last_text(seat, "\"publicAddress\":\"");
    char line[LINE_SIZE];
    struct server server;
    snprintf(line, sizeof line, "%.*s", (int)address.length, address.text);
    server_find(&server, line);
    snprintf(line, sizeof line, "/%.*s/%.*s?sessionId=%.*s", (int)process.length, process.text,
             (int)room.length, room.text, (int)session.length, session.text);
    *wire = (struct wire){.on_open = colyseus_on_open, .on_message = colyseus_on_frame};
    wire_open(wire, guest_of(wire)->party->crowd->base, &server, line);
}

static void colyseus_enter(struct guest *guest)
{
    const struct party *party = guest->party;
    bool is_quick = party->entry == ENTRY_QUICK;
    char path[LINE_SIZE], options[LINE_SIZE];
    if (is_quick || guest_is_owner(guest))
        snprintf(path, sizeof path, "/matchmake/%s/wordchain",
                 is_quick ? "joinOrCreate" : "create");
    else
        snprintf(path, sizeof path, "/matchmake/joinById/%s", party->code);
    snprintf(options, sizeof options, "{\"name\":\"%s\",\"quick\":%s}", name_of(guest),
             is_quick ? "true" : "false");
    guest->wire = (struct wire){.on_message = colyseus_on_reserved};
    wire_post(&guest->wire, party->crowd->base, guest_server(guest), path, options);
}

const struct dialect colyseus_dialect = {"colyseus", colyseus_enter, colyseus_send,
                                         .has_rules = true};
