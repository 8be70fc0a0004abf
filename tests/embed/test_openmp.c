/* A host that uses OpenMP itself. */
#include <omp.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/check.h"
#include "support/scenarios.h"
#include "support/threads.h"
#include "throng/openmp.h"

enum { TEAM = 3 };

static uint64_t station_digest(uint32_t threads, throng_jobs jobs) {
    throng_world_def def = throng_default_world();
    def.agents = 20000;
    def.threads = threads;
    def.jobs = jobs;
    throng_scenario *scenario = example_scenario("station.yaml");
    throng_world *world;
    assert_ok(throng_world_create(scenario, &def, &world, NULL));
    for (int tick = 0; tick < 20; tick++)
        assert_ok(throng_tick(world, NULL, NULL));
    throng_stats stats;
    throng_get_stats(world, &stats);
    throng_world_destroy(world);
    throng_scenario_release(scenario);
    return stats.digest;
}

static void note_thread(void *threads, uint32_t worker) {
    ((int *)threads)[worker] = omp_get_thread_num();
}

TEST(a_team_of_any_size_runs_every_worker) {
    omp_set_num_threads(TEAM);
    int threads[2 * TEAM + 1];
    throng_jobs jobs = throng_openmp_jobs();
    jobs.run(jobs.context, note_thread, threads, COUNT_OF(threads));
    for (size_t worker = 0; worker < COUNT_OF(threads); worker++)
        assert_int_equal(threads[worker], worker % TEAM);
    uint64_t alone = station_digest(1, (throng_jobs){0});
    for (uint32_t workers = TEAM - 1; workers <= TEAM + 1; workers++)
        assert_int_equal(station_digest(workers, jobs), alone);
}

static int own_number;
#pragma omp threadprivate(own_number)

TEST(a_fork_leaves_the_hosts_threads_as_they_were) {
    omp_set_num_threads(TEAM);
#pragma omp parallel
    own_number = 1 + omp_get_thread_num();
    station_digest(TEAM, throng_openmp_jobs());
    pid_t child = fork();
    if (child == 0)
        _exit(0);
    assert_int_equal(waitpid(child, NULL, 0), child);
    int kept = 0;
#pragma omp parallel reduction(+ : kept)
    kept += own_number == 1 + omp_get_thread_num();
    assert_int_equal(kept, TEAM);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_team_of_any_size_runs_every_worker),
        cmocka_unit_test(a_fork_leaves_the_hosts_threads_as_they_were),
    };
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
