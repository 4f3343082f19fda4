/* One line of JSON an event, on standard error. Never pass a token, a password or chat. */
#pragma once

#include <stddef.h>

enum log_level { LOG_DEBUG, LOG_INFO, LOG_WARN, LOG_ERROR, LOG_OFF };

/* Every line will carry `"role": "id"`. Both strings must outlive the last line. */
void log_start(const char *role, const char *id, enum log_level level);

/* log_event(LOG_INFO, "room_adopted", "room", code, "from", node): keys and values are text. */
#define log_event(level, ...) log_fields(level, (const char *const[]){__VA_ARGS__, NULL})

void log_fields(enum log_level level, const char *const *event_then_pairs);
