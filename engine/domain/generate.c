/* The tasks of section 4.3 of van der Waal's thesis: to make an atom true, achieve the needs of an
 * action that gives it, then do the action. */
#include "base/assert.h"
#include "domain/compiler.h"

enum { MOST_GENERATED_STEPS = 10000000 };

typedef struct generator {
    compiler *compiler;
    uint32_t *next_comparison; /* Chains a counter's comparisons behind its negative literal. */
    bool *achievable;
    size_t step_count;
    bool filling;
} generator;

/* Only a search can tell what an action with conditional effects will do. */
static bool gets_methods(const generator *generator, const action *action) {
    return !generator->compiler->draft->searches_always && action->effects.count == 0;
}

/* The first time round this only counts, so that each atom's providers can lie together. */
static void provide(generator *generator, uint32_t atom, uint32_t operation) {
    domain *domain = generator->compiler->domain;
    range *providers = &domain->atoms[atom].providers;
    const action *action = &domain->actions[domain->operations.items[operation].action];
    if (generator->filling)
        domain->lists.items[providers->first + providers->count] = operation;
    else
        generator->step_count +=
            gets_methods(generator, action) ? action->needs.atoms.count + 3 : 1;
    providers->count++;
}

static void provide_for_tag(generator *generator, const action *action, const tag *tag) {
    const domain *domain = generator->compiler->domain;
    uint32_t variable = variable_of(domain, tag), alone = action->operations.first;
    if (variable >= domain->fact_count)
        return;
    if (domain->variables[variable].most == 1) {
        provide(generator, goal_of(domain, tag), alone);
        return;
    }
    /* A search may have to move a counter away from its aim, to be able to move it further. */
    provide(generator, literal_of(variable, true), alone);
    for (uint32_t atom = literal_of(variable, false); atom; atom = generator->next_comparison[atom])
        provide(generator, atom, alone);
}

static throng_status list_providers(generator *generator) {
    const compiler *compiler = generator->compiler;
    const domain *domain = compiler->domain;
    for (uint32_t index = 0; index < domain->action_count; index++) {
        const action *action = &domain->actions[index];
        const draft_action *written = &compiler->draft->actions.items[index];
        FOR_RANGE(i, written->gives)
            provide_for_tag(generator, action, &compiler->tags[i]);
        if (action->gives_target)
            provide_for_tag(generator, action, &compiler->tags[written->target.first]);
        for (uint32_t effect = 0; effect < written->effect_count; effect++)
            FOR_RANGE(i, written->effects[effect].gives)
                provide_for_tag(generator, action, &compiler->tags[i]);
        FOR_RANGE(i, action->operations)
            if (domain->operations.items[i].until != THRONG_NONE)
                provide(generator, domain->operations.items[i].until, i);
        if (generator->step_count > MOST_GENERATED_STEPS)
            return REFUSE_AT(compiler->error, draft_name(compiler->draft, written->own)->location,
                             "the actions' effects times their needs may come to at most %d",
                             MOST_GENERATED_STEPS);
    }
    return THRONG_OK;
}

static throng_status find_providers(generator *generator) {
    compiler *compiler = generator->compiler;
    domain *domain = compiler->domain;
    for (uint32_t atom = domain->literal_count; atom < domain->atom_count; atom++) {
        uint32_t head = literal_of(domain->atoms[atom].variable, false);
        generator->next_comparison[atom] = generator->next_comparison[head];
        generator->next_comparison[head] = atom;
    }
    TRY(list_providers(generator));

    size_t end = domain->lists.count;
    FOR_ARRAY(atom, domain->atoms, domain->atom_count) {
        size_t count = atom->providers.count;
        atom->providers = (range){(uint32_t)end, 0};
        end += count;
    }
    TRY_MEMORY(compiler->error, VECTOR_RESERVE(compiler->memory, &domain->lists, end));
    domain->lists.count = end;
    generator->filling = true;
    return list_providers(generator);
}

/* Whether a provider can move the atom's variable the right way. */
static bool helps(const domain *domain, const atom *atom, const operation *operation) {
    const test *test = &atom->test;
    if (!test->counts || domain->actions[operation->action].effects.count > 0)
        return true;
    const change *change = change_under(domain, &domain->actions[operation->action], test);
    ASSERT(change, "a counter's provider changes it");
    if (change->add == 0)
        return test_passes(test, change->value);
    return change->add > 0 ? test->low > 0 : test->low + test->span < change->value;
}

