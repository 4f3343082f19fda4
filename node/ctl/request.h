/* Requests that a node carries out, sent over a link as a gateway would open one. */
#pragma once

#include "node/ctl/ctl.h"

/*
 * Gives `request` (JSON) to the room's owner, or to a node that adopts the room. The caller owns
 * the answer, which is {"t":"done",...} or {"t":"error","code":...}.
 */
json_t *request_operate(struct ctl *ctl, struct code code, const char *request, size_t length);

/* The same, but it gives NULL as soon as no node can act: none is running, or Redis is full. */
json_t *request_try_operate(struct ctl *ctl, struct code code, const char *request, size_t length);

/* Gives `request` to this node, if it holds a lease and can be reached, and ignores the outcome. */
void request_tell(struct ctl *ctl, const char *node_id, struct code code, const char *request);

/* The error's code, which `answer` owns, or NULL if the request was carried out. */
const char *request_refusal(const json_t *answer);

/* Returns once the node has begun to drain. */
void request_drain(struct ctl *ctl, const char *node_id);
