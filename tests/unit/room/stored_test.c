/* Snapshots and log entries. The stage itself checks that every entry replays to the same room. */
#include "tests/unit/wordchain/fixture.h"

#include "common/rng.h"

static json_t *snapshot_of(const struct room *room)
{
    struct buf saved = {0};
    room_save(room, &saved);
    json_t *snapshot = json_loadb(saved.data, saved.length, JSON_REJECT_DUPLICATES, NULL);
    buf_free(&saved);
    assert_non_null(snapshot);
    return snapshot;
}

/* Takes over `snapshot`. The caller frees the room, which is NULL if it did not load. */
static struct room *load(const struct stage *stage, json_t *snapshot)
{
    char *text = json_dumps(snapshot, JSON_COMPACT);
    struct room *room = room_load(stage->rules, stage->code, text, strlen(text));
    free(text);
    json_decref(snapshot);
    return room;
}

static void a_damaged_or_later_snapshot_is_refused(void **state)
{
    struct stage *stage = *state;
    start(stage, 2);
    assert_plays(stage, 1, "ngữ pháp");
    static const char *const changes[] = {
        "{'format':999}",
        "{'game_format':999}",
        "{'game':'chess'}",
        "{'options':{'lang':'fr'}}",
        "{'edition':'one'}",
        "{'setup':'[]'}",
        "{'screen':'00'}",
        "{'v':-1}",
        "{'seats':1}",
        "{'last_id':1}",
        "{'seed':'00'}",
        "{'players':[{'id':1}]}",
        "{'state':7}",
        "{'state':{'mover':2}}",
        "{'state':{'limit':0}}",
        "{'state':{'words':[0,10]}}",
        "{'state':{'words':[2,10,'a b']}}",
        "{'state':{'seats':[[1,0,'A'],[1,0,'B']]}}",
        "{'state':{'seats':[[1,0,'A'],[2,0,'B',1,'']]}}", /* the mover is out */
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        json_t *snapshot = snapshot_of(stage->room), *change = json_of("%s", changes[i]);
        json_object_update_recursive(snapshot, change);
        json_decref(change);
        if (load(stage, snapshot))
            fail_msg("loaded with %s", changes[i]);
    }
    assert_null(room_load(stage->rules, stage->code, "{\"format\":1", 11));
}

static void a_damaged_entry_is_refused(void **state)
{
    struct stage *stage = *state;
    stage_wait(stage, 50);
    start(stage, 2);
    static const struct {
        const char *entry;
        bool fits;
    } cases[] = {
        {"[50,['word',10,'ngữ âm'],['@ack',1,2]]", true},
        {"{}", false},
        {"[50,['@configure',2,'{}']]", false}, /* during a game */
        {"[50,['@end',0],['@configure',2,'{}']]", true},
        {"[50,['@end',0],['@configure',2,'{']]", false},
        {"[50,['@end',0],['@configure',1,'{}']]", false},
        {"[50,['@setup','[]']]", false},
        {"[50,['@edition',2,'one {}']]", false},
        {"[49,['@tick']]", false},
        {"[50,['dance']]", false},
        {"[50,['word',10]]", false},
        {"[50,['word','10','ngữ âm']]", false},
        {"[50,['word',10,'']]", false},
        {"[50,['out',2,1,'']]", false},
        {"[50,['out',0,1,''],['out',1,1,'']]", false},
        {"[50,['seat',3,0,'C']]", false},
        {"[50,['@ack',1,1]]", false},
        {"[50,['@ready',3,1]]", false},
        {"[50,['@seat',2,0,0,0,0,'C']]", false},
        {"[50,['@start']]", false},
        {"[50,['@close',5],['@tick']]", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct room *room = load(stage, snapshot_of(stage->room));
        json_t *entry = json_of("%s", cases[i].entry);
        char *text = json_dumps(entry, JSON_COMPACT);
        if (room_replay(room, text, strlen(text)) != cases[i].fits)
            fail_msg("wrong about %s", text);
        free(text);
        json_decref(entry);
        room_free(room);
    }
}

static void act_at_random(struct stage *stage, struct rng *rng)
{
    static const char *const commands[] = {
        "{'t':'ready','ready':true}",
        "{'t':'ready','ready':true}",
        "{'t':'ready','ready':false}",
        "{'t':'start'}",
        "{'t':'start'}",
        "{'t':'kick','id':3}",
        "{'t':'chat','text':'hi'}",
        "{'t':'bot','level':'hard'}",
        "{'t':'resign'}",
        "{'t':'leave'}",
    };
    static const char *const words[] = {"ngữ pháp", "ngữ văn", "pháp luật", "pháp sư", "văn học"};
    int client = 1 + rng_below(rng, 4);
    uint32_t roll = rng_below(rng, 20);
    if (!stage->clients[client].inside && roll < 8)
        stage_enter(stage, client, "{'t':'resume'}");
    else if (!stage->clients[client].inside)
        stage_enter(stage, client, roll < 18 ? "{'t':'join','name':'A'}" : "{'t':'watch'}");
    else if (roll < COUNT_OF(commands))
        stage_send(stage, client, "%s", commands[roll]);
    else if (roll < 16)
        play(stage, client, words[rng_below(rng, COUNT_OF(words))]);
    else if (roll < 18)
        stage_wait(stage, rng_below(rng, LIMIT_MS));
    else if (roll < 19)
        stage_input(stage, INPUT_DETACH, client, NULL);
    else
        stage_failover(stage);
}

/* Whatever was sent to whom, everyone inside must be looking at the room as it is. */
static void check_views(struct stage *stage)
{
    enum { FRESH = 5 };
    if (stage_enter(stage, FRESH, "{'t':'watch'}"))
        return;
    for (int client = 1; client < FRESH; client++) {
        if (!stage->clients[client].inside)
            continue;
        assert_true(json_equal(seen(stage, client, "players"), seen(stage, FRESH, "players")));
        assert_true(json_equal(seen(stage, client, "owner"), seen(stage, FRESH, "owner")));
        assert_true(json_equal(seen(stage, client, "state"), seen(stage, FRESH, "state")));
    }
    stage_input(stage, INPUT_DETACH, FRESH, NULL);
}

static void any_history_replays_and_leaves_every_view_current(void **state)
{
    const struct rules *rules = ((struct stage *)*state)->rules;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        struct stage *stage = stage_new_at(rules, "K7M2QX", seed);
        struct rng rng = {seed};
        start(stage, 3);
        for (int step = 0; step < 100 && !room_status(stage->room).closed; step++) {
            int64_t v = room_status(stage->room).v;
            act_at_random(stage, &rng);
            assert_true(room_status(stage->room).v >= v);
            check_views(stage);
            stage_clear(stage);
        }
        stage_free(stage);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_damaged_or_later_snapshot_is_refused),
        stage_test(a_damaged_entry_is_refused),
        stage_test(any_history_replays_and_leaves_every_view_current),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
