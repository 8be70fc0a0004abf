#include "harness.h"
#include "support/check.h"
#include "support/text.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* The summary without what depends on the machine or the cache. The caller frees it. */
static json_t *results_of(const char *scenario, const char *options) {
    static const char *const incidental[] = {"profiles", "threads", "memory_bytes", "tick_ms",
                                             "budget"};
    json_t *summary = json_deep_copy(throng(0, "run %s --json %s", scenario, options)->json);
    for (size_t i = 0; i < COUNT_OF(incidental); i++)
        assert_int_equal(json_object_del(summary, incidental[i]), 0);
    return summary;
}

static void assert_resumes(const char *scenario, int pause, int end) {
    json_t *unbroken = results_of(scenario, text_format("--ticks %d", end).chars);
    throng(0, "run %s --ticks %d --threads 2 --save paused", scenario, pause);
    for (int threads = 1; threads <= 3; threads += 2) {
        json_t *resumed = results_of(
            scenario, text_format("--ticks %d --threads %d --resume paused", end, threads).chars);
        assert_string_equal(text_at(resumed, "digest"), text_at(unbroken, "digest"));
        assert_true(json_equal(resumed, unbroken));
        json_decref(resumed);
    }
    json_decref(unbroken);
}

TEST(a_resumed_run_ends_as_an_unbroken_one_on_any_number_of_threads) {
    assert_resumes("examples/station.yaml --agents 20000 --seed 5", 40, 120);
    assert_resumes("examples/station.yaml", 0, 50);
    assert_resumes("examples/station-full.yaml --warmup 5", 300, 600);
    assert_resumes("examples/festival.yaml", 600, 900);
}

TEST(a_run_may_save_over_the_snapshot_that_it_resumed) {
    const char *station = "examples/station.yaml";
    throng(0, "run %s --ticks 10 --seed 7 --warmup 0.5 --save state", station);
    throng(0, "run %s --ticks 20 --resume state --save state", station);
    json_t *resumed = results_of(station, "--ticks 30 --resume state");
    json_t *unbroken = results_of(station, "--ticks 30 --seed 7 --warmup 0.5");
    assert_true(json_equal(resumed, unbroken));
    json_decref(resumed);
    json_decref(unbroken);
    assert_contains(throng(0, "run %s --ticks 5 --resume state", station)->err, "already at 2 s");
}

TEST(a_parameter_changes_a_resumed_run_from_there_on) {
    write_file("desk.yaml", "throng: 1\ntick: 1\nparameters: {desks: 1}\n"
                            "actions: [{name: Pay, takes: 10}]\n"
                            "areas: [{name: Desk, action: Pay, capacity: <desks>}]\n"
                            "entries: [{name: Door, goals: Pay, agents: 5}]\n");
    throng(0, "run desk.yaml --ticks 5 --save early");
    assert_json(throng(0, "run desk.yaml --json --resume early")->json, "{'ticks': 51}");
    assert_json(throng(0, "run desk.yaml --json --resume early --set desks=5")->json,
                "{'ticks': 16, 'finished': 5}");

    throng(0, "run desk.yaml --ticks 8 --resume early --per-agent agents.csv");
    char *rows = read_file("agents.csv");
    assert_contains(rows, "\n4,,\"Pay\",,,,3,0,0,\"queueing\",\"Pay\",\"Desk\"\n");
    free(rows);
}

static long size_of(const char *path) {
    struct stat file;
    assert_int_equal(stat(path, &file), 0);
    return file.st_size;
}

static void flip_bit(const char *path, long offset) {
    FILE *file = fopen(path, "r+b");
    assert_true(file && fseek(file, offset, SEEK_SET) == 0);
    int byte = fgetc(file);
    assert_true(fseek(file, offset, SEEK_SET) == 0 && fputc(byte ^ 4, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

TEST(a_snapshot_that_is_damaged_cut_or_of_another_scenario_is_refused) {
    const char *resume = "run examples/station.yaml --resume bad";
    throng(0, "run examples/station.yaml --ticks 10 --save bad");
    assert_refused("run examples/toll.yaml --resume bad", "bad: ");
    assert_refused("run examples/station.yaml --resume bad --seed 2", "--seed differs");
    long size = size_of("bad");
    for (long offset = 1; offset < size; offset *= 5) {
        flip_bit("bad", offset);
        assert_refused(resume, "bad: ");
        flip_bit("bad", offset);
    }
    for (size--; size > 0; size /= 8) {
        assert_int_equal(truncate("bad", size), 0);
        assert_refused(resume, "bad: ");
    }
    assert_refused("run examples/station.yaml --resume missing", "No such file");
}

TEST(a_path_that_cannot_be_saved_to_is_refused_before_the_run) {
    write_file("own.yaml", "throng: 1\nactions: [{name: Go}]\n");
    assert_refused("run own.yaml --save no/such/folder", "cannot write no/such/folder");
    assert_refused("run own.yaml --save .", "ordinary file");
    assert_refused("run own.yaml --save own.yaml", "would overwrite");
    assert_refused("run own.yaml --save out --trace out", "would both write");
    throng(0, "run own.yaml --save kept");
    assert_refused("run own.yaml --resume kept --trace kept", "would overwrite the snapshot");
}

TEST(a_write_that_fails_leaves_the_earlier_snapshot_whole) {
    throng(0, "run examples/station.yaml --ticks 10 --save only");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 20, usual.rlim_max}), 0);
    pid_t process = start_throng("run examples/station.yaml --agents 100000 --ticks 1 --save only");
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    const outcome *result = finish_throng(process);
    assert_int_equal(result->status, 3);
    assert_contains(result->err, "cannot write the snapshot");

    glob_t leftovers;
    assert_int_equal(glob("only?*", 0, NULL, &leftovers), GLOB_NOMATCH);
    globfree(&leftovers);
    assert_json(throng(0, "run examples/station.yaml --json --ticks 10 --resume only")->json,
                "{'ticks': 10}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resumed_run_ends_as_an_unbroken_one_on_any_number_of_threads),
        cmocka_unit_test(a_run_may_save_over_the_snapshot_that_it_resumed),
        cmocka_unit_test(a_parameter_changes_a_resumed_run_from_there_on),
        cmocka_unit_test(a_snapshot_that_is_damaged_cut_or_of_another_scenario_is_refused),
        cmocka_unit_test(a_path_that_cannot_be_saved_to_is_refused_before_the_run),
        cmocka_unit_test(a_write_that_fails_leaves_the_earlier_snapshot_whole),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
