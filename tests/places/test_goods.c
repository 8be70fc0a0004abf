/* Stock, and the actions that consume and produce it. */
#include "support/belongings.h"

#define HAULING                                                                                    \
    "actions:\n"                                                                                   \
    "  - {name: Dig, consumes: {Ore: 1}, gives: Laden, takes: 4, choose: nearest}\n"               \
    "  - {name: Store, needs: Laden, produces: {Ore: 1}, gives: -Laden}\n"                         \
    "tasks: [{name: Haul, methods: [{do: [Dig, Store, Haul]}, {do: []}]}]\n"                       \
    "entries: [{name: Town, goals: Haul, agents: 4, at: [0, 0], speed: 1}]\n"
#define MINES(near)                                                                                \
    "areas: [{name: Near, action: Dig, stock: {Ore: " #near                                        \
    "}, at: [2, 0]}, {name: Yard, action: Store},\n"                                               \
    "        {name: Far, action: Dig, stock: {Ore: 1}, at: [5, 0]}]\n"

SCENE_TEST(no_more_set_out_than_there_are_goods_for) {
    describe(s, HAULING MINES(2));
    play_until(s, 1);
    assert_diary(s, "head Near", "0a 0b");
    assert_diary(s, "head Far", "0c");
    assert_diary(s, "left", "0d");
    assert_int_equal(stock_of(s, "Near", "Ore"), 2);
    assert_int_equal(reserved_at(s, "Near", "Ore"), 2);
    play_until(s, 30);
    assert_int_equal(stock_of(s, "Near", "Ore") + stock_of(s, "Far", "Ore"), 0);
    assert_int_equal(stock_of(s, "Yard", "Ore"), 3);
    assert_int_equal(times_begun(&s->stage, "Dig"), 3);
}

SCENE_TEST(an_interruption_or_a_removal_frees_what_was_reserved) {
    describe(s, HAULING MINES(2));
    play_until(s, 3);
    assert_ok(report(s, 'a', throng_fail));
    assert_ok(throng_remove(s->stage.world, agent_called(s, 'b'), 1, NULL, NULL));
    play_until(s, 4);
    assert_int_equal(stock_of(s, "Near", "Ore"), 2);
    assert_int_equal(reserved_at(s, "Near", "Ore"), 0);
}

SCENE_TEST(neither_a_save_nor_an_edit_refills_a_mine) {
    describe(s, HAULING MINES(5));
    play_until(s, 8);
    save_and_load(s);
    describe(s, HAULING MINES(50));
    edit(s);
    assert_int_equal(stock_of(s, "Near", "Ore"), 1);
    assert_int_equal(reserved_at(s, "Near", "Ore"), 1);
    assert_int_equal(stock_of(s, "Yard", "Ore"), 4);
}

SCENE_TEST(an_edit_that_asks_for_more_interrupts_those_who_no_longer_have_it) {
    describe(s, HAULING MINES(4));
    play_until(s, 1);
    drop(s, THRONG_ACTION, "Dig");
    ACTION(s, "Dig", .gives = "Laden", .takes = FIXED(4),
           .consumes = LIST(throng_amount, {"Ore", 2}));
    edit(s);
    play_until(s, 20);
    assert_diary(s, "displaced", "1c 1d");
    assert_int_equal(stock_of(s, "Near", "Ore"), 0);
}

#define BAKERY                                                                                     \
    "actions: [{name: Bake, produces: {Bread: 2}, takes: 5}, {name: Eat, consumes: Bread}]\n"      \
    "areas: [{name: Shop, action: [Bake, Eat]}]\n"

