/* A plan in the format of IPC 2020. Actions are numbered in order, and then tasks from the root. */
#include "hddl/decompose.h"

typedef struct writer {
    const solving *job;
    throng_pddl_plan *plan;
    workspace *space;
    const decomposer *solved;
    VECTOR(char) text;
} writer;

static void write_text(writer *w, const char *string) {
    size_t length = strlen(string), end = w->text.count;
    spend(w->space, 1);
    EXTEND(w->space, &w->text, end + length);
    memcpy(w->text.items + end, string, length);
}

static void write_number(writer *w, const char *before, uint32_t number) {
    char digits[sizeof "4294967295"] = "", *start = &digits[sizeof digits - 1];
    do
        *--start = (char)('0' + number % 10);
    while ((number /= 10) > 0);
    write_text(w, before);
    write_text(w, start);
}

/* Starts a line, and returns where the task's name is in the text. */
static size_t write_task(writer *w, uint32_t id, uint32_t task) {
    const tuples *tasks = &w->solved->traces.tasks;
    write_number(w, "\n", id);
    write_text(w, " ");
    size_t start = w->text.count;
    write_text(w, hddl_symbol_name(w->job->model, tuples_get(tasks, task)[0]));
    for (uint32_t i = 1; i < tuples_length(tasks, task); i++) {
        write_text(w, " ");
        write_text(w, name_of(&w->job->model->object_names, tuples_get(tasks, task)[i]));
    }
    return start;
}

static void *kept(writer *w, void *block) {
    if (!block)
        workspace_out_of_memory(w->space);
    return block;
}

static void write_actions(writer *w) {
    const plan_tree *tree = &w->solved->plan;
    size_t count = 0;
    for (size_t i = 0; i < tree->count; i++)
        count += tree->items[i].rule == THRONG_NONE;
    const char **steps = kept(w, ARENA_NEW(w->job->kept, const char *, count));
    *w->plan = (throng_pddl_plan){
        .steps = steps, .count = count, .cost = (double)count, .expanded = w->solved->expanded};
    for (uint32_t i = 0, id = 0; i < tree->count; i++)
        if (tree->items[i].rule == THRONG_NONE) {
            size_t start = write_task(w, id, tree->items[i].task);
            steps[id++] =
                kept(w, arena_text(w->job->kept, w->text.items + start, w->text.count - start));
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
    const hddl_model *hierarchy = w->job->model->hierarchy;
    const uint32_t *subtask = list_subtask_ids(w);
    write_text(w, "\nroot");
    for (uint32_t i = 0; i < hierarchy->network->subtask_count; i++)
        write_number(w, " ", *subtask++);
    uint32_t id = (uint32_t)w->plan->count;
    for (size_t i = tree->count; i-- > 0;) {
        plan_node node = tree->items[i];
        if (node.rule == THRONG_NONE)
            continue;
        write_task(w, id++, node.task);
        write_text(w, " -> ");
        write_text(w, name_of(&hierarchy->method_names, node.rule));
        for (uint32_t left = subtask_count(w, node); left > 0; left--)
            write_number(w, " ", *subtask++);
    }
}

static void solve_and_write(workspace *space, void *context) {
    writer *w = context;
    decomposer *d = decomposer_create(space, w->job->model);
    if (decomposer_solve(d, UINT64_MAX) != THRONG_OK)
        ABANDON(space, THRONG_NO_PLAN,
                "no decomposition of the problem's tasks can be carried out%s",
                w->job->model->goal ? " and reaches its goal" : "");
    w->space = space;
    w->solved = d;
    write_text(w, "==>");
    write_actions(w);
    write_tasks(w);
    write_text(w, "\n<==\n");
    w->plan->text = kept(w, arena_text(w->job->kept, w->text.items, w->text.count));
}

throng_status hddl_solve(const solving *job, throng_pddl_plan *plan) {
    return workspace_run(job->budget, solve_and_write, &(writer){.job = job, .plan = plan},
                         job->error);
}
