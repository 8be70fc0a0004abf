#include "threads.h"

#include "throng/world.h"

#include <ctype.h>
#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

/* The process's own processors are noted before OpenMP's library loads and binds this thread. */
static cpu_set_t allowed;

static void note_allowed(void) {
    sched_getaffinity(0, sizeof allowed, &allowed);
}

__attribute__((section(".preinit_array"), used)) static void (*const at_start)(void) = note_allowed;

void unpin_thread(void) {
    sched_setaffinity(0, sizeof allowed, &allowed);
}

int pin_thread(uint32_t index) {
    cpu_set_t one = {0};
    for (int processor = 0, seen = 0; processor < CPU_SETSIZE; processor++)
        if (CPU_ISSET(processor, &allowed) && seen++ == (int)index % CPU_COUNT(&allowed))
            CPU_SET(processor, &one);
    return sched_setaffinity(0, sizeof one, &one) == 0 ? 0 : errno;
}

uint32_t default_threads(void) {
    const char *setting = getenv("OMP_NUM_THREADS");
    long asked = setting ? strtol(setting, NULL, 10) : 0;
    if (asked > 0)
        return asked < THRONG_MAX_THREADS ? (uint32_t)asked : THRONG_MAX_THREADS;
    cpu_set_t own = allowed;
    sched_getaffinity(0, sizeof own, &own);
    unpin_thread();
    uint32_t cores = throng_usable_cores();
    sched_setaffinity(0, sizeof own, &own);
    return cores;
}

/* OMP_STACKSIZE is a number and then B, K, M or G, of which K is the default. */
static void copy_openmp_stack_size(pthread_attr_t *attributes) {
    static const char units[] = "BKMG";
    char *rest = getenv("OMP_STACKSIZE");
    if (!rest)
        return;
    size_t size = strtoull(rest, &rest, 10);
    const char *unit = strchr(units, toupper((unsigned char)rest[strspn(rest, " ")]));
    pthread_attr_setstacksize(attributes, size << 10 * (unit && *unit ? unit - units : 1));
}

static void *pass_gate(void *gate) {
    pthread_mutex_lock(gate);
    pthread_mutex_unlock(gate);
    return NULL;
}

/* OpenMP ends the process if a thread fails to start, so this tries them first. It tries twice as
 * many as it returns, which leaves room for the world's memory and for other processes. */
uint32_t startable_threads(uint32_t wanted) {
    pthread_t threads[2 * THRONG_MAX_THREADS];
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    copy_openmp_stack_size(&attributes);
    uint32_t tried = 2 * ((wanted ? wanted : default_threads()) - 1), started = 0;
    pthread_mutex_lock(&gate);
    while (started < tried && pthread_create(&threads[started], &attributes, pass_gate, &gate) == 0)
        started++;
    pthread_mutex_unlock(&gate);
    for (uint32_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    pthread_attr_destroy(&attributes);
    return 1 + started / 2;
}
