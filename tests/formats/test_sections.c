#include "reading.h"
#include "support/plans.h"
#include "support/stage.h"

TEST(the_examples_load) {
    throng_scenario *station = example_scenario("station.yaml");
    assert_string_equal(throng_title(station), "Train station");
    assert_int_equal(throng_count(station, THRONG_GLOBAL), 24);
    assert_int_equal(throng_count(station, THRONG_ACTION), 63);
    assert_int_equal(throng_count(station, THRONG_ENTRY), 13);
    throng_scenario_release(station);
    assert_string_equal(names_in(example_scenario("errands.yaml"), THRONG_TASK).chars, "Day");
}

TEST(the_version_is_checked_before_anything_else) {
    assert_file_refused("^name: Station", "throng: 1");
    assert_file_refused("^- throng: 1", "throng: 1");
    assert_file_refused("portals: 3\nthrong: ^2", "format 2");
}

TEST(keys_ignore_letter_case_and_outer_spaces) {
    assert_names("ACTIONS: [{' Name ': ' Buy Ticket '}]\n", THRONG_ACTION, "Buy Ticket");
}

TEST(wrong_keys_come_with_the_fix) {
    assert_action_refused("^need: A", "did you mean 'needs'");
    assert_action_refused("^outcome: A", "its keys are name, for, needs, while, gives");
    assert_action_refused("effects: ^A", "what an action always does goes under 'gives'");
    assert_action_refused("needs: A\n    ^Needs: B", "repeated from line 6");
    assert_refused("actions:\n  - name: Act\n  - ^gives: A", "needs the key 'name'");
    assert_refused("actions:\n  - ^name:Act", "space after the colon");
    assert_refused("actions:\n  ^name: Act", "expected a list");
}

TEST(numbers_are_read_exactly) {
    static const char *const spellings[] = {"0.1", ".1", "+0.10", "1e-1", "0.001E+2", "'0.1'"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        text file = text_format("throng: 1\ntick: %s", spellings[i]);
        throng_load_def def = load_of(file.chars, strlen(file.chars));
        throng_scenario *scenario = NULL;
        assert_ok(try_load(&def, &scenario).status);
        assert_true(throng_tick_seconds(scenario) == 0.1);
        throng_scenario_release(scenario);
    }
}

TEST(malformed_numbers_are_refused) {
    static const char *const malformed[] = {"3.7x", "0,5",   "1 000", "0x10", "nan",
                                            ".inf", "1e999", "1e",    ".",    "1:30"};
    for (size_t i = 0; i < COUNT_OF(malformed); i++)
        assert_action_refused(text_format("cost: ^%s", malformed[i]).chars, "not a number");
    assert_entry_refused("agents: ^2.5", "not a count");
    assert_entry_refused("agents: ^-1", "not a count");
    assert_entry_refused("agents: ^1.000", "not a count");
    assert_entry_refused("agents: ^1e30", "too large");
    assert_action_refused("takes: ^3 m", "not a duration");
    assert_action_refused("takes: ^0...5", "not a duration");
    assert_action_refused("takes: ^exponential", "not a duration");
    assert_action_refused("takes: ^[2, 6]", "not a list");
    assert_refused("globals: [{name: G, starts: ^maybe}]", "true or false");
}

TEST(numbers_out_of_range_are_located) {
    assert_file_refused("throng: 1\ntick: ^0", "tick");
    assert_action_refused("cost: ^-1", "cost");
    assert_action_refused("takes: ^6..2", "duration");
    assert_refused("globals:\n  - name: G\n    timer: 5, ^-5", "span");
    assert_entry_refused("rate: ^-1", "rate");
    assert_entry_refused("agents: ^2000000000", "agents");
    assert_entry_refused("states: 1, A | ^-2, B", "weight");
    assert_entry_refused("chances: {A: 0.5, B: ^2, C: 0.5}", "from 0 to 1");
}

TEST(durations_reach_the_world) {
    stage s = open_story("actions:\n"
                         "  - {name: Walk, takes: 3}\n"
                         "  - {name: Rest, takes: 2..2}\n"
                         "  - {name: Talk, takes: Host}\n"
                         "tasks: [{name: Live, methods: [{do: [Walk, Rest, Talk, Walk]}]}]\n",
                         "Live", NULL);
    assert_story(&s, 20, "0 Walk; 3 Rest; 5 Talk");
    close_stage(&s);
}

