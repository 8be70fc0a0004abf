/* Actions that end other than by the clock: waits, `while`, and the host's reports. */
#include "support/stage.h"

static const char platform[] = "globals: [{name: TrainHere}]\n"
                               "facts: [{name: Yawns, range: 0..9}]\n"
                               "actions:\n"
                               "- {name: Wait, awaits: TrainHere, gives: Yawns += 1, takes: 3}\n"
                               "- {name: Board, while: TrainHere, gives: Boarded, takes: 2}\n";

TEST(a_wait_repeats_and_completes_in_the_tick_in_which_its_global_holds) {
    stage s = open_story(platform, "Boarded", NULL);
    assert_story(&s, 7, "0 Wait; 3 Wait; 6 Wait");
    assert_int_equal(info_of(&s, s.hero).step.until,
                     index_of(s.scenario, THRONG_GOAL, "TrainHere"));
    set_global(&s, "TrainHere", true);
    assert_story(&s, 1, "7 Board");
    assert_int_equal(s.events.flags[0], THRONG_COMPLETED | THRONG_BEGAN);
    assert_int_equal(hero_fact(&s, "Yawns"), 3);
    close_stage(&s);
}

TEST(an_action_whose_while_fails_gives_nothing_and_is_done_over) {
    stage s = open_story(platform, "Boarded", NULL);
    set_global(&s, "TrainHere", true);
    assert_story(&s, 1, "0 Board");
    set_global(&s, "TrainHere", false);
    assert_story(&s, 2, "1 broken, Wait");
    assert_false(hero_fact(&s, "Boarded"));
    set_global(&s, "TrainHere", true);
    assert_story(&s, 3, "3 Board; 5 left");
    close_stage(&s);
}

static const char reading[] =
    "facts: [HasBook, Awake]\n"
    "actions: [{name: Read, needs: HasBook, while: Awake, takes: host}]\n";

TEST(a_need_matters_only_at_the_start_but_a_while_throughout) {
    stage s = open_story(reading, "Read", "HasBook, Awake");
    assert_story(&s, 1, "0 Read");
    set_hero_fact(&s, "HasBook", 0);
    assert_story(&s, 2, "");
    set_hero_fact(&s, "Awake", 0);
    assert_story(&s, 1, "3 broken, stuck");
    close_stage(&s);
}

TEST(a_failed_while_beats_the_hosts_completion) {
    stage s = open_story(reading, "Read", "HasBook, Awake");
    assert_story(&s, 1, "0 Read");
    complete_hero_action(&s);
    set_hero_fact(&s, "Awake", 0);
    assert_story(&s, 1, "1 broken, stuck");
    close_stage(&s);
}

static const char upstairs[] = "actions:\n"
                               "- {name: Lift, gives: Up, takes: host}\n"
                               "- {name: Stairs, gives: Up, takes: 100}\n";

TEST(a_host_action_lasts_until_it_is_reported) {
    stage s = open_story(upstairs, "Up", NULL);
    assert_story(&s, 500, "0 Lift");
    complete_hero_action(&s);
    assert_story(&s, 1, "500 left");
    close_stage(&s);
}

TEST(the_host_may_end_a_timed_action_early) {
    stage s = open_story(upstairs, "Stairs", NULL);
    assert_story(&s, 2, "0 Stairs");
    complete_hero_action(&s);
    assert_story(&s, 1, "2 left");
    close_stage(&s);
}

TEST(a_failed_action_is_barred_for_that_agent_alone) {
    stage s = open_story(upstairs, "Up", NULL);
    assert_story(&s, 1, "0 Lift");
    fail_hero_action(&s);
    assert_story(&s, 1, "1 failed, Stairs");
    s.hero = spawn_one(&s, "Up", NULL);
    assert_story(&s, 1, "2 Lift");
    close_stage(&s);
}

TEST(each_bar_expires_in_its_own_time_and_wakes_the_agent) {
    stage s = open_story(upstairs, "Up", NULL);
    assert_story(&s, 1, "0 Lift");
    fail_hero_action(&s);
    assert_story(&s, 3, "1 failed, Stairs");
    fail_hero_action(&s);
    assert_story(&s, 8, "4 failed, stuck; 11 Lift");
    fail_hero_action(&s);
    assert_story(&s, 3, "12 failed, stuck; 14 Stairs");
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wait_repeats_and_completes_in_the_tick_in_which_its_global_holds),
        cmocka_unit_test(an_action_whose_while_fails_gives_nothing_and_is_done_over),
        cmocka_unit_test(a_need_matters_only_at_the_start_but_a_while_throughout),
        cmocka_unit_test(a_failed_while_beats_the_hosts_completion),
        cmocka_unit_test(a_host_action_lasts_until_it_is_reported),
        cmocka_unit_test(the_host_may_end_a_timed_action_early),
        cmocka_unit_test(a_failed_action_is_barred_for_that_agent_alone),
        cmocka_unit_test(each_bar_expires_in_its_own_time_and_wakes_the_agent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
