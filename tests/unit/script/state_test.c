/* What a state can hold, how it is stored and shown, and what rooms cannot share. */
#include "common/mem.h"
#include "node/script/literal.h"
#include "node/script/play.h"
#include "tests/support/scripted.h"

#include <pthread.h>

static struct scripted *game;
static struct stage *stage;

/* The commands `first` and `second` have these bodies, on lines 2 and 3. */
static void start(const char *top, const char *first, const char *second)
{
    struct buf source = {0};
    buf_printf(&source,
               "%s return { players = { min = 1, max = 1 }, start = function() return {} end,"
               "view = function(s) return s.shown end, commands = {\n"
               "first = function(s, room, p, m) %s end,\nsecond = function(s, room) %s end } }",
               top, first, second);
    game = scripted_new(buf_text(&source));
    stage = scripted_start(game, 1);
    buf_free(&source);
}

static void stop(void)
{
    stage_free(stage);
    scripted_free(game);
}

static void run(const char *command)
{
    if (stage_send(stage, 1, "{'t':'%s'}", command))
        fail_msg("%s", buf_text(&game->reports));
}

static void run_across_a_failover(const char *top, const char *first, const char *second)
{
    start(top, first, second);
    run("first");
    stage_failover(stage);
    run("second");
}

static void assert_fault(const char *command, const char *expected)
{
    stage_send(stage, 1, "{'t':'%s'}", command);
    const char *problem = json_string_value(at(stage_last(stage, 1, "error"), "problem"));
    if (!problem || !strstr(problem, expected))
        fail_msg("expected \"%s\", not \"%s\"", expected, problem ? problem : "");
}

static void assert_stored(const char *fact)
{
    if (!strstr(buf_text(&stage->output.entry), fact))
        fail_msg("%s", buf_text(&stage->output.entry));
}

static void every_value_survives_exactly(void **unused)
{
    run_across_a_failover(
        "local bytes = '' for i = 0, 255 do bytes = bytes .. string.char(i) end "
        "local values = { 0, 1.0, -0.0, 0.1, 1e308, 5e-324, 1 / 0, -1 / 0, math.mininteger,"
        "  math.maxinteger, '', bytes, 'ngữ', '1', true, false }",
        "s.values = values s.keys = { [1] = 'a', ['1'] = 'b', [true] = 'c', [-5] = 'd',"
        "  [bytes] = 'e', [3.0] = {} }",
        "for i, v in ipairs(values) do"
        "  assert(string.format('%q', v) == string.format('%q', s.values[i]), i) end "
        "local k = s.keys assert(k[1] .. k['1'] .. k[true] .. k[-5] .. k[bytes] == 'abcde')"
        "assert(next(k[3]) == nil and k[3.0] == k[3])");
    stop();
}

static void the_log_holds_only_what_changed(void **unused)
{
    run_across_a_failover(
        "", "s.same = 1 s.gone = 1 s.wide = {} for i = 1, 5000 do s.wide[i] = { n = i } end",
        "s.same = 1 s.gone = nil s.wide[70].n = 7.5 local _ = s.wide[71].n");
    assert_stored("[\"set\",\"('state'=('gone'=N,'wide'=(70=('n'=~7.5))))\"]");
    run("second");
    assert_null(strstr(buf_text(&stage->output.entry), "set"));
    stop();
}

static void a_packed_state_is_only_text_until_something_looks_inside(void **unused)
{
    start("", "s.wide = {} for i = 1, 500 do s.wide[i] = { n = i } end",
          "s.shown = { n = s.wide[70].n }");
    run("first");
    const struct play *play = room_game_state(stage->room);
    struct buf before = {0}, after = {0};
    room_save(stage->room, &before);
    room_pack(stage->room);
    room_save(stage->room, &after);
    assert_string_equal(buf_text(&after), buf_text(&before));
    assert_true(room_status(stage->room).playing);
    assert_int_equal(play->root.type, VALUE_NIL);

    run("second");
    assert_json(at(stage_view(stage, 1), "state"), "{'n':70}");
    assert_null(play->packed);
    buf_free(&before);
    buf_free(&after);
    stop();
}

static void a_table_is_live_for_the_call_and_then_a_copy_in_each_place(void **unused)
{
    run_across_a_failover(
        "", "local t = {} s.a = t s.b = t t.n = 1 s.a.n = s.b.n + 1 assert(s.a == s.b)",
        "assert(s.a ~= s.b) s.a.n = 3 s.c = s.a s.c.m = 4 s.shown = { s.a, s.b }");
    assert_json(at(stage_view(stage, 1), "state"), "{'1':{'n':3,'m':4},'2':{'n':2}}");
    stop();
}

