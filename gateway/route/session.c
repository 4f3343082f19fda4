#include "common/jw.h"
#include "common/mem.h"
#include "gateway/route/queue.h"
#include "gateway/route/state.h"

#include <stdlib.h>

struct session *session_open(struct router *router, const struct transport *transport, void *client)
{
    struct session *session = xcalloc(1, sizeof *session);
    *session = (struct session){.router = router, .transport = transport, .client = client};
    router->stats.sessions++;
    return session;
}

void session_tell(struct session *session, const char *json, size_t length, bool is_view)
{
    if (session->transport)
        session->transport->send(session->client, json, length, is_view);
}

static struct buf *begin_message(struct session *session, const char *type)
{
    struct buf *out = &session->router->scratch;
    out->length = 0;
    jw_object(out, NULL);
    jw_string(out, "t", type);
    return out;
}

static void end_message(struct session *session, struct buf *out)
{
    jw_object_end(out);
    session_tell(session, out->data, out->length, false);
}

void session_tell_error(struct session *session, int64_t seq, const char *code)
{
    struct buf *out = begin_message(session, "error");
    if (seq >= 0)
        jw_int(out, "seq", seq);
    jw_string(out, "code", code);
    end_message(session, out);
    tally_add(&session->router->stats.refusals, code);
}

void session_set_recovering(struct session *session, bool recovering)
{
    if (recovering == session->recovering)
        return;
    session->recovering = recovering;
    session->router->stats.recovering += recovering ? 1 : -1;
    if (!recovering)
        return;
    session->router->stats.recoveries++;
    struct buf *out = begin_message(session, "status");
    jw_string(out, "room", "recovering");
    end_message(session, out);
}

static void detach(struct session *session)
{
    session->detaching = true;
    if (session->stage != STAGE_WAITING)
        route_ask_here(session);
}

/* Puts the first of the queue in flight. */
static void send_next(struct session *session)
{
    struct router *router = session->router;
    /* An entry behind a `leave` that was refused. */
    for (; session->queue.length && message_is_entry(queue_first(&session->queue).kind);
         queue_pop(&session->queue))
        session_tell_error(session, -1, "already_in_room");

    if (session->queue.length) {
        struct message first = queue_first(&session->queue);
        router->io.send(router->io.context, session->remote->conn,
                        &(struct link_frame){LINK_MESSAGE, .attempt = session->attempt,
                                             .client_id = session->by_client.key,
                                             .text = first.text, .length = first.length});
    } else if (!session->transport) {
        detach(session);
    }
}

static void receive_while_idle(struct session *session, const struct message *message)
{
    if (message_is_entry(message->kind))
        entry_begin(session, message, true);
    else
        session_tell_error(session, message->seq,
                           message->kind == MESSAGE_RELAY ? "bad_message" : "not_in_room");
}

static void receive_for_room(struct session *session, const struct message *message)
{
    bool was_empty = !session->queue.length;
    if (message->kind == MESSAGE_RELAY && session->recovering)
        return;
    if (message_is_entry(message->kind) && !queue_ends_outside(&session->queue))
        session_tell_error(session, -1, "already_in_room");
    else if (!queue_push(&session->queue, message))
        session_tell_error(session, message->seq, "rate_limited");
    else if (was_empty && session->stage == STAGE_ATTACHED)
        send_next(session);
}

void session_receive(struct session *session, const char *text, size_t length)
{
    struct buf copy = {0};
    struct message message = message_read(message_mend(text, length, &copy), length);
    if (message.kind == MESSAGE_BAD)
        session_tell_error(session, message.seq, "bad_message");
    else if (message.kind == MESSAGE_PING)
        end_message(session, begin_message(session, "pong"));
    else if (session->stage == STAGE_IDLE)
        receive_while_idle(session, &message);
    else
        receive_for_room(session, &message);
    json_decref(message.json);
    buf_free(&copy);
}

void session_refuse(struct session *session, const char *text, size_t length, const char *code)
{
    struct message message = message_read(text, length);
    session_tell_error(session, message.seq, code);
    json_decref(message.json);
}

static void become_idle(struct session *session)
{
    if (session->stage != STAGE_IDLE)
        map_remove(&session->router->sessions, &session->by_client);
    route_set_stage(session, STAGE_IDLE, NULL);
    session_set_recovering(session, false);
    entry_free(session);
}

