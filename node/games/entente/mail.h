/*
 * The messages between powers, kept for those who are away.
 *
 * Each power has its own allowance. Past it, the oldest letter of that power's busiest
 * correspondence goes, so a flood can push out neither another power's words nor a quiet thread.
 */
#pragma once

#include "common/buf.h"
#include "node/games/entente/rules/board.h"

#include <jansson.h>

enum { LETTER_LENGTH_MAX = 500, LETTERS_PER_POWER = 150, LETTERS_PER_PAGE = 20 };

struct letter {
    int64_t id; /* the room's version that stored it */
    int from;
    int to; /* NEUTRAL for everyone */
    int year;
    enum season season;
    char *text;
};

/* A zeroed mail is empty. It owns its letters, oldest first, until mail_free. */
struct mail {
    struct letter *letters;
    int count;
};

/* Keeps the letter with a copy of `text`. False if that is NULL or too long. */
bool mail_add(struct mail *mail, struct letter letter, const char *text);
void mail_free(struct mail *mail);

/* `reader` is NEUTRAL for a watcher. */
bool mail_may_read(const struct letter *letter, int reader);

/* The id of the newest letter that this reader may read, or 0. */
int64_t mail_newest(const struct mail *mail, int reader);

void mail_write_letter(struct buf *out, const struct letter *letter);

/* Writes `messages`, the reader's newest with ids below `before`, oldest first; and `more`. */
void mail_write_page(struct buf *out, const struct mail *mail, int reader, int64_t before);

void mail_save(const struct mail *mail, struct buf *out);
bool mail_load(struct mail *mail, const json_t *saved);
