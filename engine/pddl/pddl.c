/* The public calls: files become s-expressions (sexpr.c), and those the model (sections.c). */
#include "throng/pddl.h"

#include "base/definition.h"
#include "formats/file.h"
#include "hddl/decompose.h"
#include "pddl/parser.h"
#include "pddl/solving.h"

struct throng_pddl {
    memory memory;
    pddl_model model;
    arena plan;
};

static throng_status read_sexprs(reader *r, const throng_load_def *def, sexpr *file,
                                 throng_error *error) {
    ACCEPT_DEF(error, def, throng_default_load());
    REQUIRE(error, def->path || def->text);
    text contents = {def->text, def->text_bytes};
    if (!def->text && !read_file(r, def->path, &contents))
        return FAIL(error, r->error.status, "%s", r->error.message);
    if (contents.length > MAX_FILE_BYTES)
        return REFUSE(error, "the file is larger than the limit of %d MiB", MAX_FILE_MIB);
    return sexpr_read(&r->lasting, contents, file, error);
}

static throng_status parse_file(pddl_model *model, const throng_load_def *def,
                                throng_status parse(parser *, const sexpr *), throng_error *error) {
    reader r = {.lasting.memory = model->arena.memory};
    sexpr file;
    throng_status status = read_sexprs(&r, def, &file, error);
    if (status == THRONG_OK)
        status = parse(&(parser){.model = model, .arena = &model->arena, .error = error}, &file);
    arena_release(&r.lasting);
    return status;
}

throng_status throng_pddl_identify(const throng_load_def *file, bool *is_problem,
                                   throng_error *error) {
    ACCEPT_DEF(error, file, throng_default_load());
    REQUIRE(error, is_problem);
    memory own = memory_from(&file->allocator);
    reader r = {.lasting.memory = &own};
    sexpr all = {0};
    throng_status status = read_sexprs(&r, file, &all, error);
    *is_problem = false;
    FOR_SEXPRS(list, status == THRONG_OK ? all.first : NULL)
        *is_problem |= list->count > 1 && sexpr_heads(list->first->next, "problem");
    arena_release(&r.lasting);
    return status;
}

throng_status throng_pddl_read(const throng_load_def *domain, const throng_load_def *problem,
                               throng_pddl **pddl, const throng_load_def **blamed,
                               throng_error *error) {
    if (blamed)
        *blamed = domain;
    REQUIRE(error, pddl);
    ACCEPT_DEF(error, domain, throng_default_load());
    memory own = memory_from(&domain->allocator);
    throng_pddl *made = memory_zeroed(&own, 1, sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);
    made->memory = own;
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
    memory own = pddl->memory;
    memory_release(&own, pddl);
}

throng_pddl_contents throng_pddl_count(const throng_pddl *pddl) {
    if (!pddl)
        return (throng_pddl_contents){0};
    const pddl_model *model = &pddl->model;
    const hddl_model *hierarchy = model->hierarchy ? model->hierarchy : &(hddl_model){0};
    return (throng_pddl_contents){.types = (uint32_t)model->types.count,
                                  .predicates = (uint32_t)model->predicates.count,
                                  .actions = (uint32_t)model->actions.count,
                                  .tasks = (uint32_t)hierarchy->tasks.count,
                                  .methods = (uint32_t)hierarchy->methods.count,
                                  .hierarchical = hddl_has_network(model),
                                  .objects = (uint32_t)model->object_types.count,
                                  .facts = (uint32_t)model->init.count};
}

static throng_status solve(const solving *job, throng_pddl_plan *plan) {
    if (!hddl_has_network(job->model))
        return solve_classical(job, plan);
    const throng_strategy *asked = &job->def->strategy;
    if (asked->method || asked->heuristic || asked->depth_limit || asked->order || asked->unpruned)
        return REFUSE(job->error, "this problem has an ':htn', so it is solved by decomposition: "
                                  "no search can be chosen, and no plan is known to be cheapest");
    return hddl_solve(job, plan);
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
    solving job = {&pddl->model, def, &budget, &pddl->plan, error};
    return budget_explain(&budget, solve(&job, plan), error);
}

throng_status throng_pddl_import(const throng_pddl *pddl, const throng_import_def *def,
                                 throng_builder *builder, throng_error *error) {
    REQUIRE(error, pddl && def && builder && pddl->model.has_problem);
    ACCEPT_DEF(error, def, throng_default_import());
    REQUIRE(error, def->goal && (def->actions || !def->action_count));
    return import_model(&pddl->model, def, builder, error);
}
