/* The leases in Redis, a room's and a node's. What is read of one must survive being written. */
#include "tests/fuzz/support/fuzz.h"

#include "common/mem.h"
#include "common/node_lease.h"
#include "node/store/room_lease.h"

#include <stdlib.h>

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    return fuzz_mutate_json(data, size, capacity, seed);
}

static void check_terms(struct lease_terms terms)
{
    struct buf text = {0};
    buf_printf(&text, "node 1 0 %s", lease_terms_write(&terms).text);
    struct lease_terms again = room_lease_read(buf_text(&text)).terms;
    assert(again.room_format == terms.room_format && again.game_format == terms.game_format &&
           strcmp(again.game, terms.game) == 0 && strcmp(again.edition, terms.edition) == 0);
    buf_free(&text);
}

static void check_node_lease(const char *json, size_t length)
{
    struct node_lease lease, again;
    if (!node_lease_read(json, length, &lease))
        return;
    struct buf text = {0};
    node_lease_write(&text, &lease);
    bool read = node_lease_read(text.data, text.length, &again);
    assert(read && strcmp(again.address.host, lease.address.host) == 0 &&
           again.address.port == lease.address.port && again.rooms == lease.rooms);
    buf_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = xmemdup(data, size);
    struct room_lease lease = room_lease_read(text);
    check_terms(lease.terms);
    check_terms(lease_terms_in(lease.snapshot, strlen(lease.snapshot)));
    check_node_lease(text, size);
    free(text);
    return 0;
}
