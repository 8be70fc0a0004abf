#include "domain/compiler.h"

atom atom_of(const domain *domain, uint32_t index, relation relation, uint32_t amount) {
    const variable *variable = &domain->variables[index];
    uint64_t least = 0, most = variable->most;
    if (relation == IS_TRUE || relation == IS_MORE)
        least = amount + 1;
    if (relation == IS_EQUAL || relation == IS_AT_LEAST)
        least = amount;
    if (relation == IS_FALSE || relation == IS_EQUAL || relation == IS_AT_MOST)
        most = amount;
    if (relation == IS_LESS)
        most = amount - 1;
    unsigned shift = lowest_bit(variable->mask);
    test test = {variable->mask, least << shift, (most - least) << shift, variable->word,
                 variable->most > 1};
    return (atom){.test = test, .variable = index};
}

/* Joins a plain bit to the condition's test of the same word, if it has one. */
static bool merge_test(domain *domain, range tests, const test *added) {
    for (uint32_t i = tests.count; i-- > 0 && !added->counts;) {
        test *test = &domain->tests.items[tests.first + i];
        if (test->word == added->word && !test->counts) {
            test->mask |= added->mask;
            test->low |= added->low;
            return true;
        }
    }
    return false;
}

throng_status close_condition(compiler *compiler, size_t first, condition *condition) {
    domain *domain = compiler->domain;
    condition->atoms = (range){(uint32_t)first, (uint32_t)(domain->lists.count - first)};
    condition->tests = (range){(uint32_t)domain->tests.count, 0};
    FOR_RANGE(i, condition->atoms) {
        const test *test = &domain->atoms[domain->lists.items[i]].test;
        if (merge_test(domain, condition->tests, test))
            continue;
        APPEND(compiler, tests, *test);
        condition->tests.count++;
    }
    return THRONG_OK;
}

/* `also` is one more atom, or THRONG_NONE. */
static throng_status translate_condition(compiler *compiler, range tags, uint32_t also,
                                         condition *condition) {
    domain *domain = compiler->domain;
    size_t first = domain->lists.count;
    uint32_t stamp = ++compiler->condition_count;
    if (also != THRONG_NONE) {
        APPEND(compiler, lists, also);
        compiler->listed_in[also] = stamp;
    }
    FOR_SLICE(tag, compiler->tags, tags) {
        uint32_t atom = goal_of(domain, tag);
        if (atom < domain->literal_count && compiler->listed_in[atom ^ 1] == stamp)
            return REFUSE_AT(compiler->error, tag->location,
                             "'%.*s' would have to be both true and false", QUOTE(tag->name));
        if (compiler->listed_in[atom] != stamp)
            APPEND(compiler, lists, atom);
        compiler->listed_in[atom] = stamp;
    }
    return close_condition(compiler, first, condition);
}

static throng_status translate_generated_goals(compiler *compiler) {
    domain *domain = compiler->domain;
    for (uint32_t index = 0; index < domain->literal_count; index++)
        domain->atoms[index] = atom_of(domain, index / 2, index % 2 ? IS_FALSE : IS_TRUE, 0);
    for (uint32_t index = domain->literal_count; index < domain->generated_count; index++) {
        range tags = compiler->compound_goals.items[index - domain->literal_count];
        const tag *tag = &compiler->tags[tags.first];
        if (index < domain->atom_count)
            domain->atoms[index] =
                atom_of(domain, variable_of(domain, tag), tag->relation, tag->amount);
        else
            TRY(translate_condition(compiler, tags, THRONG_NONE, &domain->goals[index].facts));
    }
    for (uint32_t index = 0; index < domain->atom_count; index++) {
        APPEND(compiler, lists, index);
        TRY(close_condition(compiler, domain->lists.count - 1, &domain->goals[index].facts));
    }
    return THRONG_OK;
}

throng_status add_step(compiler *compiler, step_kind kind, uint32_t subject, uint32_t until,
                       uint32_t owner) {
    APPEND(compiler, steps,
           (step){.kind = (uint8_t)kind,
                  .nested = owner < compiler->domain->generated_count,
                  .subject = subject,
                  .until = until,
                  .owner = owner});
    return THRONG_OK;
}

