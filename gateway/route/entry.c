/*
 * The gateway makes the token and fixes the code before it sends an entry, so that sending it
 * again, to any node, can only find the same seat. The token itself goes no further than here.
 */
#include "common/field.h"
#include "common/mem.h"
#include "gateway/route/state.h"

#include <sodium.h>
#include <stdlib.h>

static bool makes_room(enum message_kind kind)
{
    return kind == MESSAGE_CREATE || kind == MESSAGE_QUICK;
}

static const char *check(struct session *session, const struct message *message)
{
    if (makes_room(message->kind))
        return NULL;
    const char *code = field_text(message->json, "code");
    if (!code || (message->kind == MESSAGE_RESUME &&
                  !(field_text(message->json, "token") &&
                    field_optional_int(message->json, "v", 0, FIELD_INT_MAX, &session->seen_v))))
        return "bad_message";
    return code_parse(code, &session->code) ? NULL : "room_not_found";
}

static void choose_token(struct session *session, const struct message *message)
{
    struct router *router = session->router;
    const char *token = session->entry->token;
    if (message->kind == MESSAGE_RESUME) {
        token = field_text(message->json, "token");
    } else if (message->kind != MESSAGE_WATCH) {
        uint8_t secret[TOKEN_BYTES];
        router->io.random(router->io.context, secret, sizeof secret);
        sodium_bin2base64(session->entry->token, TOKEN_SIZE, secret, sizeof secret,
                          sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    }
    crypto_generichash(session->token_hash, sizeof session->token_hash, (const uint8_t *)token,
                       strlen(token), NULL, 0);
}

void entry_draw_code(struct session *session)
{
    struct entry *entry = session->entry;
    session->code = remotes_draw_code(session->router);
    session->tries = 0;
    entry->fresh = true;
    entry->in_doubt = false;
    entry->put_off_ms = 0;
}

void entry_begin(struct session *session, const struct message *message, bool asked_by_client)
{
    struct router *router = session->router;
    enum attempt attempt = makes_room(message->kind) ? ATTEMPT_CREATE : ATTEMPT_ENTER;
    session->seen_v = 0;
    const char *refusal = check(session, message);
    if (!refusal && asked_by_client && !session->transport->allow(session->client, attempt))
        refusal = "rate_limited";
    if (refusal) {
        session_tell_error(session, -1, refusal);
        return;
    }

    struct entry *entry = session->entry = xcalloc(1, sizeof *entry);
    entry->since_ms = router_now_ms(router);
    if (message->kind == MESSAGE_RESUME)
        buf_add_text(&entry->text, "{\"t\":\"resume\"}");
    else
        buf_add(&entry->text, message->text, message->length);
    choose_token(session, message);

    uint64_t client_id;
    router->io.random(router->io.context, &client_id, sizeof client_id);
    map_put(&router->sessions, &session->by_client,
            client_id >> 1 | 1); /* not 0, and a JSON integer */
    session->watching = message->kind == MESSAGE_WATCH;
    session->tries = 0;
    session->unreachable_ms = 0;
    if (makes_room(message->kind))
        entry_draw_code(session);
    route_ask(session);
}

void entry_free(struct session *session)
{
    if (session->entry)
        buf_free(&session->entry->text);
    free(session->entry);
    session->entry = NULL;
}

bool entry_try_again(struct session *session, unsigned flags)
{
    struct entry *entry = session->entry;
    int64_t now_ms = router_now_ms(session->router);
    if (!(flags & (DELIVERY_TAKEN | DELIVERY_LATER)))
        return false;
    entry->in_doubt = false;
    if (!entry->put_off_ms)
        entry->put_off_ms = now_ms;
    if (flags & DELIVERY_LATER && now_ms - entry->put_off_ms < session->router->lease_ms) {
        route_wait(session, ROUTER_TICK_MS);
    } else {
        entry->since_ms = now_ms;
        entry_draw_code(session);
        route_ask(session);
    }
    return true;
}
