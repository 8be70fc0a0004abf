/* The solver can do far more work than an agent may, so the network's task has the solver's plan as
 * its first method. The ground methods serve agents whom that plan does not fit. */
#include "hddl/decompose.h"
#include "hddl/instances.h"

/* An import has no clock, so that it ends the same way everywhere. The limit is a few seconds of
 * work. */
enum { MOST_SOLVER_WORK = 1 << 29 };

/* No name in HDDL holds a parenthesis, so these clash with none. */
static const char goal_test[] = "(goal)", end_of_round[] = "(end)", never[] = "(some method)";

/* Where a method's tag lists are in the exporter's text. */
typedef struct written_method {
    size_t needs, steps;
} written_method;

typedef struct task_writer {
    exporter *x;
    speller *text; /* The exporter's. */
    const char *name;
    workspace *space;
    decomposer *solver;
    instances ground;
    uint32_t *case_counts; /* For each ground action, how many of the builder's stand for it. */
    VECTOR(written_method) methods;
    VECTOR(throng_method_def) defs;
    bool declared_never;
} task_writer;

/* A task's name is the first string in the text. */
static void begin_task(task_writer *w) {
    w->text->count = w->methods.count = 0;
}

/* The builder wants a method, so a task with none gets one that needs what nothing gives. */
static void add_impossible_method(task_writer *w) {
    throng_fact_def fact = throng_default_fact();
    fact.name = never;
    if (!w->declared_never)
        must(w->space, throng_add_fact(w->x->builder, &fact, &w->space->error));
    must(w->space, begin_definition(w->x));
    w->declared_never = true;
    APPEND(w->space, &w->defs, (throng_method_def){never, NULL, 1});
}

static void end_task(task_writer *w) {
    must(w->space, begin_definition(w->x));
    const char *text = w->text->items;
    w->defs.count = 0;
    for (size_t i = 0; i < w->methods.count; i++)
        APPEND(w->space, &w->defs,
               (throng_method_def){text + w->methods.items[i].needs,
                                   text + w->methods.items[i].steps, 1});
    if (w->defs.count == 0)
        add_impossible_method(w);
    throng_task_def def = throng_default_task();
    def.name = text;
    def.choose = THRONG_BY_SEARCH;
    def.methods = w->defs.items;
    def.method_count = w->defs.count;
    must(w->space, throng_add_task(w->x->builder, &def, &w->space->error));
}

/* One method for each way in which the formula, as bound, can hold. */
static void add_cases(task_writer *w, const pddl_formula *formula, const uint32_t *types,
                      size_t steps) {
    grounding *g = &w->x->ground;
    size_t first = g->cases.count;
    must(w->space, push_cases(g, formula, types, false));
    for (size_t at = first; at < g->cases.count; at += case_length(g->cases.items + at) + 1)
        APPEND(w->space, &w->methods,
               (written_method){spell_case(w->x, g->cases.items + at, ","), steps});
    g->cases.count = first;
}

static void spell_task(task_writer *w, uint32_t task) {
    const pddl_model *model = w->x->ground.model;
    const char *name = hddl_symbol_name(model, *tuples_get(&w->ground.tasks, task));
    spell_tuple(w->text, name, &w->ground.tasks, task);
    if (names_find(&model->predicate_names, text_of(name)) != THRONG_NONE)
        spell(w->text, " (task)");
}

/* An action with several cases, or none, is reached through a task that has them as its methods. */
static void spell_step(task_writer *w, uint32_t action) {
    spell_action(w->x, action, 1);
    spell(w->text, w->case_counts[action] != 1 ? " (any)" : "");
}

static void add_choice_of_cases(task_writer *w, uint32_t action) {
    begin_task(w);
    spell_step(w, action);
    size_t nothing = end_string(w->text) - 1;
    for (uint32_t number = 1; number <= w->case_counts[action]; number++) {
        APPEND(w->space, &w->methods, (written_method){nothing, w->text->count});
        spell_action(w->x, action, number);
        end_string(w->text);
    }
    end_task(w);
}

static void add_actions_with_choices(task_writer *w) {
    const exporter *x = w->x;
    uint32_t count = tuples_count(&x->ground.actions);
    w->case_counts = NEW(w->space, uint32_t, count);
    for (size_t i = 0; i < x->origins.count; i++)
        if (x->origins.items[i] != THRONG_NONE)
            w->case_counts[x->origins.items[i]]++;
    for (uint32_t action = 0; action < count; action++)
        if (w->case_counts[action] != 1)
            add_choice_of_cases(w, action);
}

/* A recursive method ends with an empty task. Snapshots know a method by its steps, so these must
 * not change. */
