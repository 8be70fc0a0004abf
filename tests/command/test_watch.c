/* Each step waits for what the command has written, so a slow machine only makes these slower. */
#include "harness.h"
#include "support/check.h"
#include "support/text.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { MOST_NAPS = 30000 };

static bool file_holds(const char *path, const char *part) {
    char *contents = access(path, R_OK) == 0 ? read_file(path) : NULL;
    bool holds = contents && strstr(contents, part);
    free(contents);
    return holds;
}

static void await(pid_t process, const char *path, const char *part) {
    for (int naps = 0; !file_holds(path, part); naps++) {
        if (naps == MOST_NAPS) {
            kill(process, SIGKILL);
            fail_msg("\"%s\" never came to %s", part, path);
        }
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
}

/* As many editors do, by renaming. */
static void save(const char *path, const char *contents) {
    write_file("draft", contents);
    assert_int_equal(rename("draft", path), 0);
}

static pid_t start_watching(void) {
    (void)remove("trace");
    pid_t process = start_throng("run live.yaml --watch --realtime --seconds 1e6 --json "
                                 "--trace trace --per-agent agents.csv");
    await(process, "trace", "spawn");
    return process;
}

TEST(a_bad_save_is_refused_and_a_good_one_frees_the_crowd) {
    const char *porch = "throng: 1\nfacts: HasKey\n"
                        "entries: [{name: Porch, goals: Inside, agents: 7}]\n"
                        "actions:\n- {name: Unlock, needs: HasKey, gives: Inside}\n";
    save("live.yaml", porch);
    pid_t process = start_watching();
    save("live.yaml", text_format("%s- {name: Climb, givs: Inside}\n", porch).chars);
    await(process, "err", "the edit is refused");
    save("live.yaml", text_format("%s- {name: Climb, gives: Inside}\n", porch).chars);

    const outcome *result = finish_throng(process);
    assert_int_equal(result->status, 0);
    assert_contains(result->err, "live.yaml:6:17: ");
    assert_json(result->json, "{'stopped': 'empty', 'spawned': 7, 'finished': 7, "
                              "'refused_edits': 1, 'actions': {'Climb': 7}}");
    assert_true(file_holds("trace", "\"event\":\"edit\""));
    assert_true(file_holds("agents.csv", "\n6,\"Porch\",\"Inside\",0,"));
}

TEST(saving_a_table_reloads_too_and_the_results_of_what_it_drops_are_kept) {
    save("doors.csv", "door,shut\nFront,yes\n");
    save("live.yaml", "throng: 1\ntables: {doors: doors.csv}\nactions: [{name: Leave}]\n"
                      "areas: [{for: rows of doors, name: <door>, action: Leave, closed: <shut>}]\n"
                      "entries: [{name: Hall, goals: Leave, agents: 2}]\n");
    pid_t process = start_watching();
    save("doors.csv", "door,shut\nBack,no\n");
    const json_t *summary = finish_throng(process)->json;
    assert_json(summary, "{'finished': 2, 'areas': {'Back': {'served': 2}}}");
    assert_json(json_array_get(json_object_get(summary, "edits"), 0),
                "{'dropped': {'areas': {'Front': {'served': 0}}}}");
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* The sixth and last tick is due after 0.5 s. */
TEST(a_paced_run_is_never_ahead_of_the_wall_clock_and_ends_the_same) {
    text digest = text_format("{'digest': '%s'}",
                              text_at(throng(0, "run examples/toll.yaml --json")->json, "digest"));
    double start = seconds_now();
    assert_json(throng(0, "run examples/toll.yaml --json --pace 2")->json, digest.chars);
    assert_true(seconds_now() - start >= 0.25);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_save_is_refused_and_a_good_one_frees_the_crowd),
        cmocka_unit_test(saving_a_table_reloads_too_and_the_results_of_what_it_drops_are_kept),
        cmocka_unit_test(a_paced_run_is_never_ahead_of_the_wall_clock_and_ends_the_same),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
