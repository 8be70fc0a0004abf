/* A problem with no :htn becomes a scenario, whose solver searches for the goal. */
#include "pddl/export.h"
#include "throng/solver.h"

static const char goal_name[] = "(goal)";

typedef struct classical {
    const solve_request *request;
    exporter x;
    throng_scenario *scenario;
    throng_solver *solver;
} classical;

static bool has_time_left(void *budget) {
    return budget_check(budget, NULL) == THRONG_OK;
}

/* The builder would refuse an order that names a schema with no reachable action. */
static throng_status export_search(classical *c) {
    exporter *x = &c->x;
    const names *schemas = &c->request->model->action_names;
    throng_strategy strategy = c->request->def->strategy;
    bool *reached;
    EXPORT_NEW(x, reached, schemas->spellings.count);
    for (size_t i = 0; i < x->origins.count && x->origins.items[i] != THRONG_NONE; i++)
        reached[tuples_get(&x->ground.actions, x->origins.items[i])[0]] = true;
    x->text.count = 0;
    text name;
    for (text rest = text_of(strategy.order); take_listed_name(&rest, &name);) {
        uint32_t schema = names_find(schemas, name);
        if (!reached[schema])
            continue;
        spell(&x->text, x->text.count > 0 ? "," : "");
        spell(&x->text, name_of(schemas, schema));
    }
    strategy.order = keep_spelling(&x->text, 0, &x->arena);
    return strategy.order ? export_goal(x, goal_name, &strategy) : OUT_OF_MEMORY(c->request->error);
}

/* The problem was read without fault, so what the builder refuses is its size. */
static throng_status compile(classical *c) {
    const solve_request *request = c->request;
    throng_search_def everywhere = throng_default_search();
    TRY(throng_builder_create(&request->budget->memory.allocator, &c->x.builder, request->error));
    TRY(throng_add_search(c->x.builder, &everywhere,
                          request->error)); /* Spares it generating tasks. */
    throng_status status = export_actions(&c->x);
    if (status == THRONG_OK)
        status = export_search(c);
    if (status == THRONG_OK)
        status = throng_compile(c->x.builder, &c->scenario, request->error);
    throng_builder_destroy(c->x.builder);
    if (status != THRONG_BAD_INPUT)
        return status;
    if (request->error)
        request->error->status = THRONG_LIMIT;
    return THRONG_LIMIT;
}

static throng_status explain_no_plan(classical *c) {
    exporter *x = &c->x;
    const pddl_model *model = c->request->model;
    FOR_PARTS(part, model->goal) {
        if (part->kind != PDDL_ATOM || part->negated ||
            find_bound(&x->ground, &x->ground.atoms, &part->atom) != THRONG_NONE)
            continue;
        x->text.count = 0;
        spell_call(&x->text, name_of(&model->predicate_names, part->atom.symbol), part->atom.terms,
                   part->atom.arity);
        TRY_MEMORY(c->request->error, !x->text.out_of_memory);
        return FAIL(c->request->error, THRONG_NO_PLAN, "no actions can ever make (%.*s) true",
                    (int)x->text.count, x->text.items);
    }
    return FAIL(c->request->error, THRONG_NO_PLAN, "no state that can be reached meets the goal");
}

/* Each step is spelled into its line of the text, and copied from there. */
static throng_status write_plan(classical *c, const throng_plan *found, throng_pddl_plan *plan) {
    exporter *x = &c->x;
    const char **steps = ARENA_NEW(c->request->kept, const char *, found->count);
    TRY_MEMORY(c->request->error, steps);
    size_t count = x->text.count = 0;
    for (size_t i = 0; i < found->count; i++) {
        uint32_t action = x->origins.items[found->steps[i].action];
        if (action == THRONG_NONE)
            continue;
        spell(&x->text, "(");
        size_t start = x->text.count;
        const tuples *actions = &x->ground.actions;
        spell_tuple(&x->text, hddl_symbol_name(c->request->model, *tuples_get(actions, action)),
                    actions, action);
        TRY_MEMORY(c->request->error,
                   steps[count++] = keep_spelling(&x->text, start, c->request->kept));
        spell(&x->text, ")\n");
    }
    char last_line[64];
    text_print(last_line, sizeof last_line, "; cost = %.15g\n", found->cost);
    spell(&x->text, last_line);
    const char *text = keep_spelling(&x->text, 0, c->request->kept);
    TRY_MEMORY(c->request->error, text);
    *plan = (throng_pddl_plan){.text = text,
                               .steps = steps,
                               .count = count,
                               .cost = found->cost,
                               .expanded = found->expanded};
    return THRONG_OK;
}

static throng_status solve(classical *c, throng_pddl_plan *plan) {
    throng_error *error = c->request->error;
    uint32_t goal;
    TRY(compile(c));
    TRY(throng_find(c->scenario, THRONG_GOAL, goal_name, &goal, error));
    TRY(throng_solver_create(c->scenario, THRONG_MAX_WORK_LIMIT, &c->solver, error));
    throng_solver_supervise(c->solver, has_time_left, c->request->budget);
    throng_plan found;
    throng_status status = throng_solve(c->solver, goal, &found, error);
    plan->expanded = found.expanded;
    if (status == THRONG_NO_PLAN)
        return explain_no_plan(c);
    return status == THRONG_OK ? write_plan(c, &found, plan) : status;
}

static throng_status check_order(const solve_request *request) {
    text name;
    for (text rest = text_of(request->def->strategy.order); take_listed_name(&rest, &name);) {
        uint32_t schema;
        TRY(pddl_find(&request->model->action_names, name, "action", (source_location){0}, &schema,
                      request->error));
    }
    return THRONG_OK;
}

throng_status solve_classical(const solve_request *request, throng_pddl_plan *plan) {
    TRY(check_order(request));
    classical c = {request,
                   .x = exporter_of(request->model, request->budget, NULL, request->error)};
    c.x.terse = true;
    throng_status status = solve(&c, plan);
    throng_solver_destroy(c.solver);
    throng_scenario_release(c.scenario);
    exporter_release(&c.x);
    return status;
}
