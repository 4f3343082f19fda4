/* The barrier, under a game that only collects notes and tells everyone what was released. */
#include "common/field.h"
#include "common/jw.h"
#include "common/mem.h"
#include "node/room/barrier.h"
#include "node/room/table.h"
#include "tests/support/stage.h"

#include <stdio.h>
#include <stdlib.h>

enum { TURN_MS = 60000, WORKER = -1, WATCHER = 9 };

struct notes {
    int64_t excused; /* a player who has nothing to order */
    bool worker;
    int64_t question;
};

static bool apply_ask(void *state, const struct fact *fact)
{
    ((struct notes *)state)->question = fact->n[0];
    return true;
}

static const struct fact_type facts[] = {{"ask", 1, false, apply_ask}, {0}};

static void open_turn(const struct notes *notes, struct table *table, int64_t turn)
{
    int flows[BARRIER_FLOWS_MAX];
    size_t count = 0;
    for (int i = table_player_count(table) - 1; i >= 0; i--)
        if (table_player_at(table, i)->id != notes->excused)
            flows[count++] = table_player_at(table, i)->id;
    if (notes->worker) {
        flows[count++] = WORKER;
        table_record(table, (struct fact){facts, .n = {turn}});
    }
    barrier_open(table, flows, count, table_now_ms(table) + TURN_MS);
}

static void start(const void *state, struct table *table)
{
    open_turn(state, table, 1);
}

static void released(const void *state, struct table *table, const struct release *release)
{
    static const char *const causes[] = {"marked", "deadline", "called"};
    struct buf text = {0};
    buf_printf(&text, "turn %d, %s, %zu marked:", (int)release->turn, causes[release->cause],
               release->marked_count);
    for (const struct barrier_item *item = release->items; item < release->items + release->count;
         item++)
        buf_printf(&text, " %d.%s=%s", item->flow, item->key, item->text);
    jw_string(table_event(table, "released"), "text", buf_text(&text));
    buf_free(&text);
    for (int i = 0; i < table_player_count(table); i++)
        table_tell(table, table_player_at(table, i)->id);
    open_turn(state, table, release->turn + 1);
}

static const char *note(const void *state, struct table *table, int player, const json_t *message)
{
    return barrier_hold(table, player, field_text(message, "key"), field_text(message, "text"));
}

static const char *wave(const void *state, struct table *table, int player, const json_t *message)
{
    return NULL;
}

static const char *call(const void *state, struct table *table, int player, const json_t *message)
{
    barrier_release(table);
    return NULL;
}

static const char *retire(const void *state, struct table *table, int player, const json_t *message)
{
    barrier_drop(table, player);
    return NULL;
}

static int64_t question(const void *state)
{
    return ((const struct notes *)state)->question;
}

static void run_job(struct job *job)
{
}

static const char *finish_job(const void *state, struct table *table, struct job *job)
{
    barrier_hold(table, WORKER, "w", "done");
    barrier_mark(table, WORKER);
    table_record(table, (struct fact){facts, .n = {0}});
    return NULL;
}

static void destroy_job(struct job *job)
{
    free(job);
}

static struct job *think(const void *state, struct table *table)
{
    return xmemdup(&(struct job){.run = run_job, .finish = finish_job, .destroy = destroy_job},
                   sizeof(struct job));
}

static const char *configure(const void *assets, const json_t *options, struct buf *out)
{
    jw_int(out, "excused", json_integer_value(json_object_get(options, "excused")));
    jw_bool(out, "worker", json_is_true(json_object_get(options, "worker")));
    return NULL;
}

static void *create(const void *assets, const json_t *options)
{
    struct notes notes = {.excused = json_integer_value(json_object_get(options, "excused")),
                          .worker = json_is_true(json_object_get(options, "worker"))};
    return xmemdup(&notes, sizeof notes);
}

static void save(const void *state, struct buf *out)
{
    jw_int(out, "question", question(state));
}

static bool load(void *state, const json_t *saved, int format)
{
    return field_int(saved, "question", 0, FIELD_INT_MAX, &((struct notes *)state)->question);
}

static void left(const void *state, struct table *table, int player)
{
}

static const struct game notes_game = {
    .name = "notes",
    .format = 1,
    .players_min = 2,
    .players_max = 4,
    .seats_default = 4,
    .unattended = true,
    .configure = configure,
    .create = create,
    .destroy = free,
    .save = save,
    .load = load,
    .facts = facts,
    .commands = (const struct command[]){{.name = "note", .run = note, .delayed = true},
                                         {.name = "wave", .run = wave},
                                         {.name = "call", .run = call},
                                         {.name = "retire", .run = retire},
                                         {0}},
    .start = start,
    .left = left,
    .question = question,
    .think = think,
    .released = released,
    .view = save,
};

static struct rules *rules;
static struct stage *stage;

static void begin(int players, const char *options)
{
    stage = stage_new(rules);
    stage->hold_jobs = true;
    stage_start(stage, "notes", players, options);
    assert_null(stage_enter(stage, WATCHER, "{'t':'watch','code':'%s'}", stage->code.text));
    stage_clear(stage);
}