void session_part(struct session *session)
{
    become_idle(session);
    if (!session->transport) {
        buf_free(&session->queue);
        free(session);
        return;
    }
    while (session->queue.length && session->stage == STAGE_IDLE) {
        struct message queued = queue_first(&session->queue);
        struct message message = message_read(queued.text, queued.length);
        if (message.kind != MESSAGE_RELAY)
            receive_while_idle(session, &message);
        json_decref(message.json);
        queue_pop(&session->queue);
    }
}

/* The link may outlast the socket by seconds, which the player's clock must not count. */
static void strand(struct session *session)
{
    struct router *router = session->router;
    router->io.send(router->io.context, session->remote->conn,
                    &(struct link_frame){LINK_STRAND, .attempt = session->attempt,
                                         .client_id = session->by_client.key});
}

/* A session whose client has gone lingers until the room has had its last messages, and the news.
 */
void session_close(struct session *session, bool by_player)
{
    bool room_may_know =
        session->stage != STAGE_IDLE &&
        !(session->stage == STAGE_WAITING && session->entry && !session->entry->in_doubt);
    session->router->stats.sessions--;
    session->transport = NULL;
    session->gone_ms = router_now_ms(session->router);
    if (!by_player && (session->stage == STAGE_ASKING || session->stage == STAGE_ATTACHED))
        strand(session);
    if (!by_player || !room_may_know)
        session_part(session);
    else if (session->entry || !session->queue.length)
        detach(session);
}

static void pass_on(struct session *session, const struct link_frame *frame)
{
    bool is_view = frame->flags & DELIVERY_VIEW;
    for (size_t at = 0; at < frame->length; is_view = false) {
        const char *line = frame->text + at, *end = memchr(line, '\n', frame->length - at);
        size_t length = end ? (size_t)(end - line) : frame->length - at;
        session_tell(session, line, length, is_view);
        at += length + 1;
    }
    if (frame->flags & DELIVERY_GUESS && session->transport)
        session->transport->guessed_wrong(session->client);
}

/* The room in which it waited for a quick match has closed, for it to join another waiter. */
static void requeue(struct session *session, const struct link_frame *frame)
{
    struct message message = message_read(frame->text, frame->length);
    become_idle(session);
    if (message.kind == MESSAGE_QUICK)
        entry_begin(session, &message, false);
    json_decref(message.json);
    if (session->stage == STAGE_IDLE)
        session_part(session);
}

static void delivered_out(struct session *session, const struct link_frame *frame)
{
    if (!session->transport) {
        session_part(session);
    } else if (frame->flags & DELIVERY_REQUEUE) {
        requeue(session, frame);
    } else if (!session->entry || !entry_try_again(session, frame->flags)) {
        /* A `bye` answers a `leave`, and the command that earned it. */
        bool answers = session->stage == STAGE_ATTACHED && frame->flags & DELIVERY_ANSWER;
        if (!session->entry && session->queue.length &&
            (answers || queue_first(&session->queue).kind == MESSAGE_LEAVE))
            queue_pop(&session->queue);
        pass_on(session, frame);
        session_part(session);
    }
}

static void become_attached(struct session *session)
{
    if (session->entry && *session->entry->token) {
        struct buf *out = begin_message(session, "session");
        jw_string(out, "code", session->code.text);
        jw_string(out, "token", session->entry->token);
        end_message(session, out);
    }
    entry_free(session);
    session_set_recovering(session, false);
    route_set_stage(session, STAGE_ATTACHED, session->remote);
    session->tries = 0;
    session->redirected = false;
    session->unreachable_ms = 0;
}

void session_delivered(struct session *session, const struct link_frame *frame)
{
    if (frame->flags & DELIVERY_OUT) {
        delivered_out(session, frame);
        return;
    }
    if (session->stage == STAGE_ASKING)
        become_attached(session);
    else if (frame->flags & DELIVERY_ANSWER && session->queue.length)
        queue_pop(&session->queue);

    session->seen_v = frame->number;
    pass_on(session, frame);
    if (frame->flags & DELIVERY_ANSWER)
        send_next(session);
}
