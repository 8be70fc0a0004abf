/* Proves that some tasks cannot fail, so that look-ahead need not enter them or read their facts.
 * A missed proof costs only speed. */
#include "domain/compiler.h"

#include <string.h>

/* These limits keep the proofs' time linear. */
enum { MOST_SWEEPS = 8, MOST_CASE_SPLITS = 4 };

static bool is_known_to_hold(const prover *prover, condition condition) {
    FOR_SLICE(test, prover->domain->tests.items, condition.tests)
        if (test->mask & ~prover->known[test->word] ||
            !test_passes(test, prover->values[test->word]))
            return false;
    return true;
}

static void learn(prover *prover, change change) {
    if (change.add != 0)
        return;
    prover->known[change.word] |= change.mask;
    prover->values[change.word] = changed_word(&change, prover->values[change.word]);
}

static void learn_atom(prover *prover, uint32_t atom) {
    if (atom < prover->domain->atom_count && !prover->domain->atoms[atom].test.counts)
        learn(prover, change_to(&prover->domain->atoms[atom]));
}

static void forget(prover *prover, sparse_bits bits) {
    for (uint32_t i = 0; i < bits.count; i++)
        prover->known[bits.items[i].word] &= ~bits.items[i].mask;
}

static bool step_is_sure(prover *prover, const step *step) {
    const domain *domain = prover->domain;
    if (step->kind == STEP_SEARCH)
        return false;
    if (step->kind == STEP_TASK || step->kind == STEP_CHECK) {
        const goal *task = &domain->goals[step->subject];
        if (step->subject < domain->generated_count && is_known_to_hold(prover, task->facts))
            return true;
        forget(prover, task->writes);
        learn_atom(prover, step->subject);
        return step->kind == STEP_TASK && task->sure;
    }
    const action *action = &domain->actions[step->subject];
    if (!is_known_to_hold(prover, action->needs))
        return false;
    forget(prover, domain->goals[goal_of_step(domain, step)].writes);
    if (step->kind == STEP_ACT && action->effects.count == 0) /* A wait may be skipped. */
        FOR_RANGE(i, action->changes)
            learn(prover, domain->changes.items[i]);
    learn_atom(prover, step->until);
    return true;
}

static bool recurs(const prover *prover, const step *step) {
    return step->kind == STEP_TASK && !step->nested &&
           prover->domain->goals[step->subject].component ==
               prover->domain->goals[step->owner].component;
}

static bool step_always_acts(const domain *domain, const step *step) {
    return step->kind == STEP_ACT ||
           (step->kind == STEP_TASK && domain->goals[step->subject].always_acts);
}

/* A generated task may be met already, and a search may find that it is. */
static bool task_always_acts(const domain *domain, uint32_t task) {
    const goal *goal = &domain->goals[task];
    bool all_act = task >= domain->generated_count && task < domain->task_count && !goal->cyclic &&
                   goal->search_step == NO_STEPS;
    FOR_RANGE(method, goal->methods) {
        bool acts = false;
        FOR_STEPS(step, domain, method)
            acts |= step_always_acts(domain, step);
        all_act &= acts;
    }
    return all_act;
}

static bool method_is_sure(prover *prover, uint32_t method, uint32_t assumed, bool endless) {
    const domain *domain = prover->domain;
    memset(prover->known, 0, domain->state_words * sizeof *prover->known);
    learn_atom(prover, assumed);
    if (!is_known_to_hold(prover, domain->methods.items[method].needs))
        return false;
    bool acted = false;
    FOR_STEPS(step, domain, method) {
        if (!step_is_sure(prover, step) || (endless && recurs(prover, step) && !acted))
            return false;
        acted |= step_always_acts(domain, step);
    }
    return true;
}

static bool some_method_is_sure(prover *prover, range methods, uint32_t assumed, bool endless) {
    FOR_RANGE(i, methods)
        if (method_is_sure(prover, i, assumed, endless))
            return true;
    return false;
}

static bool goal_is_sure(prover *prover, uint32_t goal, bool endless) {
    const domain *domain = prover->domain;
    range methods = domain->goals[goal].methods;
    if (goal >= domain->task_count)
        return domain->actions[goal - domain->task_count].needs.tests.count == 0;
    if (goal < domain->atom_count) /* An atom's methods are tried only when it is false. */
        return !domain->atoms[goal].test.counts &&
               some_method_is_sure(prover, methods, goal ^ 1, false);
    if (some_method_is_sure(prover, methods, THRONG_NONE, endless))
        return true;

    /* One method may serve when some literal holds, and another when it does not. */
    range first_few = {methods.first, MIN(methods.count, MOST_CASE_SPLITS)};
    FOR_RANGE(i, first_few) {
        const method *method = &domain->methods.items[i];
        uint32_t literal = method->needs.atoms.count == 1
                               ? domain->lists.items[method->needs.atoms.first]
                               : THRONG_NONE;
        if (literal < domain->literal_count && method_is_sure(prover, i, literal, endless) &&
            some_method_is_sure(prover, methods, literal ^ 1, endless))
            return true;
    }
    return false;
}

/* Loop detection may cut short a task that recurs before its end, whatever its methods promise. */
static bool recurs_before_its_end(const prover *prover, uint32_t goal) {
    const domain *domain = prover->domain;
    FOR_RANGE(i, domain->goals[goal].methods)
        FOR_STEPS(step, domain, i)
            if (recurs(prover, step) && step[1].kind != STEP_END)
                return true;
    return false;
}

/* Tasks that can always act and then hand over to one another are sure, although they never end. */
static bool prove_endless(prover *prover, const uint32_t *goals, uint32_t count) {
    bool all_sure = true;
    for (uint32_t i = 0; i < count; i++)
        prover->domain->goals[goals[i]].sure = true;
    for (uint32_t i = 0; i < count && all_sure; i++)
        all_sure = goal_is_sure(prover, goals[i], true);
    for (uint32_t i = 0; i < count; i++)
        prover->domain->goals[goals[i]].sure = all_sure;
    return all_sure;
}

void prove_component(prover *prover, const uint32_t *goals, uint32_t count) {
    domain *domain = prover->domain;
    domain->goals[goals[0]].always_acts = task_always_acts(domain, goals[0]);
    /* Only a search can tell whether such a recursion ends. */
    if (domain->goals[goals[0]].cyclic && domain->goals[goals[0]].by_search)
        return;
    for (uint32_t i = 0; i < count; i++)
        if (recurs_before_its_end(prover, goals[i]))
            return;
    if (goals[0] >= domain->generated_count && domain->goals[goals[0]].cyclic &&
        prove_endless(prover, goals, count))
        return;

    bool progress = true;
    for (int sweep = 0; sweep < MOST_SWEEPS && progress; sweep++) {
        progress = false;
        for (uint32_t i = 0; i < count; i++)
            if (!domain->goals[goals[i]].sure && goal_is_sure(prover, goals[i], false))
                progress = domain->goals[goals[i]].sure = true;
    }
}

void mark_sure_steps(domain *domain) {
    for (size_t index = domain->steps.count; index-- > 0;) {
        step *step = &domain->steps.items[index];
        /* A nested task fails if it is already an open goal. */
        bool sure = (step_acts(step) || (step->kind == STEP_TASK && !step->nested)) &&
                    domain->goals[goal_of_step(domain, step)].sure;
        step->rest_is_sure = step->kind == STEP_END || (sure && step[1].rest_is_sure);
        step->sureness = step->rest_is_sure ? SURE_ANYWAY : UNSURE;
    }
}
