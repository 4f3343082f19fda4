#include "node/store/room_lease.h"

#include "common/field.h"

#include <stdio.h>
#include <stdlib.h>

/* Copies the next word, cut to fit, and steps past it and its delimiter. */
static void take_word(const char **text, const char *delimiters, char *word, size_t size)
{
    size_t length = strcspn(*text, delimiters);
    snprintf(word, size, "%.*s", (int)(length < size ? length : size), *text);
    *text += length + ((*text)[length] != '\0');
}

static int64_t take_number(const char **text, int64_t max)
{
    char word[24];
    take_word(text, " .", word, sizeof word);
    int64_t number = strtoll(word, NULL, 10);
    return number < 0 ? 0 : number > max ? max : number;
}

struct room_lease room_lease_read(const char *text)
{
    struct room_lease lease = {.terms = lease_terms_of(NULL), .snapshot = ""};
    take_word(&text, " ", lease.node, sizeof lease.node);
    lease.epoch = take_number(&text, FIELD_INT_MAX);
    if (!lease.epoch) {
        lease.kind = ROOM_LEASE_RELEASED;
    } else if (strcmp(lease.node, "closed") == 0) {
        lease.kind = ROOM_LEASE_CLOSED;
        lease.snapshot = text;
    } else {
        lease.kind = strcmp(lease.node, "aside") == 0 ? ROOM_LEASE_ASIDE
                     : strcmp(lease.node, "-") == 0   ? ROOM_LEASE_RELEASED
                                                      : ROOM_LEASE_OWNED;
        take_number(&text, INT64_MAX);
        take_number(&text, INT64_MAX);
        if (*text)
            take_word(&text, " ", lease.terms.game, sizeof lease.terms.game);
        lease.terms.room_format = (int)take_number(&text, INT32_MAX);
        lease.terms.game_format = (int)take_number(&text, INT32_MAX);
        take_word(&text, " ", lease.terms.edition, sizeof lease.terms.edition);
    }
    return lease;
}

struct lease_terms lease_terms_of(const struct game *game)
{
    struct lease_terms terms = {"", ROOM_FORMAT_FIRST, .game_format = game ? game->format : 0};
    snprintf(terms.game, sizeof terms.game, "%s", game ? game->name : "?");
    if (game && game->edition) {
        terms.room_format = ROOM_FORMAT;
        snprintf(terms.edition, sizeof terms.edition, "%s", game->edition);
    }
    return terms;
}

struct terms_text lease_terms_write(const struct lease_terms *terms)
{
    struct terms_text out;
    snprintf(out.text, sizeof out.text, "0%s %s %d.%d%s%s", terms->expires ? ":expires" : "",
             terms->game, terms->room_format, terms->game_format, *terms->edition ? " " : "",
             terms->edition);
    return out;
}

struct lease_terms lease_terms_in(const char *snapshot, size_t length)
{
    struct lease_terms terms = lease_terms_of(NULL);
    json_t *root = json_loadb(snapshot, length, JSON_DISABLE_EOF_CHECK, NULL);
    const char *game = field_text(root, "game"), *edition = field_text(root, "edition");
    int64_t format;
    if (game && *game)
        take_word(&game, " ", terms.game, sizeof terms.game);
    if (edition)
        take_word(&edition, " ", terms.edition, sizeof terms.edition);
    if (field_int(root, "format", 1, INT32_MAX, &format))
        terms.room_format = (int)format;
    if (field_int(root, "game_format", 1, INT32_MAX, &format))
        terms.game_format = (int)format;
    json_decref(root);
    return terms;
}

bool lease_terms_readable(const struct lease_terms *terms, const struct rules *rules)
{
    const struct playable *playable = rules_borrow(rules, terms->game, terms->edition);
    bool readable =
        terms->room_format <= ROOM_FORMAT &&
        (playable ? terms->game_format <= playable->game->format : strcmp(terms->game, "?") == 0);
    rules_give_back(rules, playable);
    return readable;
}
