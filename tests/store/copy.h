/* Store requests and replies only borrow their texts. These make copies that can be kept. */
#pragma once

#include "node/store/store.h"

/* Each gives one block, which the caller frees. */
struct store_request *request_copy(const struct store_request *request);
struct store_reply *reply_copy(const struct store_reply *reply);

/* The request's name in lower case, such as "claim". */
const char *op_name(enum store_op op);
const char *result_name(enum store_result result);
