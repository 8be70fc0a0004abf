/* Works backwards through each method to give its steps their preconditions. Look-ahead can then
 * stop at the first action of a long chain of needs, or of many rounds of a counter.
 *
 * A proof follows the path that decomposition takes first, so it holds without backtracking or
 * search. A missed proof costs only speed. */
#include "domain/compiler.h"
#include "domain/regression.h"

/* These limits keep the proofs' time linear. */
enum { MOST_SWEEPS = 32, MOST_CASES = 4, MOST_INLINED_STEPS = 64 };

typedef struct task_proof {
    bool is_proved;
    range
        precondition; /* Where this holds, the task takes one of its first `case_count` methods, */
    uint32_t case_count;
    sparse_bits writes; /* and changes only these bits. */
    sparse_bits lowers; /* It only ever adds to the counters that are not among these. */
} task_proof;

typedef struct regressor {
    compiler *compiler;
    domain *domain;
    task_proof *proofs;
    gathered_bits writes;
    uint64_t *highest; /* A state with every variable at its highest. */
    uint32_t inlining_left;
    bool is_out_of_memory;
} regressor;

static bool regress_step(regressor *r, const step *step, conjunction *wanted);

static range keep_tests(regressor *r, const conjunction *kept) {
    domain *domain = r->domain;
    range tests = {(uint32_t)domain->proof_tests.count, 0};
    FOR_ARRAY(test, kept->tests, kept->count)
        r->is_out_of_memory |= !VECTOR_PUSH(r->compiler->memory, &domain->proof_tests, *test);
    tests.count = (uint32_t)domain->proof_tests.count - tests.first;
    return tests;
}

static const step *end_of_method(const domain *domain, uint32_t method) {
    const step *end = first_step_of(domain, method);
    while (end->kind != STEP_END)
        end++;
    return end;
}

/* A wait may be skipped, and a conditional effect may not apply, so neither gives anything. */
static bool regress_action(const domain *domain, const step *step, conjunction *wanted) {
    const action *action = &domain->actions[step->subject];
    if (step->kind == STEP_WAIT) {
        const test *until = &domain->atoms[step->until].test;
        drop_implied(wanted, until);
        if (conjunction_meets(wanted, (word_bits){until->mask, until->word}))
            return false;
    }
    bool is_certain = step->kind == STEP_ACT && action->effects.count == 0;
    for (uint32_t i = action->changes.count; i-- > 0;) {
        const change *change = &domain->changes.items[action->changes.first + i];
        if (is_certain ? !regress_change(wanted, change)
                       : conjunction_meets(wanted, (word_bits){change->mask, change->word}))
            return false;
    }
    return require_each(wanted, domain->tests.items, action->needs.tests);
}

static bool regress_method(regressor *r, uint32_t method, conjunction *wanted) {
    const step *first = first_step_of(r->domain, method);
    for (const step *step = end_of_method(r->domain, method); step > first;)
        if (!regress_step(r, --step, wanted))
            return false;
    return true;
}

/* Takes the first method of a written task as if its steps stood in the task's place. */
static bool regress_inlined(regressor *r, const goal *task, conjunction *wanted) {
    const domain *domain = r->domain;
    if (task->cyclic || task->methods.count == 0)
        return false;
    FOR_STEPS(step, domain, task->methods.first) {
        if (r->inlining_left == 0)
            return false;
        r->inlining_left--;
    }
    return regress_method(r, task->methods.first, wanted) &&
           require_each(wanted, domain->tests.items,
                        domain->methods.items[task->methods.first].needs.tests);
}

static bool may_disturb(const regressor *r, uint32_t task, const test *test) {
    const task_proof *proof = &r->proofs[task];
    bool has_no_top = test->counts && test_passes(test, r->highest[test->word]);
    return sparse_word(has_no_top ? proof->lowers : proof->writes, test->word) & test->mask;
}

/* Drops what the task achieves. Returns whether it leaves the rest true. */
static bool carry_over(const regressor *r, uint32_t task, conjunction *wanted) {
    drop_each_implied(wanted, r->domain->tests.items, r->domain->goals[task].facts.tests);
    FOR_ARRAY(test, wanted->tests, wanted->count)
        if (may_disturb(r, task, test))
            return false;
    return true;
}

static bool regress_task(regressor *r, const step *step, conjunction *wanted) {
    const goal *task = &r->domain->goals[step->subject];
    const task_proof *proof = &r->proofs[step->subject];
    if (!carry_over(r, step->subject, wanted))
        return step->subject >= r->domain->generated_count && regress_inlined(r, task, wanted);
    if (proof->is_proved)
        return require_each(wanted, r->domain->proof_tests.items, proof->precondition);
    return task->sure && !step->nested; /* A nested task fails if it is already an open goal. */
}

static bool regress_step(regressor *r, const step *step, conjunction *wanted) {
    const domain *domain = r->domain;
    if (step_acts(step))
        return regress_action(domain, step, wanted);
    if (step->kind == STEP_CHECK)
        return require_each(wanted, domain->tests.items, domain->goals[step->subject].facts.tests);
    return step->kind == STEP_TASK && regress_task(r, step, wanted);
}