static int end(void **state)
{
    stage_free(stage);
    return 0;
}

static const char *hold(int client, int turn, const char *key, const char *text)
{
    return stage_send(stage, client, "{'t':'note','turn':%d,'key':'%s','text':'%s'}", turn, key,
                      text);
}

static const char *commit(int client, int turn)
{
    return stage_send(stage, client, "{'t':'commit','turn':%d}", turn);
}

#define assert_view(client, path, expected)                                                        \
    assert_json(at(stage_view(stage, client), path), expected)

/* Every release that client 1 has been told of, a line each. */
static const char *releases(void)
{
    static char text[1024];
    size_t index, length = 0;
    json_t *message;
    text[0] = '\0';
    json_array_foreach (stage_inbox(stage, 1), index, message) {
        const char *kind = field_text(message, "kind");
        if (kind && strcmp(kind, "released") == 0)
            length +=
                snprintf(text + length, sizeof text - length, "%s\n", field_text(message, "text"));
    }
    return text;
}

static void the_owner_sees_and_replaces_what_a_flow_holds(void **state)
{
    begin(2, NULL);
    assert_null(hold(1, 1, "a", "first"));
    assert_null(hold(1, 1, "b", "second"));
    assert_null(hold(1, 1, "a", "third"));
    assert_view(1, "barrier.held", "{'a':'third','b':'second'}");
    assert_null(stage_send(stage, 1, "{'t':'note','turn':1,'key':'b'}"));
    assert_view(1, "barrier.held", "{'a':'third'}");
    assert_string_equal(releases(), "");
}

static void others_learn_only_whether_it_is_committed(void **state)
{
    begin(2, NULL);
    assert_null(hold(1, 1, "a", "secret"));
    assert_int_equal(json_array_size(stage_inbox(stage, 2)), 0);
    assert_int_equal(json_array_size(stage_inbox(stage, WATCHER)), 0);

    assert_null(commit(1, 1));
    assert_view(2, "barrier",
                "{'turn':1,'deadline':60000,'waiting':[2],'committed':[1],'held':{}}");
    assert_view(WATCHER, "barrier", "{'turn':1,'deadline':60000,'waiting':[2],'committed':[1]}");
}

static void a_flow_is_the_seat_and_survives_a_reconnect(void **state)
{
    begin(2, NULL);
    assert_null(hold(2, 1, "a", "kept"));
    assert_null(commit(2, 1));
    stage_input(stage, INPUT_DETACH, 2, NULL);
    assert_null(stage_enter(stage, 2, "{'t':'resume','code':'%s'}", stage->code.text));
    assert_view(2, "barrier.held", "{'a':'kept'}");
    assert_view(2, "barrier.committed", "[2]");
}

static void only_an_accepted_delayed_command_unmarks(void **state)
{
    begin(2, NULL);
    assert_null(commit(1, 1));
    assert_null(stage_send(stage, 1, "{'t':'wave'}"));
    assert_null(stage_send(stage, 1, "{'t':'chat','text':'hurry up'}"));
    assert_string_equal(hold(1, 1, "a key that is far too long", "x"), "buffer_full");
    assert_view(2, "barrier.committed", "[1]");

    assert_null(hold(1, 1, "a", "afterthought"));
    assert_view(2, "barrier.committed", "[]");
    assert_null(commit(2, 1));
    assert_string_equal(releases(), "");
}

static void releases_once_in_one_order_whoever_was_faster(void **state)
{
    static const int races[][3] = {{1, 2, 3}, {3, 2, 1}, {2, 3, 1}};
    for (size_t race = 0; race < COUNT_OF(races); race++) {
        if (race)
            stage_free(stage);
        begin(3, NULL);
        for (int i = 0; i < 3; i++) {
            assert_null(hold(races[race][i], 1, race % 2 ? "a" : "b", "x"));
            assert_null(hold(races[race][i], 1, race % 2 ? "b" : "a", "x"));
            assert_null(commit(races[race][i], 1));
        }
        stage_wait(stage, TURN_MS - 1);
        assert_string_equal(releases(),
                            "turn 1, marked, 3 marked: 1.a=x 1.b=x 2.a=x 2.b=x 3.a=x 3.b=x\n");
        assert_view(1, "barrier",
                    "{'turn':2,'deadline':60000,'waiting':[1,2,3],'committed':[],'held':{}}");
    }
}

static void a_disconnected_player_is_waited_for_until_the_deadline(void **state)
{
    begin(2, NULL);
    assert_null(hold(2, 1, "a", "uncommitted"));
    stage_input(stage, INPUT_DETACH, 2, NULL);
    assert_null(commit(1, 1));
    stage_wait(stage, TURN_MS - 1);
    assert_string_equal(releases(), "");
    stage_wait(stage, 1);
    assert_string_equal(releases(), "turn 1, deadline, 1 marked: 2.a=uncommitted\n");
}

