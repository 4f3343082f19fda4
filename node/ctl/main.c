/* parlorctl: the operator's command. It reads Redis itself, and has nodes make what changes they
 * can. */
#include "common/mem.h"
#include "node/ctl/commands.h"
#include "node/ctl/grid.h"
#include "node/ctl/terminal.h"
#include "node/games/catalog.h"
#include "node/games/world/file/file.h"

#include <stdio.h>
#include <stdlib.h>

enum { EXIT_USAGE = 2 };

static const struct ctl_command commands[] = {
    {"status", "", "Nodes, gateways and the cluster's totals", status_command, .has_json = true},
    {"top", "", "The same with recent trends, every second until q or Ctrl-C", .run = top_command},
    {"rooms", "[NODE]", "Every room in Redis, one node's, or those set aside", rooms_command,
     .has_json = true, .has_aside = true},
    {"room", "CODE", "A room's owner, epoch, state and log", room_command, .has_json = true},
    {"drain", "PROCESS", "Make a node hand over its rooms, or a gateway let its players go",
     .run = drain_command},
    {"close", "CODE", "End a room for good, and tell its players", .run = close_command},
    {"kick", "CODE ID", "Remove a player from a room, during a game too", .run = kick_command},
    {"restore", "CODE", "Let a room that was set aside run again", .run = restore_command},
    {"ban", "USER [DURATION]", "Unseat a signed player everywhere, and keep them out",
     .run = ban_command},
    {"unban", "USER", "Lift a ban", .run = unban_command},
    {"game new", "NAME", "Write a small game to start from", .run = game_new_command},
    {"game check", "DIR", "Have a game's bot play it, with no cluster", .run = game_check_command},
    {"game test", "DIR", "Play a game's .test files, with no cluster", .run = game_test_command},
    {"game dev", "DIR", "Run a game on a private cluster, and deploy each save", game_dev_command,
     .has_running = true},
    {"game deploy", "DIR", "Check a game, and have the cluster offer it", game_deploy_command,
     .has_watch = true, .has_running = true},
    {"game list", "", "The deployed games and their editions", game_list_command, .has_json = true},
    {"game rollback", "NAME", "Go back to a game's last edition", game_rollback_command,
     .has_running = true},
    {"game remove", "NAME", "Stop offering a deployed game", .run = game_remove_command},
    {"world list", "", "Every world's code, name and owners", .run = world_list_command},
    {"world export", "CODE", "Print a world's places, items and NPCs", .run = world_export_command},
    {"world check", "FILE", "Say what is wrong with a world file", .run = world_check_command},
    {"world import", "CODE FILE", "Replace a world with a file's; - is standard input",
     .run = world_import_command},
    {"world merge", "CODE [FILE]", "Add what a file, or the starting town, has and a world lacks",
     .run = world_merge_command},
    {"world backup", "CODE", "Print a whole world, with its characters",
     .run = world_backup_command},
    {"world restore", "CODE FILE", "Put a backup in a world's place, or make it anew",
     .run = world_restore_command},
    {"world keep", "CODE", "Never let a world expire", .run = world_keep_command},
    {"world builder", "CODE NAME", "Let a character build, and name other builders",
     .run = world_builder_command},
    {"world password", "CODE NAME", "Give a character a new password, and print it",
     .run = world_password_command},
    {"world forget", "CODE NAME", "Delete a character", .run = world_forget_command},
    {"words reports", "[LANG]", "The words that players report most", words_reports_command,
     .has_json = true},
    {"words add", "LANG WORD...", "Have word chain accept words; - reads a list",
     .run = words_add_command},
    {"words block", "LANG WORD...", "Have word chain refuse words", .run = words_block_command},
    {"words reset", "LANG WORD...", "Undo either, and drop the words' reports",
     .run = words_reset_command},
    {"words list", "[LANG]", "The added and blocked words", words_list_command, .has_json = true},
    {"health", "", "Succeed if a node or gateway on this host is working", .run = health_command},
};

static const struct setting settings[] = {
    {"PARLOR_ROOM_TTL", SETTING_DURATION, offsetof(struct ctl, room_ttl_ms), "15m",
     "As for nodes: the least time for which a room closed without one keeps its code", .min = 100,
     .max = INT64_C(365) * 24 * 3600000},
    {"PARLOR_EDITION_TTL", SETTING_DURATION, offsetof(struct ctl, edition_ttl_ms), "168h",
     "How long the edition that a deploy replaces can be rolled back to", .min = 0,
     .max = INT64_C(3650) * 24 * 3600000},
    {0},
};

