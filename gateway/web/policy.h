/* The content security policy that every answer carries. */
#pragma once

#include "common/buf.h"

#include <stdbool.h>

/* A setting's `parse` for a const char *: "img-src https://a.example; font-src data:". */
const char *policy_parse(const char *text, void *extension);

/*
 * Appends the policy for a request to `host`. A game's page may also run its own inline scripts and
 * styles. `extension`, which may be NULL, adds sources and directives; what it adds to default-src
 * goes to every kind of source but objects.
 */
void policy_write(struct buf *out, const char *host, bool is_game_page, const char *extension);
