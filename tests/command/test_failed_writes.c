/* Each file that a run writes, when the disk fills, a pipe closes or the run is killed. */
#include "harness.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/check.h"
#include "support/text.h"

#define RUN "run examples/station-full.yaml --seconds 30 "
#define EARLIER "From an earlier run.\n"

enum { SMALL_DISK = 1024 };

/* All but the last may also be a pipe or a device. */
static const char *const options[] = {"--trace",   "--series",       "--per-agent", "--report",
                                      "--profile", "--trajectories", "--save"};

static void assert_holds(const char *path, const char *expected) {
    char *found = read_file(path);
    assert_string_equal(found, expected);
    free(found);
}

static size_t remove_drafts(void) {
    glob_t found = {0};
    glob("*.part", 0, NULL, &found);
    size_t count = found.gl_pathc;
    for (size_t i = 0; i < count; i++)
        assert_int_equal(unlink(found.gl_pathv[i]), 0);
    globfree(&found);
    return count;
}

static const outcome *throng_on_small_disk(const char *arguments) {
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){SMALL_DISK, usual.rlim_max}), 0);
    pid_t process = start_throng(arguments);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    return finish_throng(process);
}

TEST(a_full_disk_is_named_and_leaves_the_earlier_file) {
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        write_file("result", EARLIER);
        const outcome *result =
            throng_on_small_disk(text_format(RUN "%s result", options[i]).chars);
        assert_int_equal(result->status, 3);
        assert_contains(result->err, "File too large");
        assert_holds("result", EARLIER);
        if (remove_drafts() > 0)
            assert_contains(result->err, ".part");
    }
}

TEST(a_full_disk_leaves_an_earlier_database) {
    write_file("result.sqlite", EARLIER);
    const outcome *result = throng_on_small_disk(RUN "--trajectories result.sqlite");
    assert_int_equal(result->status, 3);
    assert_contains(result->err, "cannot write result.sqlite");
    assert_holds("result.sqlite", EARLIER);
    remove_drafts();
}

TEST(a_full_device_is_named) {
    for (size_t i = 0; i < COUNT_OF(options) - 1; i++)
        assert_contains(throng(3, RUN "%s /dev/full", options[i])->err,
                        "cannot write /dev/full: No space left");
}

TEST(a_closed_pipe_is_named) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(close(ends[0]), 0);
    for (size_t i = 0; i < COUNT_OF(options) - 1; i++)
        assert_contains(throng(3, RUN "%s /dev/fd/%d", options[i], ends[1])->err, "Broken pipe");
    assert_int_equal(close(ends[1]), 0);
}

/* The run is known to be under way once it has written to a pipe. */
TEST(a_kill_leaves_the_earlier_file) {
    assert_int_equal(mkfifo("progress", 0600), 0);
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        write_file("result", EARLIER);
        pid_t process = start_throng(
            text_format("run examples/station-full.yaml --seconds 1e6 %s result %s progress",
                        options[i], options[i == 0])
                .chars);
        int progress = open("progress", O_RDONLY);
        assert_int_equal(read(progress, &(char){0}, 1), 1);
        assert_int_equal(kill(process, SIGKILL), 0);
        assert_int_equal(finish_throng(process)->status, 128 + SIGKILL);
        assert_int_equal(close(progress), 0);
        assert_holds("result", EARLIER);
        remove_drafts();
    }
}

TEST(one_output_that_fails_costs_no_other_its_earlier_file) {
    write_file("result", EARLIER);
    assert_refused(RUN "--trace result --series nowhere/series", "cannot write nowhere/series");
    assert_int_equal(remove_drafts(), 0);
    throng(3, RUN "--report result --trace /dev/full");
    assert_holds("result", EARLIER);
    remove_drafts();
}

static json_int_t ticks_saved(void) {
    return integer_at(
        throng(0, "run examples/station-full.yaml --resume saved --ticks 0 --json")->json, "ticks");
}

static void assert_holds_part(const char *path, const char *part) {
    char *found = read_file(path);
    assert_contains(found, part);
    free(found);
}

TEST(a_failed_output_skips_neither_the_snapshot_nor_the_others) {
    const json_t *summary =
        throng(3, "run examples/station-full.yaml --seconds 1e6 --json --trace /dev/full "
                  "--save saved --report cut.html --per-agent cut.csv")
            ->json;
    assert_json(summary, "{'stopped': 'output failed'}");
    json_int_t ticks = integer_at(summary, "ticks");
    assert_int_equal(ticks_saved(), ticks);
    assert_holds_part("cut.html", "until an output failed");
    assert_holds_part("cut.csv", "\"travelling\"");
}

