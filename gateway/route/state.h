/* A router's insides, shared by the files of this folder and by nothing else. */
#pragma once

#include "common/map.h"
#include "gateway/route/message.h"
#include "gateway/route/router.h"

#include <bsd/sys/queue.h>

enum {
    TOKEN_BYTES = 16,
    TOKEN_SIZE = 23, /* in base64, and a NUL */
    CUT_OFF_LEASES =
        5, /* how long a session waits for a node that only this gateway cannot reach */
};

LIST_HEAD(sessions, session);

struct node_link {
    struct listing listing;
    uint64_t salt;          /* places it in each code's order */
    int64_t unlisted_rooms; /* sent there by this gateway, and not yet counted in its lease */
    bool listed;
    void *conn; /* NULL when there is no link */
    bool up;    /* the node has accepted the link */
    bool draining;
    int64_t heard_ms, connect_ms;
    struct sessions
        sessions; /* those that are asking it, attached to it, or waiting for its link */
    LIST_ENTRY(node_link) next;
};

enum stage {
    STAGE_IDLE,     /* in no room */
    STAGE_WAITING,  /* for its time to ask again, or for `remote`'s link */
    STAGE_ASKING,   /* `remote` has been sent its entry, attach or detach */
    STAGE_ATTACHED, /* the first of its queue, if any, is in flight */
};

/* A request to enter that has yet to be answered. */
struct entry {
    struct buf text;
    char token[TOKEN_SIZE]; /* to give the client once it is seated; empty for a resume or watch */
    bool fresh;             /* no node can have made a room with this code */
    bool in_doubt;          /* a node may have applied it */
    int full_nodes;
    int64_t since_ms, put_off_ms;
};

struct session {
    struct router *router;
    const struct transport
        *transport; /* NULL once the client has gone, and the room has yet to be told */
    void *client;

    enum stage stage;
    struct entry *entry;
    struct map_node by_client; /* in the map unless IDLE */
    struct code code;
    uint8_t token_hash[TOKEN_HASH_SIZE];
    bool watching, recovering, detaching;
    uint16_t attempt; /* answers to earlier attempts are ignored */
    int64_t seen_v;
    struct buf queue; /* see queue.h */

    struct node_link *remote;
    bool redirected; /* another node named `remote` as the owner */
    unsigned tries;  /* since it was last attached */
    int64_t retry_ms, unreachable_ms, gone_ms;
    LIST_ENTRY(session) of_remote, of_waiting;
};

struct router {
    struct router_io io;
    int64_t lease_ms;
    uint64_t caller;
    int64_t link_serial;
    LIST_HEAD(, node_link) remotes;
    struct map sessions;
    struct sessions waiting;
    struct router_stats stats;
    struct buf scratch;
};

static inline int64_t router_now_ms(const struct router *router)
{
    return router->io.now_ms(router->io.context);
}

/* remotes.c */

struct node_link *remote_by_id(const struct router *router, const char *id, size_t length);
/* How many nodes may be asked about a room, and the one of them at `rank` (modulo that) for a code.
 */
unsigned remotes_count(const struct router *router);
struct node_link *remote_for(const struct router *router, struct code code, unsigned rank);
struct code remotes_draw_code(struct router *router);
bool remotes_any_listed(const struct router *router);
/* Opens the links that are missing, and drops those that are silent. */
void remotes_tend(struct router *router);
void remote_pinged(struct router *router, struct node_link *remote, const struct link_frame *ping);
void remotes_free(struct router *router);

/* route.c: getting a session to its room's node, again and again. */

/* Asks the next node for the session's code, or waits for there to be one. */
void route_ask(struct session *session);
/* Asks the node that it is at, or has just asked. */
void route_ask_here(struct session *session);
void route_wait(struct session *session, int64_t delay_ms);
/* Its link to `session->remote` is lost, or that node has dropped it. */
void route_disrupted(struct session *session);
void route_bounced(struct session *session, const struct link_frame *bounce);
void route_retry_due(struct router *router);
/* Moves it to a stage, and onto the lists that go with it. `remote` may be NULL. */
void route_set_stage(struct session *session, enum stage stage, struct node_link *remote);

/* entry.c: entering a room. */

/* Begins an entry, or refuses it and leaves the session idle. */
void entry_begin(struct session *session, const struct message *message, bool asked_by_client);
void entry_draw_code(struct session *session);
/* If a delivery with these flags says that the code will not do, or not yet, sees to it. */
bool entry_try_again(struct session *session, unsigned flags);
void entry_free(struct session *session);

/* session.c */

void session_tell(struct session *session, const char *json, size_t length, bool is_view);
/* `seq` is negative for none. */
void session_tell_error(struct session *session, int64_t seq, const char *code);
void session_set_recovering(struct session *session, bool recovering);
void session_delivered(struct session *session, const struct link_frame *frame);
/* It is in no room any more. This may free it. */
void session_part(struct session *session);
