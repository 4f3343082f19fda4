#include "node/games/entente/rules/order.h"

#include <ctype.h>
#include <strings.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char *const *const kind_words[UNIT_KINDS_END] = {
    [ARMY] = WORDS("a", "army"),
    [FLEET] = WORDS("f", "fleet"),
};
static const char *const *const verb_words[] = {
    [HOLD] = WORDS("h", "hold", "holds", "stand", "stands", "to hold", "xxx"),
    [MOVE] = WORDS("m", "move", "moves", "r", "retreat", "retreats", "to"),
    [SUPPORT] = WORDS("s", "sup", "supp", "support", "supports"),
    [CONVOY] = WORDS("c", "conv", "convoy", "convoys"),
    [BUILD] = WORDS("b", "build", "builds"),
    [DISBAND] = WORDS("d", "disband", "disbands", "remove", "removes", "destroy"),
};
static const char *const *const arrows = WORDS("-", ">", "=", "–", "—", "→");
static const char *const *const nations =
    WORDS("austrian", "english", "french", "german", "italian", "russian", "turkish");
static const char *const *const by_sea = WORDS("via convoy", "by convoy", "via c", "via", "vc");
static const struct {
    const char *id;
    const char *const *words;
} coasts[] = {
    {"nc", WORDS("nc", "north coast")},
    {"sc", WORDS("sc", "south coast")},
    {"ec", WORDS("ec", "east coast")},
    {"wc", WORDS("wc", "west coast")},
};

enum { NO_VERB = -1, PREFIX_MIN = 3 };

struct reader {
    const char *at; /* never at filler */
    struct order_fault fault;
};

static bool is_letter(char byte)
{
    return isalnum((unsigned char)byte);
}

/* Spaces, no-break ones too, and the punctuation that players put round coasts and initials. */
static const char *skip_filler(const char *text)
{
    for (;;) {
        text += strspn(text, " \t\r./()_:");
        if (strncmp(text, "\u00a0", 2) != 0)
            return text;
        text += 2;
    }
}

/* What follows `phrase` if the text starts with it, or NULL. Its gaps match any gap or hyphen. */
static const char *after_phrase(const char *text, const char *phrase)
{
    for (; *phrase; phrase++) {
        if (*phrase == ' ' || *phrase == '-')
            text = skip_filler(text + (*text == '-'));
        else if (tolower((unsigned char)*text++) != tolower((unsigned char)*phrase))
            return NULL;
    }
    return is_letter(*text) ? NULL : skip_filler(text);
}

static bool take(struct reader *reader, const char *const *phrases)
{
    for (; *phrases; phrases++) {
        const char *rest = after_phrase(reader->at, *phrases);
        if (rest) {
            reader->at = rest;
            return true;
        }
    }
    return false;
}

/* Any run of dashes and arrowheads. */
static bool take_arrow(struct reader *reader)
{
    const char *start = reader->at;
    for (const char *const *arrow = arrows; *arrow;) {
        if (strncmp(reader->at, *arrow, strlen(*arrow)) == 0) {
            reader->at = skip_filler(reader->at + strlen(*arrow));
            arrow = arrows;
        } else {
            arrow++;
        }
    }
    return reader->at != start;
}

static int take_verb(struct reader *reader)
{
    bool arrow = take_arrow(reader);
    for (int verb = HOLD; verb <= DISBAND; verb++) {
        if (take(reader, verb_words[verb])) {
            if (verb == MOVE && !take_arrow(reader))
                take(reader, WORDS("to"));
            return verb;
        }
    }
    return arrow ? MOVE : NO_VERB;
}

static bool fail(struct reader *reader, const char *reason)
{
    reader->fault = (struct order_fault){reason, reader->at};
    return false;
}

/* The province with the longest id, name or alias that starts the text. */
static int match_name(const char *text, const char **rest)
{
    int best = NOWHERE;
    EACH_PROVINCE (province) {
        const char *names[2 + ALIASES_MAX] = {atlas[province].id, atlas[province].name};
        memcpy(names + 2, atlas[province].aliases, sizeof atlas[province].aliases);
        for (int i = 0; i < 2 + ALIASES_MAX && names[i]; i++) {
            const char *after = after_phrase(text, names[i]);
            if (after && (!best || after > *rest)) {
                best = province;
                *rest = after;
            }
        }
    }
    return best;
}

