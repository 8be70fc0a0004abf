/* What a resumed run keeps of the command line that saved it. */
#include "harness.h"
#include "support/check.h"
#include "throng/snapshot.h"

#include <stdio.h>

static void write_desks(const char *parameters, const char *desks) {
    char text[512];
    snprintf(text, sizeof text,
             "throng: 1\ntick: 1\nparameters: {%s}\n"
             "actions: [{name: Pay, takes: <pay>..20}]\n"
             "areas: [{name: Desk<d>, for: d in 1..%s, action: Pay, capacity: 1}]\n"
             "entries: [{name: Door, goals: Pay, agents: 40}]\n",
             parameters, desks);
    write_file("desks.yaml", text);
}

static size_t desks_after(const char *options) {
    return json_object_size(
        json_object_get(throng(0, "run desks.yaml --json %s", options)->json, "areas"));
}

TEST(parameters_and_the_seed_last_through_any_number_of_resumes) {
    write_desks("desks: 2, pay: 10", "<desks>");
    const char *options = "--set desks=9 --set ' desks = 3' --set pay=1 --seed 8";
    json_t *digest = json_incref(
        json_object_get(throng(0, "run desks.yaml --json --ticks 90 %s", options)->json, "digest"));
    throng(0, "run desks.yaml --ticks 30 --save state %s", options);
    throng(0, "run desks.yaml --ticks 60 --resume state --save state");
    assert_string_equal(
        text_at(throng(0, "run desks.yaml --json --ticks 90 --resume state")->json, "digest"),
        json_string_value(digest));
    json_decref(digest);
}

TEST(a_saved_value_is_kept_however_its_name_was_spelt) {
    static const char *const spellings[] = {"--set Caf\u00e9s=4", "--set cafe\u0301s=4",
                                            "--set caf\u00e9s=1 --set CAF\u00e9S=4"};
    write_desks("caf\u00e9s: 2, pay: 10", "<caf\u00e9s>");
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        throng(0, "run desks.yaml --ticks 5 --save state %s", spellings[i]);
        assert_int_equal(desks_after("--ticks 9 --resume state"), 4);
    }
}

TEST(a_parameter_that_is_given_again_replaces_the_saved_one) {
    write_desks("desks: 2, pay: 10", "<desks>");
    throng(0, "run desks.yaml --ticks 5 --set desks=4 --save state");
    assert_int_equal(desks_after("--ticks 9 --resume state --set pay=2"), 4);
    assert_int_equal(desks_after("--ticks 9 --resume state --set desks=1 --save state"), 1);
    assert_int_equal(desks_after("--ticks 12 --resume state"), 1);
}

TEST(a_saved_value_is_left_out_once_its_parameter_is_gone) {
    write_desks("desks: 2, pay: 10", "<desks>");
    throng(0, "run desks.yaml --ticks 5 --set desks=4 --save state");
    write_desks("pay: 10", "3");
    assert_contains(throng(0, "run desks.yaml --ticks 9 --resume state")->err,
                    "'desks' is left out");
    assert_int_equal(desks_after("--ticks 9 --resume state"), 3);
}

TEST(a_default_value_is_refused_like_any_other_that_differs_from_the_saved_one) {
    write_desks("desks: 2, pay: 10", "<desks>");
    throng(0, "run desks.yaml --ticks 5 --seed 8 --planner max-horizon --save state");
    assert_refused("run desks.yaml --resume state --seed 1", "--seed differs");
    assert_refused("run desks.yaml --resume state --planner profiles", "--planner differs");
    throng(0, "run desks.yaml --resume state --seed 8 --work-budget 500000");
}

static void assert_saved_with(const char *options, const char *part) {
    static char bytes[1 << 16];
    throng(0, "run get.yaml --ticks 2 --resume state --save again %s", options);
    FILE *file = fopen("again", "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    assert_int_equal(fclose(file), 0);
    assert_contains(throng_snapshot_note(bytes, size), part);
}

TEST(a_saved_order_is_left_out_once_its_action_is_gone) {
#define TRAVEL(more)                                                                               \
    "throng: 1\nactions: [{name: Walk, gives: There, takes: 9}" more "]\n"                         \
    "entries: [{name: Door, goals: There, agents: 2}]\n"
    write_file("go.yaml", TRAVEL(", {name: Taxi, gives: There, takes: 5}"));
    throng(0, "run go.yaml --ticks 2 --search dfs --order Taxi --save state");
    write_file("go.yaml", TRAVEL(""));
    const outcome *result = throng(0, "run go.yaml --resume state --json");
    assert_contains(result->err, "the saved --order is left out");
    assert_json(result->json, "{'finished': 2}");
    assert_refused("run go.yaml --resume state --order Taxi", "'Taxi'");
}

TEST(the_choice_of_search_is_kept_too) {
    write_file("get.yaml",
               "throng: 1\nactions: [{name: A, gives: X}, {name: B, needs: X, gives: Y}]\n"
               "searches: [{name: Get, goal: Y}]\n"
               "entries: [{name: Door, goals: Get, agents: 2}]\n");
    throng(0, "run get.yaml --ticks 5 --search dfs --depth 1 --save state");
    assert_json(throng(0, "run get.yaml --json --ticks 50 --resume state")->json, "{'stuck': 2}");
    assert_json(throng(0, "run get.yaml --json --ticks 50 --resume state --depth 2")->json,
                "{'finished': 2}");

    throng(0, "run get.yaml --ticks 1 --search astar --heuristic blind --save state");
    assert_saved_with("--search astar", "\"heuristic\":\"blind\"");
    assert_saved_with("--heuristic ff", "\"search\":\"astar\"");
    throng(0, "run get.yaml --ticks 1 --optimal --save state");
    assert_saved_with("--heuristic blind", "\"optimal\":true");
    assert_saved_with("--search dfs", "\"optimal\":false");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parameters_and_the_seed_last_through_any_number_of_resumes),
        cmocka_unit_test(a_saved_value_is_kept_however_its_name_was_spelt),
        cmocka_unit_test(a_parameter_that_is_given_again_replaces_the_saved_one),
        cmocka_unit_test(a_saved_value_is_left_out_once_its_parameter_is_gone),
        cmocka_unit_test(a_default_value_is_refused_like_any_other_that_differs_from_the_saved_one),
        cmocka_unit_test(a_saved_order_is_left_out_once_its_action_is_gone),
        cmocka_unit_test(the_choice_of_search_is_kept_too),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
