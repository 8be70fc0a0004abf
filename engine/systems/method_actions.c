/* Which action's areas give a method its distance or its crowding. */
#include "systems/world.h"

enum { DEEPEST_ACTION_SEARCH = 64 };

typedef struct action_search {
    const domain *domain;
    const open_areas *open_areas;
    uint32_t *of_task; /* Two more than the action, so that 0 is "not yet looked for". */
} action_search;

static uint32_t area_action_of_task(action_search *search, uint32_t task, unsigned depth);

/* The first action with areas. A generated task is for its own action, whatever comes before. */
static uint32_t area_action_of_method(action_search *search, uint32_t method, unsigned depth) {
    uint32_t found = THRONG_NONE;
    FOR_STEPS(step, search->domain, method) {
        if (step->kind == STEP_TASK && found == THRONG_NONE)
            found = area_action_of_task(search, step->subject, depth + 1);
        else if (step_acts(step) && search->open_areas[step->subject].needs_area &&
                 (found == THRONG_NONE || step->nested))
            return step->subject;
    }
    return found;
}

static uint32_t area_action_of_task(action_search *search, uint32_t task, unsigned depth) {
    if (search->of_task[task] == 0 && depth < DEEPEST_ACTION_SEARCH) {
        search->of_task[task] = 1;
        FOR_RANGE(i, search->domain->goals[task].methods)
            if (search->of_task[task] == 1)
                search->of_task[task] = area_action_of_method(search, i, depth) + 2;
    }
    return search->of_task[task] == 0 ? THRONG_NONE : search->of_task[task] - 2;
}

void find_method_actions(throng_world *world) {
    const domain *domain = world->domain;
    action_search search = {domain, world->places.open_areas,
                            world->method_actions + domain->methods.count};
    memset(search.of_task, 0, domain->task_count * sizeof *search.of_task);
    for (uint32_t task = domain->generated_count; task < domain->task_count; task++)
        if (domain->goals[task].choose == THRONG_BY_DISTANCE ||
            domain->goals[task].choose == THRONG_BY_CROWDING)
            FOR_RANGE(i, domain->goals[task].methods)
                world->method_actions[i] = area_action_of_method(&search, i, 0);
}