static void add_method(task_writer *w, uint32_t method) {
    const grammar *g = &w->solver->grammar;
    grounding *known = &w->x->ground;
    const rule *r = bind_method(g, &w->ground, method, known);
    size_t steps = w->text->count;
    for (uint32_t i = 0; i < r->method.subtask_count; i++) {
        const pddl_atom *subtask = &r->method.subtasks[i];
        spell(w->text, i > 0 ? "," : "");
        if (subtask->symbol == g->goal)
            spell(w->text, goal_test);
        else if (g->operations[subtask->symbol].action)
            spell_step(w, find_bound(known, &known->actions, subtask));
        else
            spell_task(w, find_bound(known, &w->ground.tasks, subtask));
    }
    if (r->recurs) {
        spell(w->text, ",");
        spell(w->text, end_of_round);
    }
    end_string(w->text);
    add_cases(w, r->method.precondition, r->method.variables.types, steps);
}

static void add_methods(task_writer *w, uint32_t task) {
    for (size_t i = 0; task != THRONG_NONE && i < w->ground.methods_of[task].count; i++)
        add_method(w, w->ground.methods_of[task].items[i]);
}

static void mark_read(const pddl_formula *formula, bool *read) {
    if (formula->kind == PDDL_ATOM)
        read[formula->atom.symbol] = true;
    FOR_PARTS(part, formula)
        mark_read(part, read);
}

/* Actions test their own needs. What the plan's methods tested follows from how these predicates
 * start, so the plan is valid for any agent who starts alike in them. */
static const bool *predicates_behind_plan(const task_writer *w) {
    const decomposer *d = w->solver;
    const pddl_model *model = d->grammar.model;
    bool *read = NEW(w->space, bool, model->predicates.count);
    for (size_t i = 0; i < d->plan.count; i++)
        if (d->plan.items[i].rule != THRONG_NONE)
            mark_read(d->grammar.rules[d->plan.items[i].rule].method.precondition, read);
    for (size_t i = 0; i < model->actions.count; i++)
        for (const pddl_effect *effect = model->actions.items[i].effects; effect;
             effect = effect->next)
            if (effect->condition)
                mark_read(effect->condition, read);
    return read;
}

static void add_plan(task_writer *w) {
    const grounding *known = &w->x->ground;
    const decomposer *d = w->solver;
    const bool *read = predicates_behind_plan(w);
    size_t needs = w->text->count;
    for (uint32_t atom = 0; atom < tuples_count(&known->atoms); atom++)
        if (read[tuples_get(&known->atoms, atom)[0]] && !is_always_true(known, atom))
            spell_literal(w->x, needs, ",", 2 * atom + (atom >= known->initial_count));
    APPEND(w->space, &w->methods, (written_method){needs, end_string(w->text)});
    for (size_t i = 0; i < d->plan.count; i++) {
        uint32_t task = d->plan.items[i].task;
        if (d->plan.items[i].rule != THRONG_NONE)
            continue;
        spell_step(w, tuples_find(&known->actions, tuples_get(&d->traces.tasks, task),
                                  tuples_length(&d->traces.tasks, task)));
        spell(w->text, ",");
    }
    spell(w->text, goal_test);
    end_string(w->text);
}

/* A task with no steps, which can be done where the formula holds. */
static void add_test(task_writer *w, const char *name, const pddl_formula *formula) {
    begin_task(w);
    spell(w->text, name);
    add_cases(w, formula, w->x->ground.model->goal_variables.types, end_string(w->text) - 1);
    end_task(w);
}

static void add_tasks(workspace *space, void *context) {
    task_writer *w = context;
    w->space = space;
    w->x->ground.error = &space->error;
    w->solver = decomposer_create(space, w->x->ground.model);
    const grammar *g = &w->solver->grammar;
    w->ground = find_instances(g, &w->x->ground);
    add_actions_with_choices(w);
    add_test(w, goal_test, g->operations[g->goal].action->precondition);
    add_test(w, end_of_round, &(pddl_formula){0});

    uint32_t root = tuples_find(&w->ground.tasks, &g->root, 1);
    for (uint32_t task = 0; task < tuples_count(&w->ground.tasks); task++) {
        if (task == root)
            continue;
        begin_task(w);
        spell_task(w, task);
        end_string(w->text);
        add_methods(w, task);
        end_task(w);
    }
    begin_task(w);
    spell(w->text, w->name);
    end_string(w->text);
    if (decomposer_solve(w->solver, MOST_SOLVER_WORK) == THRONG_OK)
        add_plan(w);
    add_methods(w, root);
    end_task(w);
}

throng_status export_tasks(exporter *x, const char *name) {
    throng_error *error = x->ground.error;
    throng_status status = workspace_run(x->ground.budget, add_tasks,
                                         &(task_writer){x, &x->text, .name = name}, error);
    x->ground.error = error;
    return status;
}
