#include "support/reference_search.h"

#include <stdlib.h>

typedef struct search {
    const model *model;
    unsigned barred;
    situations *queue;
    bool seen[MOST_SITUATIONS];
} search;

static void enqueue(search *s, const situation *found) {
    int code = 0;
    for (int v = 0; v < VARIABLES; v++)
        code = code * (most_of(v) + 1) + found->values[v];
    if (!s->seen[code])
        s->queue->at[s->queue->count++] = *found;
    s->seen[code] = true;
}

static void try_step(search *s, situation now, task step) {
    if (imagine_step(s->model, &step, s->barred, &now))
        enqueue(s, &now);
}

static void expand(search *s, situation now) {
    for (int i = 0; i < s->model->action_count; i++) {
        try_step(s, now, (task){.kind = PERFORM, .index = i});
        const tags *awaits = &s->model->actions[i].awaits;
        for (int j = 0; j < awaits->count; j++)
            if (!holds(awaits->at[j], &now))
                try_step(s, now, task_about(WAIT, i, awaits->at[j]));
    }
}

situations *search_all(const model *m, const situation *start, unsigned barred,
                       const tags *wanted) {
    situations *queue = calloc(1, sizeof *queue);
    if (!queue)
        abort();
    search s = {m, barred, queue, {false}};
    enqueue(&s, start);
    for (int next = 0; next < queue->count; next++)
        expand(&s, queue->at[next]);

    int kept = 0;
    for (int i = 0; i < queue->count; i++)
        if (all_hold(wanted, &queue->at[i]))
            queue->at[kept++] = queue->at[i];
    queue->count = kept;
    return queue;
}
