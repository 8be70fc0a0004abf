/* Gathers what each goal reads and writes over the graph of which goal can call for which. */
#include "domain/compiler.h"

typedef struct analysis {
    compiler *compiler;
    domain *domain;
    uint32_t *first_edge;
    VECTOR(uint32_t) targets;
    components components;
    uint32_t hub; /* The first unpruned goal, through which the others reach every action. */
    gathered_bits reads, writes;
    uint64_t *contested; /* Bits that something needs one way and some action sets the other. */
} analysis;

static bool add_edge(analysis *analysis, uint32_t target) {
    return VECTOR_PUSH(analysis->compiler->memory, &analysis->targets, target);
}

static bool add_edges_to_atoms(analysis *analysis, condition condition) {
    bool added = true;
    FOR_RANGE(i, condition.atoms)
        added = added && add_edge(analysis, analysis->domain->lists.items[i]);
    return added;
}

/* A search may have to bring about what an effect depends on, or its opposite. */
static bool add_edges_to_conditions(analysis *analysis, const action *action) {
    const domain *domain = analysis->domain;
    bool added = true;
    FOR_RANGE(i, action->effects)
        FOR_RANGE(j, domain->effects.items[i].when.atoms) {
            uint32_t atom = domain->lists.items[j];
            added = added && add_edge(analysis, atom) &&
                    (atom >= domain->literal_count || add_edge(analysis, atom ^ 1));
        }
    return added;
}

static bool add_edges_to_everything(analysis *analysis, uint32_t goal) {
    const domain *domain = analysis->domain;
    if (analysis->hub != THRONG_NONE)
        return add_edge(analysis, analysis->hub);
    analysis->hub = goal;
    bool added = true;
    for (uint32_t other = 0; other < domain->goal_count; other++)
        if (other < domain->atom_count || other >= domain->task_count)
            added = added && add_edge(analysis, other);
    return added;
}

static bool add_edges_from(analysis *analysis, uint32_t goal) {
    const domain *domain = analysis->domain;
    if (goal >= domain->task_count)
        return add_edges_to_conditions(analysis, &domain->actions[goal - domain->task_count]);
    bool added = !domain->goals[goal].unpruned || add_edges_to_everything(analysis, goal);
    if (goal < domain->atom_count) {
        FOR_RANGE(i, domain->atoms[goal].providers) {
            uint32_t action = domain->operations.items[domain->lists.items[i]].action;
            added = added && add_edge(analysis, domain->task_count + action) &&
                    add_edges_to_atoms(analysis, domain->actions[action].needs);
        }
        return added && (!domain->atoms[goal].test.counts || add_edge(analysis, goal));
    }
    if (goal < domain->generated_count)
        return added && add_edges_to_atoms(analysis, domain->goals[goal].facts);
    FOR_RANGE(i, domain->goals[goal].methods)
        FOR_STEPS(step, domain, i)
            added = added && add_edge(analysis, goal_of_step(domain, step));
    return added;
}

static bool build_graph(analysis *analysis) {
    uint32_t count = analysis->domain->goal_count;
    for (uint32_t goal = 0; goal < count; goal++) {
        if (!add_edges_from(analysis, goal))
            return false;
        analysis->first_edge[goal + 1] = (uint32_t)analysis->targets.count;
    }
    graph graph = {count, analysis->first_edge, analysis->targets.items};
    return find_components(&graph, &analysis->compiler->scratch, &analysis->components);
}

static void gather_tests(analysis *analysis, condition condition) {
    const test *tests = analysis->domain->tests.items;
    FOR_RANGE(i, condition.tests)
        gather_bits(&analysis->reads, tests[i].word, tests[i].mask);
}

static void gather_own_bits(analysis *analysis, uint32_t goal) {
    const domain *domain = analysis->domain;
    gather_tests(analysis, domain->goals[goal].facts);
    FOR_RANGE(i, domain->goals[goal].methods)
        gather_tests(analysis, domain->methods.items[i].needs);

    const atom *waited = goal < domain->atom_count ? &domain->atoms[goal] : NULL;
    if (waited && is_global_word(domain, waited->test.word) && waited->providers.count > 0)
        gather_bits(&analysis->writes, waited->test.word, waited->test.mask);

    if (goal >= domain->task_count) {
        const action *action = &domain->actions[goal - domain->task_count];
        gather_tests(analysis, action->needs);
        if (action->target != THRONG_NONE) /* With it, an agent needs no area to be free. */
            gather_bits(&analysis->reads, target_test(domain, action->target)->word,
                        target_test(domain, action->target)->mask);
        FOR_RANGE(i, action->changes)
            gather_bits(&analysis->writes, domain->changes.items[i].word,
                        domain->changes.items[i].mask);
    }
}

static bool interferes(const analysis *analysis, sparse_bits writes) {
    FOR_EACH(item, writes)
        if (item->mask & analysis->reads.words[item->word] & analysis->contested[item->word])
            return true;
    return false;
}

static bool has_own_cost(const domain *domain, uint32_t goal) {
    const action *action =
        goal < domain->task_count ? NULL : &domain->actions[goal - domain->task_count];
    return action && action->cost != 1 && !action->bookkeeping;
}

/* Goals of the same component are not yet filled in, and add nothing. */
static void span_actions(const analysis *analysis, const uint32_t *members, uint32_t count) {
    domain *domain = analysis->domain;
    uint32_t first = domain->action_count, end = 0;
    FOR_ARRAY(member, members, count) {
        if (*member >= domain->task_count) {
            first = MIN(first, *member - domain->task_count);
            end = MAX(end, *member - domain->task_count + 1);
        }
        for (uint32_t edge = analysis->first_edge[*member];
             edge < analysis->first_edge[*member + 1]; edge++) {
            const goal *target = &domain->goals[analysis->targets.items[edge]];
            first = target->end_action > 0 ? MIN(first, target->first_action) : first;
            end = MAX(end, target->end_action);
        }
    }
    FOR_ARRAY(member, members, count) {
        domain->goals[*member].first_action = first;
        domain->goals[*member].end_action = end;
    }
}