throng_status add_operation_step(compiler *compiler, const operation *operation, uint32_t owner) {
    return add_step(compiler, operation->until == THRONG_NONE ? STEP_ACT : STEP_WAIT,
                    operation->action, operation->until, owner);
}

static throng_status add_goal_step(compiler *compiler, uint32_t goal, uint32_t owner) {
    uint32_t tasks = compiler->domain->task_count;
    return goal < tasks ? add_step(compiler, STEP_TASK, goal, THRONG_NONE, owner)
                        : add_step(compiler, STEP_ACT, goal - tasks, THRONG_NONE, owner);
}

throng_status end_method(compiler *compiler, uint32_t owner) {
    return add_step(compiler, STEP_END, 0, THRONG_NONE, owner);
}

static throng_status add_operation(compiler *compiler, uint32_t action, uint32_t until) {
    domain *domain = compiler->domain;
    operation operation = {action, until, (uint32_t)domain->steps.count};
    APPEND(compiler, operations, operation);
    domain->actions[action].operations.count++;
    TRY(add_operation_step(compiler, &operation, THRONG_NONE));
    return end_method(compiler, THRONG_NONE);
}

/* An action has one change for each word that it sets bits in, and each counter it moves. */
static throng_status add_change(compiler *compiler, range *changes, const tag *tag) {
    domain *domain = compiler->domain;
    change added = change_of(domain, tag), *partner = NULL;
    FOR_RANGE(i, *changes) {
        change *change = &domain->changes.items[i];
        if (change->word != added.word)
            continue;
        if (change->mask & added.mask &&
            (change->add || added.add || (change->value & added.mask) != added.value))
            return REFUSE_AT(compiler->error, tag->location,
                             "this action changes '%.*s' in two ways at once", QUOTE(tag->name));
        if (!change->add && !added.add)
            partner = change;
    }
    if (partner) {
        partner->mask |= added.mask;
        partner->value |= added.value;
    } else {
        APPEND(compiler, changes, added);
        changes->count++;
    }
    return THRONG_OK;
}

/* Adds an effect for the facts that `written` makes false, or else for its other changes. */
static throng_status add_effect(compiler *compiler, const draft_effect *written, bool clearing) {
    domain *domain = compiler->domain;
    effect effect = {.changes.first = (uint32_t)domain->changes.count};
    FOR_SLICE(tag, compiler->tags, written->gives) {
        if (variable_of(domain, tag) >= domain->fact_count)
            return REFUSE_AT(compiler->error, tag->location,
                             "'%.*s' is a global, which an effect cannot change", QUOTE(tag->name));
        if ((tag->relation == IS_FALSE) == clearing)
            TRY(add_change(compiler, &effect.changes, tag));
    }
    if (effect.changes.count == 0)
        return THRONG_OK;
    TRY(translate_condition(compiler, written->when, THRONG_NONE, &effect.when));
    APPEND(compiler, effects, effect);
    return THRONG_OK;
}

/* The plain changes go between the effects that clear facts and those that set them. */
static throng_status translate_effects(compiler *compiler, const draft_action *written,
                                       action *action) {
    domain *domain = compiler->domain;
    action->effects.first = (uint32_t)domain->effects.count;
    for (uint32_t i = 0; i < written->effect_count; i++)
        TRY(add_effect(compiler, &written->effects[i], true));
    if (written->effect_count > 0)
        APPEND(compiler, effects, (effect){.changes = action->changes});
    for (uint32_t i = 0; i < written->effect_count; i++)
        TRY(add_effect(compiler, &written->effects[i], false));
    action->effects.count = (uint32_t)domain->effects.count - action->effects.first;
    action->changes.count = (uint32_t)domain->changes.count - action->changes.first;
    return THRONG_OK;
}

