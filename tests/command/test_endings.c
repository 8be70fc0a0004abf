/* How `run` and `sweep` tell why they stopped, and what they warn of as they start. */
#include "harness.h"
#include "support/check.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

static void write_shop(const char *entry) {
    write_file("shop.yaml", text_format("throng: 1\ntick: 1\nparameters: {rate: 0}\n"
                                        "actions: [{name: Pay, takes: 10}]\n"
                                        "areas: [{name: Till, action: Pay, capacity: 1}]\n"
                                        "entries: [{name: Door, goals: Pay, rate: <rate>, %s}]\n",
                                        entry)
                                .chars);
}

static size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

TEST(a_run_goes_on_until_it_is_over_or_at_rest) {
    write_shop("agents: 100");
    assert_json(throng(0, "run shop.yaml --json")->json, "{'ticks': 1001, 'stopped': 'empty'}");
    write_shop("agents: 100, then: stay");
    assert_json(throng(0, "run shop.yaml --json")->json, "{'ticks': 1001, 'stopped': 'rest'}");
    const char *text = throng(0, "run shop.yaml")->out;
    assert_contains(text, "1001 s in 1,001 ticks, until nothing more could change\n");
    assert_contains(text, "100  idle\n");
    assert_json(throng(0, "run shop.yaml --json --seconds 1h")->json,
                "{'ticks': 3600, 'stopped': 'time'}");
}

TEST(a_run_that_cannot_end_says_so_in_its_first_line) {
    write_shop("agents: 1");
    assert_json(throng(0, "run shop.yaml --set rate=1 --json")->json,
                "{'ticks': 600, 'stopped': 'endless arrivals'}");
    assert_contains(throng(0, "run shop.yaml --set rate=1")->out,
                    "shop.yaml: 600 s in 600 ticks; stopped, as the scenario cannot end");
    assert_json(throng(0, "run shop.yaml --set rate=1 --warmup 1h --json")->json,
                "{'ticks': 4200}");
}

TEST(a_venue_that_is_empty_between_arrivals_is_not_evacuated) {
    write_shop("timetable: {1 s: 1, 5 min: 1}");
    assert_json(throng(0, "run shop.yaml --seconds 100 --json")->json,
                "{'finished': 1, 'active': 0, 'evacuation_seconds': null}");
    assert_json(throng(0, "run shop.yaml --json")->json, "{'evacuation_seconds': 310.0}");
}

TEST(a_resumed_run_ends_where_an_unbroken_one_does) {
    write_shop("agents: 100, then: stay");
    throng(0, "run shop.yaml --seconds 700 --save shop.snapshot");
    assert_json(throng(0, "run shop.yaml --resume shop.snapshot --json")->json,
                "{'ticks': 1001, 'stopped': 'rest'}");
}

TEST(a_crowd_that_is_walled_in_does_not_keep_a_run_going) {
    write_file("walled.yaml",
               "throng: 1\n"
               "floor: {at: [0..20, 0..4], ground: [{name: Gate, at: [9..10, 0..4]}]}\n"
               "actions: [{name: Leave}]\n"
               "areas: [{name: Exit, action: Leave, at: [19..20, 0..4]}]\n"
               "entries: [{name: Room, at: [0..4, 0..4], agents: 10, goals: Leave}]\n"
               "events: [{at: 1, close: Gate}]\n");
    const json_t *summary = throng(0, "run walled.yaml --json")->json;
    assert_json(summary, "{'stopped': 'rest', 'stuck': 10}");
    assert_true(number_at(summary, "seconds") < 300);
}

TEST(a_sweep_says_why_each_run_stopped) {
    write_shop("agents: 100");
    const char *sweep = "sweep shop.yaml --seeds 2 --set rate=0,1 --out endings.csv";
    assert_contains(throng(0, "%s", sweep)->out, "; 2 stopped, as the scenario cannot end");
    assert_json(throng(0, "%s --json", sweep)->json,
                "{'resumed': 4, 'stopped': {'empty': 2, 'endless arrivals': 2}}");
    char *rows = read_file("endings.csv");
    assert_int_equal(occurrences(rows, "\"empty\""), 2);
    assert_int_equal(occurrences(rows, "\"endless arrivals\""), 2);
    strstr(rows, "\"empty\"")[1] = 'x';
    write_file("endings.csv", rows);
    assert_refused(sweep, "line 2 of endings.csv is not a row that a sweep wrote");
    free(rows);
}

