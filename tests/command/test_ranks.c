/* Two ranks on this machine. It is built only with THRONG_MPI, which supplies the launcher. */
#include "support/check.h"
#include "sweeping.h"

#include <stdio.h>
#include <unistd.h>

#define OPTIONS " --seconds 20000 --seeds 8 --set tills=2..4 --json"
#define SWEEP "sweep shop.yaml" OPTIONS

static const outcome *on_two_ranks(int status, const char *arguments) {
    const outcome *result = finish_throng(start_throng_under(MPIEXEC " -n 2", arguments));
    if (result->status != status)
        fail_msg("two ranks exited with %d:\n%s", result->status, result->err);
    return result;
}

/* Each rank counts the runs that it did itself. */
static void assert_both_ranks_ran(const outcome *result, json_int_t runs) {
    static const char words[] = "each of 2 ranks did from ";
    assert_contains(result->err, words);
    char *rest;
    long fewest = strtol(strstr(result->err, words) + strlen(words), &rest, 10);
    long most = strtol(rest + strlen(" to "), NULL, 10);
    assert_in_range(fewest, 1, most);
    assert_int_equal(fewest + most, runs);
}

TEST(two_ranks_give_the_same_file_and_means_as_one) {
    char *means = strdup(throng(0, SWEEP " --threads 1 --out alone.csv")->out);
    char *alone = read_file("alone.csv");
    const outcome *shared = on_two_ranks(0, SWEEP " --out shared.csv");
    assert_string_equal(shared->out, means);
    assert_both_ranks_ran(shared, 24);
    assert_file_holds("shared.csv", alone);

    assert_int_equal(truncate("shared.csv", (off_t)strlen(alone) / 2), 0);
    const json_t *resumed = on_two_ranks(0, SWEEP " --out shared.csv --threads 3")->json;
    assert_in_range(integer_at(resumed, "resumed"), 1, 23);
    assert_file_holds("shared.csv", alone);
    assert_json(on_two_ranks(0, SWEEP " --out shared.csv")->json, "{'resumed': 24}");
    free(means);
    free(alone);
}

/* These runs are over so soon that either rank could do both before the other had asked. */
TEST(each_rank_is_kept_a_run) {
    assert_both_ranks_ran(on_two_ranks(0, "sweep shop.yaml --ticks 1 --seeds 2 --out two.csv"), 2);
}

#define NARROWING                                                                                  \
    "sweep shop.yaml --seconds 300 --set tills=2,3 --baseline tills=2 --json "                     \
    "--margin areas.Till.mean_wait=10% "

TEST(two_ranks_add_the_same_seeds_as_one) {
    const outcome *result =
        throng(0, "%s", NARROWING "--threads 1 --out one.csv --report one.html");
    char *findings = strdup(result->out), *rows = read_file("one.csv"),
         *page = read_file("one.html");
    assert_in_range(integer_at(result->json, "seeds"), 30, 199);
    result = on_two_ranks(0, NARROWING "--out both.csv --report both.html");
    assert_string_equal(result->out, findings);
    assert_both_ranks_ran(result, integer_at(result->json, "runs"));
    assert_file_holds("both.csv", rows);
    assert_file_holds("both.html", page);

    assert_int_equal(truncate("both.csv", (off_t)strlen(rows) * 3 / 4), 0);
    on_two_ranks(0, NARROWING "--out both.csv --threads 2");
    assert_file_holds("both.csv", rows);
    assert_contains(on_two_ranks(3, NARROWING "--out few.csv --max-seeds 21")->out,
                    "\"met\": false");
    free(findings);
    free(rows);
    free(page);
}

TEST(a_mistake_stops_every_rank_and_is_told_once) {
    const char *told = strstr(on_two_ranks(2, SWEEP " --set tils=1")->err, "no parameter");
    assert_non_null(told);
    assert_null(strstr(told + 1, "no parameter"));
    assert_contains(on_two_ranks(2, SWEEP " --out shop.yaml")->err, "columns");
}

TEST(ranks_with_different_scenarios_are_refused) {
    write_file("stale.yaml", SHOP_TEXT "events: [{at: 50, close: Till}]\n");
    const outcome *result = finish_throng(
        start_throng_under(MPIEXEC " -n 1", SWEEP " : -n 1 \"$0\" sweep stale.yaml" OPTIONS));
    assert_int_equal(result->status, 2);
    assert_contains(result->err, "the ranks differ");
    assert_null(fopen("sweep.csv", "r"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_ranks_give_the_same_file_and_means_as_one),
        cmocka_unit_test(each_rank_is_kept_a_run),
        cmocka_unit_test(two_ranks_add_the_same_seeds_as_one),
        cmocka_unit_test(a_mistake_stops_every_rank_and_is_told_once),
        cmocka_unit_test(ranks_with_different_scenarios_are_refused),
    };
    return cmocka_run_group_tests(tests, enter_shop, leave_scratch_folder);
}
