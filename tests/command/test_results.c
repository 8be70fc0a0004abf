/* The expected figures are worked out by hand: three agents share one till for 4 s each. */
#include "harness.h"
#include "support/check.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static void write_shop(const char *till) {
    write_file("shop.yaml",
               text_format("throng: 1\ntick: 1\nparameters: {tills: 1}\n"
                           "actions: [{name: Pay, takes: 4}]\n"
                           "areas: [{name: '%s', action: Pay, capacity: <tills>, at: [2, 0]}]\n"
                           "entries: [{name: Door, goals: Pay, agents: 3, at: [0, 0], speed: 1}]\n",
                           till)
                   .chars);
}

static void assert_file(const char *path, const char *expected) {
    char *contents = read_file(path);
    assert_string_equal(contents, expected);
    free(contents);
}

TEST(the_summary_has_each_area_and_goal_and_the_time_to_empty) {
    write_shop("Till");
    assert_json(throng(0, "run shop.yaml --json")->json,
                "{'ticks': 15, 'evacuation_seconds': 14.0, 'unfinished': [],"
                " 'areas': {'Till': {'served': 3, 'mean_wait': 4.0, 'longest_wait': 8.0,"
                "                    'mean_queue': 0.8, 'longest_queue': 2, 'use': 0.8}},"
                " 'goals': {'Pay': {'journeys': 3, 'mean': 10.0, 'shortest': 6.0, 'p50': 10.0,"
                "                   'p90': 14.0, 'longest': 14.0}}}");
    const char *summary = throng(0, "run shop.yaml")->out;
    assert_contains(
        summary,
        "3         0           0     4.0 s     8.0 s      4.0 s        0.8         2  80%  Till\n");
    assert_contains(summary, "Evacuated in 14 s\n");
    assert_json(throng(0, "run shop.yaml --json --set tills=3")->json,
                "{'evacuation_seconds': 6.0}");
    assert_refused("run shop.yaml --set tils=3", "tills");
}

TEST(the_unfinished_are_counted_by_action_and_reason) {
    write_shop("Till");
    assert_json(throng(0, "run shop.yaml --json --ticks 3")->json,
                "{'evacuation_seconds': null, 'unfinished': ["
                "{'agents': 2, 'state': 'queueing', 'action': 'Pay'},"
                "{'agents': 1, 'state': 'acting', 'action': 'Pay'}]}");
}

TEST(a_mean_that_leaves_agents_out_is_marked) {
    write_shop("Till");
    assert_json(throng(0, "run shop.yaml --json --ticks 8")->json,
                "{'areas': {'Till': {'cut_off': true, 'queue': 1, 'mean_delay': 2.0}},"
                " 'goals': {'Pay': {'cut_off': true, 'unfinished': 2, 'mean_delay': 0.0}}}");
    const char *text = throng(0, "run shop.yaml --ticks 8")->out;
    assert_contains(text, "2.0 s*");
    assert_contains(text, "Till (* leaves out 1 not yet served)\n");
    assert_contains(text, "Pay (* leaves out 2 unfinished)\n");
    assert_null(strchr(throng(0, "run shop.yaml")->out, '*'));

    const char *sweep = "sweep shop.yaml --seeds 2 --set tills=1,3 --ticks 8 --out cut.csv";
    text = throng(0, "%s", sweep)->out;
    assert_contains(text, "tills=1 (* cut off: leaves out the unfinished of 2 runs)\n");
    assert_null(strstr(text, "tills=3 (*"));
    const json_t *points = json_object_get(throng(0, "%s --json", sweep)->json, "points");
    assert_json(
        json_array_get(points, 0),
        "{'measures': {'goals.Pay.mean': {'cut_off': 2}, 'goals.Pay.unfinished': {'mean': 2.0},"
        " 'areas.Till.mean_delay': {'cut_off': 2}, 'areas.Till.served': {'cut_off': 0}}}");
    points =
        json_object_get(throng(0, "sweep shop.yaml --seeds 2 --ticks 2 --json")->json, "points");
    assert_json(json_array_get(points, 0), "{'measures': {'goals.Pay.unfinished': {'mean': 3.0}}}");
}

TEST(those_turned_away_and_a_capacity_of_none_are_shown) {
    write_file("full.yaml", "throng: 1\ntick: 1\nactions: [{name: Pay, takes: 4}, {name: Ask}]\n"
                            "tasks: [{name: Shop, methods: [{do: Pay}, {do: []}]}]\n"
                            "areas: [{name: Till, action: Pay, capacity: 1, longest_queue: 1},\n"
                            "        {name: Desk, action: Ask, capacity: 0}]\n"
                            "entries: [{name: Door, goals: Shop, agents: 5}]\n");
    assert_json(throng(0, "run full.yaml --json")->json,
                "{'areas': {'Till': {'served': 2, 'turned_away': 3}, 'Desk': {'capacity': 0}}}");
}

