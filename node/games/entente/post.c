#include "node/games/entente/post.h"

#include "common/field.h"
#include "common/jw.h"
#include "common/mem.h"
#include "node/games/entente/rules/notation.h"

#include <limits.h>
#include <stdlib.h>

static void make_room(struct post *post, int sender)
{
    int sent[POWERS_END] = {0}, total = 0, busiest = NEUTRAL;
    for (int i = 0; i < post->count; i++) {
        const struct letter *letter = &post->letters[i];
        if (letter->from != sender)
            continue;
        total++;
        if (++sent[letter->to] > sent[busiest])
            busiest = letter->to;
    }
    if (total < LETTERS_PER_POWER)
        return;
    struct letter *oldest = post->letters;
    while (oldest->from != sender || oldest->to != busiest)
        oldest++;
    free(oldest->text);
    memmove(oldest, oldest + 1, (size_t)(post->letters + --post->count - oldest) * sizeof *oldest);
}

bool post_add(struct post *post, struct letter letter, const char *text)
{
    if (!text || strlen(text) > 4 * LETTER_LENGTH_MAX)
        return false;
    make_room(post, letter.from);
    letter.text = xstrdup(text);
    post->letters = xrealloc(post->letters, post->count + 1, sizeof letter);
    post->letters[post->count++] = letter;
    return true;
}

void post_free(struct post *post)
{
    for (int i = 0; i < post->count; i++)
        free(post->letters[i].text);
    free(post->letters);
    *post = (struct post){0};
}

bool post_may_read(const struct letter *letter, int reader)
{
    return letter->to == NEUTRAL || letter->to == reader || letter->from == reader;
}

int64_t post_newest(const struct post *post, int reader)
{
    for (int i = post->count - 1; i >= 0; i--)
        if (post_may_read(&post->letters[i], reader))
            return post->letters[i].id;
    return 0;
}

void post_write_letter(struct buf *out, const struct letter *letter)
{
    jw_int(out, "id", letter->id);
    jw_string(out, "from", atlas_power_id(letter->from));
    jw_string(out, "to", atlas_power_id(letter->to));
    jw_int(out, "year", letter->year);
    jw_string(out, "season", notation_season(letter->season));
    jw_string(out, "text", letter->text);
}

static void write_element(struct buf *out, const struct letter *letter)
{
    jw_object(out, NULL);
    post_write_letter(out, letter);
    jw_object_end(out);
}

void post_write_page(struct buf *out, const struct post *post, int reader, int64_t before)
{
    const struct letter *newest_first[LETTERS_PER_PAGE + 1];
    int count = 0;
    for (int i = post->count - 1; i >= 0 && count <= LETTERS_PER_PAGE; i--)
        if (post->letters[i].id < before && post_may_read(&post->letters[i], reader))
            newest_first[count++] = &post->letters[i];

    bool more = count > LETTERS_PER_PAGE;
    jw_array(out, "messages");
    for (int i = count - more - 1; i >= 0; i--)
        write_element(out, newest_first[i]);
    jw_array_end(out);
    jw_bool(out, "more", more);
}

void post_save(const struct post *post, struct buf *out)
{
    jw_array(out, "messages");
    for (int i = 0; i < post->count; i++)
        write_element(out, &post->letters[i]);
    jw_array_end(out);
}

static bool load_letter(struct post *post, const json_t *saved)
{
    struct letter letter = {.from = atlas_find_power(field_text(saved, "from")),
                            .to = atlas_find_power(field_text(saved, "to"))};
    int season = notation_find_season(field_text(saved, "season"));
    int64_t year;
    /* A recipient who cannot be read must not turn a private letter into a public one. */
    if (!letter.from || (!letter.to && !json_is_null(json_object_get(saved, "to"))) || season < 0 ||
        !field_int(saved, "id", 0, FIELD_INT_MAX, &letter.id) ||
        !field_int(saved, "year", FIRST_YEAR, INT_MAX, &year))
        return false;
    letter.year = (int)year;
    letter.season = season;
    return post_add(post, letter, field_text(saved, "text"));
}

bool post_load(struct post *post, const json_t *saved)
{
    const json_t *letters = json_object_get(saved, "messages");
    for (size_t i = 0; i < json_array_size(letters); i++)
        if (!load_letter(post, json_array_get(letters, i)))
            return false;
    return json_is_array(letters);
}
