/* parlorctl game new: a copy of the installed starter game, under another title. */
#include "common/bundle.h"
#include "common/io/file.h"
#include "common/mem.h"
#include "node/ctl/commands.h"
#include "node/ctl/terminal.h"
#include "node/games/catalog.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

static const char starter_title[] = "Starter";
static const char *const folders[] = {"types", "web"};
static const char *const files[] = {"game.lua",         "game.test",   "web/index.html",
                                    "types/parlor.lua", ".luarc.json", ".luacheckrc"};

static void check_name(const char *name)
{
    if (!game_name_is_valid(name))
        program_fail("\"%s\" cannot name a game: use up to %d lower-case letters, digits, - and _, "
                     "beginning with a letter or a digit. The folder is made here",
                     terminal_quote(name), BUNDLE_NAME_SIZE - 1);
    for (const struct game *const *game = catalog_games; *game; game++)
        if (strcmp((*game)->name, name) == 0)
            program_fail("%s is a built-in game: choose another name", name);
}

static void read_starter(const char *file, const char *name, struct buf *text)
{
    struct buf path = {0}, original = {0};
    program_data_path(&path, "examples/starter/");
    buf_add_text(&path, file);
    int error = file_read(buf_text(&path), &original);
    if (error)
        program_fail("cannot read %s: %s", terminal_quote(buf_text(&path)), strerror(error));

    const char *rest = buf_text(&original);
    for (const char *title; (title = strstr(rest, starter_title));) {
        buf_add(text, rest, title - rest);
        buf_add_byte(text, (char)toupper(*name));
        for (const char *letter = name + 1; *letter; letter++)
            buf_add_byte(text, strchr("-_", *letter) ? ' ' : *letter);
        rest = title + strlen(starter_title);
    }
    buf_add_text(text, rest);
    buf_free(&path);
    buf_free(&original);
}

static void make_folder(const char *path)
{
    if (mkdir(path, 0777) == 0)
        return;
    if (errno == EEXIST)
        program_fail("%s is here already, and was left alone: choose another name", path);
    program_fail("cannot make the folder %s: %s", path, strerror(errno));
}

static void write_file(const char *path, struct buf *text)
{
    FILE *file = fopen(path, "wxe");
    if (!file || fputs(buf_text(text), file) == EOF || fclose(file) == EOF)
        program_fail("cannot write %s: %s", path, strerror(errno));
}

int game_new_command(struct ctl *ctl, char **arguments)
{
    const char *name = arguments[0];
    check_name(name);
    struct buf texts[COUNT_OF(files)] = {0};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        read_starter(files[i], name, &texts[i]);

    char path[2 * BUNDLE_NAME_SIZE];
    make_folder(name);
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        snprintf(path, sizeof path, "%s/%s", name, folders[i]);
        make_folder(path);
    }
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        snprintf(path, sizeof path, "%s/%s", name, files[i]);
        write_file(path, &texts[i]);
        buf_free(&texts[i]);
    }
    terminal_printf("Made %s/: the rules are in game.lua, and the page is web/index.html. Next:\n\n"
                    "  parlorctl game dev %s     # play it here; saving a file reloads it\n"
                    "  parlorctl game test %s    # run game.test\n"
                    "  parlorctl game deploy %s  # put it on a cluster\n",
                    name, name, name, name);
    return 0;
}
