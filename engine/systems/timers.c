#include "systems/timers.h"

#include "crowd/durations.h"

/* Times are reckoned from 0 and not from the last flip, so rounding never builds up. */
static void start_span(timer *timer, const global *global, double tick_seconds) {
    timer->elapsed += global->timer[timer->span];
    timer->next_tick = tick_at((double)timer->round * timer->period + timer->elapsed, tick_seconds);
}

bool timers_init(timers *timers, memory *memory, const domain *domain, double tick_seconds,
                 uint64_t tick, uint64_t *state) {
    for (uint32_t index = 0; index < domain->global_count; index++) {
        const global *global = &domain->globals[index];
        timer timer = {.global = index};
        if (global->timer_count == 0)
            continue;
        for (size_t span = 0; span < global->timer_count; span++)
            timer.period += global->timer[span];
        uint64_t rounds = (uint64_t)((double)tick * tick_seconds / timer.period);
        timer.round = rounds > 1 ? rounds - 2 : 0; /* Early enough that rounding cannot matter. */
        start_span(&timer, global, tick_seconds);
        if (!VECTOR_PUSH(memory, &timers->all, timer))
            return false;
    }
    if (tick > 0)
        timers_run(timers, domain, tick_seconds, tick - 1, state);
    return true;
}

void timers_run(timers *timers, const domain *domain, double tick_seconds, uint64_t tick,
                uint64_t *state) {
    if (tick < timers->next_tick)
        return;
    timers->next_tick = UINT64_MAX;
    FOR_EACH(timer, timers->all) {
        const global *global = &domain->globals[timer->global];
        while (timer->next_tick <= tick) {
            if (++timer->span == global->timer_count)
                *timer = (struct timer){timer->global, .round = timer->round + 1,
                                        .period = timer->period};
            start_span(timer, global, tick_seconds);
            (value_during(global, timer->span) ? bit_set : bit_clear)(state + domain->fact_words,
                                                                      timer->global);
        }
        timers->next_tick = MIN(timers->next_tick, timer->next_tick);
    }
}
