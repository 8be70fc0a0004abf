/* Each worker is run exactly once, however many callers want the threads together. */
#include <pthread.h>

#include "base/thread_pool.h"
#include "support/check.h"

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

/* It would never end if they ran one after another. */
TEST(the_workers_run_together) {
    pthread_barrier_t barrier;
    assert_int_equal(pthread_barrier_init(&barrier, NULL, MOST_WORKERS), 0);
    thread_pool_run(NULL, meet, &barrier, MOST_WORKERS);
    assert_int_equal(pthread_barrier_destroy(&barrier), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_worker_runs_once_for_each_caller),
                                       cmocka_unit_test(the_workers_run_together)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
