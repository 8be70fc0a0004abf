/* A plan in the format of IPC 2020. Actions are numbered in order, and then tasks from the root. */
#include "hddl/decompose.h"
#include "pddl/speller.h"

typedef struct writer {
    const solve_request *request;
    throng_pddl_plan *plan;
    workspace *space;
    const decomposer *solved;
    speller text;
} writer;

/* Starts a line, and returns where the task's name is in the text. */
static size_t write_task(writer *w, uint32_t id, uint32_t task) {
    const tuples *tasks = &w->solved->traces.tasks;
    spend(w->space, 2 * (size_t)tuples_length(tasks, task));
    spell_number(&w->text, "\n", id);
    spell(&w->text, " ");
    size_t start = w->text.count;
    spell_tuple(&w->text, hddl_symbol_name(w->request->model, *tuples_get(tasks, task)), tasks,
                task);
    return start;
}

static const char *keep_text(writer *w, size_t start) {
    const char *copy = keep_spelling(&w->text, start, w->request->kept);
    if (!copy)
        workspace_out_of_memory(w->space);
    return copy;
}

static void write_actions(writer *w) {
    const plan_tree *tree = &w->solved->plan;
    size_t count = 0;
    for (size_t i = 0; i < tree->count; i++)
        count += tree->items[i].rule == THRONG_NONE;
    const char **steps = ARENA_NEW(w->request->kept, const char *, count);
    if (!steps)
        workspace_out_of_memory(w->space);
    *w->plan = (throng_pddl_plan){
        .steps = steps, .count = count, .cost = (double)count, .expanded = w->solved->expanded};
    for (uint32_t i = 0, id = 0; i < tree->count; i++)
        if (tree->items[i].rule == THRONG_NONE) {
            size_t start = write_task(w, id, tree->items[i].task);
            steps[id++] = keep_text(w, start);
        }
}

static uint32_t subtask_count(const writer *w, plan_node node) {
    return node.rule == THRONG_NONE ? 0 : w->solved->grammar.rules[node.rule].method.subtask_count;
}

/* The ids of the root's subtasks, and then those of each compound task, in order of its own id. */
static const uint32_t *list_subtask_ids(writer *w) {
    const plan_tree *tree = &w->solved->plan;
    uint32_t *ids = NEW(w->space, uint32_t, tree->count), depth = 0;
    uint32_t next_action = 0, next_task = (uint32_t)tree->count, end = next_task;
    for (size_t i = 0; i < tree->count; i++) {
        uint32_t count = subtask_count(w, tree->items[i]);
        memmove(ids + (end -= count), ids + (depth -= count), count * sizeof *ids);
        ids[depth++] = tree->items[i].rule == THRONG_NONE ? next_action++ : --next_task;
    }
    return ids;
}

static void write_tasks(writer *w) {
    const plan_tree *tree = &w->solved->plan;
    const pddl_model *model = w->request->model;
    const uint32_t *subtask = list_subtask_ids(w);
    spell(&w->text, "\nroot");
    for (uint32_t i = 0; i < model->network->subtask_count; i++)
        spell_number(&w->text, " ", *subtask++);
    uint32_t id = (uint32_t)w->plan->count;
    for (size_t i = tree->count; i-- > 0;) {
        plan_node node = tree->items[i];
        if (node.rule == THRONG_NONE)
            continue;
        write_task(w, id++, node.task);
        spell(&w->text, " -> ");
        spell(&w->text, name_of(&model->method_names, node.rule));
        for (uint32_t left = subtask_count(w, node); left > 0; left--)
            spell_number(&w->text, " ", *subtask++);
    }
}

static void solve_and_write(workspace *space, void *context) {
    writer *w = context;
    decomposer *d = decomposer_create(space, w->request->model);
    if (decomposer_solve(d, UINT64_MAX) != THRONG_OK)
        ABANDON(space, THRONG_NO_PLAN,
                "no decomposition of the problem's tasks can be carried out%s",
                w->request->model->goal ? " and reaches its goal" : "");
    w->space = space;
    w->solved = d;
    w->text = (speller){w->request->model, .memory = &space->memory};
    spell(&w->text, "==>");
    write_actions(w);
    write_tasks(w);
    spell(&w->text, "\n<==\n");
    w->plan->text = keep_text(w, 0);
}

throng_status hddl_solve(const solve_request *request, throng_pddl_plan *plan) {
    return workspace_run(request->budget, solve_and_write,
                         &(writer){.request = request, .plan = plan}, request->error);
}