static bool analyse_component(analysis *analysis, const uint32_t *members, uint32_t count) {
    domain *domain = analysis->domain;
    bool cyclic = false, may_loop = false, has_costs = false, may_react = false, may_ask = false;
    bool may_score = false, may_run_out = false;
    FOR_ARRAY(member, members, count) {
        gather_own_bits(analysis, *member);
        has_costs |= has_own_cost(domain, *member);
        may_react |= domain->goals[*member].reactive;
        may_ask |= domain->goals[*member].may_ask;
        may_score |= domain->goals[*member].choose == THRONG_BY_SCORE;
        may_run_out |= *member >= domain->task_count &&
                       can_run_out(&domain->actions[*member - domain->task_count]);
        for (uint32_t edge = analysis->first_edge[*member];
             edge < analysis->first_edge[*member + 1]; edge++) {
            uint32_t target = analysis->targets.items[edge];
            cyclic |= analysis->components.of[target] == analysis->components.of[*member];
            may_loop |= domain->goals[target].may_loop;
            has_costs |= domain->goals[target].has_costs;
            may_react |= domain->goals[target].may_react;
            may_ask |= domain->goals[target].may_ask;
            may_score |= domain->goals[target].may_score;
            may_run_out |= domain->goals[target].may_run_out;
            gather_each(&analysis->reads, domain->goals[target].reads);
            gather_each(&analysis->writes, domain->goals[target].writes);
        }
    }
    sparse_bits writes = take_gathered(&analysis->writes, &domain->arena);
    bool searches = writes.items && interferes(analysis, writes);
    sparse_bits reads = take_gathered(&analysis->reads, &domain->arena);
    FOR_ARRAY(member, members, count) {
        goal *goal = &domain->goals[*member];
        goal->reads = reads;
        goal->writes = writes;
        goal->searches = searches && goal->search_step != NO_STEPS;
        goal->cyclic = cyclic;
        goal->component = analysis->components.of[*member];
        goal->weighs_costs = has_costs && *member < domain->atom_count && goal->methods.count > 1;
        goal->has_costs = has_costs;
        goal->may_react = may_react;
        goal->may_ask = may_ask;
        goal->may_score = may_score;
        goal->may_run_out = may_run_out;
        domain->compares_costs |= compares_costs(goal);
        goal->may_loop = may_loop || (cyclic && *member >= domain->generated_count);
    }
    return reads.items && writes.items;
}

static void mark_contested(analysis *analysis, condition wanted) {
    const domain *domain = analysis->domain;
    FOR_RANGE(i, wanted.atoms) {
        uint32_t atom = domain->lists.items[i];
        const test *test = &domain->atoms[atom].test;
        if (!test->counts && domain->atoms[atom ^ 1].providers.count > 0)
            analysis->contested[test->word] |= test->mask;
    }
}

static void find_contested_bits(analysis *analysis) {
    const domain *domain = analysis->domain;
    for (uint32_t action = 0; action < domain->action_count; action++)
        mark_contested(analysis, domain->actions[action].needs);
    FOR_EACH(effect, domain->effects)
        FOR_RANGE(i, effect->changes)
            analysis->contested[domain->changes.items[i].word] |= domain->changes.items[i].mask;
    for (uint32_t goal = domain->atom_count; goal < domain->generated_count; goal++)
        mark_contested(analysis, domain->goals[goal].facts);
    FOR_ARRAY(fact, domain->variables, domain->fact_count)
        if (fact->most > 1)
            analysis->contested[fact->word] |= fact->mask;
}

static bool analyse_goals(analysis *analysis, prover *prover) {
    domain *domain = analysis->domain;
    find_contested_bits(analysis);
    const uint32_t *goals = analysis->components.nodes;
    for (uint32_t start = 0, count; start < domain->goal_count; start += count) {
        count = component_size(&analysis->components, start, domain->goal_count);
        if (!analyse_component(analysis, goals + start, count))
            return false;
        span_actions(analysis, goals + start, count);
        prove_component(prover, goals + start, count);
    }
    mark_sure_steps(domain);
    return true;
}

throng_status analyse(compiler *compiler) {
    domain *domain = compiler->domain;
    size_t width = domain->state_words;
    uint64_t *words = ARENA_NEW(&compiler->scratch, uint64_t, 5 * width);
    word_bits *touched = ARENA_NEW(&compiler->scratch, word_bits, 2 * width);
    uint32_t *first_edge = ARENA_NEW(&compiler->scratch, uint32_t, domain->goal_count + 1);
    TRY_MEMORY(compiler->error, words && touched && first_edge);

    analysis analysis = {.compiler = compiler,
                         .domain = domain,
                         .first_edge = first_edge,
                         .hub = THRONG_NONE,
                         .reads = {words, touched, 0},
                         .writes = {words + width, touched + width, 0},
                         .contested = words + 2 * width};
    prover prover = {domain, .known = words + 3 * width, .values = words + 4 * width};
    bool done = build_graph(&analysis) && analyse_goals(&analysis, &prover);
    memory_release(compiler->memory, analysis.targets.items);
    TRY_MEMORY(compiler->error, done);
    return find_preconditions(compiler, &analysis.components, analysis.writes);
}