TEST(each_event_that_gives_a_goal_has_its_own_time) {
    write_file(
        "drill.yaml",
        "throng: 1\ntick: 1\nkinds: [{name: A}, {name: B}]\n"
        "actions: [{name: Leave, takes: 5}]\n"
        "entries: [{name: West, agents: 2, kinds: [A]}, {name: East, agents: 1, kinds: [B]}]\n"
        "events: [{name: Bell, at: 10, who: A, goal: Leave}, {at: 30, who: B, goal: Leave}]\n");
    assert_json(throng(0, "run drill.yaml --json --seconds 32")->json,
                "{'events': {'Bell': {'start': 10.0, 'seconds': 5.0, 'agents': 2, 'unfinished': 0},"
                " 'event 2': {'start': 30.0, 'seconds': null, 'agents': 1, 'unfinished': 1}}}");
    assert_contains(throng(0, "run drill.yaml")->out, "2    10.0 s     5.0 s          0  Bell\n");
    assert_contains(throng(0, "sweep drill.yaml --seeds 2 --out drill.csv --show 'events.*'")->out,
                    "5 ± 0        events.event 2.seconds\n");
}

TEST(a_warm_up_is_left_out) {
    write_shop("Till");
    const json_t *summary = throng(0, "run shop.yaml --json --warmup 5")->json;
    assert_json(summary, "{'finished': 3, 'areas': {'Till': {'served': 2, 'mean_wait': 6.0}}}");
    assert_int_equal(json_object_size(json_object_get(summary, "goals")), 0);
    assert_refused("run shop.yaml --warmup 10min --seconds 600", "leaves nothing");
    assert_contains(throng(0, "run shop.yaml --warmup 600")->err, "ended within its warm-up");
}

TEST(the_series_has_the_crowd_and_each_area_at_each_moment_and_the_last) {
    write_shop("Till");
    throng(0, "run shop.yaml --series series.csv --series-every 6");
    assert_file("series.csv", BYTE_ORDER_MARK
                "seconds,area,spawned,finished,active,stuck,open,travelling,queue,in_use,served,"
                "abandoned,turned_away,mean_delay\n"
                "0,,3,0,3,0,,,,,,,,\n0,\"Till\",,,,,1,3,0,0,0,0,0,0\n"
                "6,,3,1,2,0,,,,,,,,\n6,\"Till\",,,,,1,0,1,1,2,0,0,2\n"
                "12,,3,2,1,0,,,,,,,,\n12,\"Till\",,,,,1,0,0,1,3,0,0,4\n"
                "14,,3,3,0,0,,,,,,,,\n14,\"Till\",,,,,1,0,0,0,3,0,0,4\n");
}

TEST(each_agent_has_a_row_whether_or_not_it_has_left) {
    write_shop("Till");
    throng(0, "run shop.yaml --per-agent agents.csv --ticks 8");
    assert_file("agents.csv", BYTE_ORDER_MARK
                "agent,entry,goal,spawned,finished,journey,queueing,actions,interruptions,state,"
                "action,area\n"
                "0,\"Door\",\"Pay\",0,6,6,0,1,0,\"left\",,\n"
                "1,\"Door\",\"Pay\",0,,,4,1,0,\"acting\",\"Pay\",\"Till\"\n"
                "2,\"Door\",\"Pay\",0,,,6,1,0,\"queueing\",\"Pay\",\"Till\"\n");
}

TEST(a_name_that_a_spreadsheet_would_run_stays_text) {
    static const char *const cells[][2] = {{"+SUM(A1)", ",\"'+SUM(A1)\""},
                                           {"@cmd", ",\"'@cmd\""},
                                           {"＝1+1", ",\"'＝1+1\""},
                                           {"The \"Bar\"", ",\"The \"\"Bar\"\"\""}};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        write_shop(cells[i][0]);
        throng(0, "run shop.yaml --ticks 3 --series series.csv --per-agent agents.csv");
        for (int file = 0; file < 2; file++) {
            char *contents = read_file(file ? "series.csv" : "agents.csv");
            assert_contains(contents, cells[i][1]);
            free(contents);
        }
    }
}

TEST(the_trace_tells_of_areas) {
    write_shop("Till");
    throng(0, "run shop.yaml --trace trace.jsonl");
    char *trace = read_file("trace.jsonl");
    assert_contains(trace, "\"begin\",\"agent\":2,\"action\":\"Pay\",\"area\":\"Till\"}");
    assert_contains(trace, "{\"tick\":2,\"event\":\"queue\",\"agent\":2,\"area\":\"Till\"}");
    assert_contains(trace, "{\"tick\":10,\"event\":\"serve\",\"agent\":2,\"area\":\"Till\"}");
    free(trace);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_summary_has_each_area_and_goal_and_the_time_to_empty),
        cmocka_unit_test(the_unfinished_are_counted_by_action_and_reason),
        cmocka_unit_test(a_mean_that_leaves_agents_out_is_marked),
        cmocka_unit_test(those_turned_away_and_a_capacity_of_none_are_shown),
        cmocka_unit_test(each_event_that_gives_a_goal_has_its_own_time),
        cmocka_unit_test(a_warm_up_is_left_out),
        cmocka_unit_test(the_series_has_the_crowd_and_each_area_at_each_moment_and_the_last),
        cmocka_unit_test(each_agent_has_a_row_whether_or_not_it_has_left),
        cmocka_unit_test(a_name_that_a_spreadsheet_would_run_stays_text),
        cmocka_unit_test(the_trace_tells_of_areas),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