/* What must hold when a method of the task ends. */
static bool start_from_facts(regressor *r, uint32_t task, conjunction *wanted) {
    wanted->count = 0;
    r->inlining_left = MOST_INLINED_STEPS;
    return require_each(wanted, r->domain->tests.items, r->domain->goals[task].facts.tests);
}

/* Drops what the atoms of a method's needs say. That leaves out the side of a counter's aim, which
 * the method of a one-sided comparison always finds. */
static void drop_needs(const domain *domain, const method *method, conjunction *wanted) {
    FOR_SLICE(atom, domain->lists.items, method->needs.atoms)
        drop_implied(wanted, &domain->atoms[*atom].test);
}

static bool conjoin_needs(const domain *domain, const method *method, conjunction *wanted) {
    FOR_SLICE(atom, domain->lists.items, method->needs.atoms)
        if (!require_also(wanted, &domain->atoms[*atom].test))
            return false;
    return true;
}

/* The literal that is the whole of a method's needs, or THRONG_NONE. */
static uint32_t sole_need(const domain *domain, uint32_t method) {
    range atoms = domain->methods.items[method].needs.atoms;
    uint32_t atom = atoms.count == 1 ? domain->lists.items[atoms.first] : THRONG_NONE;
    return atom < domain->literal_count && !domain->atoms[atom].test.counts ? atom : THRONG_NONE;
}

/* How many methods it takes until one is sure to apply, or 0 if that is too many. */
static uint32_t count_cases(const domain *domain, range methods) {
    for (uint32_t i = 0; i < MIN(methods.count, MOST_CASES); i++) {
        uint32_t method = methods.first + i, need = sole_need(domain, method);
        if (domain->methods.items[method].needs.atoms.count == 0 ||
            (i > 0 && need != THRONG_NONE && sole_need(domain, method - 1) == (need ^ 1)))
            return i + 1;
    }
    return 0;
}

/* With no cases, this gives the precondition of the first method, including its needs. */
static bool find_precondition(regressor *r, uint32_t task, uint32_t cases, conjunction *all) {
    const domain *domain = r->domain;
    range methods = {domain->goals[task].methods.first, MAX(cases, 1)};
    all->count = 0;
    FOR_RANGE(i, methods) {
        conjunction wanted;
        if (!start_from_facts(r, task, &wanted) || !regress_method(r, i, &wanted))
            return false;
        drop_needs(domain, &domain->methods.items[i], &wanted);
        if (!require_each(all, wanted.tests, (range){0, wanted.count}))
            return false;
    }
    return cases > 0 || conjoin_needs(domain, &domain->methods.items[methods.first], all);
}

static bool calls_own_task(const step *step) {
    return step->kind == STEP_TASK && step->subject == step->owner;
}

/* Each round of a counter must come nearer to its aim, and each of a written task must act. */
static bool round_makes_progress(const regressor *r, uint32_t task, uint32_t method) {
    const domain *domain = r->domain;
    const test *aim = task < domain->atom_count ? &domain->atoms[task].test : NULL;
    bool acts = false, disturbs = false;
    FOR_STEPS(step, domain, method) {
        if (calls_own_task(step))
            return acts && !disturbs && step[1].kind == STEP_END;
        acts |= step->kind == STEP_ACT;
        disturbs |= aim && step->kind == STEP_TASK && may_disturb(r, step->subject, aim);
    }
    return true;
}

static void gather_step_writes(regressor *r, const step *step, bool skips_additions) {
    const domain *domain = r->domain;
    if (step->kind == STEP_WAIT)
        gather_bits(&r->writes, domain->atoms[step->until].test.word,
                    domain->atoms[step->until].test.mask);
    if (step_acts(step)) {
        FOR_SLICE(change, domain->changes.items, domain->actions[step->subject].changes)
            if (!skips_additions || change->add <= 0)
                gather_bits(&r->writes, change->word, change->mask);
    } else if (!calls_own_task(step)) {
        const task_proof *proof = &r->proofs[step->subject];
        gather_each(&r->writes, skips_additions ? proof->lowers : proof->writes);
    }
}

static sparse_bits writes_of_methods(regressor *r, range methods, bool skips_additions) {
    FOR_RANGE(i, methods)
        FOR_STEPS(step, r->domain, i)
            gather_step_writes(r, step, skips_additions);
    sparse_bits writes = take_gathered(&r->writes, &r->compiler->scratch);
    r->is_out_of_memory |= !writes.items;
    return writes.items ? writes : (sparse_bits){0};
}

