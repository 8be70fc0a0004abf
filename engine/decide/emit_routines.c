/* Compiling the formulas of actions and methods. */
#include "decide/mind_compiler.h"

bool has_routines(const draft *draft) {
    bool has_any = false;
    FOR_EACH(action, draft->actions)
        has_any |= action->formulas != NULL;
    FOR_EACH(task, draft->tasks)
        has_any |= task->scores != NULL;
    return has_any;
}

/* AREA_STOCK if the name is none of the others. */
static uint32_t area_value_named(text name) {
    static const char *const words[AREA_STOCK] = {[AREA_DISTANCE] = "distance",
                                                  [AREA_QUEUE] = "queue",
                                                  [AREA_CROWDING] = "crowding",
                                                  [AREA_WEIGHT] = "weight"};
    uint32_t value = 0;
    while (value < AREA_STOCK && !text_same(name, text_of(words[value])))
        value++;
    return value;
}

bool names_area_value(const mind_compiler *c, text name) {
    return c->scored && area_value_named(name) != AREA_STOCK;
}

throng_status emit_area_value(mind_compiler *c, const symbol *named, store out) {
    uint32_t value = AREA_STOCK, good = 0;
    if (!c->scored)
        return REFUSE_AT(c->error, named->location, "only an action's `score` can read 'stock'");
    if (named->kind == SYMBOL_STOCK)
        TRY(lookup_among(&c->domain->good_names, THRONG_GOOD, named->name, named->location, &good,
                         c->error));
    else if (variable_named(c->domain, named->name) != THRONG_NONE ||
             names_find(mind_names(c->mind, THRONG_ATTRIBUTE), named->name) != THRONG_NONE)
        return REFUSE_AT(
            c->error, named->location,
            "in a score, '%.*s' is the area's; rename the attribute, fact or global of that name",
            QUOTE(named->name));
    else
        value = area_value_named(named->name);
    c->scored->scored_values |= (uint8_t)(1 << value);
    emit(c, (instruction){LOAD_AREA, out, .subject = value + good});
    return THRONG_OK;
}

/* These have a value, or an effect that the planner can follow, only in a cycle. */
static throng_status check_symbol(const mind_compiler *c, const symbol *symbol) {
    bool is_step = symbol->kind == SYMBOL_NAME && text_same(symbol->name, text_of("dt"));
    if (is_step || symbol->kind == SYMBOL_DOING)
        return REFUSE_AT(c->error, symbol->location, "only rules, senses and desires can read '%s'",
                         is_step ? "dt" : "doing");
    if (symbol->kind == SYMBOL_ASSIGNMENT &&
        variable_named(c->domain, symbol->name) < c->domain->fact_count)
        return REFUSE_AT(c->error, symbol->location,
                         "'%.*s' is a fact, and plans cannot foresee a formula; change it under "
                         "`gives`, or make it an attribute",
                         QUOTE(symbol->name));
    return THRONG_OK;
}

static throng_status emit_routine(mind_compiler *c, formula written, routine *routine) {
    FOR_ARRAY(symbol, written.symbols, written.count)
        TRY(check_symbol(c, symbol));
    uint32_t first = (uint32_t)c->mind->program.count;
    c->registers_used = c->mind->register_count = 0;
    if (written.count > 0 && written.symbols[written.count - 1].kind == SYMBOL_ASSIGNMENT)
        TRY(emit_changes(c, written, ONE));
    else
        TRY(emit_formula(c, written, ZERO, &routine->result));
    routine->steps = (range){first, (uint32_t)c->mind->program.count - first};
    routine->register_count = c->mind->register_count;
    return THRONG_OK;
}

