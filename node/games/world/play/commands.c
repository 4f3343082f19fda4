#include "node/games/world/play/commands.h"

#include "common/mem.h"
#include "common/text.h"
#include "node/games/world/model/name.h"
#include "node/games/world/play/find.h"

#include <stdlib.h>

static handler do_help;

static const struct verb {
    const char *name;
    const char *others; /* short forms and synonyms, with spaces between */
    const char *words;  /* what follows the name; required unless in [brackets] */
    const char *help;
    handler *run;
    enum rank rank;
} verbs[] = {
    // clang-format off
    {"look", "l examine x read", "[thing]", "See where you are, or look closer", do_look, RANK_PLAYER},
    {"go", "walk", "<direction>", "Or just n, s, e, w, ne, nw, se, sw, u, d", do_go, RANK_PLAYER},
    {"get", "take g", "<item> [from <npc>]", "Pick something up, or all", do_get, RANK_PLAYER},
    {"drop", "", "<item>", "Put something down, or all", do_drop, RANK_PLAYER},
    {"give", "", "<item> to <someone>", "Hand something over", do_give, RANK_PLAYER},
    {"inventory", "i inv", "", "List what you carry", do_inventory, RANK_PLAYER},
    {"say", "' \"", "<words>", "Speak to everyone here", do_say, RANK_PLAYER},
    {"tell", "t whisper", "<player> <words>", "Speak to one player, anywhere", do_tell, RANK_PLAYER},
    {"ask", "talk", "<npc> [about <topic>]", "Learn what a local knows", do_ask, RANK_PLAYER},
    {"emote", ": me", "<action>", "Act something out", do_emote, RANK_PLAYER},
    {"who", "", "", "List who is playing", do_who, RANK_PLAYER},
    {"colour", "color", "<on|off>", "Turn colour on or off", do_colour, RANK_PLAYER},
    {"password", "", "", "Change your password", do_password, RANK_PLAYER},
    {"help", "h ?", "[command]", "Show this, or a command's short forms", do_help, RANK_PLAYER},
    {"quit", "logout", "", "Leave; you come back where you were", do_quit, RANK_PLAYER},

    {"dig", "", "<direction> <name>", "Make a place, with a way there and back", do_dig, RANK_BUILDER},
    {"link", "", "<direction> <place>", "Connect this place to another, by its id", do_link, RANK_BUILDER},
    {"unlink", "", "<direction>", "Close an exit, and the way back", do_unlink, RANK_BUILDER},
    {"goto", "", "<place>", "Jump to a place, by its id", do_goto, RANK_BUILDER},
    {"setstart", "", "", "Have new characters begin here", do_setstart, RANK_BUILDER},
    {"create", "make", "<item|npc> <name>", "Make an item or an NPC here", do_create, RANK_BUILDER},
    {"describe", "desc", "<thing> = <text>", "Describe a thing, or here", do_describe, RANK_BUILDER},
    {"rename", "", "<thing> = <name>", "Rename a thing, here, or world", do_rename, RANK_BUILDER},
    {"remove", "destroy", "<thing>", "Destroy a thing, or an empty place", do_remove, RANK_BUILDER},
    {"inspect", "", "[thing]", "Show ids and settings", do_inspect, RANK_BUILDER},
    {"fix", "", "<item> [off]", "Make an item scenery, which stays put", do_fix, RANK_BUILDER},
    {"wander", "", "<npc> [off]", "Let an NPC roam", do_wander, RANK_BUILDER},
    {"greet", "", "<npc> = <words>", "Set an NPC's greeting", do_greet, RANK_BUILDER},
    {"answer", "", "<npc> about <topic> = <words>", "Teach an NPC a reply", do_answer, RANK_BUILDER},

    {"grant", "", "<player>", "Let a player build", do_grant, RANK_OWNER},
    {"revoke", "", "<player>", "Stop a player building", do_revoke, RANK_OWNER},
    // clang-format on
};