/* Makes the latest method apply only on the side of its aim from which it moves towards it. */
static throng_status require_side(compiler *compiler, const test *aim, const operation *operation) {
    domain *domain = compiler->domain;
    const change *change = change_under(domain, &domain->actions[operation->action], aim);
    if (change->add == 0)
        return THRONG_OK;
    test side = *aim;
    side.low = change->add > 0 ? 0 : aim->low + aim->span;
    side.span = change->add > 0 ? aim->low : change->value - side.low;
    APPEND(compiler, tests, side);
    domain->methods.items[domain->methods.count - 1].needs.tests.count++;
    return THRONG_OK;
}

/* Starts a method that achieves `wanted`, facts first and globals last. An atom that no action
 * gives becomes a condition instead. */
static throng_status open_method(generator *generator, uint32_t task, condition wanted) {
    compiler *compiler = generator->compiler;
    domain *domain = compiler->domain;
    method method = {.first_step = (uint32_t)domain->steps.count, .weight = 1};
    size_t first_need = domain->lists.count;
    for (int globals = 0; globals <= 1; globals++) {
        FOR_RANGE(i, wanted.atoms) {
            uint32_t atom = domain->lists.items[i];
            if (is_global_word(domain, domain->atoms[atom].test.word) != globals)
                continue;
            if (generator->achievable[atom])
                TRY(add_step(compiler, STEP_TASK, atom, THRONG_NONE, task));
            else
                APPEND(compiler, lists, atom);
        }
    }
    TRY(close_condition(compiler, first_need, &method.needs));
    APPEND(compiler, methods, method);
    domain->goals[task].methods.count++;
    return THRONG_OK;
}

static throng_status generate_for_atom(generator *generator, uint32_t task) {
    compiler *compiler = generator->compiler;
    domain *domain = compiler->domain;
    const atom *atom = &domain->atoms[task];
    bool needs_search = false;
    FOR_RANGE(i, atom->providers) {
        const operation *operation = &domain->operations.items[domain->lists.items[i]];
        if (!helps(domain, atom, operation))
            continue;
        if (!gets_methods(generator, &domain->actions[operation->action])) {
            needs_search = true;
            continue;
        }
        TRY(open_method(generator, task, domain->actions[operation->action].needs));
        TRY(add_operation_step(compiler, operation, task));
        if (atom->test.counts) {
            TRY(require_side(compiler, &atom->test, operation));
            TRY(add_step(compiler, STEP_TASK, task, THRONG_NONE,
                         task)); /* Go round until it holds. */
        }
        TRY(end_method(compiler, task));
    }
    return needs_search ? add_search_method(compiler, task, task) : THRONG_OK;
}

/* A later fact of a conjunction may undo an earlier one, so its methods end by testing them all. */
static throng_status end_with_check(compiler *compiler, uint32_t task) {
    if (task >= compiler->domain->atom_count)
        TRY(add_step(compiler, STEP_CHECK, task, THRONG_NONE, task));
    return end_method(compiler, task);
}

static throng_status generate_task(generator *generator, uint32_t task) {
    compiler *compiler = generator->compiler;
    domain *domain = compiler->domain;
    goal *goal = &domain->goals[task];
    goal->methods.first = (uint32_t)domain->methods.count;
    if (compiler->draft->searches_always)
        return task >= domain->atom_count ? add_search_method(compiler, task, task)
                                          : generate_for_atom(generator, task);
    if (task >= domain->atom_count) {
        TRY(open_method(generator, task, goal->facts));
        TRY(end_with_check(compiler, task));
    } else {
        TRY(generate_for_atom(generator, task));
    }
    if (goal->methods.count == 0)
        return THRONG_OK;
    goal->search_step = (uint32_t)domain->steps.count;
    TRY(add_step(compiler, STEP_SEARCH, task, THRONG_NONE, task));
    return end_with_check(compiler, task);
}

throng_status generate_tasks(compiler *compiler) {
    const domain *domain = compiler->domain;
    generator generator = {.compiler = compiler,
                           .next_comparison =
                               ARENA_NEW(&compiler->scratch, uint32_t, domain->atom_count),
                           .achievable = ARENA_NEW(&compiler->scratch, bool, domain->atom_count)};
    TRY_MEMORY(compiler->error, generator.next_comparison && generator.achievable);

    TRY(find_providers(&generator));
    for (uint32_t atom = 0; atom < domain->atom_count; atom++)
        FOR_RANGE(i, domain->atoms[atom].providers)
            generator.achievable[atom] |= helps(domain, &domain->atoms[atom],
                                                &domain->operations.items[domain->lists.items[i]]);
    for (uint32_t task = 0; task < domain->generated_count; task++)
        TRY(generate_task(&generator, task));
    return THRONG_OK;
}