TEST(a_timer_flips_its_global_from_where_it_starts) {
    stage s = open_story("globals: [{name: Day, starts: yes, timer: '2, 5'}]\n"
                         "actions:\n"
                         "  - {name: Walk, needs: Day, takes: 3}\n"
                         "  - {name: Doze, awaits: Day, takes: exponential 1e6}\n"
                         "tasks: [{name: Live, methods: [{do: [Walk, Day, Walk]}]}]\n",
                         "Live", NULL);
    assert_story(&s, 9, "0 Walk; 3 Doze; 7 Walk");
    close_stage(&s);
}

TEST(facts_mix_tags_and_counters) {
    throng_scenario *scenario =
        scenario_from("facts:\n  - A, B\n  - {name: Money, range: 0..20}\n");
    assert_int_equal(throng_fact_most(scenario, index_of(scenario, THRONG_FACT, "B")), 1);
    assert_int_equal(throng_fact_most(scenario, index_of(scenario, THRONG_FACT, "Money")), 20);
    throng_scenario_release(scenario);
    assert_refused("facts: [{name: Money, range: ^1..20}]", "from 0");
    assert_refused("facts: [{name: Money, range: ^0..70000}]", "65535");
}

TEST(a_method_may_do_nothing_but_must_say_so) {
    assert_plan("tasks: [{name: T, methods: [{do: []}]}]\n", "T", NULL, "");
    assert_plan("tasks: [{name: T, methods: [{do: ''}]}]\n", "T", NULL, "");
    assert_plan("tasks:\n  - name: T\n    methods:\n      - do:\n", "T", NULL, "");
    assert_refused("facts: A\ntasks: [{name: T, methods: [^{needs: A}]}]", "needs the key 'do'");
}

TEST(weights_are_never_silently_ignored) {
    assert_refused("tasks: [{name: T, methods: [{do: [], ^weight: 2}]}]", "choose: weight");
    assert_refused("tasks: [{name: T, choose: ^dice, methods: [{do: []}]}]", "'order', 'weight'");
    assert_refused("tasks: [{name: T, choose: weight, methods: [{do: [], weight: ^0}]}]", "weight");
}

TEST(states_chances_and_weights_shape_the_crowd) {
    stage s = open_stage(scenario_from("actions:\n"
                                       "  - {name: Pay, needs: 'Rich, Keen1, Keen2'}\n"
                                       "  - {name: Beg}\n"
                                       "  - {name: Sulk}\n"
                                       "tasks:\n"
                                       "  - {name: Act, methods: [{do: Pay}, {do: Mope}]}\n"
                                       "  - name: Mope\n"
                                       "    choose: weight\n"
                                       "    methods: [{do: Beg, weight: 4}, {do: Sulk}]\n"
                                       "entries:\n"
                                       "  - name: Door\n"
                                       "    goals: Act\n"
                                       "    states: 3, Rich | 1\n"
                                       "    chances: {Keen<1..2>: 0.5}\n"
                                       "    agents: 1.6e4\n"),
                         NULL);
    run_ticks(&s, 1);
    assert_in_range(times_begun(&s, "Pay"), 2800, 3200);
    assert_in_range(times_begun(&s, "Sulk"), 2400, 2800);
    close_stage(&s);
}

TEST(malformed_entries_are_refused) {
    assert_entry_refused("states: ^A, B", "starts with its weight");
    assert_entry_refused("states: 1, A, ^2, B", "'|' between states");
    assert_entry_refused("states: 1, A |^", "empty");
    assert_entry_refused("chances: ^A", "Fact: 0.5");
    assert_entry_refused("chances: {A: ^50%}", "from 0 to 1");
    assert_entry_refused("chances: {^A, B: 0.5}", "no probability");
    assert_entry_refused("chances: {A: 0.5, ^a: 0.2}", "'a'");
    assert_entry_refused("then: ^resume", "'leave' or 'stay'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_examples_load),
        cmocka_unit_test(the_version_is_checked_before_anything_else),
        cmocka_unit_test(keys_ignore_letter_case_and_outer_spaces),
        cmocka_unit_test(wrong_keys_come_with_the_fix),
        cmocka_unit_test(numbers_are_read_exactly),
        cmocka_unit_test(malformed_numbers_are_refused),
        cmocka_unit_test(numbers_out_of_range_are_located),
        cmocka_unit_test(durations_reach_the_world),
        cmocka_unit_test(a_timer_flips_its_global_from_where_it_starts),
        cmocka_unit_test(facts_mix_tags_and_counters),
        cmocka_unit_test(a_method_may_do_nothing_but_must_say_so),
        cmocka_unit_test(weights_are_never_silently_ignored),
        cmocka_unit_test(states_chances_and_weights_shape_the_crowd),
        cmocka_unit_test(malformed_entries_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
