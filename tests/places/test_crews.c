/* Actions that take several agents at once. */
#include "support/belongings.h"

#define LIFTING "actions: [{name: Lift, crew: 2, takes: 5}]\n"

SCENE_TEST(a_crew_starts_once_all_are_there_and_ends_together) {
    describe(s, LIFTING "areas: [{name: Log, action: Lift, at: [0, 0]}]\n"
                        "entries: [{name: N, goals: Lift, agents: 1, at: [2, 0], speed: 1},\n"
                        "          {name: F, goals: Lift, agents: 1, at: [7, 0], speed: 1}]\n");
    play_until(s, 4);
    save_and_load(s);
    play_until(s, 20);
    assert_diary(s, "serve", "7a 7b");
    assert_diary(s, "end Lift", "12a 12b");
}

SCENE_TEST(partial_crews_fill_before_another_is_started) {
    describe(s, LIFTING "areas: [{name: L<i>, for: i in 1..50, action: Lift}]\n"
                        "entries: [{name: E, goals: Lift, timetable: {0: 1, 3: 2, 4: 2}}]\n");
    throng_ending ending = THRONG_GOES_ON;
    for (uint64_t tick = 1; ending == THRONG_GOES_ON; tick++) {
        play_until(s, tick);
        assert_ok(throng_get_ending(s->stage.world, 0, &ending, NULL));
    }
    assert_diary(s, "serve", "3a 3b 4c 4d");
    assert_int_equal(ending, THRONG_AT_REST);
}

SCENE_TEST(a_crew_that_loses_a_member_is_interrupted) {
    describe(s, LIFTING "areas: [{name: L<i>, for: i in 1..50, action: Lift}]\n"
                        "entries: [{name: E, goals: Lift, agents: 4}]\n");
    play_until(s, 2);
    assert_ok(report(s, 'a', throng_fail));
    assert_ok(throng_remove(s->stage.world, agent_called(s, 'c'), 1, NULL, NULL));
    play_until(s, 10);
    assert_diary(s, "displaced", "2d 3b");
    assert_diary(s, "end Lift", "8b 8d");
}

SCENE_TEST(one_who_waits_for_a_crew_holds_up_nobody) {
    describe(s, "actions: [{name: Lift, crew: 3, takes: 5}, {name: Look, takes: 2}]\n"
                "areas: [{name: Yard, action: [Lift, Look], capacity: 1, longest_queue: 2}]\n"
                "entries: [{name: A, goals: Lift, timetable: {0: 1, 2: 2}}, {name: B, goals: Look, "
                "timetable: {1: 1}}]\n");
    play_until(s, 10);
    assert_diary(s, "serve", "1b 3a 3c 3d");
}

SCENE_TEST(those_who_wait_for_a_crew_do_not_fill_the_line) {
    describe(s, "actions: [{name: Lift, crew: 3, takes: 5}, {name: Look, takes: 2}]\n"
                "areas: [{name: Yard, action: [Lift, Look], capacity: 1, longest_queue: 1}]\n"
                "entries: [{name: A, goals: Lift, agents: 2}, {name: B, goals: Look, "
                "timetable: {1: 2}}]\n");
    play_until(s, 10);
    assert_diary(s, "serve", "1c 3d");
}

SCENE_TEST(on_a_floor_those_who_wait_for_a_crew_let_others_by_and_are_not_stuck) {
    describe(s, "actions: [{name: Lift, crew: 5, takes: 5}, {name: Look, takes: 12}]\n"
                "floor: {parts: [{at: [0..20, 0..12]}]}\n"
                "areas: [{name: Yard, action: [Lift, Look], capacity: 1, at: [10..11, 5..6]}]\n"
                "entries: [{name: A, goals: Lift, agents: 4, at: [1..5, 1..9]},\n"
                "          {name: B, goals: Look, timetable: {30: 3}, at: [1..5, 1..9]}]\n");
    play_until(s, 400);
    assert_int_equal(stats_of(&s->stage).left, 3);
    assert_int_equal(stats_of(&s->stage).stuck, 0);
}

SCENE_TEST(crews_of_two_actions_do_not_starve_one_another) {
    describe(s,
             "actions: [{name: Lift, crew: 2}, {name: Saw, crew: 2}]\n"
             "tasks: [{name: Left, methods: [{do: Lift}, {do: Saw}]},\n"
             "        {name: Right, methods: [{do: Saw}, {do: Lift}]}]\n"
             "areas: [{name: Log, action: Lift}, {name: Pit, action: Saw}]\n"
             "entries: [{name: A, goals: Left, agents: 1}, {name: B, goals: Right, agents: 1}]\n");
    play_until(s, 2);
    assert_diary(s, "end Lift", "1a 1b");
    assert_int_equal(times_begun(&s->stage, "Saw"), 0);
}

SCENE_TEST(a_crew_is_started_only_where_there_are_goods_for_all_of_it) {
    describe(s, "actions: [{name: Lift, crew: 2, consumes: Log, takes: host}]\n"
                "areas: [{name: Small, action: Lift, stock: {Log: 1}, weight: 1000},\n"
                "        {name: Large, action: Lift, stock: {Log: 3}}]\n"
                "entries: [{name: E, goals: Lift, agents: 3}]\n");
    play_until(s, 1);
    assert_diary(s, "serve Large", "0a 0b");
    assert_diary(s, "stuck", "0c");
    assert_ok(report(s, 'b', throng_complete));
    play_until(s, 2);
    assert_diary(s, "end Lift", "1a 1b");
    assert_int_equal(stock_of(s, "Large", "Log"), 1);
}