static void a_write_reaches_the_log_however_many_tables_were_read_first(void **unused)
{
    run_across_a_failover(
        "", "s.rows = {} for i = 1, 200 do s.rows[i] = { cell = { n = i } } end",
        "local cells = {} for i, row in ipairs(s.rows) do cells[i] = row.cell end "
        "assert(cells[200] == s.rows[200].cell) cells[2].n = 0 cells[200].m = 1");
    assert_stored("('state'=('rows'=(2=('cell'=('n'=0)),200=('cell'=('m'=1)))))");
    stop();
}

static void a_write_to_a_table_that_was_taken_out_does_not_put_it_back(void **unused)
{
    run_across_a_failover("",
                          "s.shown = { gone = { { n = 1 } }, over = { n = 1 }, old = { n = 1 } }",
                          "local t = s.shown local gone, over, old = t.gone[1], t.over, t.old "
                          "t.gone, t.over, t.old, t.new = nil, 5, nil, old "
                          "gone.n, over.n, old.n = 2, 2, 2");
    assert_json(at(stage_view(stage, 1), "state"), "{'over':5,'new':{'n':2}}");
    stop();
}

static void a_call_that_fails_leaves_nothing_for_the_next(void **unused)
{
    start("",
          "s.shown = s.shown or { { 'a' } } "
          "if m.fail then parlor.map(s.shown) s.shown[1][2] = 'b' s.shown.x = #s.shown[1] error() "
          "end",
          "assert(#s.shown[1] == 1 and not s.shown.x) s.shown = { all = s.shown }");
    run("first");
    assert_string_equal(stage_send(stage, 1, "{'t':'first','fail':true}"), "game_error");
    run("second");
    assert_json(at(stage_view(stage, 1), "state"), "{'all':[['a']]}");
    stop();
}

static void short_and_long_keys_are_found_and_ordered_by_their_bytes(void **unused)
{
    for (int more = 1; more <= 100; more *= 100) { /* a small table is searched in another way */
        struct buf top = {0};
        buf_printf(&top,
                   "local keys = { '', '\\0', '\\0\\0', '%%%%%%', 'abcdef', 'abcdef\\0', 'abcdefg',"
                   "  'abcdefg\\0', 'abcdefgh', 'abcdefh', 'ba' }"
                   "for byte = 128, 127 + %d do keys[#keys + 1] = string.char(byte) end",
                   more);
        run_across_a_failover(buf_text(&top), "for at = #keys, 1, -1 do s[keys[at]] = at end",
                              "local count = 0 for key, at in pairs(s) do count = count + 1 "
                              "  assert(at == count and key == keys[at] and s[key] == at) end "
                              "assert(count == #keys and not s.abcde and not s[0])");
        buf_free(&top);
        stop();
    }
}

static void a_table_has_one_shape(void **unused)
{
    run_across_a_failover("",
                          "s.shown = { empty = {}, list = { 1, 2.5, 1 / 0 }, holes = { 1, nil, 3 },"
                          "  map = parlor.map(), ids = parlor.map { 'a' }, later = { 'b' } }",
                          "s.shown.ids[2] = 'z' parlor.map(s.shown.later) s.shown.bad = '\\255'");
    assert_json(at(stage_view(stage, 1), "state"),
                "{'empty':[],'list':[1,2.5,null],'holes':{'1':1,'3':3},'map':{},"
                "'ids':{'1':'a','2':'z'},'later':{'1':'b'},'bad':'\\ufffd'}");
    stop();
}

static void keys_that_json_would_confuse_are_shown_once(void **unused)
{
    start("", "s.shown = { 'a', ['1'] = 'b', x = 1, ['x\\0'] = 2, ['\\254'] = 3, ['\\255'] = 4 }",
          "");
    run("first");
    assert_json(at(stage_view(stage, 1), "state"), "{'1':'b','x':1}");
    stop();
}

static void what_one_view_does_to_the_state_is_not_seen_by_the_next(void **unused)
{
    game = scripted_new(
        "return { players = { min = 4, max = 4 },"
        "start = function() return { list = { 'a' }, deep = { count = { n = 0 } } } end,"
        "commands = { go = function(s) s.deep.count.n = s.deep.count.n + 1 end },"
        "view = function(s, player)"
        "  if player == 1 then s.deep.count.n = 99 end"
        "  if player == 2 then parlor.map(s.list) end"
        "  return { list = s.list, deep = s.deep, n = s.deep.count.n } end }");
    stage = scripted_start(game, 4);
    for (int mover = 1; mover <= 4; mover++) { /* whose view is written first */
        assert_null(stage_send(stage, mover, "{'t':'go'}"));
        for (int player = 1; player <= 4; player++) {
            int n = player == 1 ? 99 : mover;
            json_t *expected = json_of("{'list':%s,'deep':{'count':{'n':%d}},'n':%d}",
                                       player == 2 ? "{'1':'a'}" : "['a']", n, n);
            assert_true(json_equal(at(stage_view(stage, player), "state"), expected));
            json_decref(expected);
        }
    }
    stop();
}

