/* The inputs that wait for one room, in the order in which they came. */
#pragma once

#include "node/host/gateways.h"

struct inbox_item {
    enum input_kind kind;
    struct return_address from;
    struct link_frame frame; /* its type is 0 unless the input came as a frame */
    struct job *job;         /* JOB */
    int64_t heard_ms;        /* TIME: how far the players' gateways had been heard */
};

struct inbox;

struct inbox *inbox_new(void);
void inbox_free(struct inbox *inbox);

/* Copies the frame's text, and takes over the job. */
void inbox_push(struct inbox *inbox, const struct inbox_item *item);
/* The inbox must not be empty. The caller then owns the frame's text and the job. */
struct inbox_item inbox_pop(struct inbox *inbox);
size_t inbox_count(const struct inbox *inbox);
void inbox_clear(struct inbox *inbox);