static throng_status translate_service(compiler *compiler, const draft_action *written,
                                       action *action) {
    domain *domain = compiler->domain;
    extra *extras = ARENA_NEW(&domain->arena, extra, written->extra_count);
    TRY_MEMORY(compiler->error, extras && domain_keep_duration(domain, &action->takes));
    for (uint32_t i = 0; i < written->extra_count; i++)
        extras[i] = (extra){goal_of(domain, &compiler->tags[written->extras[i].fact]),
                            written->extras[i].seconds};
    action->extras = extras;
    action->extra_count = written->extra_count;
    action->patience = written->patience;
    action->keeps_progress = written->keeps_progress;
    domain->keeping_count += written->keeps_progress;
    action->per_member = written->per_member;
    action->asks_host = written->choose == THRONG_ASK_HOST;
    action->choose = action->asks_host ? THRONG_WEIGHTED : written->choose;
    domain->asks_host |= action->asks_host;
    action->crew = written->crew;
    TRY(name_goods(domain, compiler->tags, written->consumes, compiler->error));
    TRY(compile_amounts(domain, &domain->arena, compiler->tags, written->consumes,
                        &action->consumes, compiler->error));
    TRY(name_goods(domain, compiler->tags, written->produces, compiler->error));
    TRY(compile_amounts(domain, &domain->arena, compiler->tags, written->produces,
                        &action->produces, compiler->error));
    return THRONG_OK;
}

static throng_status translate_action(compiler *compiler, uint32_t index) {
    domain *domain = compiler->domain;
    const draft_action *written = &compiler->draft->actions.items[index];
    action *action = &domain->actions[index];
    *action = (struct action){.changes.first = (uint32_t)domain->changes.count,
                              .operations.first = (uint32_t)domain->operations.count,
                              .takes = written->takes,
                              .cost = written->cost,
                              .bookkeeping = written->bookkeeping};
    /* The draft keeps `while` right after `needs`, and `awaits` right after `gives`. */
    range needs = {written->needs.first, written->needs.count + written->during.count};
    range results = {written->gives.first, written->gives.count + written->awaits.count};
    TRY(translate_condition(compiler, needs, THRONG_NONE, &action->needs));
    TRY(translate_condition(compiler, written->during, THRONG_NONE, &action->during));
    TRY(translate_service(compiler, written, action));
    TRY(add_operation(compiler, index, THRONG_NONE));
    FOR_SLICE(tag, compiler->tags, results)
        TRY(variable_of(domain, tag) < domain->fact_count
                ? add_change(compiler, &action->changes, tag)
                : add_operation(compiler, index, goal_of(domain, tag)));
    TRY(translate_target(compiler, written, action));
    if (action->gives_target)
        TRY(add_change(compiler, &action->changes, &compiler->tags[written->target.first]));
    if (action->operations.count > 1 &&
        (action->crew > 1 || action->consumes.count + action->produces.count > 0))
        return REFUSE_AT(compiler->error, draft_name(compiler->draft, written->own)->location,
                         "'%s' waits for a global, so it cannot have a crew or use goods",
                         action_name(domain, index));
    return translate_effects(compiler, written, action);
}

static throng_status check_searchable(const compiler *compiler, range steps) {
    const domain *domain = compiler->domain;
    FOR_SLICE(tag, compiler->tags, steps) {
        uint32_t goal = goal_of(domain, tag);
        if (goal < domain->generated_count ||
            (goal < domain->task_count &&
             compiler->draft->tasks.items[goal - domain->generated_count].choose !=
                 THRONG_BY_SEARCH))
            return REFUSE_AT(compiler->error, tag->location,
                             "'%.*s' is a step of an imported or searched task, so it must be an "
                             "action or another such task",
                             QUOTE(tag->name));
    }
    return THRONG_OK;
}

/* With `going_on`, the method needs that literal, and then starts the task again. */
static throng_status translate_method(compiler *compiler, uint32_t task,
                                      const draft_method *written, uint32_t going_on) {
    domain *domain = compiler->domain;
    method method = {.first_step = (uint32_t)domain->steps.count, .weight = written->weight};
    TRY(translate_condition(compiler, written->needs, going_on, &method.needs));
    if (domain->goals[task].by_search)
        TRY(check_searchable(compiler, written->steps));
    FOR_RANGE(i, written->steps)
        TRY(add_goal_step(compiler, goal_of(domain, &compiler->tags[i]), task));
    if (going_on != THRONG_NONE)
        TRY(add_goal_step(compiler, task, task));
    APPEND(compiler, methods, method);
    domain->goals[task].methods.count++;
    return end_method(compiler, task);
}

