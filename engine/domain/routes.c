/* Works out beforehand whatever a descent would otherwise ask at every step. */
#include "domain/compiler.h"

static step_route route_of(const domain *domain, const step *step) {
    if (step->kind == STEP_ACT && domain->actions[step->subject].is_plain)
        return ROUTE_PLAIN_ACTION;
    if (step->kind == STEP_END)
        return ROUTE_END;
    if (step->kind != STEP_TASK)
        return step->kind == STEP_SEARCH ? ROUTE_NONE : ROUTE_GENERAL;
    const goal *task = &domain->goals[step->subject];
    if (task->cyclic || task->choose != THRONG_BY_ORDER || task->weighs_costs ||
        compares_costs(task) || task->ask_step != NO_STEPS)
        return ROUTE_NONE;
    return step->subject < domain->generated_count ? ROUTE_PLAIN_GENERATED_TASK : ROUTE_PLAIN_TASK;
}

static void prepare_methods(domain *domain, range methods) {
    /* The first method also pays for the task's step, and for the end of whichever is entered. */
    uint32_t work = 2 + (methods.count > 1 ? opening_work(domain) : 0);
    FOR_RANGE(i, methods) {
        method *method = &domain->methods.items[i];
        range tests = method->needs.tests;
        bool copies = tests.count > 0 && domain->tests.items[tests.first].word == 0;
        method->first_test = copies ? domain->tests.items[tests.first] : (test){0};
        method->has_other_tests = tests.count > copies;
        method->reaching_work = (uint16_t)(work + copies);
        method->is_last = i + 1 == methods.first + methods.count;
        work = failing_work(domain);
    }
}

static void prepare_action(const domain *domain, action *action) {
    action->is_plain = action->effects.count == 0;
    FOR_SLICE(change, domain->changes.items, action->changes) {
        action->is_plain &= change->add == 0;
        action->has_other_changes |= change->word != 0;
        if (change->word == 0)
            action->first_change = *change;
    }
}

void choose_routes(domain *domain) {
    for (uint32_t action = 0; action < domain->action_count; action++)
        prepare_action(domain, &domain->actions[action]);
    for (uint32_t task = 0; task < domain->task_count; task++)
        prepare_methods(domain, domain->goals[task].methods);
    FOR_EACH(step, domain->steps) {
        step->route = (uint8_t)route_of(domain, step);
        if (step->kind == STEP_TASK)
            step->first_method = domain->goals[step->subject].methods.first;
    }
}
