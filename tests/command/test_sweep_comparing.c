/* Differences from a baseline, and the adding of seeds. */
#include "support/check.h"
#include "sweeping.h"

#include <math.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define WAIT "areas.Till.mean_wait"

static const json_t *difference_at(const outcome *result, size_t point, const char *name) {
    return json_object_get(json_object_get(point_at(result, point), "differences"), name);
}

/* A sweep of thirty shoppers, who have all left by the end. */
static const outcome *sweep_crowd(int status, const char *options) {
    write_file("crowd.yaml",
               "throng: 1\ntick: 1\nparameters: {tills: 1, service: 2..6, note: none}\n"
               "actions: [{name: Pay, takes: <service>, gives: Paid}]\n"
               "areas: [{name: Till, action: Pay, capacity: <tills>}]\n"
               "entries: [{name: Door, goals: Paid, agents: 30}]\n");
    return throng(status, "sweep crowd.yaml %s", options);
}

static const outcome *sweep_afresh(int status, const char *options) {
    remove("sweep.csv");
    return sweep_crowd(status, options);
}

static double wait_alone(size_t seed, int tills) {
    const json_t *summary =
        throng(0, "run crowd.yaml --json --seed %zu --set tills=%d", seed, tills)->json;
    return number_at(json_object_get(json_object_get(summary, "areas"), "Till"), "mean_wait");
}

TEST(a_difference_is_that_of_runs_with_the_same_seed) {
    const outcome *result =
        sweep_afresh(0, "--seeds 5 --set tills=3,2 --baseline TILLS=2.0 --json");
    assert_json(result->json, "{'baseline': {'tills': '2'}, 'comparisons': 1, 'seeds': 5}");
    assert_null(json_object_get(point_at(result, 1), "differences"));
    json_t *wait = json_deep_copy(difference_at(result, 0, WAIT));
    double sum = 0, squares = 0, base = 0;
    for (size_t seed = 1; seed <= 5; seed++) {
        double partner = wait_alone(seed, 2), gap = wait_alone(seed, 3) - partner;
        sum += gap;
        squares += gap * gap;
        base += partner;
    }
    double margin = 2.776445 * sqrt((squares - sum * sum / 5) / 4 / 5);
    assert_float_equal(number_at(wait, "low"), sum / 5 - margin, 1e-4);
    assert_float_equal(number_at(wait, "high"), sum / 5 + margin, 1e-4);
    assert_float_equal(number_at(wait, "percent"), 100 * sum / base, 1e-4);
    assert_json(wait, "{'n': 5, 'verdict': 'lower', 'judgement': 'better'}");
    json_decref(wait);
}

TEST(a_partial_baseline_keeps_the_other_values_alike) {
#define GRID                                                                                       \
    "--seeds 2 --json --set tills=1..3 --set 'service=[1..3],4' --baseline 'service=[1..3]'"
    const outcome *result = sweep_afresh(0, GRID);
    assert_json(result->json, "{'comparisons': 3}");
    for (size_t point = 1; point < 6; point += 2)
        assert_int_equal(integer_at(point_at(result, point), "baseline"), point - 1);
    result = sweep_crowd(0, GRID " --baseline tills=2");
    assert_json(result->json, "{'comparisons': 5, 'resumed': 12}");
    assert_int_equal(integer_at(point_at(result, 5), "baseline"), 2);
}

