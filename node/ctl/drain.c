/* parlorctl drain. */
#include "node/ctl/commands.h"
#include "node/ctl/nodes.h"
#include "node/ctl/request.h"
#include "node/ctl/terminal.h"

#include <inttypes.h>

enum { DRAIN_PATIENCE_MS = 60000, DRAIN_CHECK_MS = 50 };

int drain_command(struct ctl *ctl, char **arguments)
{
    char id[NODE_ID_SIZE];
    nodes_find(ctl, arguments[0], id);
    request_drain(ctl, id);

    struct node_lease lease;
    int64_t until = clock_ms() + DRAIN_PATIENCE_MS;
    while (nodes_lease(ctl, id, &lease) && (!lease.draining || lease.rooms)) {
        if (clock_ms() > until)
            program_fail("node %s is draining, but still has %" PRId64 " rooms", id, lease.rooms);
        ctl_pause(ctl, DRAIN_CHECK_MS);
    }
    terminal_printf("Node %s has handed over its rooms, and takes no more until it restarts.\n",
                    id);
    return 0;
}
