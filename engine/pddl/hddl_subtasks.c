/* A method's subtasks, and the proof that its ordering leaves just one order. */
#include "pddl/parser.h"

typedef struct successor {
    uint32_t subtask;
    const struct successor *next;
} successor;

typedef struct subtask {
    const sexpr *written;
    pddl_atom call;
    const successor *successors;
    uint32_t waiting; /* How many earlier subtasks are not yet placed. */
} subtask;

typedef struct subtask_graph {
    parser *parser;
    arena scratch;
    names labels;
    uint32_t *labelled; /* The subtask of each label. */
    subtask *subtasks;
    uint32_t count;
} subtask_graph;

throng_status parse_task_call(parser *p, const sexpr *list, pddl_atom *call) {
    const pddl_model *model = p->model;
    TRY(parse_list(p, list, "task"));
    if (!list->first)
        return REFUSE_NODE(p, list, "expected a task inside these parentheses");
    const pddl_variables *parameters;
    call->symbol = names_find(&model->action_names, list->first->text);
    if (call->symbol != THRONG_NONE) {
        parameters = &model->actions.items[call->symbol].variables;
    } else {
        uint32_t task;
        TRY(parse_known_name(p, list->first, &model->task_names, "task or action", &task));
        parameters = &model->tasks.items[task];
        call->symbol = (uint32_t)model->actions.count + task;
    }
    call->arity = parameters->parameter_count;
    return parse_arguments(p, list, parameters, &call->terms);
}

static throng_status add_subtask(subtask_graph *g, const sexpr *list) {
    parser *p = g->parser;
    subtask *added = &g->subtasks[g->count];
    added->written = list;
    if (list->count == 2 && sexpr_is_list(list->first->next)) {
        g->labelled[g->labels.spellings.count] = g->count;
        TRY(parse_new_name(p, list, list->first, &g->labels, "label"));
        list = list->first->next;
    }
    g->count++;
    return parse_task_call(p, list, &added->call);
}

static throng_status add_order(subtask_graph *g, uint32_t earlier, uint32_t later) {
    successor *added = ARENA_NEW(&g->scratch, successor, 1);
    TRY_MEMORY(g->parser->error, added);
    *added = (successor){later, g->subtasks[earlier].successors};
    g->subtasks[earlier].successors = added;
    g->subtasks[later].waiting++;
    return THRONG_OK;
}

/* The first version of the language wrote "(a < b)". */
static throng_status add_pair(subtask_graph *g, const sexpr *pair) {
    parser *p = g->parser;
    if (pair->count != 3 || !(sexpr_heads(pair, "<") || sexpr_is(pair->first->next, "<")))
        return REFUSE_NODE(p, pair, "expected '(< LABEL LABEL)'");
    const sexpr *first = sexpr_heads(pair, "<") ? pair->first->next : pair->first;
    uint32_t earlier, later;
    TRY(parse_known_name(p, first, &g->labels, "label", &earlier));
    TRY(parse_known_name(p, pair->first->next->next, &g->labels, "label", &later));
    return add_order(g, g->labelled[earlier], g->labelled[later]);
}

/* Makes `candidate` the next subtask if it waits for none, which only one may do. */
static throng_status offer(subtask_graph *g, const subtask *candidate, const subtask **next) {
    if (candidate->waiting > 0)
        return THRONG_OK;
    if (*next)
        return REFUSE_NODE(g->parser, candidate->written,
                           "partial order is not supported: nothing orders '%.*s' and '%.*s'; use "
                           "':ordered-subtasks', or complete the ':ordering'",
                           QUOTE((*next)->written->first->text),
                           QUOTE(candidate->written->first->text));
    *next = candidate;
    return THRONG_OK;
}

static throng_status put_in_order(subtask_graph *g, const sexpr *ordering, hddl_method *method) {
    pddl_atom *calls;
    PARSER_NEW(g->parser, calls, g->count);
    method->subtasks = calls;
    const subtask *next = NULL;
    for (uint32_t i = 0; i < g->count; i++)
        TRY(offer(g, &g->subtasks[i], &next));
    while (next) {
        calls[method->subtask_count++] = next->call;
        const successor *after = next->successors;
        for (next = NULL; after; after = after->next) {
            g->subtasks[after->subtask].waiting--;
            TRY(offer(g, &g->subtasks[after->subtask], &next));
        }
    }
    if (ordering && method->subtask_count < g->count)
        return REFUSE_NODE(g->parser, ordering, "this ordering has a cycle");
    return THRONG_OK;
}

static throng_status fill_graph(subtask_graph *g, const sexpr *list, bool as_written,
                                const sexpr *ordering) {
    g->subtasks = ARENA_NEW(&g->scratch, subtask, list ? list->count : 0);
    g->labelled = ARENA_NEW(&g->scratch, uint32_t, list ? list->count : 0);
    TRY_MEMORY(g->parser->error, g->subtasks && g->labelled);
    FOR_CONJUNCTS(item, list)
        TRY(add_subtask(g, item));
    for (uint32_t i = 1; as_written && i < g->count; i++)
        TRY(add_order(g, i - 1, i));
    FOR_CONJUNCTS(pair, ordering)
        TRY(add_pair(g, pair));
    return THRONG_OK;
}

throng_status parse_subtasks(parser *p, const sexpr *list, bool as_written, const sexpr *ordering,
                             hddl_method *method) {
    subtask_graph g = {.parser = p, .scratch.memory = p->arena->memory};
    throng_status status = fill_graph(&g, list, as_written, ordering);
    if (status == THRONG_OK)
        status = put_in_order(&g, ordering, method);
    names_release(&g.labels, g.scratch.memory);
    arena_release(&g.scratch);
    return status;
}
