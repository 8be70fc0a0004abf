/* Checks of the times that timers and actions take. */
#include "crowd/durations.h"
#include "scenario/scenario.h"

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
        TRY_MEMORY(error, domain_warn(domain, &warning));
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
            return REFUSE_AT(error, action->takes_location, "an action may take at most %d ticks",
                             THRONG_MAX_DURATION_TICKS);
        if (action->during.count > 0)
            TRY(check_windows(domain, i, draft->tags.items[action->during.first].location, error));
    }
    return THRONG_OK;
}
