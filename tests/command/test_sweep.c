#include "support/check.h"
#include "sweeping.h"

#include <math.h>
#include <stdio.h>

static const outcome *sweep_afresh(const char *options) {
    remove("sweep.csv");
    return throng(0, "sweep shop.yaml --seconds 200 --json %s", options);
}

static const json_t *run_alone(size_t seed, int tills) {
    return throng(0, "run shop.yaml --seconds 200 --json --seed %zu --set tills=%d", seed, tills)
        ->json;
}

static double mean_wait_in(const json_t *summary) {
    return number_at(json_object_get(json_object_get(summary, "areas"), "Till"), "mean_wait");
}

TEST(each_row_is_what_run_gives) {
    sweep_afresh("--set tills=2,1 --seeds 7,3");
    char *table = read_file("sweep.csv"), *rest, *row = strtok_r(table, "\n", &rest);
    assert_contains(row, "\xEF\xBB\xBFseed,\"tills\",\"seconds\",\"spawned\",\"finished\",");
    assert_contains(row, "\"goals.Paid.p90\"");
    for (int i = 0; i < 4; i++) {
        int seed = i % 2 ? 3 : 7, tills = i < 2 ? 2 : 1;
        const json_t *summary = run_alone((size_t)seed, tills);
        char part[128];
        row = strtok_r(NULL, "\n", &rest);
        snprintf(part, sizeof part, "%d,%d,200,%lld,%lld,", seed, tills,
                 integer_at(summary, "spawned"), integer_at(summary, "finished"));
        assert_memory_equal(row, part, strlen(part));
        snprintf(part, sizeof part, ",%.15g,", mean_wait_in(summary));
        assert_contains(row, part);
        assert_contains(row, text_at(summary, "digest"));
    }
    assert_null(strtok_r(NULL, "\n", &rest));
    free(table);
}

TEST(intervals_agree_with_tables_of_students_t) {
    static const struct {
        size_t seeds;
        int percent;
        double t;
    } cases[] = {{2, 95, 12.7062}, {3, 90, 2.9200},  {5, 95, 2.7764},
                 {10, 95, 2.2622}, {31, 99, 2.7500}, {121, 95, 1.9799}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char options[64];
        snprintf(options, sizeof options, "--seeds %zu --confidence %d", cases[i].seeds,
                 cases[i].percent);
        const json_t *wait = result_at(sweep_afresh(options), 0, "areas.Till.mean_wait");
        double error = number_at(wait, "sd") / sqrt((double)cases[i].seeds);
        double mean = number_at(wait, "mean");
        assert_float_equal((number_at(wait, "high") - mean) / error, cases[i].t, 1e-4);
        assert_float_equal((mean - number_at(wait, "low")) / error, cases[i].t, 1e-4);
    }
}

TEST(means_and_deviations_are_those_of_the_runs) {
    double sum = 0, squares = 0;
    for (size_t seed = 1; seed <= 4; seed++) {
        double wait = mean_wait_in(run_alone(seed, 2));
        sum += wait;
        squares += wait * wait;
    }
    const json_t *wait =
        result_at(sweep_afresh("--seeds 4 --set tills=1..2"), 1, "areas.Till.mean_wait");
    assert_float_equal(number_at(wait, "mean"), sum / 4, 1e-6);
    assert_float_equal(number_at(wait, "sd"), sqrt((squares - sum * sum / 4) / 3), 1e-6);
}

TEST(what_a_run_lacks_is_left_out_of_the_mean) {
    const outcome *result = sweep_afresh("--seeds 1 --set service=1000");
    assert_json(result_at(result, 0, "goals.Paid.journeys"), "{'n': 1, 'mean': 0.0, 'low': null}");
    assert_json(result_at(result, 0, "goals.Paid.mean"), "{'n': 0, 'mean': null}");
    result = throng(0, "sweep examples/airport.yaml --set desks=2,3 --seeds 2 --ticks 5 "
                       "--set walking=false --out desks.csv --show areas.Desk3.served");
    assert_contains(result->out, "desks=2 walking=false (in 0 of 2 runs)\n");
    assert_contains(result->out, "desks=3 walking=false\n");
}

static void assert_values(const char *list, const char *expected) {
    char options[128], values[128] = "";
    snprintf(options, sizeof options, "--seeds 1 --set 'note=%s'", list);
    const outcome *result = sweep_afresh(options);
    for (size_t i = 0, used = 0; point_at(result, i); i++)
        used += (size_t)snprintf(values + used, sizeof values - used, "%s|",
                                 text_at(json_object_get(point_at(result, i), "set"), "note"));
    assert_string_equal(values, expected);
}