static throng_status translate_task(compiler *compiler, uint32_t task) {
    domain *domain = compiler->domain;
    const draft_task *written = &compiler->draft->tasks.items[task - domain->generated_count];
    bool by_search = domain->goals[task].by_search = written->choose == THRONG_BY_SEARCH;
    bool asks = domain->goals[task].may_ask = written->choose == THRONG_BY_HOST;
    domain->goals[task].choose = (uint8_t)(by_search || asks ? THRONG_BY_ORDER : written->choose);
    domain->goals[task].patience = written->patience;
    domain->reacts |= domain->goals[task].reactive = written->reactive;
    domain->draws |= domain->goals[task].choose != THRONG_BY_ORDER;
    domain->goals[task].methods.first = (uint32_t)domain->methods.count;
    if (written->sought.count > 0)
        return translate_search(compiler, task, written);
    uint32_t going_on = THRONG_NONE;
    if (written->until.count > 0) {
        domain->goals[task].has_until = true;
        TRY(translate_method(compiler, task,
                             &(draft_method){.needs = written->until, .weight = 1 / LARGEST_NUMBER},
                             THRONG_NONE));
        going_on = goal_of(domain, &compiler->tags[written->until.first]) ^ 1;
    }
    for (uint32_t i = 0; i < written->method_count; i++)
        TRY(translate_method(compiler, task, &written->methods[i], going_on));
    return THRONG_OK;
}

static throng_status translate_globals(compiler *compiler) {
    domain *domain = compiler->domain;
    for (uint32_t index = 0; index < domain->global_count; index++) {
        const draft_global *written = &compiler->draft->globals.items[index];
        const double *timer =
            arena_copy(&domain->arena, written->timer, written->timer_count, sizeof *timer);
        TRY_MEMORY(compiler->error, timer);
        domain->globals[index] =
            (global){written->starts, timer, written->timer_count, written->numeric};
        domain->has_numbers |= written->numeric.sort == GLOBAL_NUMBER;
    }
    return THRONG_OK;
}

static void note_starting_values(compiler *compiler) {
    domain *domain = compiler->domain;
    for (uint32_t global = 0; global < domain->global_count; global++)
        if (domain->globals[global].starts)
            bit_set(domain->start + domain->fact_words, global);
    FOR_ARRAY(tag, compiler->tags, compiler->draft->tags.count)
        if (tag->starts) {
            change change = change_variable(&domain->variables[variable_of(domain, tag)], 1);
            domain->start[change.word] |= change.value;
        }
}

static throng_status add_answer_steps(compiler *compiler, uint32_t task) {
    domain *domain = compiler->domain;
    domain->asks_host = true;
    domain->goals[task].ask_step = (uint32_t)domain->steps.count;
    for (uint32_t i = 0; i <= written_method_count(&domain->goals[task]); i++) {
        TRY(add_goal_step(compiler, task, THRONG_NONE));
        TRY(end_method(compiler, THRONG_NONE));
    }
    return THRONG_OK;
}

throng_status translate(compiler *compiler) {
    domain *domain = compiler->domain;
    domain->globals = ARENA_NEW(&domain->arena, global, domain->global_count);
    domain->atoms = ARENA_NEW(&domain->arena, atom, domain->atom_count);
    domain->actions = ARENA_NEW(&domain->arena, action, domain->action_count);
    compiler->listed_in = ARENA_NEW(&compiler->scratch, uint32_t, domain->atom_count);
    domain->start = ARENA_NEW(&domain->arena, uint64_t, domain->state_words);
    TRY_MEMORY(compiler->error, domain->start && domain->globals && domain->atoms &&
                                    domain->actions && compiler->listed_in);

    TRY(end_method(compiler, THRONG_NONE)); /* NO_STEPS */
    TRY(translate_globals(compiler));
    note_starting_values(compiler);
    TRY(translate_own_strategy(compiler));
    TRY(translate_generated_goals(compiler));
    for (uint32_t action = 0; action < domain->action_count; action++)
        TRY(translate_action(compiler, action));
    for (uint32_t task = domain->generated_count; task < domain->task_count; task++)
        TRY(translate_task(compiler, task));
    for (uint32_t goal = 0; goal < domain->goal_count; goal++) {
        domain->goals[goal].root_step = (uint32_t)domain->steps.count;
        TRY(add_goal_step(compiler, goal, THRONG_NONE));
        TRY(end_method(compiler, THRONG_NONE));
        if (domain->goals[goal].may_ask)
            TRY(add_answer_steps(compiler, goal));
    }
    return THRONG_OK;
}
