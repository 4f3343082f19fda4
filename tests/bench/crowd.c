/*
 * parlor-crowd: a crowd in one place of a world, who each say one line at once. It only picks
 * numbers out of what they hear, and at a low priority, so that it leaves the cores to the servers.
 */
#include "common/io/loop.h"
#include "common/io/program.h"
#include "common/jw.h"
#include "common/mem.h"
#include "tests/bench/load/scan.h"
#include "tests/bench/load/websocket.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

static const char usage[] =
    "Usage: parlor-crowd HOST:PORT PLAYERS\n\n"
    "Orders, on standard input, each answered with a line of JSON:\n"
    "  gather  log the players in to TAVERN, where they all start in one place\n"
    "  speak   have each say one line, and count who hears which";

static const char speech[] = "Good evening to everyone in the square, and a happy new year from";

enum { PLAYERS_MAX = 1000, ENTERING_MAX = 4, NICENESS = 10, LINE_SIZE = 256 };
/* How long a silence ends the wait: while a speaker has no answer, and once all have theirs. */
enum { UNANSWERED_MS = 30000, UNHEARD_MS = 3000 };

enum step { JOINING, NAMING, PASSWORD, PASSWORD_AGAIN, CATCHING_UP, SPEAKING };

struct player {
    struct websocket ws;
    int number;
    enum step step;
    int64_t seq;
    bool waiting, logged_in, refused;
    int hearers;             /* of this player's line, themselves included */
    bool heard[PLAYERS_MAX]; /* by speaker */
};

static struct crowd {
    struct event_base *base;
    struct event *alarm;
    struct server server;
    struct player *players;
    int count, waiting, refused;
    int64_t heard, news_us;
} crowd;

static void send_step(struct player *player)
{
    char text[LINE_SIZE / 2], json[LINE_SIZE];
    if (player->step == NAMING)
        snprintf(text, sizeof text, "p%d", player->number);
    else if (player->step == SPEAKING)
        snprintf(text, sizeof text, "say %s ~%d", speech, player->number);
    else
        snprintf(text, sizeof text, player->step == CATCHING_UP ? "inventory" : "open sesame");

    if (player->step == JOINING)
        snprintf(json, sizeof json, "{\"t\":\"join\",\"code\":\"TAVERN\",\"name\":\"guest\"}");
    else
        snprintf(json, sizeof json, "{\"t\":\"line\",\"seq\":%d,\"text\":\"%s\"}",
                 (int)++player->seq, text);
    websocket_send(&player->ws, false, json, strlen(json));
}

static void begin(struct player *player, enum step step)
{
    player->step = step;
    player->waiting = true;
    crowd.waiting++;
}

static void on_answer(struct player *player, bool is_refusal)
{
    crowd.news_us = clock_us();
    if (player->step < SPEAKING && is_refusal) {
        send_step(player);
    } else if (player->step < PASSWORD_AGAIN) {
        player->step++;
        send_step(player);
    } else {
        player->waiting = false;
        player->refused = is_refusal;
        crowd.waiting--;
        crowd.refused += is_refusal;
    }
}

static void note_lines(struct player *player, struct span message)
{
    for (; scan_has(message, "~"); message = scan_past(message, "~")) {
        int64_t speaker = scan_number(message, "~");
        if (speaker >= crowd.count || player->heard[speaker])
            continue;
        player->heard[speaker] = true;
        crowd.players[speaker].hearers++;
        crowd.heard++;
        crowd.news_us = clock_us();
    }
}

static void on_message(struct websocket *ws, const char *bytes, size_t length)
{
    struct player *player = CONTAINER_OF(ws, struct player, ws);
    struct span message = {bytes, length};
    if (player->step == SPEAKING)
        note_lines(player, message);
    else if (!player->logged_in)
        player->logged_in = scan_has(message, "\"ask\":\"command\"");
    if (!player->waiting)
        return;

    if (scan_has(message, "\"t\":\"error\"")) {
        if (player->step != SPEAKING && !scan_has(message, "\"unavailable\""))
            program_fail("the server refused: %.*s", (int)length, bytes);
        on_answer(player, true);
    } else if (player->step == JOINING) {
        if (scan_has(message, "\"t\":\"room\""))
            on_answer(player, false);
    } else if (scan_number(message, "\"ack\":") >= player->seq) {
        /* A world may also refuse in words. Its warning about missing events has no id. */
        on_answer(player, player->step == SPEAKING && scan_has(message, "\"style\":\"error\"") &&
                              scan_has(message, "\"id\":"));
    }
}