TEST(an_output_that_fails_at_the_end_holds_up_no_other) {
    write_file("result", EARLIER);
    throng(3, RUN "--report /dev/full --profile result --save saved");
    assert_int_equal(ticks_saved(), 300);
    assert_holds_part("result", "spawn");
    assert_int_equal(remove_drafts(), 0);
}

/* Returns once the run is under way, which it shows by writing to `pipe`. */
static pid_t start_long_run(const char *launcher, const char *outputs, int *pipe) {
    (void)unlink("pipe");
    assert_int_equal(mkfifo("pipe", 0600), 0);
    pid_t process = start_throng_under(
        launcher,
        text_format("run examples/station-full.yaml --seconds 1e6 --json --series pipe %s", outputs)
            .chars);
    *pipe = open("pipe", O_RDONLY);
    assert_int_equal(read(*pipe, &(char){0}, 1), 1);
    return process;
}

static const outcome *stop_long_run(pid_t process, int pipe, int signal) {
    char ignored[4096];
    assert_int_equal(kill(process, signal), 0);
    while (read(pipe, ignored, sizeof ignored) > 0)
        continue;
    assert_int_equal(close(pipe), 0);
    const outcome *result = finish_throng(process);
    assert_int_equal(result->status, 128 + signal);
    return result;
}

TEST(each_signal_to_stop_completes_the_outputs) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    (void)signal(SIGHUP, SIG_DFL); /* The tests may themselves be run under nohup. */
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        int pipe;
        write_file("result", EARLIER);
        pid_t process = start_long_run("", "--save saved --report result", &pipe);
        const json_t *summary = stop_long_run(process, pipe, signals[i])->json;
        assert_json(summary, "{'stopped': 'interrupt'}");
        json_int_t ticks = integer_at(summary, "ticks");
        assert_int_equal(ticks_saved(), ticks);
        assert_holds_part("result", "until interrupted");
        assert_int_equal(remove_drafts(), 0);
    }
}

TEST(a_pipe_that_nobody_reads_does_not_keep_a_signal_from_ending_the_run) {
    /* The second run sends its messages and its summary to the same pipe. */
    static const char *const outputs[] = {"--trace pipe", "--trace /dev/stdout >pipe 2>&1"};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        (void)unlink("pipe");
        (void)unlink("saved");
        assert_int_equal(mkfifo("pipe", 0600), 0);
        write_file("result", EARLIER);
        /* The first tick alone writes more than the pipe holds. */
        pid_t process = start_throng(
            text_format("run examples/station.yaml --agents 20000 --save saved --series result %s",
                        outputs[i])
                .chars);
        int pipe = open("pipe", O_RDONLY);
        assert_int_equal(read(pipe, &(char){0}, 1), 1);
        assert_int_equal(kill(process, SIGTERM), 0);
        const outcome *result = finish_throng(process);
        assert_int_equal(close(pipe), 0);
        assert_int_equal(result->status, 128 + SIGTERM);
        if (i == 0)
            assert_contains(result->err, "pipe: its reader has stopped reading");
        assert_holds_part("saved", "THRONG");
        assert_holds_part("result", "seconds,area");
        assert_int_equal(remove_drafts(), 0);
    }
}

TEST(a_slow_reader_is_waited_for_after_a_signal) {
    int pipe;
    pid_t process = start_long_run("", "--series-every 0.1", &pipe);
    assert_int_equal(kill(process, SIGTERM), 0);
    for (int seconds = 0; seconds < 7; seconds++) {
        assert_int_equal(read(pipe, &(char){0}, 1), 1);
        sleep(1);
    }
    assert_null(strstr(stop_long_run(process, pipe, SIGTERM)->err, "cannot write"));
}

TEST(a_run_under_nohup_outlasts_a_hangup) {
    int pipe;
    char ignored[4096];
    pid_t process = start_long_run("nohup", "</dev/null", &pipe);
    assert_int_equal(kill(process, SIGHUP), 0);
    for (int reads = 0; reads < 200; reads++) /* More than a run that was stopping would write. */
        assert_true(read(pipe, ignored, sizeof ignored) > 0);
    stop_long_run(process, pipe, SIGTERM);
}

TEST(a_second_run_is_refused_a_file_that_is_being_written) {
    for (int exists = 0; exists < 2; exists++) {
        int pipe;
        pid_t process = start_long_run("", "--per-agent shared.csv >first.json", &pipe);
        assert_refused(RUN "--series ./shared.csv", "another run is writing it");
        assert_refused("sweep examples/toll.yaml --out shared.csv", "is writing");
        stop_long_run(process, pipe, SIGTERM);
        assert_holds_part("shared.csv", "agent,entry");
        assert_int_equal(remove_drafts(), 0);
    }
}