TEST(the_text_says_which_is_better_and_claims_no_more_than_the_runs_show) {
    static const char *const cases[][2] = {
        {"--set tills=1,2", "tills=2: lower, which is better\n"},
        {"--set tills=1,2", "finished: the same in every pair\n"},
        {"--set tills=1,2 --seeds 1", "tills=2: too few pairs\n"},
        {"--set tills=1,2 --set service=4 --seeds 3", "service=4: perhaps lower\n"},
        {"--set tills=1,2 --set service=4 --seeds 6", "service=4: lower, which is better\n"},
        {"--set tills=1,9 --seconds 40", ": lower (* cut off: leaves out the unfinished of 10"},
        {"--set tills=1,9 --seconds 40", "(* the baseline lacks it in 10 pairs)\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char options[128];
        snprintf(options, sizeof options, "%s --baseline tills=1", cases[i][0]);
        assert_contains(sweep_afresh(0, options)->out, cases[i][1]);
    }
}

#define NARROWING "--set tills=1..3 --baseline tills=1 --margin " WAIT "=2% --json"

TEST(seeds_are_added_until_each_difference_is_within_its_margin) {
    const outcome *result = sweep_afresh(0, NARROWING);
    assert_json(result->json, "{'margins': {'met': true, 'intervals': 2, 'wide': 0}}");
    assert_in_range(integer_at(result->json, "seeds"), 30, 199);
    assert_int_equal(integer_at(result->json, "runs"), 3 * integer_at(result->json, "seeds"));
    double base = number_at(result_at(result, 0, WAIT), "mean");
    for (size_t point = 1; point < 3; point++) {
        const json_t *wait = difference_at(result, point, WAIT);
        assert_true(number_at(wait, "high") - number_at(wait, "mean") <= base / 50);
    }
    result = sweep_afresh(0, "--seeds 50,3 --margin finished=1 --json");
    assert_json(result->json, "{'seeds': 20}");
    char *rows = read_file("sweep.csv");
    assert_contains(rows, "\n68,");
    free(rows);
}

static void assert_same_points(const outcome *result, const json_t *expected) {
    assert_true(json_equal(json_object_get(result->json, "points"), expected));
}

TEST(added_seeds_end_the_same_on_any_threads_and_after_any_stop) {
    json_t *points =
        json_incref(json_object_get(sweep_afresh(0, NARROWING " --threads 1")->json, "points"));
    char *whole = read_file("sweep.csv");
    assert_same_points(sweep_afresh(0, NARROWING " --threads 5"), points);
    assert_file_holds("sweep.csv", whole);
    for (size_t fifths = 1; fifths <= 5; fifths++) {
        assert_int_equal(truncate("sweep.csv", (off_t)(strlen(whole) * fifths / 5)), 0);
        assert_same_points(sweep_crowd(0, NARROWING), points);
        assert_file_holds("sweep.csv", whole);
    }
    /* Rows beyond those needed are kept, and change nothing. */
    sweep_crowd(0, "--set tills=1..3 --seeds 200");
    const outcome *result = sweep_crowd(0, NARROWING);
    assert_same_points(result, points);
    assert_json(result->json, "{'runs': 600}");
    json_decref(points);
    free(whole);
}

TEST(a_margin_that_is_not_met_is_told) {
    const outcome *result = sweep_afresh(3, "--margin " WAIT "=0.01 --max-seeds 25");
    assert_contains(result->out, "not met at the limit of 25 seeds, in 1 of 1 interval: " WAIT);
    assert_contains(result->err, "--max-seeds");
    result = sweep_afresh(3, "--margin evacuation_seconds=1 --seconds 5");
    assert_contains(result->out, "has a value for 0 of 20 seeds");
    assert_contains(sweep_afresh(0, "--margin " WAIT "=50 --max-seeds 4")->out, "met with 4 seeds");
}

#define HALL                                                                                       \
    "throng: 1\nparameters: {plan: open.wkt, demand: few.csv}\ntables: {doors: <demand>}\n"        \
    "floor: {shape: <plan>}\nkinds: [{name: Guest, speed: 1.2..1.4}]\n"                            \
    "actions: [{name: Go, gives: Out}]\nareas: [{name: Exit, action: Go, at: [11..12, 2..4]}]\n"   \
    "entries: [{for: rows of doors, name: <door>, goals: Out, kinds: Guest, agents: <n>, "         \
    "at: [1..3, 1..5]}]\n"                                                                         \
    "measures: [{name: Middle, line: 'LINESTRING (8 0, 8 6)'}, {name: All, at: [0..12, 0..6]}]\n"
#define OPEN_FLOOR "POLYGON ((0 0, 12 0, 12 6, 0 6, 0 0))"

static void write_hall(void) {
    remove("sweep.csv");
    mkdir("hall", 0777);
    write_file("hall/a.yaml", HALL);
    write_file("hall/open.wkt", OPEN_FLOOR);
    write_file("wall.wkt",
               "POLYGON ((0 0, 12 0, 12 6, 0 6, 0 0), (5 0.1, 6 0.1, 6 5, 5 5, 5 0.1))");
    write_file("hall/few.csv", "door,n\nWest,4\n");
    write_file("hall/many.csv", "door,n\nWest,9\n");
}

TEST(a_parameter_chooses_a_floor_or_a_table_and_a_change_to_either_is_noticed) {
    write_hall();
    const char *sweep = "sweep hall/a.yaml --seeds 4 --set plan=open.wkt,../wall.wkt "
                        "--set demand=few.csv,many.csv --baseline plan=open.wkt --json";
    const outcome *result = throng(0, "%s", sweep);
    assert_json(result_at(result, 3, "measures.Middle.crossings"), "{'mean': 9.0}");
    assert_json(difference_at(result, 3, "levels.0.clearance_seconds"), "{'judgement': 'worse'}");
    write_file("hall/many.csv", "door,n\nWest,8\n");
    assert_refused(sweep, "different scenario");
    write_file("hall/many.csv", "door,n\nWest,9\n");
    assert_json(throng(0, "%s", sweep)->json, "{'resumed': 16}");
    write_file("wall.wkt", OPEN_FLOOR);
    assert_refused(sweep, "different scenario");
    assert_refused("sweep hall/a.yaml --set plan=open.wkt,../wall.wkt --report wall.wkt",
                   "overwrite");
    assert_file_holds("wall.wkt", OPEN_FLOOR);
}

TEST(several_scenario_files_are_compared_even_if_they_are_alike) {
    write_hall();
    write_file("hall/b.yaml", HALL);
    const char *sweep = "sweep hall/a.yaml hall/b.yaml --seeds 2 --json --baseline scenario=";
    assert_json(throng(0, "%shall/b.yaml", sweep)->json, "{'baseline': {'scenario': 'b.yaml'}}");
    const outcome *result = throng(0, "%sa.yaml", sweep);
    assert_json(result->json, "{'resumed': 4}");
    assert_json(difference_at(result, 1, "evacuation_seconds"), "{'verdict': 'the same'}");
}

TEST(measures_levels_kinds_and_trips_are_those_of_the_run) {
    static const char *const paths[][4] = {{"measures", "Middle", "peak_flow"},
                                           {"measures", "All", "mean_density"},
                                           {"levels", "0", "clearance_seconds"},
                                           {"kinds", "Guest", "mean"},
                                           {"trips", "West", "Exit", "mean_delay"}};
    write_hall();
    json_t *summary = json_incref(throng(0, "run hall/a.yaml --json")->json);
    const outcome *result = throng(0, "sweep hall/a.yaml --seeds 1 --json");
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        char name[64] = "";
        const json_t *value = summary;
        for (size_t part = 0, used = 0; part < 4 && paths[i][part]; part++) {
            value = json_object_get(value, paths[i][part]);
            used += (size_t)snprintf(name + used, sizeof name - used, ".%s", paths[i][part]);
        }
        assert_true(json_is_number(value));
        assert_float_equal(number_at(result_at(result, 0, name + 1), "mean"),
                           json_number_value(value), 1e-6);
    }
    json_decref(summary);
    assert_contains(throng(0, "sweep hall/a.yaml --seeds 1")->out, " measures.All.peak_density\n");
    result = throng(0, "sweep hall/a.yaml --seeds 1 --seconds 3 --json --out short.csv");
    assert_json(result_at(result, 0, "trips.West.Exit.journeys"), "{'mean': 0.0, 'cut_off': 0}");
    assert_json(result_at(result, 0, "kinds.Guest.mean"), "{'n': 0, 'cut_off': 1}");
    assert_json(result_at(result, 0, "levels.0.clearance_seconds"), "{'n': 0, 'cut_off': 1}");
}