static void pairs_has_one_order(void **unused)
{
    run_across_a_failover(
        "local function keys(t) local all = {} for k in pairs(t) do all[#all + 1] = tostring(k) end"
        "  return table.concat(all, ' ') end "
        "local function make() return { b = 1, a = 1, ab = 1, [true] = 1, [false] = 1, 1, 1,"
        "  [10] = 1, [-1] = 1, B = 1 } end local fixed = make()",
        "s.t = make() s.t.a = nil s.t[2] = nil",
        "s.t.a = 1 s.t[2] = 1 for _, t in ipairs { s.t, make(), fixed } do"
        "  assert(keys(t) == '-1 1 2 10 B a ab b false true', keys(t)) end");
    stop();
}

static void what_is_not_plain_data_is_a_fault_that_names_its_path(void **unused)
{
    static const char *const cases[][2] = {
        {"s.t.list[2] = { f = print }", "game.lua:3: state.t.list[2].f is a function"},
        {"s.t.n = 0 / 0", "state.t.n is NaN"},
        {"s.t.list.up = s.t", "state.t.list.up is a cycle"},
        {"local t = {} t[true] = t s.new = t", "state.new[true] is a cycle"},
        {"s.c = coroutine.create(print)", "state.c is a thread"},
        {"s.t[{}] = 1", "state.t has a table as a key"},
        {"s.t[0.5] = 1", "state.t has a float as a key"},
        {"s.o = setmetatable({}, {})", "state.o has a metatable"},
        {"setmetatable(s.t, {})", "cannot have a metatable"},
        {"for i = 1, 40 do s.t = { s.t } end", "is nested too deeply"},
        {"s.t.more = ('x'):rep(600000)", "state is too large"},
        {"local t = {} for i = 1, 30 do t = { t, t } end s.t = t", "(PARLOR_SCRIPT_STATE)"},
        {"room.emit('e', { print })", "data[1] is a function"},
        {"room.emit('chat', { text = 'hi' })", "that kind is the room's own"},
        {"room.emit('game_error')", "that kind is the room's own"},
        {"room.finish { winner = 'An' }", "winner must be a player's id"},
        {"room.timer('nap', 5)", "there is no function timers.nap"},
        {"error {}", "game.lua:3: raised an error that is a table"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        start("", "s.t = { list = { 1 } } s.big = ('x'):rep(600000)", cases[i][0]);
        run("first");
        assert_fault("second", cases[i][1]);
        stop();
    }
}

static void what_is_removed_makes_room_for_what_is_added(void **unused)
{
    run_across_a_failover("", "s.z = ('x'):rep(600000)", "s.a, s.z = s.z, s.a");
    run("second");
    stop();
}

static void nothing_from_loading_can_be_changed(void **unused)
{
    static const char top[] =
        "count = 0 local n, list, zero = 0, { 2, 1, deep = {} }, 0 local Class = {} "
        "Class.__index = Class function Class:get() return self.v end "
        "local object = setmetatable({ v = 1 }, Class) local function bump() n = n + 1 end";
    static const char unchanged[] =
        "assert(count == 0 and fresh == nil and n == 0 and #list == 2 and list[1] == 2)"
        "assert(next(list.deep) == nil and math.pi > 3 and ('a'):upper() == 'A')"
        "assert(object:get() == 1 and getmetatable(object) == Class and math.type(zero) == "
        "'integer')"
        "local made = setmetatable({ v = 2 }, Class) assert(made:get() == 2)"
        "assert(getmetatable(made) == Class and not getmetatable(list) and not getmetatable(s))"
        "table.sort(parlor.copy(list))";
    static const char *const cases[][2] = {
        {"count = 1", "game.lua:2: cannot set the global 'count': all rooms share it"},
        {"fresh = 1", "the global 'fresh'"},
        {"bump()", "first changed 'n'"},
        {"zero = 0.0", "changed 'zero'"},
        {"bump() error('oh')", "oh"},
        {"_ENV = {}", "changed '_ENV'"},
        {"list.deep.x = 1", "cannot change 'x'"},
        {"table.insert(list, 1)", "game.lua:2: cannot change '3'"},
        {"table.sort(list)", "cannot change"},
        {"rawset(list, 1, 0)", "cannot change"},
        {"parlor.map(list)", "cannot change"},
        {"setmetatable(list, {})", "cannot change"},
        {"math.pi = 3", "cannot change 'pi'"},
        {"string.upper = nil", "cannot change 'upper'"},
        {"getmetatable('').__index = {}", "attempt to index"},
        {"object.v = 2", "cannot change 'v'"},
        {"getmetatable(setmetatable({}, Class)).get = nil", "cannot change 'get'"},
        {"setmetatable({}, { __gc = print })", "cannot use __gc"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        start(top, cases[i][0], unchanged);
        assert_fault("first", cases[i][1]);
        run("second");
        stop();
    }
}

static void the_library_lacks_the_world_and_keeps_the_rest(void **unused)
{
    run_across_a_failover(
        "",
        "assert(not (io or os or debug or load or loadfile or dofile or package or collectgarbage"
        "  or string.dump))"
        "local seen = {} for i = 1, 200 do seen[room.random(3)] = 1 seen[math.random(5, 6)] = 1"
        "  local x = math.random() assert(x >= 0 and x < 1) end "
        "assert(#seen >= 3 and seen[5] and seen[6] and not seen[4] and not seen[0])",
        "local g = coroutine.wrap(function(a) return select(2, pcall(coroutine.yield, a + 1)) end)"
        "assert(g(1) == 2 and g(5) == 5 and not pcall(g))"
        "assert(select(2, xpcall(error, string.upper, 'a')) == 'A')"
        "assert(select(2, pcall(coroutine.wrap(error), 7)) == 7)"
        "assert(('ab'):rep(2, '-') == 'ab-ab' and utf8.len('ngữ') == 3)");
    stop();
}

static void *count_in_a_room_of_its_own(void *unused)
{
    struct stage *own = scripted_start(game, 1);
    for (int i = 0; i < 500; i++)
        stage_send(own, 1, "{'t':'first'}");
    return own;
}

static void rooms_of_one_script_can_be_stepped_on_two_threads(void **unused)
{
    start("", "s.shown = { n = (s.shown and s.shown.n or 0) + 1 }", "");
    pthread_t thread;
    void *stages[2];
    assert_int_equal(pthread_create(&thread, NULL, count_in_a_room_of_its_own, NULL), 0);
    stages[0] = count_in_a_room_of_its_own(NULL);
    pthread_join(thread, &stages[1]);
    for (int i = 0; i < 2; i++) {
        assert_json(at(stage_view(stages[i], 1), "state"), "{'n':500}");
        stage_free(stages[i]);
    }
    stop();
}

static void a_damaged_literal_is_rejected(void **unused)
{
    static const char *const damaged[] = {
        "",          "{",
        "{1,}",      "{N}",
        "{2=1,1=1}", "{1,1=2}",
        "{{}=1}",    "{(1)}",
        "{~1=1}",    "'a",
        "'%4'",      "'%zz'",
        "~nan",      "99999999999999999999",
        "1 ",        "('a'=1=2)",
        "{1)",       "{{{{{{{{{{{{{{{{{{{{{{{{{{{{{{{{{{{{{{{{}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}",
    };
    struct value value;
    for (size_t i = 0; i < COUNT_OF(damaged); i++)
        if (literal_read(damaged[i], &value))
            fail_msg("%s", damaged[i]);

    static const char good[] = "(-1=N,<7,~-inf,'%00%27'=T>,'a'=(F={}))";
    struct buf text = {0};
    assert_true(literal_read(good, &value));
    literal_write(&text, &value);
    assert_string_equal(buf_text(&text), good);
    value_free(&value);
    buf_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_value_survives_exactly),
        cmocka_unit_test(the_log_holds_only_what_changed),
        cmocka_unit_test(a_packed_state_is_only_text_until_something_looks_inside),
        cmocka_unit_test(a_table_is_live_for_the_call_and_then_a_copy_in_each_place),
        cmocka_unit_test(a_write_reaches_the_log_however_many_tables_were_read_first),
        cmocka_unit_test(a_write_to_a_table_that_was_taken_out_does_not_put_it_back),
        cmocka_unit_test(a_call_that_fails_leaves_nothing_for_the_next),
        cmocka_unit_test(short_and_long_keys_are_found_and_ordered_by_their_bytes),
        cmocka_unit_test(a_table_has_one_shape),
        cmocka_unit_test(keys_that_json_would_confuse_are_shown_once),
        cmocka_unit_test(what_one_view_does_to_the_state_is_not_seen_by_the_next),
        cmocka_unit_test(pairs_has_one_order),
        cmocka_unit_test(what_is_not_plain_data_is_a_fault_that_names_its_path),
        cmocka_unit_test(what_is_removed_makes_room_for_what_is_added),
        cmocka_unit_test(nothing_from_loading_can_be_changed),
        cmocka_unit_test(the_library_lacks_the_world_and_keeps_the_rest),
        cmocka_unit_test(rooms_of_one_script_can_be_stepped_on_two_threads),
        cmocka_unit_test(a_damaged_literal_is_rejected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
