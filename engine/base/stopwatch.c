#include "base/stopwatch.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <time.h>
#endif

uint64_t monotonic_nanoseconds(void) {
#ifdef _WIN32
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (uint64_t)((double)count.QuadPart * 1e9 / (double)rate.QuadPart);
#else
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
#endif
}

void stopwatch_close(stopwatch *watch) {
    memory_release(watch->memory, watch->spans.items);
    *watch = (stopwatch){0};
}

void stopwatch_reset(stopwatch *watch) {
    watch->spans.count = 0;
    watch->held = watch->worked = 0;
}

/* A span for which there is no memory is left out, as throng_get_spans says. */
static bool add_span(stopwatch *watch, const char *phase, uint32_t worker, uint64_t start,
                     uint64_t end) {
    return VECTOR_PUSH(
        watch->memory, &watch->spans,
        (throng_span){phase, worker, .start_nanoseconds = start, .end_nanoseconds = end});
}

void stopwatch_enter(stopwatch *watch, const char *phase) {
    if (phase == watch->phase)
        return;
    uint64_t now = monotonic_nanoseconds();
    if (watch->phase) {
        throng_span *ended = &watch->spans.items[watch->phase_span];
        ended->end_nanoseconds = now;
        ended->serial_nanoseconds = now - ended->start_nanoseconds - watch->in_passes;
    }
    watch->in_passes = 0;
    watch->phase_span = watch->spans.count;
    watch->phase = phase && add_span(watch, phase, THRONG_NONE, now, now) ? phase : NULL;
}

void stopwatch_add_pass(stopwatch *watch, uint64_t length, uint64_t work) {
    watch->in_passes += length;
    watch->spans.items[watch->phase_span].shareable_nanoseconds += work;
}

void stopwatch_add_worker(stopwatch *watch, uint32_t worker, uint64_t start, uint64_t end,
                          uint64_t pass_nanoseconds) {
    watch->held += pass_nanoseconds;
    watch->worked += end - start;
    add_span(watch, watch->phase, worker, start, end);
}
