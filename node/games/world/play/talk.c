#include "node/games/world/play/commands.h"
#include "node/games/world/play/find.h"
#include "node/games/world/play/npc.h"

#include <strings.h>

void do_say(const struct scene *scene, char *words)
{
    if (!commands_fits(scene, words, SPEECH_MAX))
        return;
    tell(scene, "You say, " QUOTED, words);
    tell_onlookers(scene, THING " says, " QUOTED, NAMED(scene_actor(scene)), words);
    THINGS_ON (npc, scene_place(scene), NPCS)
        npc_answer(scene, npc, words);
}

void do_emote(const struct scene *scene, char *words)
{
    if (commands_fits(scene, words, SPEECH_MAX))
        tell_place(scene, scene_place(scene), NULL, NULL, AS_QUIET("* ") THING " %s",
                   NAMED(scene_actor(scene)), words);
}

static void question(const struct scene *scene, const struct thing *npc, const char *topic)
{
    tell_onlookers(scene, THING " talks to " THING ".", NAMED(scene_actor(scene)), NAMED(npc));
    if (!npc_answer(scene, npc, topic))
        npc_offer_topics(scene, npc);
}

void do_tell(const struct scene *scene, char *words)
{
    const char *speech = split_word(words);
    const struct thing *to = world_character(scene->world, words);
    const struct thing *npc = to && to->character.seat ? NULL : find_near(scene, words, REACH_NPCS);
    if (!*speech) {
        commands_usage(scene, do_tell);
    } else if (npc) {
        question(scene, npc, speech);
    } else if (!to || !to->character.seat) {
        scold(scene, "Nobody of that name is playing now.");
    } else if (commands_fits(scene, speech, SPEECH_MAX)) {
        tell(scene, "You tell " THING ", " QUOTED, NAMED(to), speech);
        tell_one(scene, to, THING " tells you, " QUOTED, NAMED(scene_actor(scene)), speech);
    }
}

void do_ask(const struct scene *scene, char *words)
{
    if (strncasecmp(words, "to ", 3) == 0)
        words += 3;
    const char *topic = split_at(words, " about ");
    const struct thing *npc = find_near(scene, words, REACH_NPCS);
    if (!npc && !topic) {
        topic = split_word(words);
        npc = find_near(scene, words, REACH_NPCS);
    }
    if (npc)
        question(scene, npc, topic ? topic : "");
    else
        scold(scene, "None of the locals here has that name.");
}