/* A province by name, or by the start of a name that no other shares. */
static bool take_province(struct reader *reader, uint8_t *found)
{
    const char *rest = NULL;
    *found = match_name(reader->at, &rest);
    if (!*found) {
        size_t length = 0;
        while (is_letter(reader->at[length]))
            length++;
        EACH_PROVINCE (province) {
            if (length < PREFIX_MIN || strncasecmp(atlas[province].name, reader->at, length) != 0)
                continue;
            if (*found)
                return fail(reader, "ambiguous_place");
            *found = province;
        }
        if (!*found)
            return fail(reader, length ? "unknown_place" : "unreadable");
        rest = skip_filler(reader->at + length);
    }
    reader->at = rest;
    return true;
}

static bool take_place(struct reader *reader, uint8_t *place)
{
    if (!take_province(reader, place))
        return false;
    struct reader ahead = *reader;
    take_arrow(&ahead); /* "spa-nc" */
    for (size_t i = 0; i < sizeof coasts / sizeof *coasts; i++) {
        if (!take(&ahead, coasts[i].words))
            continue;
        for (int coast = PROVINCES_END; coast < PLACES_END; coast++) {
            if (province_of(coast) == *place && strstr(atlas[coast].id, coasts[i].id)) {
                *place = coast;
                *reader = ahead;
                return true;
            }
        }
        return fail(reader, "unknown_coast");
    }
    return true;
}

static bool take_unit(struct reader *reader, struct unit *unit)
{
    if (!after_phrase(reader->at, "english channel"))
        take(reader, nations);
    for (int kind = ARMY; kind <= FLEET && !unit->kind; kind++)
        if (take(reader, kind_words[kind]))
            unit->kind = kind;
    take(reader, WORDS("in", "at", "from"));
    return take_place(reader, &unit->place);
}

/* What a supported or convoyed unit is to do. */
static bool take_errand(struct reader *reader, struct order *order)
{
    if (!take_unit(reader, &order->other))
        return false;
    if (order->verb == SUPPORT && (!*reader->at || take(reader, verb_words[HOLD])))
        return true;
    struct reader ahead = *reader;
    if (take_verb(&ahead) == MOVE)
        *reader = ahead;
    if (!take_place(reader, &order->to))
        return false;
    take(reader, by_sea);
    return true;
}

static bool take_order(struct reader *reader, struct order *order)
{
    /* "Build A par" and "move par to bur" have the verb first. */
    struct reader start = *reader;
    int verb = take_verb(reader);
    if (verb == SUPPORT || verb == CONVOY) {
        *reader = start;
        return fail(reader, "unreadable");
    }
    if (!take_unit(reader, &order->unit))
        return false;
    if (verb == NO_VERB || verb == MOVE)
        verb = take_verb(reader);
    order->verb = verb == NO_VERB ? MOVE : verb;

    if (order->verb == SUPPORT || order->verb == CONVOY)
        return take_errand(reader, order);
    if (order->verb == MOVE) {
        if (!take_place(reader, &order->to))
            return false;
        order->via_convoy = take(reader, by_sea);
    }
    return true;
}

static bool finish(struct reader *reader, bool read, struct order_fault *fault)
{
    if (read && *reader->at)
        read = fail(reader, "unreadable");
    if (fault)
        *fault = reader->fault;
    return read;
}

bool order_parse(const char *text, struct order *order, struct order_fault *fault)
{
    struct reader reader = {.at = skip_filler(text)};
    *order = (struct order){0};
    return finish(&reader, take_order(&reader, order), fault);
}

bool order_parse_unit(const char *text, struct unit *unit, struct order_fault *fault)
{
    struct reader reader = {.at = skip_filler(text)}, start = reader;
    *unit = (struct unit){0};
    bool read = take_unit(&reader, unit);
    if (read && !unit->kind)
        return finish(&start, fail(&start, "unreadable"), fault);
    return finish(&reader, read, fault);
}

void order_write_unit(struct buf *out, struct unit unit)
{
    if (unit.kind)
        buf_add_text(out, unit.kind == ARMY ? "A " : "F ");
    buf_add_text(out, atlas[unit.place].id);
}

void order_write(struct buf *out, const struct order *order)
{
    if (order->verb == BUILD || order->verb == DISBAND)
        buf_add_text(out, order->verb == BUILD ? "Build " : "Disband ");
    order_write_unit(out, order->unit);
    if (order->verb == HOLD)
        buf_add_text(out, " H");
    if (order->verb == SUPPORT || order->verb == CONVOY) {
        buf_add_text(out, order->verb == SUPPORT ? " S " : " C ");
        order_write_unit(out, order->other);
    }
    if (order->to) {
        buf_add_text(out, " - ");
        buf_add_text(out, atlas[order->to].id);
    }
    if (order->via_convoy)
        buf_add_text(out, " via convoy");
}
