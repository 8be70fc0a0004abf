/* A problem with no :htn becomes a scenario, whose solver searches for the goal. */
#include "pddl/export.h"
#include "pddl/solving.h"
#include "throng/solver.h"

#include <string.h>

static const char goal_name[] = "(goal)";

typedef struct classical {
    const solving *job;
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
    const names *schemas = &c->job->model->action_names;
    throng_strategy strategy = c->job->def->strategy;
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
        TRY(spell_text(x, x->text.count > 0 ? "," : ""));
        TRY(spell_text(x, name_of(schemas, schema)));
    }
    strategy.order = arena_text(&x->arena, x->text.items, x->text.count);
    return strategy.order ? export_goal(x, goal_name, &strategy) : OUT_OF_MEMORY(c->job->error);
}

/* The problem was read without fault, so what the builder refuses is its size. */
static throng_status compile(classical *c) {
    const solving *job = c->job;
    throng_search_def everywhere = throng_default_search();
    TRY(throng_builder_create(&job->budget->memory.allocator, &c->x.builder, job->error));
    TRY(throng_add_search(c->x.builder, &everywhere, job->error)); /* Spares it generating tasks. */
    throng_status status = export_actions(&c->x);
    if (status == THRONG_OK)
        status = export_search(c);
    if (status == THRONG_OK)
        status = throng_compile(c->x.builder, &c->scenario, job->error);
    throng_builder_destroy(c->x.builder);
    if (status != THRONG_BAD_INPUT)
        return status;
    if (job->error)
        job->error->status = THRONG_LIMIT;
    return THRONG_LIMIT;
}

static throng_status explain_no_plan(classical *c) {
    exporter *x = &c->x;
    const pddl_model *model = c->job->model;
    FOR_PARTS(part, model->goal) {
        if (part->kind != PDDL_ATOM || part->negated ||
            find_atom(&x->ground, &part->atom) != THRONG_NONE)
            continue;
        x->text.count = 0;
        TRY(spell_text(x, name_of(&model->predicate_names, part->atom.symbol)));
        for (uint32_t i = 0; i < part->atom.arity; i++) {
            TRY(spell_text(x, " "));
            TRY(spell_text(x, name_of(&model->object_names, part->atom.terms[i])));
        }
        return FAIL(c->job->error, THRONG_NO_PLAN, "no actions can ever make (%.*s) true",
                    (int)x->text.count, x->text.items);
    }
    return FAIL(c->job->error, THRONG_NO_PLAN, "no state that can be reached meets the goal");
}

/* Each step is spelled into its line of the text, and copied from there. */
static throng_status write_plan(classical *c, const throng_plan *found, throng_pddl_plan *plan) {
    exporter *x = &c->x;
    const char **steps = ARENA_NEW(c->job->kept, const char *, found->count);
    if (!steps)
        return OUT_OF_MEMORY(c->job->error);
    size_t count = x->text.count = 0;
    for (size_t i = 0; i < found->count; i++) {
        uint32_t action = x->origins.items[found->steps[i].action];
        if (action == THRONG_NONE)
            continue;
        TRY(spell_text(x, "("));
        size_t start = x->text.count;
        TRY(spell_tuple(x, &c->job->model->action_names, &x->ground.actions, action));
        steps[count] = arena_text(c->job->kept, x->text.items + start, x->text.count - start);
        if (!steps[count++])
            return OUT_OF_MEMORY(c->job->error);
        TRY(spell_text(x, ")\n"));
    }
    char last_line[64];
    (void)text_print(last_line, sizeof last_line, "; cost = %.15g\n", found->cost);
    TRY(spell_text(x, last_line));
    const char *text = arena_text(c->job->kept, x->text.items, x->text.count);
    if (!text)
        return OUT_OF_MEMORY(c->job->error);
    *plan = (throng_pddl_plan){text, steps, count, found->cost, .expanded = found->expanded};
    return THRONG_OK;
}

static throng_status solve(classical *c, throng_pddl_plan *plan) {
    throng_error *error = c->job->error;
    uint32_t goal;
    TRY(compile(c));
    TRY(throng_find(c->scenario, THRONG_GOAL, goal_name, &goal, error));
    TRY(throng_solver_create(c->scenario, THRONG_MAX_WORK_LIMIT, &c->solver, error));
    throng_solver_supervise(c->solver, has_time_left, c->job->budget);
    throng_plan found;
    throng_status status = throng_solve(c->solver, goal, &found, error);
    plan->expanded = found.expanded;
    if (status == THRONG_NO_PLAN)
        return explain_no_plan(c);
    return status == THRONG_OK ? write_plan(c, &found, plan) : status;
}

static throng_status check_order(const solving *job) {
    text name;
    for (text rest = text_of(job->def->strategy.order); take_listed_name(&rest, &name);) {
        uint32_t schema;
        TRY(pddl_find(&job->model->action_names, name, "action", (source_location){0}, &schema,
                      job->error));
    }
    return THRONG_OK;
}

throng_status solve_classical(const solving *job, throng_pddl_plan *plan) {
    TRY(check_order(job));
    classical c = {job, exporter_of(job->model, job->budget, NULL, job->error), NULL, NULL};
    c.x.terse = true;
    throng_status status = solve(&c, plan);
    throng_solver_destroy(c.solver);
    throng_scenario_release(c.scenario);
    exporter_release(&c.x);
    return status;
}
