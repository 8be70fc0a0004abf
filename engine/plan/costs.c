/* Costs are estimated as if no action undid anything. Each atom first gets the cheapest of its
 * methods, with the costs of their needs added up. A method is then priced by following those
 * choices down, so that an action which serves two needs is paid for once. */
#include "plan/lookahead.h"

#include <math.h>
#include <string.h>

/* Beyond this many actions, a method's price takes the sums as they are. That bounds its work. */
enum { MOST_SHARED_ACTIONS = 32 };

typedef struct paid_actions {
    uint32_t actions[MOST_SHARED_ACTIONS], count;
} paid_actions;

/* Null if the atom is not listed. A stale index fails the check, so indices are never cleared. */
static cost_estimate *estimate_of(const solver *solver, uint32_t atom) {
    uint32_t index = solver->estimate_indices.items[atom];
    return index < solver->estimates.count && solver->estimates.items[index].atom == atom
               ? &solver->estimates.items[index]
               : NULL;
}

static bool passes_now(const solver *solver, const test *test) {
    return test_passes(test, solver->cells[test->word].value);
}

/* The step after a generated method's needs: its action, its wait or a search. */
static const step *main_step(const solver *solver, uint32_t method) {
    const step *step = first_step_of(solver->domain, method);
    while (step->kind == STEP_TASK)
        step++;
    return step;
}

/* How often the action must be done to bring a counter to its aim. */
static double repeats(const solver *solver, const action *action, const test *aim) {
    const change *change = aim->counts ? change_under(solver->domain, action, aim) : NULL;
    if (!change || change->add == 0)
        return 1;
    uint64_t now = solver->cells[aim->word].value & aim->mask;
    uint64_t gap = now < aim->low ? aim->low - now : now - aim->low - aim->span;
    return ceil((double)(gap >> lowest_bit(aim->mask)) / fabs((double)change->add));
}

static bool uses_up(const domain *domain, const action *action, const test *need) {
    const change *change = change_under(domain, action, need);
    return change && !test_passes(need, changed_word(change, need->low));
}

static bool is_open(const solver *solver, const method *method, const step *main) {
    FOR_RANGE(i, method->needs.tests)
        if (!passes_now(solver, &solver->domain->tests.items[i]))
            return false;
    barred_actions barred = bars_of(&solver->situation);
    if (main->kind == STEP_SEARCH || !barred.all || !bit_get(barred.all, main->subject))
        return main->kind != STEP_SEARCH;
    const test *way = way_past_bar(solver->domain, &barred, main->subject);
    return way && passes_now(solver, way);
}

static double need_cost(solver *solver, uint32_t atom, paid_actions *paid);

/* With `paid` null, the estimates of the needs are simply added. */
static double method_cost(solver *solver, uint32_t atom, uint32_t number, paid_actions *paid) {
    const domain *domain = solver->domain;
    const method *method = &domain->methods.items[number];
    const step *main = main_step(solver, number), *need = solver_step(solver, method->first_step);
    solver->work += 1 + (uint64_t)(main - need);
    if (!is_open(solver, method, main))
        return INFINITY;
    const action *action = &domain->actions[main->subject];
    double times = repeats(solver, action, &domain->atoms[atom].test), sum = times * action->cost;
    for (; need < main; need++) {
        bool each_time = times > 1 && uses_up(domain, action, &domain->atoms[need->subject].test);
        sum += (each_time ? times : 1) * need_cost(solver, need->subject, paid);
    }
    return sum;
}

static double need_cost(solver *solver, uint32_t atom, paid_actions *paid) {
    const cost_estimate *estimate = estimate_of(solver, atom);
    if (!paid || estimate->method == THRONG_NONE)
        return estimate->cost;
    uint32_t action = main_step(solver, estimate->method)->subject;
    for (uint32_t i = 0; i < paid->count; i++)
        if (paid->actions[i] == action)
            return 0;
    if (paid->count == MOST_SHARED_ACTIONS)
        return estimate->cost;
    paid->actions[paid->count++] = action;
    return method_cost(solver, atom, estimate->method, paid);
}

/* An atom that holds has no use for its methods. */
static range methods_to_weigh(const solver *solver, const cost_estimate *estimate) {
    bool holds = estimate->cost == 0 && estimate->method == THRONG_NONE;
    return holds ? (range){0} : solver->domain->goals[estimate->atom].methods;
}