TEST(a_run_that_ends_within_its_warm_up_gives_a_sweep_no_waits) {
    write_shop("agents: 3");
    const char *sweep = "sweep shop.yaml --seeds 2 --warmup 1h --out warm.csv --show areas.Till.";
    assert_contains(throng(0, "%smean_wait", sweep)->out, "(in 0 of 2 runs)");
    assert_contains(throng(0, "%slongest_wait", sweep)->out, "(in 0 of 2 runs)");
}

TEST(a_sweep_takes_no_wait_from_an_area_that_served_nobody) {
    write_shop("timetable: {1 h: 1}");
    assert_contains(
        throng(0,
               "sweep shop.yaml --seeds 2 --seconds 5 --show areas.Till.mean_wait --out none.csv")
            ->out,
        "(in 0 of 2 runs)");
}

TEST(a_sweep_marks_an_evacuation_that_some_runs_did_not_finish) {
    write_shop("agents: 3");
    const char *sweep = "sweep shop.yaml --seeds 2 --show evacuation_seconds";
    assert_contains(throng(0, "%s --seconds 15 --out early.csv", sweep)->out, "* cut off");
    assert_null(strstr(throng(0, "%s --out late.csv", sweep)->out, "cut off"));
}

TEST(an_event_is_not_done_between_its_repeats) {
    write_file("waves.yaml",
               "throng: 1\ntick: 1\nactions: [{name: Work, takes: 9 h}, {name: Out, takes: 10}]\n"
               "entries: [{name: In, goals: Work, agents: 100}]\n"
               "events: [{name: Wave, at: 100, every: 100, share: 0.5, goal: Out}]\n");
    assert_json(throng(0, "run waves.yaml --seconds 150 --json")->json,
                "{'events': {'Wave': {'unfinished': 0, 'seconds': null}}}");
    assert_contains(
        throng(0, "sweep waves.yaml --seconds 150 --show 'events.*' --out waves.csv")->out,
        "* cut off");
    const json_t *whole = throng(0, "run waves.yaml --json")->json;
    assert_true(number_at(json_object_get(json_object_get(whole, "events"), "Wave"), "seconds") ==
                number_at(whole, "evacuation_seconds"));
}

TEST(the_warnings_of_check_are_shown_once) {
    write_shop("agents: 1, chances: {Unread: 0.5}");
    assert_int_equal(occurrences(throng(0, "check shop.yaml")->err, "warning"), 1);
    assert_int_equal(occurrences(throng(0, "run shop.yaml")->err, "warning"), 1);
    assert_int_equal(
        occurrences(throng(0, "sweep shop.yaml --set rate=0,1,2 --seeds 2 --ticks 1")->err,
                    "warning"),
        1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_goes_on_until_it_is_over_or_at_rest),
        cmocka_unit_test(a_run_that_cannot_end_says_so_in_its_first_line),
        cmocka_unit_test(a_venue_that_is_empty_between_arrivals_is_not_evacuated),
        cmocka_unit_test(a_resumed_run_ends_where_an_unbroken_one_does),
        cmocka_unit_test(a_crowd_that_is_walled_in_does_not_keep_a_run_going),
        cmocka_unit_test(a_sweep_says_why_each_run_stopped),
        cmocka_unit_test(a_run_that_ends_within_its_warm_up_gives_a_sweep_no_waits),
        cmocka_unit_test(a_sweep_takes_no_wait_from_an_area_that_served_nobody),
        cmocka_unit_test(a_sweep_marks_an_evacuation_that_some_runs_did_not_finish),
        cmocka_unit_test(an_event_is_not_done_between_its_repeats),
        cmocka_unit_test(the_warnings_of_check_are_shown_once),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
