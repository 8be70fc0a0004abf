/* Which goals an agent could reach at all, if no action undid anything and globals were free. */
#include "domain/lookup.h"

#include <string.h>

static bool all_reachable(const domain *domain, condition condition, const bool *reachable) {
    FOR_RANGE(i, condition.atoms)
        if (!reachable[domain->lists.items[i]])
            return false;
    return true;
}

static bool method_is_usable(const domain *domain, uint32_t method, const bool *reachable) {
    FOR_STEPS(step, domain, method) {
        bool is_action = step_acts(step);
        bool may_recur = !is_action && !step->nested && domain->goals[step->subject].cyclic &&
                         step->subject >= domain->generated_count;
        if (step->kind != STEP_CHECK && !may_recur &&
            !(is_action ? all_reachable(domain, domain->actions[step->subject].needs, reachable)
                        : reachable[step->subject]))
            return false;
    }
    return all_reachable(domain, domain->methods.items[method].needs, reachable);
}

static bool is_reachable(const domain *domain, uint32_t goal, const bool *reachable) {
    if (goal >= domain->task_count)
        return all_reachable(domain, domain->actions[goal - domain->task_count].needs, reachable);
    if (goal < domain->atom_count) {
        FOR_RANGE(i, domain->atoms[goal].providers) {
            uint32_t action = domain->operations.items[domain->lists.items[i]].action;
            if (reachable[domain->task_count + action])
                return true;
        }
        return false;
    }
    if (goal < domain->generated_count)
        return all_reachable(domain, domain->goals[goal].facts, reachable);
    FOR_RANGE(i, domain->goals[goal].methods)
        if (method_is_usable(domain, i, reachable))
            return true;
    return false;
}

void find_reachable_goals(const domain *domain, const draft *draft, bool *reachable) {
    memset(reachable, false, domain->goal_count);
    for (uint32_t atom = 0; atom < domain->atom_count; atom++)
        reachable[atom] = domain->atoms[atom].test.counts || domain->atoms[atom].test.low == 0 ||
                          domain->atoms[atom].variable >= domain->fact_count;
    FOR_EACH(tag, draft->tags)
        if (tag->role == DEFINES_FACT || tag->role == AS_START || tag->role == AS_SETTING)
            reachable[literal_of(variable_of(domain, tag), true)] |= tag->relation == IS_TRUE;
        else if (fact_in_column(domain, tag) != THRONG_NONE)
            reachable[literal_of(fact_in_column(domain, tag), true)] = true;
    /* Sweeping each way in turn settles a chain quickly, whichever way it was written. */
    for (bool forwards = true, grew = true; grew; forwards = !forwards) {
        grew = false;
        for (uint32_t i = 0; i < domain->goal_count; i++) {
            uint32_t goal = forwards ? i : domain->goal_count - 1 - i;
            if (reachable[goal] || !is_reachable(domain, goal, reachable))
                continue;
            grew = reachable[goal] = true;
        }
    }
}