/* A task that calls itself is first assumed to need nothing, and then to need what that gave. */
static bool prove_cases(regressor *r, uint32_t task, uint32_t cases) {
    const goal *goal = &r->domain->goals[task];
    task_proof *proof = &r->proofs[task];
    range methods = {goal->methods.first, MAX(cases, 1)};
    FOR_RANGE(i, methods)
        if (!round_makes_progress(r, task, i))
            return false;
    conjunction needed;
    proof->is_proved = true;
    proof->precondition = (range){0};
    proof->case_count = methods.count;
    proof->is_proved = find_precondition(r, task, cases, &needed);
    if (proof->is_proved)
        proof->precondition = keep_tests(r, &needed);
    if (proof->is_proved && goal->cyclic) {
        proof->is_proved = find_precondition(r, task, cases, &needed);
        drop_each_implied(&needed, r->domain->proof_tests.items, proof->precondition);
        proof->is_proved &= needed.count == 0;
    }
    /* A cyclic atom's own `writes` cover all that a search for it might do, which is far more. */
    if (proof->is_proved && goal->cyclic && task < r->domain->atom_count) {
        proof->writes = writes_of_methods(r, methods, false);
        proof->lowers = writes_of_methods(r, methods, true);
    }
    return proof->is_proved;
}

/* A counter can overshoot an aim that has values on both sides. */
static bool is_two_sided(const regressor *r, const test *aim) {
    return !test_passes(aim, 0) && !test_passes(aim, r->highest[aim->word]);
}

static bool prove_task(regressor *r, uint32_t task) {
    const domain *domain = r->domain;
    const goal *goal = &domain->goals[task];
    if (goal->methods.count == 0 || goal->by_search ||
        (task < domain->generated_count && goal->has_costs) ||
        (task < domain->atom_count && is_two_sided(r, &domain->atoms[task].test)))
        return false;
    uint32_t cases = count_cases(domain, goal->methods);
    return (cases > 0 && prove_cases(r, task, cases)) || prove_cases(r, task, 0);
}

/* Finds what a frame at the step relies on, while the task before it is under way. */
static void mark_carried(regressor *r, step *step, conjunction wanted) {
    uint32_t task = step[-1].subject;
    if (step[-1].kind != STEP_TASK || !carry_over(r, task, &wanted))
        return;
    r->domain->step_proofs[step - r->domain->steps.items].carried = keep_tests(r, &wanted);
    step->sureness = MAX(step->sureness, wanted.count > 0 ? SURE_IF_CARRIED : SURE_AFTER_TASK);
}

static void mark_method(regressor *r, uint32_t task, uint32_t first_step) {
    domain *domain = r->domain;
    uint32_t index = first_step;
    while (domain->steps.items[index].kind != STEP_END)
        index++;
    conjunction wanted;
    for (bool holds = start_from_facts(r, task, &wanted); holds;) {
        step *step = &domain->steps.items[index];
        step->has_precondition = true;
        domain->step_proofs[index].precondition = keep_tests(r, &wanted);
        if (index-- == first_step)
            break;
        mark_carried(r, step, wanted);
        r->inlining_left = MOST_INLINED_STEPS;
        holds = regress_step(r, step - 1, &wanted);
    }
}

/* Under a method that the proof of a cyclic task leaves out, that task may be met within itself. */
static void mark_task(regressor *r, uint32_t task) {
    const goal *goal = &r->domain->goals[task];
    range methods = goal->methods;
    if (goal->cyclic && r->proofs[task].is_proved)
        methods.count = r->proofs[task].case_count;
    FOR_RANGE(i, methods)
        mark_method(r, task, r->domain->methods.items[i].first_step);
}

/* Loop detection may cut short written tasks that call one another, so only a lone one is tried. */
static void prove_tasks(regressor *r, const uint32_t *goals, uint32_t count) {
    const domain *domain = r->domain;
    bool progress = count == 1 || goals[0] < domain->generated_count;
    for (int sweep = 0; sweep < MOST_SWEEPS && progress; sweep++) {
        progress = false;
        FOR_ARRAY(task, goals, count)
            progress |=
                *task < domain->task_count && !r->proofs[*task].is_proved && prove_task(r, *task);
    }
}

throng_status find_preconditions(compiler *compiler, const components *components,
                                 gathered_bits empty) {
    domain *domain = compiler->domain;
    regressor r = {.compiler = compiler,
                   .domain = domain,
                   .proofs = ARENA_NEW(&compiler->scratch, task_proof, domain->task_count),
                   .writes = empty,
                   .highest = ARENA_NEW(&compiler->scratch, uint64_t, domain->state_words)};
    domain->step_proofs = ARENA_NEW(&domain->arena, step_proof, domain->steps.count);
    TRY_MEMORY(compiler->error, r.proofs && r.highest && domain->step_proofs);
    FOR_ARRAY(variable, domain->variables, domain->fact_count + domain->global_count)
        r.highest[variable->word] |= change_variable(variable, variable->most).value;
    for (uint32_t task = 0; task < domain->task_count; task++)
        r.proofs[task].writes = r.proofs[task].lowers = domain->goals[task].writes;
    for (uint32_t start = 0, count; start < domain->goal_count; start += count) {
        count = component_size(components, start, domain->goal_count);
        prove_tasks(&r, components->nodes + start, count);
    }
    for (uint32_t goal = 0; goal < domain->goal_count; goal++) {
        if (goal < domain->task_count)
            mark_task(&r, goal);
        mark_method(&r, goal, domain->goals[goal].root_step);
    }
    return MEMORY_STATUS(compiler->error, !r.is_out_of_memory);
}