TEST(a_scenario_with_many_trips_keeps_those_that_are_chosen) {
    write_file("town.yaml",
               "throng: 1\nactions: [{name: Go, gives: Out}]\n"
               "areas: [{name: Gate<n>, for: n in 1..101, action: Go}]\n"
               "entries: [{name: Door<n>, for: n in 1..101, goals: Out, agents: 1}]\n");
    remove("sweep.csv");
    assert_refused("sweep town.yaml --show 'trips.*'", "--trips FROM,TO");
    assert_contains(throng(3, "sweep town.yaml --trips '*,*'")->err, "at most 10000");
    const outcome *result =
        throng(0, "sweep town.yaml --seeds 1 --trips 'Door7,Gate*' --show 'trips.*.journeys'");
    assert_contains(result->out, " trips.Door7.Gate");
    assert_contains(result->out, "Left out: 100 results of trips that nobody made.");
}

TEST(mistakes_are_refused_before_any_run) {
    static const char *const cases[][2] = {
        {"--set tills=1,2 --baseline 1", "NAME=VALUE"},
        {"--set tills=1,2 --baseline note=none", "does not vary"},
        {"--set tills=1,2 --baseline tills=3", "one of the sweep's values"},
        {"--set tills=1,2 --baseline tills=1,2", "one of the sweep's values"},
        {"--set tills=1,2 --baseline tills=1 --baseline tills=2", "twice"},
        {"--set tills=1 --baseline tills=1", "nothing to compare"},
        {"--margin 2%", "a result and a number"},
        {"--margin finished=0", "a result and a number"},
        {"--margin finished=inf", "a result and a number"},
        {"--margin finished=2min", "a result and a number"},
        {"--margin waits=2", "matches no result"},
        {"--max-seeds 50", "that --margin adds"},
        {"--margin finished=1 --seeds 30 --max-seeds 25", "less than"},
        {"--margin finished=1 --seeds 1,18446744073709551615", "too few greater seeds"},
        {"--trips Door", "FROM,TO"},
        {"--trips Door,Moon", "matches no"},
        {"shop.yaml", "named twice"},
        {"examples/toll.yaml --set scenario=1", "stands for the file"},
        {"--report sweep.csv", "both write"},
        {"--report ./shop.yaml", "overwrite"},
    };
    assert_each_refused(cases, COUNT_OF(cases));
    assert_contains(throng(3, "sweep shop.yaml --set tills=1..1001 --report a.html")->err,
                    "at most 1000");
    assert_null(fopen("sweep.csv", "r"));
}

