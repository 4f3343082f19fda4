#include "node/ctl/game/line.h"

static const char blanks[] = " \t";

static bool reject(struct buf *problem, const char *why)
{
    buf_add_text(problem, why);
    return false;
}

static char *take_word(char **rest)
{
    char *word = *rest + strspn(*rest, blanks);
    if (!*word || *word == '#')
        return NULL;
    *rest = word + strcspn(word, blanks);
    if (**rest)
        *(*rest)++ = '\0';
    return word;
}

static bool take_object(char **rest, struct line *line, struct buf *problem)
{
    json_error_t error;
    line->object = json_loads(*rest, JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &error);
    if (line->object)
        *rest += error.position;
    else
        buf_printf(problem, "%s; write JSON on one line, as in {\"n\": 2}", error.text);
    return line->object;
}

bool line_parse(char *text, struct line *line, struct buf *problem)
{
    *line = (struct line){.verb = take_word(&text)};
    while (line->verb) {
        text += strspn(text, blanks);
        if (*text == '{' && !line->object && !line->refusal && !take_object(&text, line, problem))
            return false;
        const char *word = take_word(&text);
        if (!word)
            break;
        if (!line->refusal && strcmp(word, "refused") == 0) {
            line->refusal = take_word(&text);
            if (!line->refusal)
                return reject(problem, "\"refused\" needs a code after it");
        } else if (line->object || line->refusal) {
            buf_printf(problem, "did not expect \"%s\" here", word);
            return false;
        } else if (line->word_count == LINE_WORDS_MAX) {
            return reject(problem, "the line has too many words");
        } else {
            line->words[line->word_count++] = word;
        }
    }
    return true;
}