static void on_open(struct websocket *ws)
{
    send_step(CONTAINER_OF(ws, struct player, ws));
}

static void on_alarm(evutil_socket_t unused, short what, void *context)
{
}

/* Returns false once there has been no news for that long. */
static bool wait_for_news(int64_t patience_ms)
{
    int64_t left_ms = patience_ms - (clock_us() - crowd.news_us) / 1000;
    struct timeval left = timeval_of_ms(left_ms > 0 ? left_ms : 0);
    evtimer_add(crowd.alarm, &left);
    event_base_loop(crowd.base, EVLOOP_ONCE);
    return clock_us() - crowd.news_us < patience_ms * 1000;
}

static void settle_to(int most)
{
    while (crowd.waiting > most)
        if (!wait_for_news(UNANSWERED_MS))
            program_fail("the server has not answered for %d ms", UNANSWERED_MS);
}

static void everyone(enum step step)
{
    for (int i = 0; i < crowd.count; i++) {
        begin(&crowd.players[i], step);
        send_step(&crowd.players[i]);
    }
}

static void gather(void)
{
    for (int i = 0; i < crowd.count; i++) {
        settle_to(ENTERING_MAX - 1);
        struct player *player = &crowd.players[i];
        player->number = i;
        player->ws = (struct websocket){.on_open = on_open, .on_message = on_message};
        begin(player, JOINING);
        websocket_open(&player->ws, crowd.base, &crowd.server, "/ws");
    }
    settle_to(0);
    everyone(CATCHING_UP); /* its answer comes after the news of every arrival */
    settle_to(0);
    for (int i = 0; i < crowd.count; i++)
        if (!crowd.players[i].logged_in)
            program_fail("p%d could not log in", i);
}

static void speak(void)
{
    everyone(SPEAKING);
    setpriority(PRIO_PROCESS, 0, NICENESS);
    while (crowd.waiting || crowd.heard < (int64_t)(crowd.count - crowd.refused) * crowd.count)
        if (!wait_for_news(crowd.waiting ? UNANSWERED_MS : UNHEARD_MS))
            return;
}

static void report(int64_t began_us)
{
    int64_t whole = 0, refused = 0, heard = 0;
    for (int i = 0; i < crowd.count; i++) {
        const struct player *speaker = &crowd.players[i];
        whole += !speaker->refused && speaker->hearers == crowd.count;
        refused += speaker->refused && !speaker->hearers;
        heard += speaker->hearers;
    }
    struct buf out = {0};
    jw_object(&out, NULL);
    jw_int(&out, "us", crowd.news_us - began_us);
    jw_int(&out, "whole", whole);
    jw_int(&out, "refused", refused);
    jw_int(&out, "heard", heard);
    jw_object_end(&out);
    puts(buf_text(&out));
    fflush(stdout);
    buf_free(&out);
}

int main(int argc, char **argv)
{
    static struct program program;
    const struct program_spec spec = {
        .name = "parlor-crowd", .role = "crowd", .usage = usage, .is_tool = true};
    program_start(&program, &spec, argc, argv);
    long count = argc == 3 ? strtol(argv[2], NULL, 10) : 0;
    if (count < 1 || count > PLAYERS_MAX)
        program_fail("name a gateway and 1 to %d players; see --help", PLAYERS_MAX);
    server_find(&crowd.server, argv[1]);
    crowd.count = (int)count;
    crowd.players = xcalloc(count, sizeof *crowd.players);
    crowd.base = event_base_new();
    crowd.alarm = evtimer_new(crowd.base, on_alarm, NULL);

    for (char order[LINE_SIZE]; fgets(order, sizeof order, stdin);) {
        int64_t began_us = crowd.news_us = clock_us();
        if (strcmp(order, "gather\n") == 0)
            gather();
        else if (strcmp(order, "speak\n") == 0)
            speak();
        else
            program_fail("cannot follow that order; see --help");
        report(began_us);
    }
    return 0;
}
