/* Who gets goods and claims when there are too few, and plans that make their own. */
#include "support/belongings.h"

static void add_stock(scene *s, const char *good, int64_t amount) {
    uint32_t number = number_of(s, THRONG_GOOD, good);
    assert_ok(throng_add_stock(s->stage.world, (uint32_t[]){0}, 1, number, &amount, NULL));
}

static uint64_t decisions_made(const scene *s) {
    throng_stats stats = stats_of(&s->stage);
    return stats.profile_hits + stats.profile_misses;
}

SCENE_TEST(workers_take_turns_at_a_tree) {
    describe(s, "targets: Tree\n"
                "actions: [{name: Chop, target: Tree, takes: 4, gives: -Tree}]\n"
                "tasks: [{name: Work, methods: [{do: [Chop, Work]}]}]\n"
                "areas: [{name: Oak, action: Chop, holds: 1}]\n"
                "entries: [{name: E, goals: Work, agents: 3}]\n");
    play_until(s, 12);
    save_and_load(s);
    play_until(s, 27);
    assert_diary(s, "begin Chop", "0a 5b 10c 15a 20b 25c");
}

#define SHOP                                                                                       \
    "actions: [{name: Buy, consumes: Bread, takes: 50}, {name: Dine, consumes: [Bread, Wine]}]\n"  \
    "areas: [{name: Shop, action: [Buy, Dine]}]\n"

SCENE_TEST(a_loaf_wakes_one_of_those_who_wait) {
    describe(s, SHOP "entries: [{name: E, goals: Buy, agents: 20}]\n");
    play_until(s, 3);
    uint64_t before = decisions_made(s);
    add_stock(s, "Bread", 1);
    play_until(s, 9);
    assert_diary(s, "begin Buy", "3a");
    assert_in_range(decisions_made(s) - before, 1, 2);
}

SCENE_TEST(one_who_has_waited_goes_before_a_newcomer_in_a_lower_row) {
    describe(s, SHOP "entries: [{name: E, goals: Buy, agents: 2, timetable: {5 s: 1}}]\n");
    play_until(s, 3);
    assert_ok(throng_remove(s->stage.world, agent_called(s, 'a'), 1, NULL, NULL));
    play_until(s, 5);
    add_stock(s, "Bread", 1);
    play_until(s, 9);
    assert_diary(s, "begin Buy", "5b");
}

SCENE_TEST(those_who_lack_something_else_do_not_hold_up_the_list) {
    describe(s, SHOP
             "tasks: [{name: Feast, methods: [{do: [Buy, Dine]}]}]\n"
             "entries: [{name: F, goals: Feast, agents: 12}, {name: E, goals: Buy, agents: 1}]\n");
    play_until(s, 3);
    add_stock(s, "Bread", 2);
    play_until(s, 4);
    save_and_load(s);
    play_until(s, 9);
    assert_diary(s, "begin Buy", "5m");
    add_stock(s, "Wine", 1);
    play_until(s, 10);
    assert_diary(s, "begin Buy", "5m 9a");
}

#define HUNGRY "attributes: [{name: Hunger, starts: 2}]\n"

SCENE_TEST(a_meal_interrupts_one_of_those_who_desire_it) {
    describe(s, HUNGRY "actions: [{name: Eat, consumes: Food, takes: 5, do: Hunger = 0},\n"
                       "          {name: Work, takes: 500}]\n"
                       "deciders: [{name: Needs, desires: [{goal: Eat, when: Hunger > 1}]}]\n"
                       "areas: [{name: Hall, action: Eat}]\n"
                       "entries: [{name: E, goals: Work, agents: 5}]\n");
    play_until(s, 3);
    add_stock(s, "Food", 2);
    play_until(s, 20);
    assert_diary(s, "begin Eat", "3a 3b");
    assert_int_equal(times_begun(&s->stage, "Work"), 7);
}

SCENE_TEST(an_empty_larder_of_its_own_interrupts_nobody) {
    describe(s, HUNGRY
             "targets: Home\n"
             "actions: [{name: Rent, target: Home}, {name: Work, takes: 500},\n"
             "          {name: Eat, needs: Home, target: Home, consumes: Food, do: Hunger = 0}]\n"
             "tasks: [{name: Live, methods: [{do: [Rent, Work]}]}]\n"
             "deciders: [{name: Needs, desires: [{goal: Eat, when: Hunger > 1 and time > 2}]}]\n"
             "areas: [{name: Hut, action: Rent}]\n"
             "entries: [{name: E, goals: Live, agents: 1}]\n");
    play_until(s, 30);
    assert_int_equal(times_begun(&s->stage, "Work"), 1);
    add_stock(s, "Food", 1);
    play_until(s, 45);
    assert_int_equal(times_begun(&s->stage, "Eat"), 1);
}

