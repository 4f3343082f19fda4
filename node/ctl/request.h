/* Requests that a node carries out, sent over a link as a gateway would open one. */
#pragma once

#include "node/ctl/ctl.h"

/*
 * Gives `request` (JSON) to the room's owner, or to a node that adopts the room. The caller owns
 * the answer, which is {"t":"done",...} or {"t":"error","code":...}.
 */
json_t *request_operate(struct ctl *ctl, struct code code, const char *request, size_t length);

/* The error's code, which `answer` owns, or NULL if the request was carried out. */
const char *request_refusal(const json_t *answer);

/* Returns once the node has begun to drain. */
void request_drain(struct ctl *ctl, const char *node_id);