static outcome list_atom(solver *solver, uint32_t atom) {
    solver->work++;
    if (estimate_of(solver, atom))
        return UNDER_WAY;
    if (!HAS_ROOM(solver, estimates, 1))
        return NEEDS_ROOM;
    bool holds = passes_now(solver, &solver->domain->atoms[atom].test);
    solver->estimate_indices.items[atom] = (uint32_t)solver->estimates.count;
    PUSH_RESERVED(solver, estimates, (cost_estimate){holds ? 0 : INFINITY, atom, THRONG_NONE});
    return UNDER_WAY;
}

/* Lists the task and all that it may need, nearest first. */
static outcome list_atoms(solver *solver, uint32_t task) {
    const domain *domain = solver->domain;
    solver->estimates.count = 0;
    PROCEED(list_atom(solver, task));
    for (size_t index = 0; index < solver->estimates.count; index++) {
        range methods = methods_to_weigh(solver, &solver->estimates.items[index]);
        FOR_RANGE(i, methods)
            for (const step *need = first_step_of(domain, i); need->kind == STEP_TASK; need++)
                PROCEED(list_atom(solver, need->subject));
    }
    return UNDER_WAY;
}

/* Of methods that tie the first is taken, so that the order of sweeps never shows. */
static bool improve(solver *solver, cost_estimate *estimate) {
    double before = estimate->cost;
    range methods = methods_to_weigh(solver, estimate);
    FOR_RANGE(i, methods) {
        double cost = method_cost(solver, estimate->atom, i, NULL);
        if (cost < estimate->cost ||
            (cost == estimate->cost && cost < INFINITY && i < estimate->method))
            *estimate = (cost_estimate){cost, estimate->atom, i};
    }
    return estimate->cost < before;
}

/* Sweeping each way in turn settles a chain quickly, whichever way it runs. */
static outcome settle_estimates(solver *solver) {
    size_t count = solver->estimates.count;
    for (bool backwards = true, improved = true; improved; backwards = !backwards) {
        improved = false;
        for (size_t i = 0; i < count; i++)
            improved |= improve(solver, &solver->estimates.items[backwards ? count - 1 - i : i]);
        if (solver->work > solver->work_limit)
            return TOO_COSTLY;
    }
    return UNDER_WAY;
}

/* On the way down to an action the state stays the same, so one set of estimates serves it all. */
static bool estimates_serve(solver *solver, uint32_t task, sparse_bits reads) {
    bool serve = solver->estimates.count > 0 && estimate_of(solver, task);
    for (const word_bits *item = reads.items; serve && item < reads.items + reads.count; item++)
        serve = !((solver->estimated_state.items[item->word] ^ solver->cells[item->word].value) &
                  item->mask);
    solver->work += reads.count;
    return serve;
}

static outcome estimate_costs(solver *solver, uint32_t task) {
    const domain *domain = solver->domain;
    PROCEED(read_all(solver, domain->goals[task].reads));
    if (estimates_serve(solver, task, domain->goals[task].reads))
        return UNDER_WAY;
    if (solver->estimate_indices.count == 0) {
        if (!HAS_ROOM(solver, estimate_indices, domain->atom_count) ||
            !HAS_ROOM(solver, estimated_state, domain->state_words))
            return NEEDS_ROOM;
        solver->estimate_indices.count = domain->atom_count;
        memset(solver->estimate_indices.items, 0, domain->atom_count * sizeof(uint32_t));
    }
    for (uint32_t word = 0; word < domain->state_words; word++)
        solver->estimated_state.items[word] = solver->cells[word].value;
    PROCEED(list_atoms(solver, task));
    return settle_estimates(solver);
}

static double price(solver *solver, uint32_t task, uint32_t method) {
    return method_cost(solver, task, method,
                       &(paid_actions){{main_step(solver, method)->subject}, 1});
}

outcome next_cheapest_method(solver *solver, uint32_t task, uint32_t *method) {
    PROCEED(estimate_costs(solver, task));
    range methods = solver->domain->goals[task].methods;
    uint32_t previous = *method;
    double lower = previous == THRONG_NONE ? -1 : price(solver, task, previous), least = INFINITY;
    for (uint32_t i = previous + 1; previous != THRONG_NONE && i < methods.first + methods.count;
         i++)
        if (price(solver, task, i) == lower) {
            *method = i;
            return UNDER_WAY;
        }
    *method = THRONG_NONE;
    FOR_RANGE(i, methods) {
        double cost = price(solver, task, i);
        if (cost > lower && (cost < least || *method == THRONG_NONE)) {
            least = cost;
            *method = i;
        }
    }
    ASSERT(*method != THRONG_NONE, "the task has a method left");
    return UNDER_WAY;
}
