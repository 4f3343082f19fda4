/* From a folder to every node. Each of these prints what it did, or what went wrong. */
#pragma once

#include "common/bundle.h"
#include "node/ctl/ctl.h"

/* Checks and publishes the game, and with --running upgrades its rooms. */
bool deploy_folder(struct ctl *ctl, const char *path);

/*
 * Does so now and whenever a file changes, until a signal ends the program. `on_first`, which may
 * be NULL, is called after the first success.
 */
__attribute__((noreturn)) void deploy_watch(struct ctl *ctl, const char *path,
                                            void (*on_first)(void *context, const char *name),
                                            void *context);
