#include "systems/timers.h"

#include "crowd/durations.h"

static bool value_during(const global *global, size_t span) {
    return global->starts ^ (span % 2);
}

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
    for (size_t i = 0; i < timers->all.count; i++) {
        timer *timer = &timers->all.items[i];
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

double longest_window(const global *global, bool value) {
    double longest = 0;
    size_t last = global->timer_count - 1;
    for (size_t span = 0; span <= last; span++) {
        bool runs_on = span == last && span % 2 == 0; /* Into the first span of the next round. */
        if (value_during(global, span) == value)
            longest = MAX(longest, global->timer[span] + (runs_on ? global->timer[0] : 0));
    }
    return longest;
}

static throng_status check_windows(domain *domain, uint32_t index, source_location location,
                                   throng_error *error) {
    const action *action = &domain->actions[index];
    double takes = top_value(&action->takes);
    FOR_RANGE(i, action->during.atoms) {
        uint32_t atom = domain->lists.items[i], variable = domain->atoms[atom].variable;
        if (variable < domain->fact_count ||
            domain->globals[variable - domain->fact_count].timer_count == 0)
            continue;
        double window =
            longest_window(&domain->globals[variable - domain->fact_count], atom % 2 == 0);
        if (takes < window)
            continue;
        throng_error warning;
        describe_error(&warning, THRONG_OK, location,
                       "'%s' can take %g s while %s, a window that closes after %g s at most",
                       action_name(domain, index), takes, domain->goals[atom].name, window);
        if (!domain_warn(domain, &warning))
            return OUT_OF_MEMORY(error);
    }
    return THRONG_OK;
}

static throng_status check_timer(const draft_global *global, double tick_seconds,
                                 throng_error *error) {
    if (global->timer_count == 1)
        return REFUSE_AT(error, global->timer_location,
                         "a timer starts over after its last span, so with only one it would never "
                         "flip; give two, as in '%g, %g'",
                         global->timer[0], global->timer[0]);
    for (size_t span = 0; span < global->timer_count; span++)
        if (global->timer[span] > 0 && exact_ticks(global->timer[span], tick_seconds) < 1)
            return REFUSE_AT(error, global->timer_location,
                             "a span of %g s is shorter than a tick, so agents could miss it",
                             global->timer[span]);
    for (size_t span = 0; span < global->timer_count; span++)
        if (global->timer[span] > 0)
            return THRONG_OK;
    return global->timer_count
               ? REFUSE_AT(error, global->timer_location, "a timer's spans are all 0")
               : THRONG_OK;
}

throng_status check_times(domain *domain, const draft *draft, double tick_seconds,
                          throng_error *error) {
    for (size_t i = 0; i < draft->globals.count; i++)
        TRY(check_timer(&draft->globals.items[i], tick_seconds, error));
    for (uint32_t i = 0; i < domain->action_count; i++) {
        const draft_action *action = &draft->actions.items[i];
        if (top_value(&action->takes) / tick_seconds > THRONG_MAX_DURATION_TICKS)
            return REFUSE_AT(error, action->takes_place, "an action may take at most %d ticks",
                             THRONG_MAX_DURATION_TICKS);
        if (action->during.count > 0)
            TRY(check_windows(domain, i, draft->tags.items[action->during.first].location, error));
    }
    return THRONG_OK;
}
