/* parlorctl game deploy, list, rollback and remove. */
#include "node/ctl/commands.h"
#include "common/field.h"
#include "node/ctl/deploy/change.h"
#include "node/ctl/deploy/deploy.h"
#include "node/ctl/deploy/upgrade.h"
#include "node/ctl/grid.h"
#include "node/ctl/terminal.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

/* A deploy that is cut short is either published or not; its staging lapses by itself. */
static void stop(void *unused)
{
    fflush(stdout);
    _exit(0);
}

int game_deploy_command(struct ctl *ctl, char **arguments)
{
    if (!ctl->watch)
        return deploy_folder(ctl, arguments[0]) ? 0 : 1;
    ctl_redis(ctl);
    loop_on_stop(ctl->loop, stop, NULL);
    deploy_watch(ctl, arguments[0], NULL, NULL);
}

static json_t *game_of_row(const json_t *row)
{
    const char *about = json_string_value(json_array_get(row, 2));
    time_t since = json_integer_value(json_array_get(row, 3)) / 1000;
    char text[32] = "";
    struct tm utc;
    if (gmtime_r(&since, &utc))
        strftime(text, sizeof text, "%FT%TZ", &utc);
    json_t *game =
        json_pack("{s:O, s:O, s:s, s:O}", "name", json_array_get(row, 0), "edition",
                  json_array_get(row, 1), "since", text, "earlier", json_array_get(row, 4));
    if (about)
        json_object_update_new(game, json_loads(about, 0, NULL));
    return game;
}

static void print_games(const json_t *games)
{
    struct grid grid = {0};
    struct buf text = {0};
    size_t index;
    json_t *game;
    grid_row(&grid, "NAME\tEDITION\tSINCE\tEARLIER\tTITLE");
    json_array_foreach (games, index, game) {
        const char *title = field_text(game, "title") ? field_text(game, "title") : "-";
        buf_printf(&grid.cells, "%s\t%s\t%s\t%zu\t", field_text(game, "name"),
                   field_text(game, "edition"), field_text(game, "since"),
                   json_array_size(json_object_get(game, "earlier")));
        terminal_escape(&grid.cells, title, strlen(title), false);
        buf_add_byte(&grid.cells, '\n');
    }
    grid_write(&grid, &text);
    terminal_print(text.data, text.length);
    buf_free(&text);
}

int game_list_command(struct ctl *ctl, char **arguments)
{
    json_t *answer = change_ask(ctl, NULL, "list"), *games = json_array(), *row;
    json_t *report = json_pack("{s:i, s:o}", "format", CTL_FORMAT, "games", games);
    size_t index;
    json_array_foreach (json_array_get(answer, 2), index, row)
        json_array_append_new(games, game_of_row(row));
    if (ctl->json)
        terminal_print_json(report);
    else
        print_games(games);
    json_decref(report);
    json_decref(answer);
    return 0;
}

/* The caller owns the answer. */
static json_t *change_game(struct ctl *ctl, const char *operation, const char *name)
{
    json_t *answer = change_ask(ctl, NULL, operation, name, change_life(ctl).text);
    struct buf problem = {0};
    if (change_is(answer, "unknown"))
        program_fail("no game named \"%s\" is deployed; parlorctl game list has their names",
                     terminal_quote(name));
    if (change_is(answer, "lost"))
        program_fail("%s has no earlier edition, or it has expired; deploy the one that you want",
                     name);
    if (!change_await(ctl, answer, json_string_value(json_array_get(answer, 2)), &problem))
        program_fail("the change is stored, but %s", terminal_quote(buf_text(&problem)));
    return answer;
}

int game_rollback_command(struct ctl *ctl, char **arguments)
{
    json_t *answer = change_game(ctl, "rollback", arguments[0]);
    terminal_printf("Rolled %s back to edition %s.\n", arguments[0],
                    json_string_value(json_array_get(answer, 2)));
    json_decref(answer);
    return ctl->running && !upgrade_rooms(ctl, arguments[0]);
}

int game_remove_command(struct ctl *ctl, char **arguments)
{
    json_decref(change_game(ctl, "remove", arguments[0]));
    terminal_printf("Removed %s. Games in progress play to their end.\n", arguments[0]);
    return 0;
}
