/* Each worker is run exactly once, however many callers want the threads together. */
#include <pthread.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/thread_pool.h"
#include "support/check.h"
#include "support/threads.h"

enum { CALLERS = 3, ROUNDS = 600, MOST_WORKERS = 6 };

static void count_a_turn(void *turns, uint32_t worker) {
    ((int *)turns)[worker]++;
}

static void *call_often(void *turns) {
    for (uint32_t round = 0; round < ROUNDS; round++)
        thread_pool_run(NULL, count_a_turn, turns, 1 + round % MOST_WORKERS);
    return NULL;
}

TEST(each_worker_runs_once_for_each_caller) {
    pthread_t callers[CALLERS];
    int turns[CALLERS][MOST_WORKERS] = {0};
    for (int i = 0; i < CALLERS; i++)
        assert_int_equal(pthread_create(&callers[i], NULL, call_often, turns[i]), 0);
    for (int i = 0; i < CALLERS; i++)
        assert_int_equal(pthread_join(callers[i], NULL), 0);
    for (int i = 0; i < CALLERS; i++)
        for (int worker = 0; worker < MOST_WORKERS; worker++)
            assert_int_equal(turns[i][worker], ROUNDS / MOST_WORKERS * (MOST_WORKERS - worker));
}

static void meet(void *barrier, uint32_t worker) {
    (void)worker;
    pthread_barrier_wait(barrier);
}

static void *meet_all_workers(void *barrier) {
    thread_pool_run(NULL, meet, barrier, MOST_WORKERS);
    return NULL;
}

/* The test would never end if any worker had to wait for another's thread. */
TEST(the_workers_of_all_callers_run_together) {
    pthread_t callers[CALLERS];
    pthread_barrier_t barrier;
    assert_int_equal(pthread_barrier_init(&barrier, NULL, CALLERS * MOST_WORKERS), 0);
    for (int i = 0; i < CALLERS; i++)
        assert_int_equal(pthread_create(&callers[i], NULL, meet_all_workers, &barrier), 0);
    for (int i = 0; i < CALLERS; i++)
        assert_int_equal(pthread_join(callers[i], NULL), 0);
    assert_int_equal(pthread_barrier_destroy(&barrier), 0);
}

TEST(idle_threads_sleep) {
    pthread_barrier_t barrier;
    assert_int_equal(pthread_barrier_init(&barrier, NULL, 2), 0);
    thread_pool_run(NULL, meet, &barrier, 2);
    clock_t before = clock();
    nanosleep(&(struct timespec){.tv_nsec = 300000000}, NULL);
    assert_in_range(clock() - before, 0, CLOCKS_PER_SEC / 100);
    assert_int_equal(pthread_barrier_destroy(&barrier), 0);
}

TEST(workers_whose_threads_cannot_start_run_on_the_caller) {
    if (!CAN_LIMIT_ADDRESSES)
        skip();
    pid_t child = fork();
    if (child == 0) {
        int turns[THRONG_MAX_THREADS] = {0};
        int failed = setrlimit(RLIMIT_AS, &(struct rlimit){1 << 20, 1 << 20});
        thread_pool_run(NULL, count_a_turn, turns, THRONG_MAX_THREADS);
        thread_pool_run(NULL, count_a_turn, turns, THRONG_MAX_THREADS);
        for (int worker = 0; worker < THRONG_MAX_THREADS; worker++)
            failed |= turns[worker] != 2;
        _exit(failed);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_worker_runs_once_for_each_caller),
        cmocka_unit_test(the_workers_of_all_callers_run_together),
        cmocka_unit_test(idle_threads_sleep),
        cmocka_unit_test(workers_whose_threads_cannot_start_run_on_the_caller),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
