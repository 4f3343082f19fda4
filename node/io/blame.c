#include "node/io/blame.h"

#include "common/minmax.h"
#include "node/store/redis_store.h"

#include <assert.h>
#include <errno.h>
#include <signal.h>
#include <sodium.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define FLAG "--blame"

enum { PATIENCE_S = 20, RETRY_MS = 50, UNDECIDED_LEASES = 10 };
static_assert(1000 * PATIENCE_S < BLAME_REPEAT_MS, "a retry must not be counted again");

struct errand {
    struct redis_store *store;
    struct store_request request;
    bool up, asked;
};

bool blame_report(const char *node_id, struct code room, const char *verdict)
{
    const char *words[] = {"parlor-node", FLAG, node_id, room.text, verdict, NULL};
    pid_t child = _Fork();
    if (child == 0) {
        sigset_t none;
        sigemptyset(&none);
        sigprocmask(SIG_SETMASK, &none, NULL);
        alarm(PATIENCE_S);
        execv("/proc/self/exe", (char **)words);
        _exit(1);
    }
    int status = -1;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status == 0;
}

static void ask(void *context)
{
    struct errand *errand = context;
    if (errand->up && !errand->asked)
        redis_store_ask(errand->store, &errand->request);
    errand->asked |= errand->up;
}

static void on_up(void *context, int shard, bool new_server)
{
    struct errand *errand = context;
    errand->up |= shard == redis_store_shard_of(errand->store, errand->request.code);
    ask(errand);
}

static void on_down(void *context, int shard)
{
    struct errand *errand = context;
    if (shard == redis_store_shard_of(errand->store, errand->request.code))
        errand->up = errand->asked = false;
}

/* No node can take the room while Redis refuses writes, nor for a lease afterwards. */
static void on_replied(void *errand, const struct store_reply *reply)
{
    if (reply->result == STORE_OK)
        _exit(0);
    ((struct errand *)errand)->asked = false;
}

void blame_run_if_asked(int argc, char **argv)
{
    static struct program program;
    struct errand errand = {.request.op = STORE_BLAME};
    if (argc != 5 || strcmp(argv[1], FLAG) != 0 || !code_parse(argv[3], &errand.request.code))
        return;
    bool cleared = strcmp(argv[4], BLAME_CLEARED) == 0;
    bool confirmed = strcmp(argv[4], BLAME_CONFIRMED) == 0;
    program_start(&program, &(struct program_spec){.name = "parlor-node", .role = "node"}, 1, argv);
    log_start("node", argv[2], program.log_level);
    errand.request.blame.id = randombytes_random();
    errand.request.blame.change = cleared ? -1 : !confirmed;
    if (strcmp(argv[4], BLAME_HUNG) == 0)
        errand.request.blame.undecided_ms = UNDECIDED_LEASES * program.lease_ms;
    if (cleared)
        log_event(LOG_WARN, "room_slow", "room", argv[3], "hint",
                  "it did not hang after all, but held up the node's other rooms");
    else if (!confirmed)
        log_event(LOG_ERROR, "room_blamed", "room", argv[3], "why", argv[4]);

    log_start("node", argv[2], max_of(program.log_level, LOG_WARN));
    struct loop *loop = loop_new();
    loop_every(loop, RETRY_MS, ask, &errand);
    errand.store =
        redis_store_open(loop, &program, &(struct node_lease){.address.host = "unused"},
                         &(struct redis_store_events){&errand, on_up, on_down, on_replied});
    loop_run(loop);
    exit(1);
}