TEST(a_place_that_is_named_like_a_door_has_trips_of_its_own) {
    write_file("halt.yaml",
               "throng: 1\nfloor: {at: [0..20, 0..6]}\nactions: [{name: Board}, {name: Shop}]\n"
               "vehicles: [{name: Train, action: Board, from: [2, 0], to: [18, 0], doors: 2,\n"
               "            every: 60, first: 0, last: 0, alighting: 4, goals: Shop}]\n"
               "areas: [{name: Train9, action: Shop, at: [18..20, 4..6]}]\n"
               "entries: [{name: Train8, goals: Shop, agents: 3, at: [0..3, 4..6]}]\n");
    const outcome *result = throng(0, "sweep halt.yaml --seeds 1 --json --out halt.csv");
    assert_json(result_at(result, 0, "trips.Train.Train9.journeys"), "{'mean': 4.0}");
    assert_json(result_at(result, 0, "trips.Train8.Train9.journeys"), "{'mean': 3.0}");
    assert_refused("sweep halt.yaml --show 'trips.*Train1*'", "matches no result");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_difference_is_that_of_runs_with_the_same_seed),
        cmocka_unit_test(a_partial_baseline_keeps_the_other_values_alike),
        cmocka_unit_test(the_text_says_which_is_better_and_claims_no_more_than_the_runs_show),
        cmocka_unit_test(seeds_are_added_until_each_difference_is_within_its_margin),
        cmocka_unit_test(added_seeds_end_the_same_on_any_threads_and_after_any_stop),
        cmocka_unit_test(a_margin_that_is_not_met_is_told),
        cmocka_unit_test(a_parameter_chooses_a_floor_or_a_table_and_a_change_to_either_is_noticed),
        cmocka_unit_test(several_scenario_files_are_compared_even_if_they_are_alike),
        cmocka_unit_test(measures_levels_kinds_and_trips_are_those_of_the_run),
        cmocka_unit_test(a_scenario_with_many_trips_keeps_those_that_are_chosen),
        cmocka_unit_test(mistakes_are_refused_before_any_run),
        cmocka_unit_test(a_place_that_is_named_like_a_door_has_trips_of_its_own),
    };
    return cmocka_run_group_tests(tests, enter_shop, leave_scratch_folder);
}
