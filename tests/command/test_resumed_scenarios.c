/* What the command makes of a snapshot whose scenario has changed, or that is of version 1. */
#include "harness.h"
#include "support/check.h"
#include "support/text.h"

#include "throng/formats.h"

#include <stdlib.h>
#include <string.h>

#define TILLS THRONG_FIXTURES "/tills.yaml"
#define RESUME_TILLS " --resume " THRONG_FIXTURES "/version-1-tills.snapshot"

static void write_shop(const char *shopping) {
    write_file("shop.yaml",
               text_format("throng: 1\ntick: 1\nactions:\n  - {name: %s, takes: 20, gives: Laden}\n"
                           "  - {name: Pay, needs: Laden, takes: 5, gives: Paid}\n"
                           "entries: [{name: Door, agents: 10, goals: Paid}]\n",
                           shopping)
                   .chars);
}

TEST(an_evacuation_of_version_1_counts_from_the_first_alarm_that_found_anyone) {
    const char *run = "run " THRONG_FIXTURES "/alarms.yaml --json";
    const char *resume = "--resume " THRONG_FIXTURES "/version-1-alarms.snapshot";
    for (int resumes = 0; resumes < 2; resumes++) {
        const outcome *result = throng(0, "%s %s", run, resumes ? resume : "");
        assert_true(number_at(result->json, "alarm_seconds") == 10);
        assert_true(number_at(result->json, "evacuation_seconds") == 290);
        assert_string_equal(result->err, "");
    }
}

TEST(a_snapshot_of_version_1_is_said_to_lack_an_alarm_that_had_no_time) {
    /* With the second name the snapshot loses an action, and the scenario is compiled twice. */
    const char *names[] = {"Work", "Toil"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        write_file(
            "bell.yaml",
            text_format("throng: 1\ntick: 1\nglobals: [{name: Bell, timer: [10, 500]}]\n"
                        "actions: [{name: %s, takes: 2000}, {name: Out, takes: 100}]\n"
                        "events: [{when: Bell, goal: Out, share: 0.5}, {at: 200, goal: Out}]\n"
                        "entries: [{name: Door, timetable: {5: 10}, goals: %s}]\n",
                        names[i], names[i])
                .chars);
        assert_contains(
            throng(0, "run bell.yaml --resume " THRONG_FIXTURES "/version-1-alarms.snapshot")->err,
            "holds only its latest alarm");
    }
}

TEST(an_action_of_version_1_that_must_have_lost_its_areas_is_impossible) {
    write_shop("Shop");
    assert_json(throng(0, "run shop.yaml --json" RESUME_TILLS)->json,
                "{'finished': 0, 'stuck': 10}");
}

TEST(an_action_of_version_1_that_may_have_lost_its_areas_is_a_reason_to_refuse) {
    write_shop("Shop");
    assert_refused("run shop.yaml --resume " THRONG_FIXTURES "/version-1-tills-unopened.snapshot",
                   "does not say whether 'Pay' was done there");
}

TEST(a_snapshot_of_version_1_is_said_to_lack_its_values) {
    const outcome *result = throng(0, "run " TILLS RESUME_TILLS);
    assert_contains(result->err, "holds no --set values");
    assert_contains(result->err, "dropped 3 areas");
    assert_null(strstr(throng(0, "run " TILLS " --set tills=4" RESUME_TILLS)->err, "dropped"));
}

TEST(a_resume_names_what_it_drops) {
    throng(0, "run " TILLS " --ticks 5 --set tills=3 --save state");
    assert_string_equal(throng(0, "run " TILLS " --resume state")->err, "");
    write_shop("Browse");
    const outcome *result = throng(0, "run shop.yaml --resume state");
    assert_contains(result->err, "1 action that the snapshot has and this scenario lacks: Shop\n");
    assert_contains(result->err, "lacks: Till1, Till2, Till3\n");

    throng(0, "run " TILLS " --ticks 5 --set tills=500 --save state");
    result = throng(0, "run " TILLS " --resume state --set tills=1");
    assert_contains(result->err, "dropped 499 areas");
    assert_contains(result->err, ", and more\n");
}

TEST(a_resume_reports_the_areas_that_a_host_has_built) {
    write_file("town.yaml", "throng: 1\ntick: 1\nactions: [{name: Pay, choose: shortest queue}]\n"
                            "areas: [{name: Ruin, action: Pay}]\n"
                            "entries: [{name: Door, agents: 10, goals: Pay}]\n");
    throng_scenario *scenario;
    throng_world *world;
    assert_ok(throng_load("town.yaml", &scenario, NULL));
    assert_ok(throng_world_create(scenario, NULL, &world, NULL));
    throng_area_def def = throng_default_area();
    def.actions = "Pay";
    def.capacity = 1;
    assert_ok(throng_create_area(world, &def, NULL, NULL));
    def.name = "Kiosk";
    assert_ok(throng_create_area(world, &def, NULL, NULL));
    assert_ok(throng_destroy_area(world, 0, NULL));
    assert_ok(throng_save_file(world, "town.snapshot", NULL));
    throng_world_destroy(world);
    throng_scenario_release(scenario);

    const char *run = "run town.yaml --resume town.snapshot";
    json_t *areas = json_object_get(throng(0, "%s --json", run)->json, "areas");
    assert_json(areas, "{'#2147483648': {'served': 5}, 'Kiosk': {'served': 5}}");
    assert_int_equal(json_object_size(areas), 2);
    assert_contains(throng(0, "%s --series s.csv --trace t.jsonl --report r.html", run)->out,
                    "Kiosk");
    const char *files[] = {"s.csv", "t.jsonl"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char *written = read_file(files[i]);
        assert_contains(written, "Kiosk");
        assert_null(strstr(written, "Ruin"));
        free(written);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_evacuation_of_version_1_counts_from_the_first_alarm_that_found_anyone),
        cmocka_unit_test(a_snapshot_of_version_1_is_said_to_lack_an_alarm_that_had_no_time),
        cmocka_unit_test(an_action_of_version_1_that_must_have_lost_its_areas_is_impossible),
        cmocka_unit_test(an_action_of_version_1_that_may_have_lost_its_areas_is_a_reason_to_refuse),
        cmocka_unit_test(a_snapshot_of_version_1_is_said_to_lack_its_values),
        cmocka_unit_test(a_resume_names_what_it_drops),
        cmocka_unit_test(a_resume_reports_the_areas_that_a_host_has_built),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