#define COOKING                                                                                    \
    "actions: [{name: Cook, produces: Meal, takes: 3}, {name: Wash}, {name: Eat, consumes: "       \
    "Meal}]\n"                                                                                     \
    "areas: [{name: Kitchen, action: [Cook, Eat]}]\n"                                              \
    "entries: [{name: E, goals: Dine, agents: 2}]\n"

SCENE_TEST(a_plan_counts_on_what_its_own_steps_make) {
    describe(s, COOKING "tasks: [{name: Dine, methods: [{do: Eat}, {do: [Cook, Eat]}]}]\n");
    play_until(s, 9);
    assert_diary(s, "begin Eat", "3a 3b");
}

SCENE_TEST(a_task_that_failed_for_goods_is_tried_again_after_a_step_that_makes_them) {
    describe(s,
             COOKING "tasks: [{name: Sit, methods: [{do: [Wash, Eat]}, {do: [Wash, Wash, Eat]}]},\n"
                     "        {name: Prepare, methods: [{do: Wash}, {do: Cook}]},\n"
                     "        {name: Dine, methods: [{do: [Prepare, Sit]}]}]\n");
    play_until(s, 9);
    assert_diary(s, "begin Eat", "4a 4b");
}

SCENE_TEST(one_whose_larder_is_empty_goes_shopping) {
    describe(
        s,
        "targets: Home\n"
        "actions: [{name: Rent, target: Home}, {name: Eat, target: Home, consumes: Food},\n"
        "          {name: Shop, takes: 2}, {name: Unpack, target: Home, produces: Food}]\n"
        "tasks: [{name: Meal, methods: [{do: Eat}, {do: [Shop, Unpack, Eat]}]},\n"
        "        {name: Live, methods: [{do: [Rent, Meal]}]}]\n"
        "areas: [{name: Hut, action: [Rent, Eat, Unpack]}, {name: Inn, action: Eat, stock: Food}]\n"
        "entries: [{name: E, goals: Live, agents: 1}]\n");
    play_until(s, 9);
    assert_diary(s, "begin Eat", "4a");
}

SCENE_TEST(an_action_that_fails_twice_is_barred_alike_with_and_without_a_save) {
    describe(s, "targets: Home\n"
                "actions: [{name: Cook, target: Home, produces: Meal},\n"
                "          {name: Eat, target: Home, consumes: Meal, takes: 50}]\n"
                "tasks: [{name: Day, methods: [{do: [Cook, Eat]}]}]\n"
                "areas: [{name: Hut, action: [Cook, Eat]}]\n"
                "entries: [{name: E, goals: Day, agents: 1}]\n");
    play_until(s, 2);
    assert_ok(report(s, 'a', throng_fail));
    play_until(s, 6);
    assert_ok(report(s, 'a', throng_fail));
    play_until(s, 13);
    throng_explanation why;
    for (int i = 0; i < 2; i++) {
        assert_ok(throng_explain(s->stage.world, *agent_called(s, 'a'), &why, NULL));
        assert_int_equal(why.bar_count, 0);
        save_and_load(s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(workers_take_turns_at_a_tree),
        cmocka_unit_test(a_loaf_wakes_one_of_those_who_wait),
        cmocka_unit_test(one_who_has_waited_goes_before_a_newcomer_in_a_lower_row),
        cmocka_unit_test(those_who_lack_something_else_do_not_hold_up_the_list),
        cmocka_unit_test(a_meal_interrupts_one_of_those_who_desire_it),
        cmocka_unit_test(an_empty_larder_of_its_own_interrupts_nobody),
        cmocka_unit_test(a_plan_counts_on_what_its_own_steps_make),
        cmocka_unit_test(a_task_that_failed_for_goods_is_tried_again_after_a_step_that_makes_them),
        cmocka_unit_test(one_whose_larder_is_empty_goes_shopping),
        cmocka_unit_test(an_action_that_fails_twice_is_barred_alike_with_and_without_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