TEST(lists_and_ranges_spell_out_their_values) {
    assert_values("a, b c ,09:30", "a|b c|09:30|");
    assert_values("1..3,10", "1|2|3|10|");
    assert_values("0.1..0.3:0.1", "0.1|0.2|0.3|");
    assert_values("-1 .. 1 : 0.75", "-1|-0.25|0.5|");
    assert_values("10..30:10 min", "10 min|20 min|30 min|");
    assert_values("[2..6],[A, B]", "2..6|A, B|");
}

TEST(the_first_parameter_changes_slowest) {
    const outcome *result = sweep_afresh("--seeds 2 --set tills=1..3 --set 'service=[1..3],4'");
    assert_json(result->json, "{'planned': 12, 'runs': 12, 'resumed': 0}");
    assert_json(point_at(result, 1), "{'set': {'tills': '1', 'service': '4'}}");
    assert_json(point_at(result, 4), "{'set': {'tills': '3', 'service': '1..3'}}");
}

TEST(values_stay_text_in_a_spreadsheet_and_numbers_stay_numbers) {
    sweep_afresh("--seeds 1 --set 'note==1+1,-2,-2+3,a\"b'");
    char *table = read_file("sweep.csv");
    assert_contains(table, "\n1,\"'=1+1\",");
    assert_contains(table, "\n1,-2,");
    assert_contains(table, "\n1,\"'-2+3\",");
    assert_contains(table, "\n1,\"a\"\"b\",");
    free(table);
}

TEST(the_file_is_the_same_however_the_runs_are_shared) {
    sweep_afresh("--seeds 9 --set tills=1..4 --threads 1");
    char *alone = read_file("sweep.csv");
    sweep_afresh("--seeds 9 --set tills=1..4 --threads 7");
    assert_file_holds("sweep.csv", alone);
    sweep_afresh("--seeds 9 --set tills=1..4 --threads 4 --jobs 2 --cache-mb 0");
    assert_file_holds("sweep.csv", alone);
    free(alone);
}

TEST(mistakes_are_refused_before_any_run) {
    static const char *const cases[][2] = {
        {"--set tills", "NAME=VALUES"},
        {"--set tils=1,2", "no parameter 'tils'"},
        {"--set tills=1,many", "that was with tills=many"},
        {"--set tills=1,,2", "empty value"},
        {"--set tills=1..3,2", "lists 2 twice"},
        {"--set tills=1 --set Tills=2", "Tills twice"},
        {"--set tills=3..1", "LOW..HIGH"},
        {"--set tills=1..3:0", "LOW..HIGH"},
        {"--set note=09:00..10:00", "[09:00..10:00]"},
        {"--set tills=1,000", "write 1000"},
        {"--set note=[a", "should end in ]"},
        {"--seeds 0", "from 1 to"},
        {"--seeds 1,01", "leading zero"},
        {"--seeds 1..2:0.5", "whole number"},
        {"--warmup 700 --seconds 600", "leaves nothing"},
        {"--show waits", "matches no result"},
        {"--out /dev/null", "regular file"},
    };
    assert_each_refused(cases, COUNT_OF(cases));
    assert_contains(throng(3, "sweep shop.yaml --seeds 1001 --set tills=1..1000")->err, "at most");
    assert_null(fopen("sweep.csv", "r"));
}

TEST(the_manual_does_what_it_says) {
    follow_page("studies.md", &(page_reader){0});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_row_is_what_run_gives),
        cmocka_unit_test(intervals_agree_with_tables_of_students_t),
        cmocka_unit_test(means_and_deviations_are_those_of_the_runs),
        cmocka_unit_test(what_a_run_lacks_is_left_out_of_the_mean),
        cmocka_unit_test(lists_and_ranges_spell_out_their_values),
        cmocka_unit_test(the_first_parameter_changes_slowest),
        cmocka_unit_test(values_stay_text_in_a_spreadsheet_and_numbers_stay_numbers),
        cmocka_unit_test(the_file_is_the_same_however_the_runs_are_shared),
        cmocka_unit_test(mistakes_are_refused_before_any_run),
        cmocka_unit_test(the_manual_does_what_it_says),
    };
    return cmocka_run_group_tests(tests, enter_shop, leave_scratch_folder);
}
