#include "crew.h"

#include <errno.h>

static int nth_processor(const cpu_set_t *allowed, uint32_t n) {
    int processor = 0;
    for (n %= (uint32_t)CPU_COUNT(allowed); !CPU_ISSET(processor, allowed) || n-- > 0;)
        processor++;
    return processor;
}

/* OpenMP may start new threads at any time, so each looks before each job. */
static void pin_this_thread(crew *self, uint32_t worker) {
    static _Thread_local uint32_t pinned_as = THRONG_NONE;
    if (!self->pinned || pinned_as == worker)
        return;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(nth_processor(&self->allowed, worker), &one);
    if (sched_setaffinity(0, sizeof one, &one) != 0)
        self->failure = errno;
    pinned_as = worker;
}

void pin_crew(crew *self) {
    self->pinned = sched_getaffinity(0, sizeof self->allowed, &self->allowed) == 0;
    self->failure = self->pinned ? 0 : errno;
    pin_this_thread(self, 0);
}

void run_crew(void *context, throng_work *work, void *argument, uint32_t count) {
    crew *self = context;
    /* The whole crew, even for a smaller job, since libgomp would end the threads left out. */
#pragma omp parallel for schedule(static, 1) num_threads(self->size)
    for (uint32_t worker = 0; worker < count; worker++) {
        pin_this_thread(self, worker);
        work(argument, worker);
    }
}
