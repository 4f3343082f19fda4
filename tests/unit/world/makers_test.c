#include "tests/unit/world/inn.h"

enum { MOST = 2, SCHOOL = 7, HOME = 8 };

static void knock_from(int client, uint32_t tag)
{
    knock(client);
    stage->clients[client].tag = tag;
    stage->clients[client].most = MOST;
}

static void arrive_from(int client, uint32_t tag, const char *name)
{
    knock_from(client, tag);
    assert_lacks(type(client, "%s", name), "Your address");
    while (strcmp(asked(client), "command") != 0)
        assert_lacks(type(client, PASSWORD), "Your address");
}

static void an_address_holds_only_so_many_until_one_is_forgotten(void **state)
{
    TAVERN_WITH("Uncounted");
    arrive_from(2, SCHOOL, "An");
    arrive_from(3, SCHOOL, "Bình");
    stage_failover(stage);
    knock_from(4, SCHOOL);
    assert_has(type(4, "Chi"), "as many characters");
    assert_true(stage->clients[4].flags & DELIVERY_LIMITED);
    assert_string_equal(asked(4), "name");
    assert_string_equal(world()->title, "Herring Bay");

    arrive_from(5, SCHOOL, "An");
    arrive_from(6, HOME, "Dũng");
    assert_null(operate(json_of("{'t':'forget','name':'Bình'}")));
    arrive_from(7, SCHOOL, "Chi");
}

static void characters_that_are_begun_together_are_counted_as_they_are_made(void **state)
{
    TAVERN_WITH("Uncounted");
    for (int client = 2; client <= MOST + 2; client++) {
        knock_from(client, SCHOOL);
        type(client, "Twin%d", client);
        type(client, PASSWORD);
    }
    stage->hold_jobs = true;
    for (int client = 2; client <= MOST + 2; client++)
        send_line(client, PASSWORD);
    stage_run_jobs(stage);
    assert_int_equal(world_made_count(world(), SCHOOL), MOST);
    assert_int_equal(json_object_size(world()->characters), 1 + MOST);
}

static void a_title_cannot_pass_for_a_note(void **state)
{
    open_clearing();
    type(1, "rename world = \nmaker %d %d", world_character(world(), "An")->id, SCHOOL);
    assert_has(world()->title, "maker");
    assert_int_equal(world_made_count(world(), SCHOOL), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        INN_TEST(an_address_holds_only_so_many_until_one_is_forgotten),
        INN_TEST(characters_that_are_begun_together_are_counted_as_they_are_made),
        INN_TEST(a_title_cannot_pass_for_a_note),
    };
    return cmocka_run_group_tests(tests, inn_open, inn_close);
}
