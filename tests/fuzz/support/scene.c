#include "tests/fuzz/support/scene.h"

#include "common/field.h"

enum { CLIENTS = 10 };

static void enter(struct stage *stage, int number, json_t *message)
{
    struct stage_client *client = &stage->clients[number];
    const char *type = field_text(message, "t");
    client->client_id = ++stage->last_client_id;
    client->seen_v = 0;
    if (type && strcmp(type, "resume") == 0)
        field_int(message, "v", 0, FIELD_INT_MAX, &client->seen_v);
    else
        memcpy(client->token_hash, &client->client_id, sizeof client->client_id);
    stage_input(stage, INPUT_ENTER, number, message);
}

static void command(struct stage *stage, int number, json_t *message)
{
    json_t *turn = at(stage_view(stage, number), "barrier.turn");
    if (!json_object_get(message, "turn"))
        json_object_set(message, "turn", turn ? turn : at(stage_view(stage, number), "state.turn"));
    if (!json_object_get(message, "seq"))
        json_object_set_new(message, "seq", json_integer(++stage->clients[number].seq));
    stage_send_json(stage, number, message);
}

static void send_json(struct stage *stage, int client, char action, json_t *message)
{
    if (!json_is_object(message)) /* gateways pass on nothing else */
        json_decref(message);
    else if (action == 'e')
        enter(stage, client, message);
    else if (action == 'c')
        command(stage, client, message);
    else if (action == 'm')
        stage_send_json(stage, client, message);
    else
        stage_input(stage, INPUT_OPERATE, CLIENTS + 1, message);
}

static void wait_for_deadline(struct stage *stage)
{
    int64_t deadline_ms = room_status(stage->room).deadline_ms;
    if (deadline_ms != NEVER)
        stage_wait(stage, deadline_ms > stage->now_ms ? deadline_ms - stage->now_ms : 0);
}

void scene_play_line(struct stage *stage, const char *line, size_t length)
{
    if (stage->job_count > STAGE_JOBS_MAX / 2)
        stage_run_jobs(stage);
    if (length < 2)
        return;
    int client = 1 + (uint8_t)(line[0] - '1') % CLIENTS;
    if (line[1] && strchr("ecmo", line[1])) {
        send_json(stage, client, line[1], json_loadb(line + 2, length - 2, 0, NULL));
        return;
    }
    if (!room_status(stage->room).game)
        return;

    switch (line[1]) {
    case 'd':
        stage_input(stage, INPUT_DETACH, client, NULL);
        break;
    case 's':
        stage_input(stage, INPUT_STRAND, client, NULL);
        break;
    case 'a':
        stage_input(stage, INPUT_ATTACH, client, NULL);
        break;
    case 'g':
        stage_input(stage, INPUT_GIVE_UP, 0, NULL);
        break;
    case 'q':
        stage_input(stage, INPUT_WITHDRAW, 0, NULL);
        break;
    case 'w':
        wait_for_deadline(stage);
        break;
    case 't':
        stage_wait(stage, 1000);
        break;
    case 'f':
        stage_failover(stage);
        break;
    case 'j':
        stage_run_jobs(stage);
        stage->hold_jobs = !stage->hold_jobs;
        break;
    default:
        break;
    }
}
