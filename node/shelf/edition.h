/* From a bundle to the script that it holds. */
#pragma once

#include "common/bundle.h"
#include "node/script/script.h"

/* As script_load. */
struct script *edition_load(const struct bundle *bundle, const struct script_limits *limits,
                            const struct script_io *io, struct buf *problem);

/* Appends {"name","edition","page"} with script_describe's members: a row of /games.json. */
void edition_describe(const struct bundle *bundle, const struct script *script, struct buf *out);

/* A script_io's `cpu_us`. */
int64_t edition_cpu_us(void *unused);
