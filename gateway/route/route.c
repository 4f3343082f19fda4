/* Nothing here frees a session or calls its transport to close it, except route_retry_due. */
#include "gateway/route/state.h"

enum { FIRST_DELAY_MS = 10, ENTRY_PATIENCE_EXTRA_MS = 1000 };

void route_set_stage(struct session *session, enum stage stage, struct node_link *remote)
{
    if (session->stage == STAGE_WAITING)
        LIST_REMOVE(session, of_waiting);
    if (stage == STAGE_WAITING)
        LIST_INSERT_HEAD(&session->router->waiting, session, of_waiting);
    session->stage = stage;

    if (session->remote == remote)
        return;
    if (session->remote)
        LIST_REMOVE(session, of_remote);
    if (remote)
        LIST_INSERT_HEAD(&remote->sessions, session, of_remote);
    session->remote = remote;
}

static void wait_for(struct session *session, struct node_link *remote, int64_t delay_ms)
{
    route_set_stage(session, STAGE_WAITING, remote);
    session->retry_ms = router_now_ms(session->router) + delay_ms;
}

void route_wait(struct session *session, int64_t delay_ms)
{
    wait_for(session, NULL, delay_ms);
}

static void note_unreachable(struct session *session)
{
    if (!session->unreachable_ms)
        session->unreachable_ms = router_now_ms(session->router);
}

/* Waits for the owner's link or the end of its lease. Meanwhile the room could move: so ask anyway.
 */
static void wait_for_owner(struct session *session, struct node_link *owner)
{
    note_unreachable(session);
    wait_for(session, owner, session->router->lease_ms);
}

static void ask(struct session *session, struct node_link *remote)
{
    static const char watch[] = "{\"t\":\"watch\"}";
    struct router *router = session->router;
    const struct entry *entry = session->entry;
    struct link_frame frame = {
        .type = LINK_ENTER,
        .attempt = ++session->attempt,
        .client_id = session->by_client.key,
        .number = session->seen_v,
        .code = session->code,
    };
    memcpy(frame.token_hash, session->token_hash, sizeof frame.token_hash);
    if (session->detaching) {
        frame.type = LINK_DETACH;
    } else if (entry) {
        frame.flags = entry->fresh ? LINK_FRESH : 0;
        frame.text = entry->text.data;
        frame.length = entry->text.length;
    } else if (session->watching) {
        frame.text = watch;
        frame.length = strlen(watch);
    } else {
        frame.type = LINK_ATTACH;
    }
    route_set_stage(session, STAGE_ASKING, remote);
    router->io.send(router->io.context, remote->conn, &frame);
}

void route_ask_here(struct session *session)
{
    ask(session, session->remote);
}

void route_ask(struct session *session)
{
    struct router *router = session->router;
    struct node_link *remote = remote_for(router, session->code, session->tries);
    if (remote) {
        ask(session, remote);
        return;
    }
    if (remotes_any_listed(router))
        note_unreachable(session);
    else
        session->unreachable_ms = 0;
    route_wait(session, ROUTER_TICK_MS);
}

/* Each node is asked once without delay, and after that ever more slowly, up to once a beat. */
static void ask_another(struct session *session)
{
    unsigned count = remotes_count(session->router);
    int64_t beat_ms = session->router->lease_ms / LINK_BEATS_PER_LEASE;
    if (++session->tries < count) {
        route_ask(session);
        return;
    }
    int64_t delay_ms = FIRST_DELAY_MS * (int64_t)(session->tries - count + 1);
    route_wait(session, delay_ms < beat_ms ? delay_ms : beat_ms);
}

static void note_disruption(struct session *session)
{
    if (session->entry) {
        session->entry->in_doubt = true;
        session->entry->fresh = false;
    } else {
        session_set_recovering(session, true);
    }
}

void route_disrupted(struct session *session)
{
    bool was_owner = session->stage == STAGE_ATTACHED;
    note_disruption(session);
    if (was_owner)
        wait_for_owner(session, session->remote);
    else
        route_ask(session);
}