TEST(a_snapshot_is_locked_like_any_other_output) {
    int pipe;
    pid_t process = start_long_run("", "--per-agent rows >first.json", &pipe);
    assert_refused(RUN "--save rows", "another run is writing it");
    stop_long_run(process, pipe, SIGTERM);
    assert_holds_part("rows", "agent,entry");

    for (int exists = 0; exists < 2; exists++) {
        process = start_long_run("", "--save held >first.json", &pipe);
        assert_refused(RUN "--save ./held", "another run is writing it");
        assert_refused(RUN "--trace held", "another run is writing it");
        assert_refused("sweep examples/toll.yaml --out held", "is writing");
        assert_int_equal(access("held", F_OK) == 0, exists);
        stop_long_run(process, pipe, SIGTERM);
        assert_holds_part("held", "THRONG");
        assert_int_equal(remove_drafts(), 0);
    }
}

TEST(a_killed_run_leaves_no_snapshot_and_keeps_no_other_from_saving) {
    int pipe;
    pid_t process = start_long_run("", "--save late", &pipe);
    stop_long_run(process, pipe, SIGKILL);
    assert_int_not_equal(access("late", F_OK), 0);
    throng(0, RUN "--save late");
    assert_int_equal(remove_drafts(), 0);
}

TEST(a_run_that_succeeds_replaces_the_file_and_keeps_its_links_and_mode) {
    write_file("private", EARLIER);
    assert_int_equal(chmod("private", 0600) | symlink("private", "link"), 0);
    throng(0, RUN "--series link");
    throng(0, RUN "--series fresh");
    char *fresh = read_file("fresh");
    assert_holds("private", fresh);
    free(fresh);
    struct stat file;
    assert_int_equal(stat("private", &file), 0);
    assert_int_equal(file.st_mode & 0777, 0600);
    assert_int_equal(remove_drafts(), 0);
}

TEST(a_file_that_the_shell_appends_to_keeps_its_start) {
    write_file("log", EARLIER);
    throng(0, RUN "--series /dev/stdout >>log");
    char *log = read_file("log");
    assert_memory_equal(log, EARLIER, strlen(EARLIER));
    assert_contains(log, "Booth1");
    free(log);
}

TEST(the_summary_follows_an_output_that_shares_its_file) {
    static const char *const paths[] = {"/dev/stdout", "log"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        throng(0, RUN "--per-agent %s >log", paths[i]);
        assert_holds_part("log", "agent,entry");
        assert_holds_part("log", "30 s in 300 ticks");
    }
}

TEST(two_spellings_of_a_new_file_are_one_file) {
    assert_refused(RUN "--trace new --series ./new", "would both write");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_disk_is_named_and_leaves_the_earlier_file),
        cmocka_unit_test(a_full_disk_leaves_an_earlier_database),
        cmocka_unit_test(a_full_device_is_named),
        cmocka_unit_test(a_closed_pipe_is_named),
        cmocka_unit_test(a_kill_leaves_the_earlier_file),
        cmocka_unit_test(one_output_that_fails_costs_no_other_its_earlier_file),
        cmocka_unit_test(a_failed_output_skips_neither_the_snapshot_nor_the_others),
        cmocka_unit_test(an_output_that_fails_at_the_end_holds_up_no_other),
        cmocka_unit_test(each_signal_to_stop_completes_the_outputs),
        cmocka_unit_test(a_pipe_that_nobody_reads_does_not_keep_a_signal_from_ending_the_run),
        cmocka_unit_test(a_slow_reader_is_waited_for_after_a_signal),
        cmocka_unit_test(a_run_under_nohup_outlasts_a_hangup),
        cmocka_unit_test(a_second_run_is_refused_a_file_that_is_being_written),
        cmocka_unit_test(a_snapshot_is_locked_like_any_other_output),
        cmocka_unit_test(a_killed_run_leaves_no_snapshot_and_keeps_no_other_from_saving),
        cmocka_unit_test(a_run_that_succeeds_replaces_the_file_and_keeps_its_links_and_mode),
        cmocka_unit_test(a_file_that_the_shell_appends_to_keeps_its_start),
        cmocka_unit_test(the_summary_follows_an_output_that_shares_its_file),
        cmocka_unit_test(two_spellings_of_a_new_file_are_one_file),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
