#include "hddl/trace.h"

/* Pushes a list's events so that they pop as its subtasks in order, and then its methods from the
 * innermost tail call outwards. */
static void push_list(workspace *space, const trace_event *events, uint32_t last, id_list *stack) {
    size_t low = stack->count;
    for (uint32_t at = last; at != 0; at = events[at].earlier)
        if (events[at].what >= 0)
            APPEND(space, stack, at);
    for (size_t high = stack->count; low + 1 < high; low++) {
        uint32_t inner = stack->items[low];
        stack->items[low] = stack->items[--high];
        stack->items[high] = inner;
    }
    for (uint32_t at = last; at != 0; at = events[at].earlier)
        if (events[at].what < 0)
            APPEND(space, stack, at);
}

plan_tree trace_to_tree(const grammar *g, const traces *all, uint32_t last_event) {
    plan_tree tree = {0};
    id_list stack = {0};
    push_list(g->space, all->events.items, last_event, &stack);
    while (stack.count > 0) {
        trace_event event = all->events.items[stack.items[--stack.count]];
        spend(g->space, 1);
        if (event.what == TRACE_CALL)
            push_list(g->space, all->events.items, event.value, &stack);
        else if (tuples_get(&all->tasks, event.value)[0] < g->goal)
            APPEND(g->space, &tree, (plan_node){event.value, (uint32_t)event.what});
    }
    return tree;
}
