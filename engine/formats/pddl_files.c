/* The public calls for PDDL and HDDL. Files become s-expressions, and those a model (pddl/), which
 * is solved or imported by grounding (pddl/) or by decomposition (hddl/). */
#include "throng/pddl.h"

#include "base/definition.h"
#include "formats/file.h"
#include "hddl/decompose.h"
#include "pddl/parser.h"

struct throng_pddl {
    memory memory;
    pddl_model model;
    arena plan;
};

static bool read_sexprs(reader *r, const throng_load_def *def, sexpr *file) {
    text contents;
    return read_input(r, def, "", &contents) &&
           sexpr_read(&r->lasting, contents, file, &r->error) == THRONG_OK;
}

static throng_status parse_file(pddl_model *model, const throng_load_def *def,
                                throng_status parse(parser *, const sexpr *), throng_error *error) {
    ACCEPT_DEF(error, def, throng_default_load());
    REQUIRE(error, def->path || def->text);
    reader r;
    reader_open(&r, &model->arena.memory->allocator);
    parser p = {.model = model, .arena = &model->arena, .error = &r.error};
    sexpr file;
    return reader_close(&r, read_sexprs(&r, def, &file) && parse(&p, &file) == THRONG_OK, error);
}

throng_status throng_pddl_identify(const throng_load_def *file, bool *is_problem,
                                   throng_error *error) {
    ACCEPT_DEF(error, file, throng_default_load());
    REQUIRE(error, is_problem && (file->path || file->text));
    reader r;
    reader_open(&r, &file->allocator);
    sexpr all;
    bool ok = read_sexprs(&r, file, &all);
    *is_problem = false;
    FOR_SEXPRS(list, ok ? all.first : NULL)
        *is_problem |= list->count > 1 && sexpr_heads(list->first->next, "problem");
    return reader_close(&r, ok, error);
}

throng_status throng_pddl_read(const throng_load_def *domain, const throng_load_def *problem,
                               throng_pddl **pddl, const throng_load_def **blamed,
                               throng_error *error) {
    if (blamed)
        *blamed = domain;
    REQUIRE(error, pddl);
    ACCEPT_DEF(error, domain, throng_default_load());
    throng_pddl *made = create_with_memory(&domain->allocator, sizeof *made);
    TRY_MEMORY(error, made);
    made->model.arena.memory = made->plan.memory = &made->memory;

    throng_status status = parse_file(&made->model, domain, parse_domain, error);
    if (status == THRONG_OK && problem) {
        if (blamed)
            *blamed = problem;
        status = parse_file(&made->model, problem, parse_problem, error);
    }
    if (status == THRONG_OK)
        *pddl = made;
    else
        throng_pddl_destroy(made);
    return status;
}

void throng_pddl_destroy(throng_pddl *pddl) {
    if (!pddl)
        return;
    pddl_model_release(&pddl->model);
    arena_release(&pddl->plan);
    destroy_with_memory(pddl);
}

throng_pddl_contents throng_pddl_count(const throng_pddl *pddl) {
    if (!pddl)
        return (throng_pddl_contents){0};
    const pddl_model *model = &pddl->model;
    return (throng_pddl_contents){.types = (uint32_t)model->types.count,
                                  .predicates = (uint32_t)model->predicates.count,
                                  .actions = (uint32_t)model->actions.count,
                                  .tasks = (uint32_t)model->tasks.count,
                                  .methods = (uint32_t)model->methods.count,
                                  .hierarchical = model->network,
                                  .objects = (uint32_t)model->object_types.count,
                                  .facts = (uint32_t)model->init.count};
}

static throng_status solve(const solve_request *request, throng_pddl_plan *plan) {
    if (!request->model->network)
        return solve_classical(request, plan);
    const throng_strategy *asked = &request->def->strategy;
    if (asked->method || asked->heuristic || asked->depth_limit || asked->order || asked->unpruned)
        return REFUSE(request->error,
                      "this problem has an ':htn', so it is solved by decomposition: "
                      "no search can be chosen, and no plan is known to be cheapest");
    return hddl_solve(request, plan);
}

throng_status throng_pddl_solve(throng_pddl *pddl, const throng_pddl_solve_def *def,
                                throng_pddl_plan *plan, throng_error *error) {
    REQUIRE(error, pddl && def && plan);
    ACCEPT_DEF(error, def, throng_default_pddl_solve());
    REQUIRE(error, def->time_limit >= 0);
    if (!pddl->model.has_problem)
        return REFUSE(error, "a domain cannot be solved without a problem");
    arena_release(&pddl->plan);
    *plan = (throng_pddl_plan){0};
    budget budget;
    budget_start(&budget, &pddl->memory.allocator, def);
    solve_request request = {&pddl->model, def, &budget, &pddl->plan, error};
    return budget_explain(&budget, solve(&request, plan), error);
}

throng_status throng_pddl_import(const throng_pddl *pddl, const throng_import_def *def,
                                 throng_builder *builder, throng_error *error) {
    REQUIRE(error, pddl && def && builder && pddl->model.has_problem);
    ACCEPT_DEF(error, def, throng_default_import());
    REQUIRE(error,
            def->goal && (def->actions || !def->action_count) && (def->crews || !def->crew_count));
    budget budget;
    throng_pddl_solve_def limits = throng_default_pddl_solve();
    budget_start(&budget, &pddl->memory.allocator, &limits);
    exporter x = exporter_of(&pddl->model, &budget, builder, error);
    throng_status status = import_actions(&x, def);
    if (status == THRONG_OK)
        status = pddl->model.network ? export_tasks(&x, def->goal)
                                     : export_goal(&x, def->goal, &(throng_strategy){0});
    exporter_release(&x);
    return budget_explain(&budget, status, error);
}
