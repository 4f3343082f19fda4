#include "node/ctl/deploy/upgrade.h"

#include "common/field.h"
#include "node/ctl/request.h"
#include "node/ctl/rooms.h"
#include "node/ctl/terminal.h"

enum outcome { UPGRADED, NOT_PLAYING, STAYS, OUTCOMES };

static enum outcome upgrade_room(struct ctl *ctl, struct code code)
{
    static const char request[] = "{\"t\":\"upgrade\"}";
    json_t *answer = request_try_operate(ctl, code, request, strlen(request));
    const char *refusal = answer ? request_refusal(answer) : "no node can act";
    const char *problem = field_text(answer, "problem");
    enum outcome outcome = STAYS;
    if (!refusal)
        outcome = UPGRADED;
    else if (strcmp(refusal, "no_game") == 0 || strcmp(refusal, "room_not_found") == 0)
        outcome = NOT_PLAYING;
    else
        terminal_printf("Room %s keeps its edition: %s%s%s\n", code.text, refusal,
                        problem ? ": " : "", problem ? problem : "");
    json_decref(answer);
    return outcome;
}

bool upgrade_rooms(struct ctl *ctl, const char *name)
{
    int counts[OUTCOMES] = {0};
    json_t *rooms = rooms_list(ctl, ""), *room;
    size_t index;
    json_array_foreach (rooms, index, room)
        if (field_is(room, "game", name) && !field_is(room, "state", "set_aside"))
            counts[upgrade_room(ctl, ctl_code(field_text(room, "code")))]++;
    json_decref(rooms);
    terminal_printf("Running games: %d upgraded, %d not. Rooms between games: %d.\n",
                    counts[UPGRADED], counts[STAYS], counts[NOT_PLAYING]);
    return !counts[STAYS];
}
