/* However a sweep is stopped, going on must give the file of one that never was. */
#include "support/check.h"
#include "sweeping.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define SWEEP "sweep shop.yaml --seconds 100 --seeds 3 --set tills=1,2 --json"
enum { RUNS = 6 };

/* The caller frees the file's text. */
static char *sweep_afresh(const char *arguments) {
    remove("sweep.csv");
    throng(0, "%s", arguments);
    return read_file("sweep.csv");
}

static void assert_resumes(size_t rows_kept, const char *whole) {
    const json_t *result = throng(0, SWEEP)->json;
    assert_int_equal(integer_at(result, "resumed"), rows_kept);
    assert_int_equal(integer_at(result, "runs"), RUNS);
    assert_file_holds("sweep.csv", whole);
}

static size_t count_rows(const char *path) {
    char *text = read_file(path);
    size_t lines = count_lines(text);
    free(text);
    return lines > 0 ? lines - 1 : 0;
}

TEST(a_file_cut_at_any_byte_loses_no_whole_row) {
    char *whole = sweep_afresh(SWEEP);
    for (size_t size = 0; size <= strlen(whole); size++) {
        size_t to_line_end = strcspn(whole + size, "\n");
        if (size > 2 && to_line_end > 1 && whole[size - 1] != '\n' && size % 41 != 0)
            continue;
        assert_int_equal(truncate("sweep.csv", (off_t)size), 0);
        bool lacks_only_its_break = whole[size] == '\n' && size > strcspn(whole, "\n");
        assert_resumes(count_rows("sweep.csv") + lacks_only_its_break, whole);
    }
    free(whole);
}

/* The file is long enough for the limit to allow the kilobyte that LLVM's OpenMP writes as it
 * starts. */
TEST(a_full_disk_stops_it_and_loses_nothing) {
    const char *longer = "sweep shop.yaml --seconds 100 --seeds 20 --set tills=1,2 --json";
    char *whole = sweep_afresh(longer);
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    remove("sweep.csv");
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){strlen(whole) * 2 / 3, before.rlim_max});
    pid_t process = start_throng(longer);
    setrlimit(RLIMIT_FSIZE, &before);
    const outcome *result = finish_throng(process);
    assert_int_equal(result->status, 3);
    assert_contains(result->err, "cannot write sweep.csv");
    size_t rows_kept = count_rows("sweep.csv");
    assert_in_range(rows_kept, 1, 39);
    assert_int_equal(integer_at(throng(0, "%s", longer)->json, "resumed"), rows_kept);
    assert_file_holds("sweep.csv", whole);
    free(whole);
}

static pid_t start_and_await_a_row(const char *arguments) {
    size_t before = count_rows("sweep.csv");
    pid_t process = start_throng(arguments);
    for (int naps = 0; count_rows("sweep.csv") == before && naps < 60000; naps++)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    return process;
}

TEST(a_sweep_that_is_killed_again_and_again_ends_the_same) {
    static const char longer[] = "sweep shop.yaml --seconds 5000 --seeds 40 --threads 3";
    char *whole = sweep_afresh(longer), *means = read_file("out");
    write_file("sweep.csv", "");
    for (int kills = 0; kills < 5 && count_rows("sweep.csv") < 40; kills++) {
        pid_t process = start_and_await_a_row(longer);
        kill(process, SIGKILL);
        finish_throng(process);
    }
    assert_string_equal(strchr(throng(0, "%s", longer)->out, '\n'), strchr(means, '\n'));
    assert_file_holds("sweep.csv", whole);
    free(whole);
    free(means);
}

/* The first run is over at once, and the second never. */
#define ENDLESS "sweep door.yaml --ticks 9000000000000 --seeds 1 --set rate=0,0.01 --threads 1"

TEST(a_running_sweep_keeps_others_out_and_ctrl_c_keeps_only_whole_runs) {
    write_file("door.yaml", "throng: 1\nparameters: {rate: 0}\nactions: [{name: Go, gives: Gone}]\n"
                            "entries: [{name: Door, goals: Gone, agents: 1, rate: <rate>}]\n");
    write_file("sweep.csv", "");
    pid_t process = start_and_await_a_row(ENDLESS " >first.out 2>first.err");
    const outcome *second = finish_throng(start_throng(ENDLESS));
    kill(process, SIGINT);
    assert_contains(second->err, "another sweep is writing");
    assert_int_equal(finish_throng(process)->status, 128 + SIGINT);
    assert_int_equal(count_rows("sweep.csv"), 1);
    assert_file_holds("first.err",
                      "throng: stopped after 1 of 2 runs; the same command goes on from there\n");
}

