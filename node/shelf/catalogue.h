/*
 * The scripted games in Redis. Each key is key_games(PREFIX, PART), so they share a hash slot.
 *
 *     revision      a number that rises at each change, also after Redis has lost everything
 *     games         a hash: NAME is "1 STAMP CURRENT EARLIER:UNTIL...". CURRENT is - once removed
 *     editions      a hash of all that nodes mirror: EDITION is "NAME NEEDED_UNTIL STAGED_UNTIL"
 *     readers       a hash: NODE is "FRESH_UNTIL REVISION FAILED_EDITION..."
 *     bundle:ID     see common/bundle.h
 *     about:ID      see edition_describe
 *
 * Times are Redis's, in ms. Of two entries for a game the later STAMP wins, so nodes can store
 * their copies again without undoing anything.
 *
 * A node trusts what it read for one lease, and says so in `readers` as it reads. So once every
 * fresh reader has taken in a revision, no node acts on an older one: the rest know that they are
 * behind, and make players wait. A deploy is:
 *
 *     stage, await     every node loads the edition, in which no game begins yet
 *     publish, await   every node begins new games in it
 *
 * Each operation answers {RESULT, REVISION, DETAIL}. LIFE is how long a stored room may need the
 * edition that stops being current, and KEEP how long it can be rolled back to.
 *
 *     stage NAME ID PATIENCE ABOUT BUNDLE     ok, full
 *     unstage ID                              ok
 *     publish NAME ID LIFE KEEP               ok, same, lost
 *     rollback NAME LIFE                      ok ID, unknown, lost
 *     remove NAME LIFE                        ok, unknown
 *     await REVISION ID                       ok, behind NODE, failed NODE
 *     list                                    ok {{NAME, ID, ABOUT, STAMP, {EARLIER...}}...}
 *     keep {"games":{NAME:ENTRY},"uses":{ID:{"name","life"}}}     ok {ID that Redis has lost...}
 *     restore ID ABOUT BUNDLE                 ok
 */
#pragma once

#include "common/bundle.h"
#include "common/io/redis.h"

/* A LIFE. A scripted room outlives its node by PARLOR_ROOM_TTL, and a claim that sets it aside adds
 * as much again without borrowing anything. */
static inline int64_t catalogue_life_ms(const struct program *program, int64_t room_ttl_ms)
{
    return 2 * (room_ttl_ms + program->lease_ms);
}

/* As redis_send. `words` end with NULL. `bundle`, unless it is NULL, is sent after them. */
bool catalogue_ask(struct redis *redis, const char *prefix, redis_reply_fn *on_reply, void *context,
                   const char *const *words, const struct bundle *bundle);

/*
 * Answers {REVISION} if that is `known`, or else {REVISION, games, editions}. `progress` is the
 * last revision that the node has taken in whole, then the editions that it could not load.
 */
bool catalogue_poll(struct redis *redis, const struct program *program, redis_reply_fn *on_reply,
                    void *context, const char *known, const char *progress);
