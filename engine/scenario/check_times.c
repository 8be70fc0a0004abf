/* Checks of the times that timers and actions take. */
#include "crowd/durations.h"
#include "scenario/scenario.h"

double longest_window(const domain *domain, uint32_t atom) {
    uint32_t index = domain->atoms[atom].variable - domain->fact_count;
    if (index >= domain->global_count || domain->globals[index].timer_count == 0)
        return INFINITY;
    const global *global = &domain->globals[index];
    double longest = 0;
    size_t last = global->timer_count - 1;
    for (size_t span = 0; span <= last; span++) {
        bool runs_on = span == last && span % 2 == 0; /* Into the first span of the next round. */
        if (value_during(global, span) == (atom % 2 == 0))
            longest = MAX(longest, global->timer[span] + (runs_on ? global->timer[0] : 0));
    }
    return longest;
}

static throng_status check_windows(domain *domain, uint32_t index, source_location location,
                                   throng_error *error) {
    const action *action = &domain->actions[index];
    double takes = top_value(&action->takes);
    FOR_RANGE(i, action->during.atoms) {
        uint32_t atom = domain->lists.items[i];
        double window = longest_window(domain, atom);
        if (takes >= window)
            TRY(WARN_AT(domain, error, location,
                        "'%s' can take %g s while %s, a window that closes after %g s at most",
                        action_name(domain, index), takes, domain->goals[atom].name, window));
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
    bool has_length = global->timer_count == 0;
    FOR_ARRAY(span, global->timer, global->timer_count) {
        if (*span > 0 && exact_ticks(*span, tick_seconds) < 1)
            return REFUSE_AT(error, global->timer_location,
                             "a span of %g s is shorter than a tick, so agents could miss it",
                             *span);
        has_length |= *span > 0;
    }
    return has_length ? THRONG_OK
                      : REFUSE_AT(error, global->timer_location, "a timer's spans are all 0");
}

throng_status check_times(domain *domain, const draft *draft, double tick_seconds,
                          throng_error *error) {
    for (size_t i = 0; i < draft->globals.count; i++)
        TRY(check_timer(&draft->globals.items[i], tick_seconds, error));
    for (uint32_t i = 0; i < domain->action_count; i++) {
        const draft_action *action = &draft->actions.items[i];
        if (top_value(&action->takes) / tick_seconds > THRONG_MAX_DURATION_TICKS)
            return REFUSE_AT(error, action->takes_location, "an action may take at most %d ticks",
                             THRONG_MAX_DURATION_TICKS);
        if (action->during.count > 0)
            TRY(check_windows(domain, i, draft->tags.items[action->during.first].location, error));
    }
    return THRONG_OK;
}