static bool is_listed(const char *list, const char *word)
{
    for (size_t length; *list; list += length + (list[length] == ' ')) {
        length = strcspn(list, " ");
        if (strncmp(list, word, length) == 0 && !word[length])
            return true;
    }
    return false;
}

static const struct verb *find_verb(const char *typed)
{
    char *word = name_fold(typed);
    const struct verb *found = NULL;
    for (const struct verb *verb = verbs; !found && verb < verbs + COUNT_OF(verbs); verb++)
        if (strcmp(verb->name, word) == 0 || is_listed(verb->others, word))
            found = verb;
    free(word);
    return found;
}

static void list_verbs(enum rank rank, struct buf *prose)
{
    enum { COLUMN = 30 };
    for (const struct verb *verb = verbs; verb < verbs + COUNT_OF(verbs); verb++) {
        if (verb->rank > rank)
            break;
        if (verb == verbs || verb->rank != verb[-1].rank)
            buf_printf(prose, "%s" AS_TITLE("%s"), verb == verbs ? "" : "\n",
                       (const char *[]){"Commands", "Building", "Owning"}[verb->rank]);
        buf_printf(prose, "\n  " AS_COMMAND("%s") " %-*s  " AS_QUIET("%s"), verb->name,
                   COLUMN - 4 - (int)strlen(verb->name), verb->words, verb->help);
    }
}

static void do_help(const struct scene *scene, char *words)
{
    struct buf prose = {0};
    const struct verb *verb = find_verb(direction_parse(words) == DIRECTIONS ? words : "go");
    if (!verb)
        list_verbs(scene_actor(scene)->character.rank, &prose);
    else
        buf_printf(&prose, AS_COMMAND("%s") " %s\n%s.", verb->name, verb->words, verb->help);
    if (verb && *verb->others)
        buf_printf(&prose, "\nAlso written: " AS_COMMAND("%s"), verb->others);
    tell(scene, "%s", buf_text(&prose));
    buf_free(&prose);
}

void commands_usage(const struct scene *scene, handler *run)
{
    for (const struct verb *verb = verbs; verb < verbs + COUNT_OF(verbs); verb++)
        if (verb->run == run)
            scold(scene, "Try: " AS_COMMAND("%s") " %s", verb->name, verb->words);
}

bool commands_fits(const struct scene *scene, const char *text, size_t limit)
{
    size_t length = name_length(text);
    if (length > limit)
        scold(scene, "That is too long: %zu characters, where %zu fit.", length, limit);
    return length <= limit;
}

static void dispatch(const struct scene *scene, char *line)
{
    /* These stand for a verb with no space after them: 'hello */
    char sign[] = {line[0], '\0'};
    bool is_sign = strchr("'\":", line[0]);
    char *words = is_sign ? line + 1 + (line[1] == ' ') : split_word(line);
    const struct verb *verb = find_verb(is_sign ? sign : line);

    if (!verb && direction_parse(line) != DIRECTIONS)
        do_go(scene, line);
    else if (!verb)
        scold(scene, "That is not a command. Type " AS_COMMAND("help") "\te for the list.");
    else if (verb->rank > scene_actor(scene)->character.rank)
        scold(scene, "Only %s can do that.",
              verb->rank == RANK_OWNER ? "this world's owner" : "builders");
    else if (!*words && verb->words[0] == '<')
        commands_usage(scene, verb->run);
    else
        verb->run(scene, words);
}

void commands_run(const struct scene *scene, const char *line)
{
    struct buf clean = {0};
    size_t length = text_clean(&clean, line, TYPED_MAX + 2); /* a space at the cut is dropped */
    buf_text(&clean);
    if (length > TYPED_MAX)
        scold(scene, "That line is too long: %d characters fit.", TYPED_MAX);
    else if (length)
        dispatch(scene, clean.data);
    buf_free(&clean);
}
