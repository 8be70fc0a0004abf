/* Living among a host's threads and processes. Each way of running must give the plain run. */
#include <pthread.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "support/check.h"
#include "support/scenarios.h"
#include "support/threads.h"
#include "throng/timing.h"

enum { CROWD = 60000, TICKS = 60, WORKERS = 4, HANG_SECONDS = 120 };

typedef struct run {
    throng_scenario *scenario;
    throng_world_def def;
    bool pauses; /* Between ticks, as a game does. */
    throng_world *world;
    uint64_t digest; /* 0 after a failure, as only the main thread may assert. */
} run;

static run run_of(throng_scenario *scenario, uint32_t threads) {
    run r = {.scenario = scenario, .def = throng_default_world()};
    r.def.agents = CROWD;
    r.def.threads = threads;
    return r;
}

static void advance(run *r, int ticks) {
    bool ok = r->world || throng_world_create(r->scenario, &r->def, &r->world, NULL) == THRONG_OK;
    for (int tick = 0; tick < ticks; tick++) {
        if (r->pauses)
            nanosleep(&(struct timespec){.tv_nsec = 3000000}, NULL);
        ok = ok && throng_tick(r->world, NULL, NULL) == THRONG_OK;
    }
    throng_stats stats = {0};
    throng_get_stats(r->world, &stats);
    r->digest = ok ? stats.digest : 0;
}

static void *run_whole(void *r) {
    advance(r, TICKS);
    throng_world_destroy(((run *)r)->world);
    return NULL;
}

static int load_plain_run(void **state) {
    static run plain;
    plain = run_of(example_scenario("station.yaml"), 1);
    run_whole(&plain);
    *state = &plain;
    return plain.digest == 0 || share_every_pass(state);
}

static int release_plain_run(void **state) {
    throng_scenario_release(((run *)*state)->scenario);
    return 0;
}

static void last_worker_first(void *calls, throng_work *work, void *argument, uint32_t count) {
    ++*(int *)calls;
    assert_in_range(count, 2, WORKERS);
    while (count-- > 0)
        work(argument, count);
}

typedef struct job {
    throng_work *work;
    void *argument;
    uint32_t worker;
    pthread_t thread;
} job;

static void *do_job(void *argument) {
    job *j = argument;
    j->work(j->argument, j->worker);
    return NULL;
}

static void thread_for_each(void *calls, throng_work *work, void *argument, uint32_t count) {
    ++*(int *)calls;
    job jobs[WORKERS];
    for (uint32_t i = 0; i < count; i++) {
        jobs[i] = (job){.work = work, .argument = argument, .worker = i};
        assert_int_equal(pthread_create(&jobs[i].thread, NULL, do_job, &jobs[i]), 0);
    }
    for (uint32_t i = 0; i < count; i++)
        assert_int_equal(pthread_join(jobs[i].thread, NULL), 0);
}

static void the_hosts_job_system_does_the_work(void **state) {
    const run *plain = *state;
    int calls;
    const throng_jobs systems[] = {{last_worker_first, &calls}, {thread_for_each, &calls}};
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        run r = run_of(plain->scenario, WORKERS);
        r.def.jobs = systems[i];
        calls = 0;
        run_whole(&r);
        assert_true(calls > 0);
        assert_int_equal(r.digest, plain->digest);
    }
}

static void worlds_of_one_scenario_tick_on_several_threads(void **state) {
    const run *plain = *state;
    run runs[WORKERS];
    pthread_t threads[WORKERS];
    for (uint32_t i = 0; i < WORKERS; i++) {
        runs[i] = run_of(plain->scenario, 1 + i);
        runs[i].pauses = i != 1;
        assert_int_equal(pthread_create(&threads[i], NULL, run_whole, &runs[i]), 0);
    }
    for (uint32_t i = 0; i < WORKERS; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    for (uint32_t i = 0; i < WORKERS; i++)
        assert_int_equal(runs[i].digest, plain->digest);
}

static void a_host_that_pauses_between_ticks_gets_the_same_run(void **state) {
    const run *plain = *state;
    run r = run_of(plain->scenario, WORKERS);
    for (int third = 0; third < 3; third++) {
        r.pauses = third != 1;
        advance(&r, TICKS / 3);
    }
    assert_int_equal(r.digest, plain->digest);
    throng_world_destroy(r.world);
}

static uint32_t workers_in_phase(const throng_world *world, const char *phase) {
    const throng_span *spans;
    size_t count;
    assert_ok(throng_get_spans(world, &spans, &count, NULL));
    uint32_t workers = 1;
    for (const throng_span *span = spans; span < spans + count; span++)
        if (span->worker != THRONG_NONE && span->worker >= workers &&
            strcmp(span->phase, phase) == 0)
            workers = span->worker + 1;
    return workers;
}

/* No machine spawns or plans for a million agents in less time than is worth 64 workers. */
static void a_host_that_pauses_gets_all_its_workers_from_the_first_tick(void **state) {
    run r = run_of(((const run *)*state)->scenario, 64);
    r.def.agents = 1000000;
    r.pauses = true;
    assert_int_equal(unsetenv("THRONG_SHARE_EVERY_PASS"), 0);
    advance(&r, 0);
    assert_int_equal(share_every_pass(state), 0);
    assert_ok(throng_time_phases(r.world, true, NULL));
    advance(&r, 1);
    assert_int_equal(workers_in_phase(r.world, "spawn"), 64);
    assert_int_equal(workers_in_phase(r.world, "move"), 64);
    throng_world_destroy(r.world);
}

static void parent_and_child_both_go_on_after_a_fork(void **state) {
    if (HAS_SANITIZER(thread)) /* It does not let a forked child start threads. */
        skip();
    const run *plain = *state;
    run r = run_of(plain->scenario, WORKERS);
    advance(&r, TICKS / 3);
    r.pauses = true;
    advance(&r, TICKS / 3);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0)
        alarm(HANG_SECONDS);
    advance(&r, TICKS / 3);
    throng_world_destroy(r.world);
    run fresh = run_of(plain->scenario, WORKERS);
    run_whole(&fresh);
    if (child == 0)
        _exit(r.digest != plain->digest || fresh.digest != plain->digest);
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    assert_int_equal(r.digest, plain->digest);
    assert_int_equal(fresh.digest, plain->digest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hosts_job_system_does_the_work),
        cmocka_unit_test(worlds_of_one_scenario_tick_on_several_threads),
        cmocka_unit_test(a_host_that_pauses_between_ticks_gets_the_same_run),
        cmocka_unit_test(a_host_that_pauses_gets_all_its_workers_from_the_first_tick),
        cmocka_unit_test(parent_and_child_both_go_on_after_a_fork),
    };
    return cmocka_run_group_tests(tests, load_plain_run, release_plain_run);
}