TEST(a_sweep_may_grow_and_is_put_in_order_in_the_same_file) {
    char *whole = sweep_afresh(SWEEP);
    remove("sweep.csv");
    throng(0, "sweep shop.yaml --seconds 100 --seeds 2,3 --set tills=2 --out real.csv");
    assert_int_equal(chmod("real.csv", 0640) | symlink("real.csv", "sweep.csv"), 0);
    assert_resumes(2, whole);
    assert_file_holds("real.csv", whole);
    struct stat real;
    assert_int_equal(stat("real.csv", &real), 0);
    assert_int_equal(real.st_mode & 0777, 0640);
    free(whole);
}

TEST(a_file_saved_by_a_spreadsheet_is_taken_up) {
    char *whole = sweep_afresh(SWEEP);
    FILE *file = fopen("sweep.csv", "w");
    for (const char *at = strstr(whole, "seed"); *at; at++)
        if (*at != '"')
            fputs(*at == '\n' ? "\r\n" : (char[]){*at, '\0'}, file);
    fputs(",,,\r\n", file);
    fclose(file);
    assert_int_equal(integer_at(throng(0, SWEEP)->json, "resumed"), RUNS);
    free(whole);
}

static void assert_left_alone(const char *arguments, const char *text, const char *complaint) {
    write_file("sweep.csv", text);
    assert_refused(arguments, complaint);
    assert_file_holds("sweep.csv", text);
}

TEST(other_results_are_neither_mixed_in_nor_harmed) {
    char *whole = sweep_afresh(SWEEP);
    whole[strlen(whole) - 9] = '\0'; /* Not even a torn row is mended. */
    static const char *const others[] = {SWEEP " --seconds 101",
                                         SWEEP " --agents 5",
                                         SWEEP " --warmup 10",
                                         SWEEP " --planner min-horizon",
                                         SWEEP " --work-limit 900",
                                         SWEEP " --work-budget 900",
                                         "sweep shop.yaml --seconds 100 --seeds 2 --set tills=1,2"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_left_alone(others[i], whole, "different scenario or options");
    assert_left_alone(SWEEP " --set service=3", whole, "columns");
    write_file("shop.yaml", SHOP_TEXT "events: [{at: 50, close: Till}]\n");
    assert_left_alone(SWEEP, whole, "different scenario");
    write_file("shop.yaml", SHOP_TEXT);
    assert_left_alone(SWEEP, "my notes", "columns");
    assert_refused(SWEEP " --out shop.yaml", "columns");
    assert_file_holds("shop.yaml", SHOP_TEXT);
    free(whole);
}

TEST(a_change_to_a_table_makes_another_scenario) {
    write_file("doors.yaml",
               "throng: 1\ntables: {doors: doors.csv}\nactions: [{name: Go}]\n"
               "entries: [{for: rows of doors, name: <door>, goals: Go, agents: <n>}]");
    write_file("doors.csv", "door,n\nNorth,1\n");
    char *whole = sweep_afresh("sweep doors.yaml");
    write_file("doors.csv", "door,n\nNorth,2\n");
    assert_left_alone("sweep doors.yaml", whole, "different scenario");
    free(whole);
}

TEST(rows_that_no_sweep_wrote_are_refused) {
    char *whole = sweep_afresh(SWEEP), text[4096];
    snprintf(text, sizeof text, "%s%s", whole, strchr(whole, '\n') + 1);
    assert_left_alone(SWEEP, text, "line 8 of sweep.csv repeats a run");
    snprintf(text, sizeof text, "%sAverage,1.5", whole);
    assert_left_alone(SWEEP, text, "line 8 of sweep.csv is not a row");
    strstr(whole, ",100,")[2] = 'x';
    assert_left_alone(SWEEP, whole, "line 2 of sweep.csv is not a row");
    free(whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_cut_at_any_byte_loses_no_whole_row),
        cmocka_unit_test(a_full_disk_stops_it_and_loses_nothing),
        cmocka_unit_test(a_sweep_that_is_killed_again_and_again_ends_the_same),
        cmocka_unit_test(a_running_sweep_keeps_others_out_and_ctrl_c_keeps_only_whole_runs),
        cmocka_unit_test(a_sweep_may_grow_and_is_put_in_order_in_the_same_file),
        cmocka_unit_test(a_file_saved_by_a_spreadsheet_is_taken_up),
        cmocka_unit_test(other_results_are_neither_mixed_in_nor_harmed),
        cmocka_unit_test(a_change_to_a_table_makes_another_scenario),
        cmocka_unit_test(rows_that_no_sweep_wrote_are_refused),
    };
    return cmocka_run_group_tests(tests, enter_shop, leave_scratch_folder);
}
