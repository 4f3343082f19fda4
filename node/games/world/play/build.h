/* What the builders' commands share. Each check tells the builder why if it fails. */
#pragma once

#include "node/games/world/play/commands.h"

/* Whether the world has room for this text, which may be up to `limit` code points long. */
bool build_has_room_for_text(const struct scene *scene, const char *text, size_t limit);
/* Whether it has room for another thing of this name. */
bool build_has_room_for_thing(const struct scene *scene, const char *name);

/* Takes " on" or " off" from the end of `words`. True unless it was " off". */
bool build_take_switch(char *words);

/* Sends fresh views to those in a place whose name or exits have changed. */
void build_refresh(const struct scene *scene, const struct thing *place);

void build_remove_place(const struct scene *scene, const struct thing *place);
