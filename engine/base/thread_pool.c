/* Each thread has a state of its own, which a caller changes by compare-and-swap to take the thread
 * and give it a worker. Locks serve only to sleep, to wake a sleeper and to start threads. */
#include "base/thread_pool.h"

#include "base/assert.h"
#include "base/cores.h"
#include "base/stopwatch.h"

#include <pthread.h>
#include <stdalign.h>
#include <stdatomic.h>

#ifdef _WIN32
#include <windows.h>
#endif

/* A spin lasts about as long as waking a thread takes. */
enum { SPIN_NANOSECONDS = 40000, RETRY_NANOSECONDS = 1000000000 };

/* No pass recurses deeply, and the usual 8 MiB would use up a limited address space. */
enum { STACK_BYTES = 1 << 20 };

/* The states are bits, so that a thread can wait for any of several. */
enum { IDLE = 1, RESERVED = 2, POSTED = 4, RUNNING = 8, FINISHED = 16, STOPPED = 32 };

typedef struct pool_thread {
    alignas(CACHE_LINE) atomic_uint state;
    atomic_uint sleepers;  /* Of the thread itself and the caller that waits for it. */
    const struct job *job; /* Written, like `worker`, by the caller that has reserved the thread. */
    uint32_t worker;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pthread_t handle;
} pool_thread;

typedef struct job {
    throng_work *work;
    void *argument;
    pool_thread **threads; /* By worker, from 1 up to `threaded` - 1. */
    uint32_t threaded;
    bool spins; /* False with more workers than cores, where a spin would delay the work. */
} job;

static struct {
    pool_thread threads[THRONG_MAX_THREADS - 1];
    atomic_uint count, cores;
    uint64_t grows_from; /* After a thread fails to start, the time of the next attempt. */
} pool;

/* Guards `grows_from` and the starting of threads. */
static pthread_mutex_t growth_lock = PTHREAD_MUTEX_INITIALIZER;

static bool change_state(pool_thread *thread, unsigned from, unsigned to) {
    return atomic_compare_exchange_strong(&thread->state, &from, to);
}

static void relax_processor(void) {
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

/* A sleeper counts itself before its last look at the state, and a waker looks at the count after
 * changing the state. All four are sequentially consistent, so one of them sees the other. The
 * waker changes it by an exchange, since qemu lets an Arm load overtake a plain atomic store. */
static void await_state(pool_thread *thread, unsigned states, bool spins) {
    while (!(atomic_load(&thread->state) & states)) {
        for (uint64_t start = monotonic_nanoseconds();
             spins && monotonic_nanoseconds() - start < SPIN_NANOSECONDS; relax_processor())
            if (atomic_load(&thread->state) & states)
                return;
        pthread_mutex_lock(&thread->lock);
        atomic_fetch_add(&thread->sleepers, 1);
        if (!(atomic_load(&thread->state) & states))
            pthread_cond_wait(&thread->changed, &thread->lock);
        atomic_fetch_sub(&thread->sleepers, 1);
        pthread_mutex_unlock(&thread->lock);
    }
}

static void wake(pool_thread *thread) {
    if (atomic_load(&thread->sleepers) == 0)
        return;
    pthread_mutex_lock(&thread->lock);
    pthread_mutex_unlock(&thread->lock);
    pthread_cond_broadcast(&thread->changed);
}

/* Each worker wakes two others, so that the caller does not pay for waking them all. */
static void run_worker(const job *job, uint32_t worker) {
    for (uint32_t next = 2 * worker + 1; next < MIN(2 * worker + 3, job->threaded); next++)
        wake(job->threads[next]);
    job->work(job->argument, worker);
}

static void *serve(void *argument) {
    pool_thread *self = argument;
    for (bool spins = false; atomic_load(&self->state) != STOPPED;) {
        await_state(self, POSTED | STOPPED, spins);
        if (!change_state(self, POSTED, RUNNING))
            continue;
        spins = self->job->spins;
        run_worker(self->job, self->worker);
        atomic_exchange(&self->state, FINISHED);
        wake(self);
    }
    return NULL;
}

static bool start_thread(pool_thread *thread) {
#ifdef _WIN32
    /* A library cannot join threads while Windows unloads it, so this one stays loaded. */
    HMODULE library;
    GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                       (const char *)&pool, &library);
#endif
    *thread = (pool_thread){
        .state = RESERVED, .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    bool has_started = pthread_attr_setstacksize(&attributes, STACK_BYTES) == 0 &&
                       pthread_create(&thread->handle, &attributes, serve, thread) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

/* Starts threads until the job has one for each worker, or until no more can start. */
static void grow_pool(job *job, uint32_t workers) {
    pthread_mutex_lock(&growth_lock);
    if (pool.count == 0 && pool.grows_from == 0)
        pool.cores = usable_cores();
    while (job->threaded < workers && pool.count < LENGTH(pool.threads) &&
           monotonic_nanoseconds() >= pool.grows_from) {
        if (start_thread(&pool.threads[pool.count]))
            job->threads[job->threaded++] = &pool.threads[pool.count++];
        else
            pool.grows_from = monotonic_nanoseconds() + RETRY_NANOSECONDS;
    }
    pthread_mutex_unlock(&growth_lock);
}

void thread_pool_run(void *context, throng_work *work, void *argument, uint32_t count) {
    (void)context;
    ASSERT(count > 0 && count <= THRONG_MAX_THREADS, "a team has from 1 to the most threads");
    pool_thread *threads[count];
    job job = {.work = work, .argument = argument, .threads = threads, .threaded = 1};
    /* Taking threads in order gives a lone caller the same thread for a worker in every pass. */
    for (uint32_t i = 0, started = pool.count; i < started && job.threaded < count; i++)
        if (change_state(&pool.threads[i], IDLE, RESERVED))
            threads[job.threaded++] = &pool.threads[i];
    if (job.threaded < count)
        grow_pool(&job, count);
    job.spins = job.threaded <= pool.cores;
    /* From last to first, so that a worker is posted before the one that wakes it can begin. */
    for (uint32_t worker = job.threaded - 1; worker > 0; worker--) {
        threads[worker]->job = &job;
        threads[worker]->worker = worker;
        atomic_exchange(&threads[worker]->state, POSTED);
    }

    run_worker(&job, 0);
    for (uint32_t worker = 1; worker < count; worker++) {
        if (worker >= job.threaded || change_state(threads[worker], POSTED, FINISHED))
            run_worker(&job, worker);
    }
    for (uint32_t worker = 1; worker < job.threaded; worker++) {
        await_state(threads[worker], FINISHED, job.spins);
        atomic_store(&threads[worker]->state, IDLE);
    }
}

#ifndef _WIN32
/* A forked child has none of its parent's threads, and one of those may have held the lock. */
static void forget_threads(void) {
    pool.count = 0;
    pthread_mutex_init(&growth_lock, NULL);
}

__attribute__((constructor)) static void watch_for_forks(void) {
    pthread_atfork(NULL, NULL, forget_threads);
}

/* No thread may outlive the library's code. A thread can be busy only if the process is exiting in
 * the middle of a pass, and is then left alone. Any later pass runs on its caller. */
__attribute__((destructor)) static void close_pool(void) {
    if (pthread_mutex_trylock(&growth_lock) != 0)
        return;
    pool.grows_from = UINT64_MAX;
    for (pool_thread *thread = pool.threads; thread < pool.threads + pool.count; thread++) {
        if (change_state(thread, IDLE, STOPPED)) {
            wake(thread);
            pthread_join(thread->handle, NULL);
        }
    }
    pthread_mutex_unlock(&growth_lock);
}
#endif
