/*
 * Clients' bytes, through a gateway's sessions to a node that holds one room under any code. Each
 * line is a client's digit, an action, and maybe text:
 *
 *     >  send the text and await the answer      x  close the socket
 *     &  send it and do not wait                 l  lose the link to the node
 *     r  resume with the last token, anew
 *
 * All that a client is sent must be JSON, and all that it sends, but for a relay, must be answered.
 */
#include "tests/fuzz/support/fuzz.h"

#include "common/field.h"
#include "common/rng.h"
#include "gateway/route/message.h"
#include "gateway/route/router.h"

enum { CLIENTS = 4, LEASE_MS = 2000, TICKS_MAX = 1000 };

struct client {
    struct session *session;
    int answers;
    struct buf resume;
};

struct rig {
    struct router *router;
    struct node *node; /* NULL while there is no link */
    struct buf to_node;
    struct room *room;
    struct output output;
    struct buf routes; /* of struct route, latest last */
    struct rng rng;
    int64_t now_ms;
    struct client clients[CLIENTS];
};

struct route {
    uint64_t client_id;
    uint64_t attempt;
};

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    return fuzz_mutate_json(data, size, capacity, seed);
}

static void transport_send(void *context, const char *json, size_t length, bool is_view)
{
    struct client *client = context;
    json_t *message = json_loadb(json, length, JSON_REJECT_DUPLICATES, NULL);
    assert(field_text(message, "t"));
    client->answers++;
    if (field_text(message, "token")) {
        client->resume.length = 0;
        buf_printf(&client->resume, "{\"t\":\"resume\",\"code\":\"%s\",\"token\":\"%s\"}",
                   field_text(message, "code"), field_text(message, "token"));
    }
    json_decref(message);
}

static void transport_ignore(void *client)
{
}

static bool transport_allow(void *client, enum attempt attempt)
{
    return true;
}

static const struct transport transport = {transport_send, transport_ignore, transport_allow,
                                           .guessed_wrong = transport_ignore};

static int64_t io_now_ms(void *context)
{
    return ((struct rig *)context)->now_ms;
}

static void io_random(void *context, void *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        ((uint8_t *)bytes)[i] = rng_next(&((struct rig *)context)->rng);
}

static void *io_connect(void *context, struct node *node, const struct address *address)
{
    return ((struct rig *)context)->node = node;
}

static void io_send(void *context, void *conn, const struct link_frame *frame)
{
    link_write(&((struct rig *)context)->to_node, frame);
}

static void io_hang_up(void *context, void *conn)
{
    struct rig *rig = context;
    rig->node = NULL;
    rig->to_node.length = 0;
}

static void deliver(struct rig *rig, const struct delivery *delivery)
{
    struct link_frame frame = {LINK_DELIVER,
                               delivery->flags,
                               .client_id = delivery->client_id,
                               .number = room_status(rig->room).v,
                               .text =
                                   delivery->length ? rig->output.text.data + delivery->offset : "",
                               .length = delivery->length};
    for (size_t at = 0; at < rig->routes.length; at += sizeof(struct route)) {
        const struct route *route = (const struct route *)(rig->routes.data + at);
        if (route->client_id == delivery->client_id)
            frame.attempt = route->attempt;
    }
    if (delivery->flags & (DELIVERY_TAKEN | DELIVERY_LATER)) { /* no other code would be free */
        frame.flags = DELIVERY_ANSWER | DELIVERY_OUT;
        frame.text = "{\"t\":\"error\",\"code\":\"server_full\"}";
        frame.length = strlen(frame.text);
    }
    router_receive(rig->router, rig->node, &frame);
}

/* Jobs come back refused, as from a busy node, and are no concern of this target's. */
static void step(struct rig *rig, struct input input)
{
    room_step(rig->room, &input, &rig->output);
    for (size_t i = 0; i < rig->output.delivery_count; i++)
        deliver(rig, &rig->output.deliveries[i]);
    struct output done = rig->output;
    for (int i = 0; i < done.job_count; i++)
        step(rig, (struct input){INPUT_JOB, .job = done.jobs[i], .job_refused = true});
}

