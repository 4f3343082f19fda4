/* Making a bundle from a game's folder. It blocks, so it is for tools. */
#pragma once

#include "common/bundle.h"

#include <stdint.h>

/*
 * Takes the .lua files and all of web/, and names the game after the folder. It leaves out hidden
 * files, editors' backups, node_modules, tests (test/, tests/, spec/, test.lua, *_test.lua,
 * *.test.lua, *_spec.lua) and annotations (files that begin with `---@meta`).
 *
 * The caller frees the bundle. On failure there is none, and `problem` has "PATH: what is wrong".
 */
bool bundle_read_folder(const char *path, struct bundle *bundle, struct buf *problem);

/* A number that changes when any of those files does. It reads none of them. */
uint64_t bundle_folder_stamp(const char *path);