SCENE_TEST(those_who_are_stuck_for_goods_wake_when_some_are_made) {
    describe(s, BAKERY
             "entries: [{name: B, goals: Bake, agents: 1}, {name: E, goals: Eat, agents: 3}]\n");
    play_until(s, 9);
    assert_diary(s, "begin Eat", "6b 6c");
    throng_ending ending;
    assert_ok(throng_get_ending(s->stage.world, 0, &ending, NULL));
    assert_int_equal(ending, THRONG_AT_REST);
    assert_ok(throng_add_stock(s->stage.world, (uint32_t[]){0}, 1, 0, (int64_t[]){1}, NULL));
    assert_ok(throng_get_ending(s->stage.world, 0, &ending, NULL));
    assert_int_equal(ending, THRONG_GOES_ON);
    play_until(s, 10);
    assert_diary(s, "begin Eat", "6b 6c 9d");
}

SCENE_TEST(a_run_does_not_end_as_the_last_baker_leaves) {
    describe(s, BAKERY
             "entries: [{name: B, goals: Bake, agents: 1}, {name: E, goals: Eat, agents: 2}]\n");
    throng_ending ending = THRONG_GOES_ON;
    for (uint64_t tick = 1; ending == THRONG_GOES_ON; tick++) {
        play_until(s, tick);
        assert_ok(throng_get_ending(s->stage.world, 0, &ending, NULL));
    }
    assert_int_equal(ending, THRONG_OVER);
}

SCENE_TEST(the_host_cannot_take_what_is_reserved) {
    describe(s, HAULING MINES(6));
    play_until(s, 1);
    throng_error error;
    assert_int_equal(
        throng_add_stock(s->stage.world, (uint32_t[]){0, 0}, 2, 0, (int64_t[]){-2, -1}, &error),
        THRONG_BAD_INPUT);
    assert_mentions(error.message, "with 4 reserved");
    assert_int_equal(
        throng_add_stock(s->stage.world, (uint32_t[]){0, 3}, 2, 0, (int64_t[]){1, 1}, &error),
        THRONG_BAD_INPUT);
    assert_int_equal(stock_of(s, "Near", "Ore"), 6);
}

SCENE_TEST(one_who_is_turned_away_takes_its_reservation_along) {
    describe(s, "actions: [{name: Buy, consumes: Hat, takes: 9, choose: nearest}]\n"
                "areas: [{name: S<i>, for: i in 1..2, action: Buy, stock: {Hat: 5}, capacity: 1,\n"
                "         longest_queue: 0, at: [<i>, 0]}]\n"
                "entries: [{name: Door, goals: Buy, agents: 3, at: [0, 0], speed: 1}]\n");
    play_until(s, 4);
    assert_diary(s, "divert S2", "1b 1c");
    assert_diary(s, "gave up", "3c");
    assert_int_equal(reserved_at(s, "S1", "Hat"), 1);
    assert_int_equal(reserved_at(s, "S2", "Hat"), 1);
}

TEST(amounts_are_whole_and_name_each_good_once) {
    assert_mentions(refusal_of("actions: [{name: A, consumes: {Ore: 0.5}}]").chars,
                    "whole numbers");
    assert_mentions(refusal_of("actions: [{name: A, produces: {Ore: -1}}]").chars, "from 0 to");
    assert_mentions(refusal_of("actions: [{name: A, consumes: [Ore, ore]}]").chars, "twice");
    assert_mentions(
        refusal_of("globals: [{name: G}]\nactions: [{name: A, awaits: G, consumes: Ore}]").chars,
        "waits for a global");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_more_set_out_than_there_are_goods_for),
        cmocka_unit_test(an_interruption_or_a_removal_frees_what_was_reserved),
        cmocka_unit_test(neither_a_save_nor_an_edit_refills_a_mine),
        cmocka_unit_test(an_edit_that_asks_for_more_interrupts_those_who_no_longer_have_it),
        cmocka_unit_test(those_who_are_stuck_for_goods_wake_when_some_are_made),
        cmocka_unit_test(a_run_does_not_end_as_the_last_baker_leaves),
        cmocka_unit_test(the_host_cannot_take_what_is_reserved),
        cmocka_unit_test(one_who_is_turned_away_takes_its_reservation_along),
        cmocka_unit_test(amounts_are_whole_and_name_each_good_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
