#include "hddl/agenda.h"

typedef struct rank_stack {
    VECTOR(job) jobs;
    id_list bindings; /* The saved binding of each JOB_RETRY. */
} rank_stack;

typedef struct round {
    job job;
    uint32_t next;
} round;

/* A queue of rounds, which a JOB_NEXT_ROUND under the call's other jobs serves. */
typedef struct recursion {
    uint32_t first, last, room;
} recursion;

void agenda_push(agenda *a, job next) {
    EXTEND(a->space, &a->stacks, (size_t)next.path.rank + 1);
    a->lowest = MIN(a->lowest, next.path.rank);
    APPEND(a->space, &a->stacks.items[next.path.rank].jobs, next);
}

void agenda_push_retry(agenda *a, job retry, const uint32_t *binding) {
    agenda_push(a, retry);
    for (uint32_t i = 0; i < retry.variables; i++)
        APPEND(a->space, &a->stacks.items[retry.path.rank].bindings, binding[i]);
}

void agenda_begin_call(agenda *a, path first, uint32_t breadth) {
    APPEND(a->space, &a->recursions, (recursion){THRONG_NONE, THRONG_NONE, breadth});
    if (breadth > 0)
        agenda_push(a, (job){JOB_NEXT_ROUND, .path = first});
}

void agenda_push_round(agenda *a, job next) {
    recursion *queue = &a->recursions.items[next.path.call];
    if (queue->room == 0) {
        agenda_push(a, next);
        return;
    }
    uint32_t added = (uint32_t)a->rounds.count;
    APPEND(a->space, &a->rounds, (round){next, THRONG_NONE});
    *(queue->first == THRONG_NONE ? &queue->first : &a->rounds.items[queue->last].next) = added;
    queue->last = added;
    queue->room--;
}

static bool take_round(agenda *a, job *marker) {
    recursion *queue = &a->recursions.items[marker->path.call];
    if (queue->first == THRONG_NONE) {
        queue->room = 0;
        return false;
    }
    agenda_push(a, *marker);
    *marker = a->rounds.items[queue->first].job;
    queue->first = a->rounds.items[queue->first].next;
    return true;
}

bool agenda_pop(agenda *a, job *next, uint32_t *binding) {
    for (;;) {
        while (a->lowest < a->stacks.count && a->stacks.items[a->lowest].jobs.count == 0)
            a->lowest++;
        if (a->lowest == a->stacks.count)
            return false;
        rank_stack *l = &a->stacks.items[a->lowest];
        *next = l->jobs.items[--l->jobs.count];
        for (uint32_t i = next->kind == JOB_RETRY ? next->variables : 0; i > 0; i--)
            binding[i - 1] = l->bindings.items[--l->bindings.count];
        if (next->kind != JOB_NEXT_ROUND || take_round(a, next))
            return true;
    }
}

void agenda_close(agenda *a) {
    for (size_t i = 0; i < a->stacks.count; i++) {
        RELEASE(a->space, &a->stacks.items[i].jobs);
        RELEASE(a->space, &a->stacks.items[i].bindings);
    }
    RELEASE(a->space, &a->stacks);
    RELEASE(a->space, &a->recursions);
    RELEASE(a->space, &a->rounds);
}