SCENE_TEST(workers_form_crews_at_their_own_jobs) {
    describe(s, "targets: Job\nactions: [{name: Work, target: Job, crew: 2, takes: 3}]\n"
                "tasks: [{name: Week, methods: [{do: [Work, Work]}]}]\n"
                "areas: [{name: J<i>, for: i in 1..2, action: Work, holds: 2}]\n"
                "entries: [{name: E, goals: Week, agents: 4}]\n");
    play_until(s, 4);
    assert_string_equal(area_held(s, 'a', "Job"), area_held(s, 'b', "Job"));
    assert_string_not_equal(area_held(s, 'a', "Job"), area_held(s, 'c', "Job"));
    play_until(s, 7);
    assert_diary(s, "left", "6a 6b 6c 6d");
}

SCENE_TEST(an_edit_of_its_size_forms_a_crew_anew) {
    describe(s, LIFTING "areas: [{name: L<i>, for: i in 1..50, action: Lift}]\n"
                        "entries: [{name: E, goals: Lift, agents: 3}]\n");
    play_until(s, 2);
    drop(s, THRONG_ACTION, "Lift");
    ACTION(s, "Lift", .crew = 3, .takes = FIXED(5));
    edit(s);
    play_until(s, 10);
    assert_diary(s, "end Lift", "7a 7b 7c");
}

SCENE_TEST(an_action_with_no_area_can_be_done_once_an_edit_drops_its_crew) {
    describe(s, LIFTING "entries: [{name: E, goals: Lift, agents: 2}]\n");
    play_until(s, 2);
    drop(s, THRONG_ACTION, "Lift");
    ACTION(s, "Lift", .takes = FIXED(5));
    edit(s);
    play_until(s, 10);
    assert_diary(s, "end Lift", "7a 7b");
}

SCENE_TEST(the_claim_of_a_broken_crew_is_let_go) {
    describe(
        s, "targets: Log\n"
           "actions: [{name: Carry, target: Log, crew: 2, takes: 10, gives: -Log, patience: 20}]\n"
           "areas: [{name: L<i>, for: i in 1..50, action: Carry, holds: 2}]\n"
           "entries: [{name: E, goals: Carry, agents: 1, timetable: {25 s: 1}}]\n");
    play_until(s, 50);
    assert_diary(s, "end Carry", "40a 40b");
}

SCENE_TEST(an_agent_prepares_for_the_crew_that_waits) {
    describe(s, "actions: [{name: Saw, crew: 2, takes: 10}, {name: Weld, crew: 2, takes: 10},\n"
                "          {name: Gloves, takes: 2}, {name: Mask, takes: 2}, {name: Nap}]\n"
                "tasks: [{name: Wood, methods: [{do: [Gloves, Saw]}, {do: [Mask, Weld]}]},\n"
                "        {name: Iron, methods: [{do: [Mask, Weld]}, {do: [Gloves, Saw]}]},\n"
                "        {name: Lazy, methods: [{do: [Mask, Weld]}, {do: Nap}]}]\n"
                "areas: [{name: X, action: Saw}, {name: Y, action: Weld}]\n"
                "entries: [{name: A, goals: Wood, agents: 1}, {name: B, goals: Iron, agents: 1},\n"
                "          {name: C, goals: Lazy, agents: 1}]\n");
    play_until(s, 20);
    assert_diary(s, "end Saw", "14a 14b");
    assert_diary(s, "begin Weld", "2c");
}

SCENE_TEST(a_desire_that_needs_the_claim_of_the_crew_that_it_interrupts_is_met) {
    describe(s, "targets: Log\n"
                "actions: [{name: Carry, target: Log, crew: 2, takes: 10, gives: -Log},\n"
                "          {name: Mark, target: Log, gives: Marked, takes: 3}]\n"
                "deciders: [{name: Mind, desires: [{goal: Marked}]}]\n"
                "areas: [{name: Oak, action: Carry}]\n"
                "entries: [{name: E, goals: Carry, agents: 1, timetable: {20 s: 1}}]\n");
    play_until(s, 60);
    assert_int_equal(times_begun(&s->stage, "Mark"), 2);
    assert_int_equal(stats_of(&s->stage).left, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crew_starts_once_all_are_there_and_ends_together),
        cmocka_unit_test(partial_crews_fill_before_another_is_started),
        cmocka_unit_test(a_crew_that_loses_a_member_is_interrupted),
        cmocka_unit_test(one_who_waits_for_a_crew_holds_up_nobody),
        cmocka_unit_test(those_who_wait_for_a_crew_do_not_fill_the_line),
        cmocka_unit_test(on_a_floor_those_who_wait_for_a_crew_let_others_by_and_are_not_stuck),
        cmocka_unit_test(crews_of_two_actions_do_not_starve_one_another),
        cmocka_unit_test(a_crew_is_started_only_where_there_are_goods_for_all_of_it),
        cmocka_unit_test(workers_form_crews_at_their_own_jobs),
        cmocka_unit_test(an_edit_of_its_size_forms_a_crew_anew),
        cmocka_unit_test(an_action_with_no_area_can_be_done_once_an_edit_drops_its_crew),
        cmocka_unit_test(the_claim_of_a_broken_crew_is_let_go),
        cmocka_unit_test(an_agent_prepares_for_the_crew_that_waits),
        cmocka_unit_test(a_desire_that_needs_the_claim_of_the_crew_that_it_interrupts_is_met),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