static void describe_command(struct grid *grid, const struct ctl_command *row)
{
    grid_row(grid, "  %s%s%s%s%s%s%s\t%s", row->name, *row->arguments ? " " : "", row->arguments,
             row->has_watch ? " [--watch]" : "", row->has_running ? " [--running]" : "",
             row->has_aside ? " [--aside]" : "", row->has_json ? " [--json]" : "", row->help);
}

/* The commands whose first word is `group`, such as "words". Nothing if there are none. */
static void describe_group(const char *group, struct buf *out)
{
    struct grid grid = {0};
    size_t length = strlen(group);
    for (const struct ctl_command *row = commands; row < commands + COUNT_OF(commands); row++)
        if (strncmp(row->name, group, length) == 0 && row->name[length] == ' ')
            describe_command(&grid, row);
    grid_write(&grid, out);
}

static void write_usage(struct buf *out)
{
    struct grid grid = {0};
    buf_add_text(out, "Usage: parlorctl COMMAND\n\n");
    for (const struct ctl_command *row = commands; row < commands + COUNT_OF(commands); row++)
        describe_command(&grid, row);
    grid_row(&grid, "  --help, --version");
    grid_write(&grid, out);
    buf_add_text(
        out, "\nNODE or PROCESS is an id or the start of one, an address, or a host's name."
             "\n--watch deploys again at each save; --running also upgrades games in progress.");
}

static void describe_formats(struct buf *out)
{
    catalog_describe_formats(out);
    buf_printf(out, "; world files %d", WORLD_FILE_VERSION);
}

/* The words after `name`, or NULL if they do not begin with it. */
static char **after_name(const char *name, char **words)
{
    for (; *name; words++) {
        size_t length = strcspn(name, " ");
        if (!*words || strlen(*words) != length || strncmp(*words, name, length) != 0)
            return NULL;
        name += length + (name[length] == ' ');
    }
    return words;
}

static bool fits(const char *expected, char **words)
{
    for (; *words && *expected; words++) {
        expected += strcspn(expected, " .");
        if (strcmp(expected, "...") == 0)
            return true;
        expected += *expected == ' ';
    }
    return !*words && (!*expected || *expected == '[');
}

static bool take_flag(char **words, const char *flag)
{
    bool found = false;
    char **kept = words;
    for (; *words; words++) {
        if (strcmp(*words, flag) == 0)
            found = true;
        else
            *kept++ = *words;
    }
    *kept = NULL;
    return found;
}

static int run(struct ctl *ctl, char **words, const char *usage)
{
    ctl->json = take_flag(words, "--json");
    ctl->aside = take_flag(words, "--aside");
    ctl->watch = take_flag(words, "--watch");
    ctl->running = take_flag(words, "--running");
    for (const struct ctl_command *row = commands; row < commands + COUNT_OF(commands); row++) {
        char **arguments = after_name(row->name, words);
        if (!arguments)
            continue;
        if (fits(row->arguments, arguments) && (row->has_json || !ctl->json) &&
            (row->has_aside || !ctl->aside) && (row->has_watch || !ctl->watch) &&
            (row->has_running || !ctl->running))
            return row->run(ctl, arguments);
        fprintf(stderr, "Usage: parlorctl %s %s\n", row->name, row->arguments);
        return EXIT_USAGE;
    }
    struct buf group = {0};
    if (*words)
        describe_group(*words, &group);
    if (group.length)
        fprintf(stderr, "Usage: parlorctl %s COMMAND\n\n%s", *words, buf_text(&group));
    else
        fprintf(stderr, "%s%s\n", *words ? "parlorctl: there is no such command\n" : "", usage);
    buf_free(&group);
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    static struct ctl ctl;
    struct buf usage = {0};
    write_usage(&usage);
    const struct program_spec spec = {
        .name = "parlorctl",
        .role = "ctl",
        .usage = buf_text(&usage),
        .settings = settings,
        .values = &ctl,
        .commit = parlor_commit,
        .more_version = describe_formats,
        .is_tool = true,
    };
    program_start(&ctl.program, &spec, argc, argv);
    if (ctl.program.log_level == LOG_INFO) /* info lines would clutter the output */
        log_start(spec.role, ctl.program.id, LOG_WARN);

    ctl_open(&ctl);
    int status = run(&ctl, argv + 1, spec.usage);
    ctl_close(&ctl);
    buf_free(&usage);
    return status;
}