static void follow(struct session *session, const struct link_frame *bounce)
{
    struct node_link *owner = remote_by_id(session->router, bounce->text, bounce->length);
    if (owner && !owner->up)
        wait_for_owner(session, owner);
    else if (owner && !session->redirected)
        ask(session, owner);
    else /* too new to be listed yet, or the room is on the move */
        route_wait(session, ROUTER_TICK_MS);
    session->redirected = session->stage == STAGE_ASKING;
}

static void go_to_pair(struct session *session, const struct link_frame *bounce)
{
    char text[CODE_LENGTH + 1] = "";
    memcpy(text, bounce->text, bounce->length < CODE_LENGTH ? bounce->length : CODE_LENGTH);
    if (code_parse(text, &session->code))
        session->entry->fresh = false;
    else
        entry_draw_code(session);
    session->tries = 0;
    route_ask(session);
}

void route_bounced(struct session *session, const struct link_frame *bounce)
{
    if (bounce->flags == BOUNCE_MOVED) {
        follow(session, bounce);
        return;
    }
    session->redirected = false;
    session->unreachable_ms = 0;
    if (session->entry)
        session->entry->full_nodes =
            bounce->flags == BOUNCE_FULL ? session->entry->full_nodes + 1 : 0;

    if (session->entry && bounce->flags == BOUNCE_FULL)
        session->entry->in_doubt = false; /* said only of a room that does not exist */

    if (bounce->flags == BOUNCE_PAIRED && session->entry) {
        go_to_pair(session, bounce);
    } else if (bounce->flags == BOUNCE_DROPPED) {
        note_disruption(session);
        route_ask(session);
    } else if (bounce->flags == BOUNCE_RESTORING) { /* any other node would find no such room */
        wait_for(session, session->remote, session->router->lease_ms / LINK_BEATS_PER_LEASE / 2);
    } else {
        ask_another(session);
    }
}

/* An entry is refused only if it is certain to have had no effect. */
static const char *reason_to_refuse(const struct session *session, int64_t now_ms)
{
    const struct router *router = session->router;
    const struct entry *entry = session->entry;
    if (!entry || entry->in_doubt)
        return NULL;
    if (entry->full_nodes && (unsigned)entry->full_nodes >= remotes_count(router))
        return "server_full";
    /* Long enough for an owner's lease to end, or for Redis's return to be believed. */
    return now_ms - entry->since_ms > 2 * router->lease_ms + ENTRY_PATIENCE_EXTRA_MS ? "unavailable"
                                                                                     : NULL;
}

static void cut_off(struct session *session)
{
    session->router->stats.cut_offs++;
    session->unreachable_ms = 0;
    session->transport->cut_off(session->client);
}

static void retry(struct session *session, int64_t now_ms)
{
    struct router *router = session->router;
    int64_t patience_ms = CUT_OFF_LEASES * router->lease_ms;
    const char *refusal = reason_to_refuse(session, now_ms);
    if (refusal) {
        /* A player who asked again here would never get their seat back. A node that has died looks
         * just as unreachable, but only until its lease ends. */
        bool elsewhere = session->transport && !*session->entry->token && session->unreachable_ms &&
                         now_ms - session->unreachable_ms > 3 * router->lease_ms / 2;
        session_tell_error(session, -1, refusal);
        session_part(session);
        if (elsewhere)
            cut_off(session);
    } else if (!session->transport && now_ms - session->gone_ms > patience_ms) {
        session_part(session);
    } else if (session->transport && session->unreachable_ms &&
               now_ms - session->unreachable_ms >= patience_ms) {
        cut_off(session);
    } else if (session->remote && session->remote->up) {
        route_ask_here(session);
    } else {
        route_ask(session);
    }
}

void route_retry_due(struct router *router)
{
    int64_t now_ms = router_now_ms(router);
    struct session *session, *following;
    LIST_FOREACH_SAFE (session, &router->waiting, of_waiting, following)
        if (now_ms >= session->retry_ms)
            retry(session, now_ms);
}