static void serve(struct rig *rig, const struct link_frame *frame)
{
    if (frame->type == LINK_HELLO || frame->type == LINK_PONG)
        return;
    buf_add(&rig->routes, &(struct route){frame->client_id, frame->attempt}, sizeof(struct route));
    json_t *message = json_loadb(frame->text, frame->length, 0, NULL);
    enum input_kind kind = frame->type == LINK_ENTER    ? INPUT_ENTER
                           : frame->type == LINK_ATTACH ? INPUT_ATTACH
                           : frame->type == LINK_DETACH ? INPUT_DETACH
                                                        : INPUT_MESSAGE;
    step(rig, (struct input){kind, .client_id = frame->client_id, .token_hash = frame->token_hash,
                             .seen_v = frame->number, .message = message});
    json_decref(message);
}

static void carry_frames(struct rig *rig)
{
    struct buf bytes = rig->to_node;
    rig->to_node = (struct buf){0};
    struct link_frame frame;
    for (size_t at = 0; at < bytes.length;) {
        long size = link_read(bytes.data + at, bytes.length - at, LINK_FRAME_MAX, &frame);
        assert(size > 0);
        serve(rig, &frame);
        at += size;
    }
    buf_free(&bytes);
}

static void settle(struct rig *rig)
{
    int ticks = 0;
    do {
        assert(ticks < TICKS_MAX);
        ticks++;
        rig->now_ms += ROUTER_TICK_MS;
        router_tick(rig->router);
        if (rig->node)
            router_receive(rig->router, rig->node, &(struct link_frame){.type = LINK_PING});
        while (rig->to_node.length)
            carry_frames(rig);
    } while (router_is_waiting(rig->router) || !rig->node);
}

static void hang_up(struct client *client)
{
    if (client->session)
        session_close(client->session, true);
    client->session = NULL;
}

static void say(struct rig *rig, struct client *client, const char *text, size_t length, bool waits)
{
    if (!client->session)
        client->session = session_open(router_sessions(rig->router), &transport, client);
    int answers = client->answers;
    struct buf copy = {0};
    struct message message = message_read(message_mend(text, length, &copy), length);
    json_decref(message.json);
    buf_free(&copy);
    session_receive(client->session, text, length);
    if (waits) {
        settle(rig);
        assert(client->answers > answers || message.kind == MESSAGE_RELAY);
    }
}

static void play_line(struct rig *rig, const char *line, size_t length)
{
    struct client *client = &rig->clients[(uint8_t)line[0] % CLIENTS];
    if (line[1] == '>' || line[1] == '&') {
        say(rig, client, line + 2, length - 2, line[1] == '>');
    } else if (line[1] == 'x') {
        hang_up(client);
    } else if (line[1] == 'r') {
        hang_up(client);
        say(rig, client, client->resume.data, client->resume.length, true);
    } else if (line[1] == 'l' && rig->node) {
        struct node *node = rig->node;
        io_hang_up(rig, node);
        router_link_lost(rig->router, node);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct rig rig = {.now_ms = 1};
    rig.room = room_new(fuzz_rules(), (struct code){"K7M2QX"}, (uint8_t[ROOM_SEED_SIZE]){0});
    rig.router =
        router_new(LEASE_MS, &(struct router_io){&rig, io_now_ms, io_random, io_connect, io_send,
                                                 io_hang_up, .unreachable = NULL});
    router_list_nodes(rig.router, &(struct listing){.id = "0123456789ab"}, 1);
    settle(&rig);

    for (struct lines lines = lines_of(data, size); lines_next(&lines);)
        if (lines.length >= 2)
            play_line(&rig, lines.text, lines.length);

    for (int i = 0; i < CLIENTS; i++) {
        hang_up(&rig.clients[i]);
        buf_free(&rig.clients[i].resume);
    }
    settle(&rig);
    router_free(rig.router);
    room_free(rig.room);
    output_free(&rig.output);
    buf_free(&rig.to_node);
    buf_free(&rig.routes);
    return 0;
}
