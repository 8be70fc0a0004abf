#include "base/sleepers.h"

#include <pthread.h>

typedef struct errand {
    throng_work *work;
    void *argument;
    uint32_t count, claimed, finished;
} errand;

/* Like OpenMP's, the threads last as long as the process. The lock guards the errand too. */
static struct {
    pthread_mutex_t lock;
    pthread_cond_t posted, finished;
    uint32_t thread_count;
    errand *errand;
} pool = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, PTHREAD_COND_INITIALIZER, 0, NULL};

static bool has_unclaimed(const errand *errand) {
    return errand && errand->claimed < errand->count;
}

static void do_next_part(errand *errand) {
    uint32_t worker = errand->claimed++;
    pthread_mutex_unlock(&pool.lock);
    errand->work(errand->argument, worker);
    pthread_mutex_lock(&pool.lock);
    errand->finished++;
}

static void *serve(void *unused) {
    pthread_mutex_lock(&pool.lock);
    for (;;) {
        while (!has_unclaimed(pool.errand))
            pthread_cond_wait(&pool.posted, &pool.lock);
        do_next_part(pool.errand);
        if (pool.errand->finished == pool.errand->count)
            pthread_cond_signal(&pool.finished);
    }
    return unused;
}

static void post(errand *errand) {
    pool.errand = errand;
    for (pthread_t thread; pool.thread_count < errand->count - 1; pool.thread_count++) {
        if (pthread_create(&thread, NULL, serve, NULL) != 0)
            break;
        pthread_detach(thread);
    }
    for (uint32_t helper = 1; helper < errand->count; helper++)
        pthread_cond_signal(&pool.posted);
}

void run_on_sleepers(throng_work *work, void *argument, uint32_t count) {
    errand own = {work, argument, count, 0, 0};
    pthread_mutex_lock(&pool.lock);
    if (!pool.errand)
        post(&own);
    while (has_unclaimed(&own))
        do_next_part(&own);
    while (own.finished < count)
        pthread_cond_wait(&pool.finished, &pool.lock);
    if (pool.errand == &own)
        pool.errand = NULL;
    pthread_mutex_unlock(&pool.lock);
}

#ifndef _WIN32
static void forget_threads(void) {
    pthread_mutex_init(&pool.lock, NULL);
    pthread_cond_init(&pool.posted, NULL);
    pthread_cond_init(&pool.finished, NULL);
    pool.thread_count = 0;
    pool.errand = NULL;
}

/* The threads stay with the parent, and one of them may have held the lock. */
__attribute__((constructor)) static void forget_threads_after_forks(void) {
    (void)pthread_atfork(NULL, NULL, forget_threads);
}
#endif
