#include "gateway/web/policy.h"

#include "common/mem.h"
#include "common/setting.h"

#include <strings.h>

enum { EXTENSION_MAX = 2048 };

#define NONE "'none'"

/* A directive with no sources is written only if the extension names it. */
static const struct directive {
    const char *name, *sources, *for_games;
    bool fetches; /* default-src stands in for it */
} directives[] = {
    {"default-src", "'self'", NULL, false},
    {"script-src", NULL, "'self' 'unsafe-inline' 'wasm-unsafe-eval'", true},
    {"style-src", NULL, "'self' 'unsafe-inline'", true},
    {"font-src", NULL, "'self' data:", true},
    {"media-src", NULL, "'self' data: blob:", true},
    {"frame-src", NULL, NULL, true},
    {"worker-src", NULL, NULL, true},
    {"manifest-src", NULL, NULL, true},
    {"img-src", "'self' data: blob:", NULL, true},
    {"object-src", NONE, NULL, false},
    {"base-uri", NONE, NULL, false},
    {"form-action", "'self'", NULL, false},
    {"frame-ancestors", NONE, NULL, false},
    {"report-uri", NULL, NULL, false},
    {"connect-src", "'self'", NULL, true},
};

struct clause {
    const struct directive *directive; /* NULL if it is not known */
    const char *sources;
    int length;
};

/* Steps past the next "NAME SOURCES;". False at the end. */
static bool take_clause(const char **text, struct clause *clause)
{
    *text += strspn(*text, "; ");
    size_t name_length = strcspn(*text, "; ");
    *clause = (struct clause){0};
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        if (strlen(directives[i].name) == name_length &&
            strncasecmp(directives[i].name, *text, name_length) == 0)
            clause->directive = &directives[i];
    clause->sources = *text + name_length + strspn(*text + name_length, " ");
    clause->length = (int)strcspn(clause->sources, ";");
    *text = clause->sources + clause->length;
    return name_length;
}

const char *policy_parse(const char *text, void *extension)
{
    static const char expected[] =
        "directives with sources to add, such as \"img-src https://a.example; font-src data:\", on "
        "one line and with no comma; the directives are default-, script-, style-, img-, font-, "
        "media-, connect-, frame-, worker-, manifest- and object-src, base-uri, form-action, "
        "frame-ancestors and report-uri";
    *(const char **)extension = text;
    for (const char *at = text; *at; at++)
        if (*at < ' ' || *at > '~' || *at == ',' || at - text >= EXTENSION_MAX)
            return expected;
    for (struct clause clause; take_clause(&text, &clause);)
        if (!clause.directive || !clause.length)
            return expected;
    return NULL;
}

static void add_sources(struct buf *out, const struct directive *directive, const char *extension)
{
    for (struct clause clause; extension && take_clause(&extension, &clause);)
        if (clause.directive == directive)
            buf_printf(out, " %.*s", clause.length, clause.sources);
}

void policy_write(struct buf *out, const char *host, bool is_game_page, const char *extension)
{
    struct buf added = {0};
    for (const struct directive *row = directives; row < directives + COUNT_OF(directives); row++) {
        const char *own = is_game_page && row->for_games ? row->for_games : row->sources;
        added.length = 0;
        add_sources(&added, row, extension);
        if (!own && !added.length)
            continue;
        buf_printf(out, "%s%s", row == directives ? "" : "; ", row->name);
        if (!own && row->fetches)
            own = directives->sources;
        if (own && (!added.length || strcmp(own, NONE) != 0))
            buf_printf(out, " %s", own);
        buf_add(out, added.data, added.length);
        if (row->fetches)
            add_sources(out, directives, extension);
    }
    buf_free(&added);

    /* Older Safari does not count WebSockets as 'self'. A policy cannot name an IPv6 address. */
    struct address checked;
    if (*host != '[' && address_parse(host, 0, &checked))
        buf_printf(out, " ws://%s wss://%s", host, host);
}