static throng_status emit_scores(mind_compiler *c, routines *all) {
    const domain *domain = c->domain;
    for (uint32_t i = 0; i < c->written->tasks.count; i++) {
        const draft_task *written = &c->written->tasks.items[i];
        const goal *task = &domain->goals[domain->generated_count + i];
        if (written->scores && !all->scores)
            TRY_MEMORY(c->error,
                       all->scores = ARENA_NEW(&c->domain->arena, routine, domain->methods.count));
        for (uint32_t j = 0; written->scores && j < written->method_count; j++)
            TRY(emit_routine(c, written->scores[j],
                             &all->scores[task->methods.first + task->has_until + j]));
    }
    return THRONG_OK;
}

/* What the methods' scores read. */
typedef struct scored_inputs {
    uint64_t *facts; /* A state. */
    bool *columns;
} scored_inputs;

/* The program must hold the scores, and nothing else yet. */
static void find_scored_inputs(const mind_compiler *c, const routines *all, scored_inputs read) {
    FOR_EACH(step, c->mind->program) {
        if (step->code == LOAD_FACT)
            read.facts[c->domain->variables[step->subject].word] |=
                c->domain->variables[step->subject].mask;
        FOR_ARRAY(in, step->in, SIGHT_PARTS)
            if (in->kind == IN_COLUMN)
                read.columns[in->index] = true;
    }
    FOR_ARRAY(score, all->scores, all->scores ? c->domain->methods.count : 0)
        if (score->result.kind == IN_COLUMN)
            read.columns[score->result.index] = true;
}

static throng_status emit_action(mind_compiler *c, uint32_t index, scored_inputs read,
                                 routine *own) {
    action *action = &c->domain->actions[index];
    const formula *written = c->written->actions.items[index].formulas;
    for (int part = 0; written && part < ACTION_FORMULAS; part++) {
        c->scored = part == ACTION_SCORE ? action : NULL;
        TRY(emit_routine(c, written[part], &own[part]));
    }
    action->changes_attributes = written && written[ACTION_CHANGES].count > 0;
    action->takes_formula = written && written[ACTION_SECONDS].count > 0;
    FOR_SLICE(change, c->domain->changes.items, action->changes)
        action->changes_scores |= (change->mask & read.facts[change->word]) != 0;
    FOR_RANGE(i, own[ACTION_CHANGES].steps) {
        store out = c->mind->program.items[i].out;
        action->changes_scores |= out.kind == IN_COLUMN && read.columns[out.index];
    }
    return THRONG_OK;
}

static bool list_changing_uniforms(routines *all, arena *arena) {
    if (!NEW_LIST(arena, &all->changing, all->code.uniforms.count))
        return false;
    all->changing.count = 0;
    for (uint32_t i = 0; i < all->code.uniforms.count; i++)
        if (all->code.uniforms.items[i].kind != UNIFORM_CONSTANT)
            all->changing.items[all->changing.count++] = i;
    return true;
}

throng_status emit_routines(mind_compiler *c) {
    domain *domain = c->domain;
    routines *all = ARENA_NEW(&domain->arena, routines, 1);
    TRY_MEMORY(c->error, all);
    all->code = *c->mind;
    all->code.program = (__typeof__(all->code.program)){0};
    all->code.uniforms = (__typeof__(all->code.uniforms)){0};
    all->code.has_positions = false;
    c->mind->routines = all;
    c->mind = &all->code;
    c->time_of_day = constant(c, 0);
    constant(c, 1);

    scored_inputs read = {ARENA_NEW(&c->scratch, uint64_t, domain->state_words),
                          ARENA_NEW(&c->scratch, bool, mind_column_count(c->mind))};
    all->of_actions =
        ARENA_NEW(&domain->arena, routine, (size_t)domain->action_count * ACTION_FORMULAS);
    TRY_MEMORY(c->error, read.facts && read.columns && all->of_actions);
    TRY(emit_scores(c, all));
    find_scored_inputs(c, all, read);
    for (uint32_t i = 0; i < domain->action_count; i++)
        TRY(emit_action(c, i, read, &all->of_actions[(size_t)i * ACTION_FORMULAS]));
    return MEMORY_STATUS(c->error,
                         !c->is_out_of_memory && list_changing_uniforms(all, &domain->arena));
}
