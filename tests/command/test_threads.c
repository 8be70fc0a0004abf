/* The command's threads, under OpenMP's variables and under the system's limits. */
#include "harness.h"
#include "support/check.h"
#include "support/threads.h"

#include <dirent.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#define CROWD "examples/station.yaml --agents 20000 "
#define RUN "run " CROWD "--ticks 10 --json "

/* Each thread's stack takes 500 MB of the 3 GB of addresses. */
#define ROOM_FOR_FEW_THREADS "sh -c 'ulimit -s 500000 && ulimit -v 3000000 && exec \"$@\"' sh"

static const json_t *result_under(const char *launcher, const char *arguments) {
    const outcome *result = finish_throng(start_throng_under(launcher, arguments));
    if (result->status != 0)
        fail_msg("%s throng %s\nexited with %d:\n%s", launcher, arguments, result->status,
                 result->err);
    return result->json;
}

static json_int_t threads_under(const char *launcher, const char *arguments) {
    return integer_at(result_under(launcher, arguments), "threads");
}

TEST(openmps_variables_set_the_default_and_binding_does_not_lower_it) {
    assert_int_equal(threads_under("env OMP_NUM_THREADS=3", RUN), 3);
    assert_int_equal(threads_under("env OMP_NUM_THREADS=3,2", RUN "--pace 1000"), 3);
    assert_int_equal(threads_under("env OMP_NUM_THREADS=3", RUN "--threads 5"), 5);
    const char *bound = "env -u OMP_NUM_THREADS OMP_PROC_BIND=true";
    assert_int_equal(threads_under(bound, RUN), throng_usable_cores());
    assert_int_equal(threads_under(bound, RUN "--pace 1000"), throng_usable_cores());
}

TEST(threads_that_cannot_start_mean_fewer_threads) {
    if (!CAN_LIMIT_ADDRESSES)
        skip();
    char *digest = strdup(text_at(throng(0, RUN "--threads 1")->json, "digest"));
    const char *const launchers[] = {ROOM_FOR_FEW_THREADS,
                                     "env OMP_STACKSIZE=2g " ROOM_FOR_FEW_THREADS};
    const char *const runs[] = {RUN "--threads 64", RUN "--threads 64 --pace 1000"};
    for (size_t i = 0; i < COUNT_OF(launchers); i++) {
        for (size_t j = 0; j < COUNT_OF(runs); j++) {
            const json_t *result = result_under(launchers[i], runs[j]);
            assert_in_range(integer_at(result, "threads"), 1, 6);
            assert_string_equal(text_at(result, "digest"), digest);
        }
    }
    free(digest);
    const json_t *rows = json_object_get(
        result_under(ROOM_FOR_FEW_THREADS,
                     "bench " CROWD "--ticks 3 --threads 64 --simd auto --max-mb 0 --pin --json"),
        "rows");
    assert_in_range(integer_at(json_array_get(rows, 1), "threads"), 1, 6);
    assert_json(result_under(ROOM_FOR_FEW_THREADS,
                             "sweep " CROWD "--ticks 3 --seeds 20 --threads 64 --jobs 20 --json"),
                "{'runs': 20}");
}

typedef struct placement {
    int threads;
    cpu_set_t used; /* By the threads that may run on only one processor. */
} placement;

static placement placement_of(pid_t process) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task", (int)process);
    DIR *tasks = opendir(path);
    assert_non_null(tasks);
    placement found = {0};
    cpu_set_t own;
    for (const struct dirent *task; (task = readdir(tasks));) {
        pid_t thread = (pid_t)strtol(task->d_name, NULL, 10);
        if (thread == 0 || sched_getaffinity(thread, sizeof own, &own) != 0)
            continue;
        found.threads++;
        if (CPU_COUNT(&own) == 1)
            CPU_OR(&found.used, &found.used, &own);
    }
    closedir(tasks);
    return found;
}

/* Starts an endless command under OMP_PROC_BIND, and waits until it has several threads, of which
 * those that are pinned use `processors` between them. */
static void await_placement(const char *arguments, int processors) {
    pid_t process = start_throng_under("env OMP_PROC_BIND=true OMP_PLACES=threads", arguments);
    int seen = 0;
    for (int look = 0; look < 3000 && seen < 10; look++) {
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        placement now = placement_of(process);
        seen = now.threads > 1 && CPU_COUNT(&now.used) == processors ? seen + 1 : 0;
    }
    kill(process, SIGKILL);
    finish_throng(process);
    if (seen < 10)
        fail_msg("throng %s never had threads pinned to %d processors", arguments, processors);
}

TEST(binding_does_not_put_all_threads_on_one_core) {
    if (throng_usable_cores() < 2)
        skip();
    write_file("endless.yaml", "throng: 1\n"
                               "actions: [{name: Wait, gives: Done, takes: 1..100}]\n"
                               "tasks: [{name: Loop, methods: [{do: [Wait, Loop]}]}]\n"
                               "entries: [{name: In, goals: Loop, agents: 20000}]\n");
#define ENDLESS "endless.yaml --threads 2 --ticks 100000000 "
    await_placement("run " ENDLESS, 2);
    await_placement("run " ENDLESS "--realtime", 0);
    await_placement("sweep " ENDLESS "--seeds 2 --out two.csv", 0);
    await_placement("sweep " ENDLESS "--seeds 1 --out one.csv", 0);
    await_placement("bench " ENDLESS "--pin", 2);
}

static int set_up(void **state) {
    return share_every_pass(state) || enter_scratch_folder(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(openmps_variables_set_the_default_and_binding_does_not_lower_it),
        cmocka_unit_test(threads_that_cannot_start_mean_fewer_threads),
        cmocka_unit_test(binding_does_not_put_all_threads_on_one_core),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
