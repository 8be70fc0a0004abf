/* A tiny domain in plain structs, on which the reference planner works. It shares nothing with the
 * engine. Facts, counters and globals are all just numbered variables. */
#ifndef SUPPORT_MODEL_H
#define SUPPORT_MODEL_H

#include <stdbool.h>
#include <stdint.h>

enum {
    FIRST_COUNTER = 6, /* Plain facts come before it. */
    FIRST_GLOBAL = 8,
    VARIABLES = 10,
    COUNTER_MOST = 3,

    MOST_TAGS = 6,
    MOST_SUBTASKS = 8,
    MOST_METHODS = 10, /* A generated task may have one for each action. */
    MOST_ACTIONS = MOST_METHODS,
    MOST_WRITTEN_TASKS = 4,
    MOST_GOALS = 10,

    UNTIL_HOST_REPORTS = 0,
    TICKS_TO_ANSWER = 3 /* The patience of a task that asks the host. */
};

typedef enum relation {
    IS, /* Tests or sets; the only one for plain facts and globals. */
    BELOW,
    AT_MOST,
    AT_LEAST,
    ABOVE,
    PLUS,
    MINUS
} relation;

typedef struct tag {
    uint8_t variable, relation, value;
} tag;

typedef struct tags {
    int count;
    tag at[MOST_TAGS];
} tags;

typedef struct situation {
    uint8_t values[VARIABLES];
} situation;

typedef enum task_kind {
    PERFORM, /* Action `index`. */
    WAIT,    /* Repeat action `index` until the one tag holds. */
    WRITTEN, /* Written task `index`. */
    NEED,    /* The task generated for the one tag. */
    WANT,    /* The tags of a goal, or one in a `do` list: search may step in for these. */
    VERIFY   /* The tags must hold here. */
} task_kind;

typedef struct task {
    task_kind kind;
    int index;
    tags tags;
    int answer; /* For a written task: one more than the method that the host chose, or 0. */
} task;

typedef struct method {
    tags conditions;
    int count;
    task subtasks[MOST_SUBTASKS];
} method;

typedef struct methods {
    int count;
    method at[MOST_METHODS];
} methods;

typedef struct action {
    tags needs, during, gives, awaits;
    int ticks;
} action;

typedef struct model {
    int seed;
    int padding;    /* Unused facts declared after each real one, to spread those over words. */
    bool by_weight; /* Tasks draw their methods, which the reference cannot follow. */
    int action_count, written_count, goal_count;
    action actions[MOST_ACTIONS];
    methods written[MOST_WRITTEN_TASKS];
    bool is_reactive[MOST_WRITTEN_TASKS], asks_host[MOST_WRITTEN_TASKS];
    task goals[MOST_GOALS];
} model;

bool is_counter(int variable);
bool is_global(int variable);
int most_of(int variable);

void add_tag(tags *list, tag item);
bool same_task(const task *a, const task *b);
task task_about(task_kind kind, int index, tag subject);

bool holds(tag condition, const situation *now);
bool all_hold(const tags *conditions, const situation *now);
void apply_all(const tags *effects, situation *now);

/* Takes a PERFORM or WAIT step as look-ahead sees it, or returns false if it cannot start. `barred`
 * has a bit for each action. */
bool imagine_step(const model *m, const task *step, unsigned barred, situation *now);

#endif
