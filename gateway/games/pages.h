/*
 * What a gateway serves of scripted games:
 *
 *     /games.json                    the built-in games that are offered, and the deployed ones
 *     /g/NAME/                       a redirect to the current edition's page
 *     /g/NAME/PATH                   the current edition's web/PATH
 *     /g/NAME/@EDITION/PATH          that edition's, which may be cached for ever
 *     /g/NAME/@EDITION/game.json     its description
 */
#pragma once

#include "common/io/redis.h"
#include "gateway/web/http.h"

struct pages;

/* Borrows every argument. */
struct pages *pages_new(const struct gateway_settings *settings, struct redis *redis,
                        const char *prefix);
/* Call after web_free and redis_free. */
void pages_free(struct pages *pages);

/* A web_route_fn. */
bool pages_serve(void *pages, struct http_request *request);
