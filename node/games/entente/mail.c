#include "node/games/entente/mail.h"

#include "common/field.h"
#include "common/jw.h"
#include "common/mem.h"
#include "node/games/entente/rules/notation.h"

#include <limits.h>
#include <stdlib.h>

static void make_room(struct mail *mail, int sender)
{
    int sent[POWERS_END] = {0}, total = 0, busiest = NEUTRAL;
    for (int i = 0; i < mail->count; i++) {
        const struct letter *letter = &mail->letters[i];
        if (letter->from != sender)
            continue;
        total++;
        if (++sent[letter->to] > sent[busiest])
            busiest = letter->to;
    }
    if (total < LETTERS_PER_POWER)
        return;
    struct letter *oldest = mail->letters;
    while (oldest->from != sender || oldest->to != busiest)
        oldest++;
    free(oldest->text);
    memmove(oldest, oldest + 1, (size_t)(mail->letters + --mail->count - oldest) * sizeof *oldest);
}

bool mail_add(struct mail *mail, struct letter letter, const char *text)
{
    if (!text || strlen(text) > 4 * LETTER_LENGTH_MAX)
        return false;
    make_room(mail, letter.from);
    letter.text = xstrdup(text);
    mail->letters = xrealloc(mail->letters, mail->count + 1, sizeof letter);
    mail->letters[mail->count++] = letter;
    return true;
}

void mail_free(struct mail *mail)
{
    for (int i = 0; i < mail->count; i++)
        free(mail->letters[i].text);
    free(mail->letters);
    *mail = (struct mail){0};
}

bool mail_may_read(const struct letter *letter, int reader)
{
    return letter->to == NEUTRAL || letter->to == reader || letter->from == reader;
}

int64_t mail_newest(const struct mail *mail, int reader)
{
    for (int i = mail->count - 1; i >= 0; i--)
        if (mail_may_read(&mail->letters[i], reader))
            return mail->letters[i].id;
    return 0;
}

void mail_write_letter(struct buf *out, const struct letter *letter)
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
    mail_write_letter(out, letter);
    jw_object_end(out);
}

void mail_write_page(struct buf *out, const struct mail *mail, int reader, int64_t before)
{
    const struct letter *newest_first[LETTERS_PER_PAGE + 1];
    int count = 0;
    for (int i = mail->count - 1; i >= 0 && count <= LETTERS_PER_PAGE; i--)
        if (mail->letters[i].id < before && mail_may_read(&mail->letters[i], reader))
            newest_first[count++] = &mail->letters[i];

    bool more = count > LETTERS_PER_PAGE;
    jw_array(out, "messages");
    for (int i = count - more - 1; i >= 0; i--)
        write_element(out, newest_first[i]);
    jw_array_end(out);
    jw_bool(out, "more", more);
}

void mail_save(const struct mail *mail, struct buf *out)
{
    jw_array(out, "messages");
    for (int i = 0; i < mail->count; i++)
        write_element(out, &mail->letters[i]);
    jw_array_end(out);
}

static bool load_letter(struct mail *mail, const json_t *saved)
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
    return mail_add(mail, letter, field_text(saved, "text"));
}

bool mail_load(struct mail *mail, const json_t *saved)
{
    const json_t *letters = json_object_get(saved, "messages");
    for (size_t i = 0; i < json_array_size(letters); i++)
        if (!load_letter(mail, json_array_get(letters, i)))
            return false;
    return json_is_array(letters);
}