static void the_game_can_call_a_release(void **state)
{
    begin(2, NULL);
    assert_null(hold(1, 1, "a", "x"));
    assert_null(stage_send(stage, 2, "{'t':'call'}"));
    assert_string_equal(releases(), "turn 1, called, 0 marked: 1.a=x\n");
    assert_view(1, "barrier.turn", "2");
}

static void a_turn_waits_for_a_worker_even_across_a_failover(void **state)
{
    begin(2, "{'worker':true}");
    assert_null(commit(1, 1));
    assert_null(commit(2, 1));
    assert_view(1, "barrier.waiting", "[]");
    stage_failover(stage);
    assert_string_equal(releases(), "");
    stage_run_jobs(stage);
    assert_string_equal(releases(), "turn 1, marked, 3 marked: -1.w=done\n");
}

static void nobody_waits_for_the_excused_the_eliminated_or_the_departed(void **state)
{
    begin(4, "{'excused':2}");
    assert_string_equal(hold(2, 1, "a", "x"), "nothing_to_order");
    assert_string_equal(commit(2, 1), "nothing_to_order");
    assert_null(hold(3, 1, "a", "dropped"));
    assert_null(hold(4, 1, "a", "dropped"));
    assert_null(commit(1, 1));
    assert_null(stage_send(stage, 3, "{'t':'retire'}"));
    assert_string_equal(releases(), "");
    assert_null(stage_send(stage, 4, "{'t':'leave'}"));
    assert_string_equal(releases(), "turn 1, marked, 1 marked:\n");
}

static void a_late_order_is_refused_and_a_resent_commit_does_nothing(void **state)
{
    begin(2, NULL);
    assert_null(commit(1, 1));
    assert_null(stage_send(stage, 2, "{'t':'commit','turn':1,'seq':50}"));
    assert_null(stage_send(stage, 2, "{'t':'commit','turn':1,'seq':50}"));
    assert_string_equal(hold(1, 1, "a", "late"), "stale_turn");
    assert_string_equal(hold(1, 3, "a", "early"), "stale_turn");
    assert_string_equal(commit(1, 1), "stale_turn");
    assert_string_equal(stage_send(stage, 1, "{'t':'commit'}"), "bad_message");
    assert_string_equal(releases(), "turn 1, marked, 2 marked:\n");
    assert_view(1, "barrier",
                "{'turn':2,'deadline':60000,'waiting':[1,2],'committed':[],'held':{}}");
}

static void a_buffer_is_bounded(void **state)
{
    char key[BARRIER_KEY_SIZE], text[BARRIER_TEXT_SIZE + 1] = {0};
    begin(2, NULL);
    for (int i = 0; i < BARRIER_ITEMS_MAX; i++) {
        snprintf(key, sizeof key, "%d", i);
        assert_null(hold(1, 1, key, "x"));
    }
    assert_string_equal(hold(1, 1, "more", "x"), "buffer_full");
    assert_null(hold(1, 1, "0", "a replacement still fits"));
    assert_null(hold(2, 1, "more", "and so does another flow"));
    assert_string_equal(hold(2, 1, "more", memset(text, 'x', BARRIER_TEXT_SIZE)), "buffer_full");
}

static void buffers_and_marks_survive_a_failover(void **state)
{
    begin(2, NULL);
    assert_null(hold(1, 1, "a", "one"));
    assert_null(hold(2, 1, "a", "two"));
    assert_null(commit(2, 1));
    stage_failover(stage);
    assert_view(1, "barrier",
                "{'turn':1,'deadline':60000,'waiting':[1],'committed':[2],'held':{'a':'one'}}");
    assert_null(commit(1, 1));
    stage_failover(stage);
    assert_string_equal(releases(), "turn 1, marked, 2 marked: 1.a=one 2.a=two\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_owner_sees_and_replaces_what_a_flow_holds, end),
        cmocka_unit_test_teardown(others_learn_only_whether_it_is_committed, end),
        cmocka_unit_test_teardown(a_flow_is_the_seat_and_survives_a_reconnect, end),
        cmocka_unit_test_teardown(only_an_accepted_delayed_command_unmarks, end),
        cmocka_unit_test_teardown(releases_once_in_one_order_whoever_was_faster, end),
        cmocka_unit_test_teardown(a_disconnected_player_is_waited_for_until_the_deadline, end),
        cmocka_unit_test_teardown(the_game_can_call_a_release, end),
        cmocka_unit_test_teardown(a_turn_waits_for_a_worker_even_across_a_failover, end),
        cmocka_unit_test_teardown(nobody_waits_for_the_excused_the_eliminated_or_the_departed, end),
        cmocka_unit_test_teardown(a_late_order_is_refused_and_a_resent_commit_does_nothing, end),
        cmocka_unit_test_teardown(a_buffer_is_bounded, end),
        cmocka_unit_test_teardown(buffers_and_marks_survive_a_failover, end),
    };
    rules = stage_rules(&notes_game, NULL);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    stage_rules_free(rules);
    return failed;
}
