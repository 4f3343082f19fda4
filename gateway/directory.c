#include "gateway/directory.h"

#include "common/keys.h"
#include "common/mem.h"

#include <stdlib.h>

struct question {
    struct directory *directory;
    char id[NODE_ID_SIZE];
};

static void on_lease(void *context, const redisReply *reply)
{
    struct question *question = context;
    struct directory *directory = question->directory;
    struct listing *node = &directory->nodes[directory->count];
    if (reply && reply->type == REDIS_REPLY_STRING &&
        node_lease_read(reply->str, reply->len, &node->lease)) {
        memcpy(node->id, question->id, sizeof node->id);
        directory->count++;
    } else if (reply && reply->type == REDIS_REPLY_NIL) {
        /* If the node is alive after all, its next renewal puts it back. */
        struct key nodes = key_plain(directory->prefix, "nodes");
        redis_call(directory->redis, NULL, NULL, "SREM", nodes.text, question->id);
    }
    free(question);
}

static void on_last_reply(void *context, const redisReply *reply)
{
    struct directory *directory = context;
    directory->reading = false;
    if (!reply || reply->type == REDIS_REPLY_ERROR)
        return;
    directory->read_ms = clock_ms();
    router_list_nodes(directory->router, directory->nodes, directory->count);
}

static void on_ids(void *context, const redisReply *reply)
{
    struct directory *directory = context;
    if (!reply || reply->type != REDIS_REPLY_ARRAY) {
        directory->reading = false;
        return;
    }
    directory->nodes = xrealloc(directory->nodes, reply->elements, sizeof *directory->nodes);
    directory->member_count = reply->elements;
    directory->count = 0;
    for (size_t i = 0; i < reply->elements; i++) {
        const redisReply *id = reply->element[i];
        if (!id->str || id->len >= NODE_ID_SIZE)
            continue;
        struct question *question = xcalloc(1, sizeof *question);
        question->directory = directory;
        memcpy(question->id, id->str, id->len);
        struct key lease = key_of(directory->prefix, "node", question->id);
        if (!redis_call(directory->redis, on_lease, question, "GET", lease.text))
            free(question);
    }
    directory->reading = redis_call(directory->redis, on_last_reply, directory, "PING");
}

void directory_read(struct directory *directory)
{
    struct key nodes = key_plain(directory->prefix, "nodes");
    if (!directory->reading)
        directory->reading =
            redis_call(directory->redis, on_ids, directory, "SMEMBERS", nodes.text);
}

static void on_lease_checked(void *directory, const redisReply *reply)
{
    if (reply && reply->type == REDIS_REPLY_INTEGER && !reply->integer)
        directory_read(directory);
}

static void on_counted(void *context, const redisReply *reply)
{
    struct directory *directory = context;
    directory->checking = false;
    if (reply && reply->type == REDIS_REPLY_INTEGER &&
        (size_t)reply->integer != directory->member_count)
        directory_read(directory);
}

void directory_check(struct directory *directory)
{
    if (directory->reading || directory->checking)
        return;
    const char *id = router_unlinked_id(directory->router, directory->checks++);
    if (id)
        redis_call(directory->redis, on_lease_checked, directory, "EXISTS",
                   key_of(directory->prefix, "node", id).text);
    directory->checking = redis_call(directory->redis, on_counted, directory, "SCARD",
                                     key_plain(directory->prefix, "nodes").text);
}

void directory_free(struct directory *directory)
{
    free(directory->nodes);
}
