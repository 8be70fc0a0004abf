/* The public calls that work out one whole plan outside any world. */
#include "domain/lookup.h"
#include "scenario/scenario.h"
#include "throng/solver.h"

#include <string.h>

struct throng_solver {
    memory memory;
    throng_scenario *scenario;
    solver *solver;
    uint64_t work_limit;
    uint64_t *state; /* Two states: the one in force, and one being read. */
    VECTOR(throng_step) steps;
    VECTOR(throng_plan_node) nodes;
};

throng_status throng_solver_create(throng_scenario *scenario, uint64_t work_limit,
                                   throng_solver **solver, throng_error *error) {
    REQUIRE(error, scenario && solver);
    *solver = NULL;
    if (work_limit < 1 || work_limit > THRONG_MAX_WORK_LIMIT)
        return REFUSE(error, "the work limit must be from 1 to %d", THRONG_MAX_WORK_LIMIT);
    throng_solver *created = create_with_memory(&scenario->memory.allocator, sizeof *created);
    TRY_MEMORY(error, created);
    const domain *domain = &scenario->domain;
    created->scenario = scenario_hold(scenario);
    created->work_limit = work_limit;
    created->solver = solver_create(domain, &created->memory);
    created->state = memory_allocate(&created->memory, domain->state_words, 2 * sizeof(uint64_t));
    if (!created->solver || !created->state) {
        throng_solver_destroy(created);
        return OUT_OF_MEMORY(error);
    }
    created->solver->host.memory = &created->memory;
    starting_state(domain, created->state);
    *solver = created;
    return THRONG_OK;
}

void throng_solver_destroy(throng_solver *solver) {
    if (!solver)
        return;
    solver_destroy(solver->solver, &solver->memory);
    RELEASE_ALL(&solver->memory, solver->state, solver->steps.items, solver->nodes.items);
    throng_scenario_release(solver->scenario);
    destroy_with_memory(solver);
}

void throng_solver_supervise(throng_solver *solver, throng_go_on go_on, void *context) {
    if (!solver)
        return;
    solver->solver->host.go_on = go_on;
    solver->solver->host.context = context;
}

throng_status throng_solver_start(throng_solver *solver, const char *state, throng_error *error) {
    REQUIRE(error, solver);
    const domain *domain = &solver->scenario->domain;
    uint64_t *read = solver->state + domain->state_words;
    starting_state(domain, read);
    TRY(apply_tag_list(domain, state, AS_SETTING, read, error));
    memcpy(solver->state, read, domain->state_words * sizeof *read);
    return THRONG_OK;
}

static outcome solve(throng_solver *owner, uint32_t goal, bool explains) {
    situation start = {.state = owner->state};
    solver_query query = whole_plan_query(&start, goal, owner->work_limit);
    owner->solver->explains = explains;
    return solver_answer(owner->solver, &owner->memory, &query);
}

static throng_status write_plan(throng_solver *owner, throng_plan *plan, throng_error *error) {
    const solver *solver = owner->solver;
    size_t count = solver->plan.count;
    TRY_MEMORY(error, VECTOR_RESERVE(&owner->memory, &owner->steps, count));
    double cost = 0;
    for (size_t i = 0; i < count; i++) {
        const step *step = solver_step(solver, solver->plan.items[i].step);
        owner->steps.items[i] = (throng_step){step->subject, step->until};
        cost += solver->domain->actions[step->subject].cost;
    }
    *plan = (throng_plan){.steps = owner->steps.items,
                          .count = count,
                          .repeat_from = MIN(solver->repeat_from, count),
                          .cost = cost,
                          .work = solver->work,
                          .expanded = solver->expanded};
    return THRONG_OK;
}

static throng_status report_outcome(throng_solver *owner, outcome outcome, throng_plan *plan,
                                    throng_error *error) {
    if (outcome == SOLVED)
        return write_plan(owner, plan, error);
    *plan = (throng_plan){.work = owner->solver->work, .expanded = owner->solver->expanded};
    if (outcome == NEEDS_ROOM)
        return OUT_OF_MEMORY(error);
    return outcome == UNSOLVABLE && !error
               ? THRONG_NO_PLAN
               : solver_explain(owner->solver, outcome, owner->work_limit, NULL, error);
}

throng_status throng_solve(throng_solver *solver, uint32_t goal, throng_plan *plan,
                           throng_error *error) {
    REQUIRE(error, solver && plan && goal < solver->scenario->domain.goal_count);
    *plan = (throng_plan){0};
    bool may_take_long = solver->solver->host.go_on; /* A supervised solve is not repeated. */
    outcome outcome = solve(solver, goal, may_take_long);
    if (outcome == UNSOLVABLE && error && !may_take_long)
        outcome = solve(solver, goal, true);
    return report_outcome(solver, outcome, plan, error);
}

/* Hangs a step under its tasks, adding those that are new. Each frame stands for one run of a task,
 * and `node_of` has the node of each, or 0 until it has one. */
static bool add_to_tree(throng_solver *owner, uint32_t index, uint32_t *node_of) {
    const solver *solver = owner->solver;
    throng_plan_node node = {.task = THRONG_NONE, .step = index};
    for (position at = solver->plan.items[index];;) {
        const frame *below = solver_frame(solver, at.parent);
        uint32_t *known = &node_of[at.parent & ~LOCAL_FRAME];
        uint32_t task = solver_step(solver, at.step)->owner;
        node.parent = *known;
        if (*known || below->depth == 0 || (below->depth == 1 && task == frame_goal(below)))
            return VECTOR_PUSH(&owner->memory, &owner->nodes, node);
        if (task != THRONG_NONE) {
            node.parent = *known = (uint32_t)owner->nodes.count + 1;
            if (!VECTOR_PUSH(&owner->memory, &owner->nodes, node))
                return false;
            node = (throng_plan_node){.task = task, .step = THRONG_NONE};
        }
        at = position_of(below);
    }
}

static bool grow_tree(throng_solver *owner, uint32_t goal) {
    const solver *solver = owner->solver;
    uint32_t *node_of = memory_zeroed(&owner->memory, solver->locals.count, sizeof *node_of);
    owner->nodes.count = 0;
    bool grown =
        node_of && VECTOR_PUSH(&owner->memory, &owner->nodes,
                               (throng_plan_node){THRONG_NONE, .task = goal, .step = THRONG_NONE});
    for (uint32_t i = 0; grown && i < solver->plan.count; i++)
        grown = add_to_tree(owner, i, node_of);
    memory_release(&owner->memory, node_of);
    return grown;
}

throng_status throng_decompose(throng_solver *solver, uint32_t goal, throng_plan *plan,
                               const throng_plan_node **nodes, size_t *node_count,
                               throng_error *error) {
    REQUIRE(error,
            solver && plan && nodes && node_count && goal < solver->scenario->domain.goal_count);
    TRY(report_outcome(solver, solve(solver, goal, true), plan, error));
    TRY_MEMORY(error, grow_tree(solver, goal));
    *nodes = solver->nodes.items;
    *node_count = solver->nodes.count;
    return THRONG_OK;
}
