#include "gateway/telnet/telnet.h"

#include "common/io/program.h"
#include "common/mem.h"
#include "gateway/listener.h"
#include "gateway/telnet/caller.h"

#include <stdlib.h>

struct telnet_door {
    struct callers callers;
    struct listener *listener;
};

static void on_turn(void *context)
{
    callers_attend(context);
}

static void on_accept(void *context, int fd, struct ip peer)
{
    callers_accept(context, fd, peer);
}

struct telnet_door *telnet_door_new(struct gateway *gateway)
{
    struct telnet_door *door = xcalloc(1, sizeof *door);
    door->callers.gateway = gateway;
    loop_on_turn(gateway->loop, on_turn, &door->callers);
    return door;
}

void telnet_door_listen(struct telnet_door *door)
{
    struct gateway *gateway = door->callers.gateway;
    if (!gateway->settings.telnet_listen.host[0])
        return;
    if (gateway->settings.telnet_proxy && !gateway->settings.limits.proxies.count)
        program_fail("PARLOR_TELNET_PROXY is on, so PARLOR_TRUSTED_PROXIES must name the proxy");
    struct listener_spec spec = {
        .door = "telnet",
        .setting = "PARLOR_TELNET_LISTEN",
        .address = &gateway->settings.telnet_listen,
        .busy = "The server is full. Try again later.\r\n",
        .on_accept = on_accept,
        .context = &door->callers,
    };
    door->listener = listener_open(gateway, spec);
}

static void close_port(struct telnet_door *door)
{
    if (door->listener)
        listener_free(door->listener);
    door->listener = NULL;
}

void telnet_door_drain(struct telnet_door *door)
{
    close_port(door);
    callers_send_away(&door->callers,
                      "This server is restarting. Log in again, and you will be where you were.");
}

bool telnet_door_is_drained(const struct telnet_door *door)
{
    return LIST_EMPTY(&door->callers.all);
}

void telnet_door_free(struct telnet_door *door)
{
    close_port(door);
    callers_close_now(&door->callers);
    free(door);
}
