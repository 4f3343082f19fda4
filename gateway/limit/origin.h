/* Which pages may open a WebSocket. */
#pragma once

#include <stdbool.h>

/* A setting's `parse` for a const char *: "https://a.example, http://localhost:5173", or "*". */
const char *origins_parse(const char *text, void *list);

/*
 * `origin` and `host` are the request's headers, and `list` may be NULL. A client that sends no
 * Origin is not a browser and could have sent any, so it is allowed.
 */
bool origin_is_allowed(const char *origin, const char *host, const char *list);
