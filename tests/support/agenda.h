/* The reference's remaining tasks: a stack, copied by value. Entering a task leaves a marker under
 * its subtasks, so the markers are the unfinished tasks, innermost on top. */
#ifndef SUPPORT_AGENDA_H
#define SUPPORT_AGENDA_H

#include "support/model.h"

enum { MOST_AGENDA_ITEMS = 64 };

typedef struct agenda_item {
    task task;
    bool entered;
    int method; /* The one by which it was entered. */
} agenda_item;

typedef struct agenda {
    int count;
    agenda_item items[MOST_AGENDA_ITEMS];
} agenda;

void agenda_push(agenda *todo, const task *t);
void agenda_enter(agenda *todo, const task *t, const methods *ways, int taken);

/* Drops the markers of tasks that have no subtask left. */
void agenda_close_finished(agenda *todo);
/* If `t` comes last in a round of itself, drops that round. */
void agenda_close_round_of(agenda *todo, const task *t);
/* Abandons the innermost unfinished task, and puts it back to be started afresh. */
bool agenda_restart_innermost(agenda *todo);

bool agenda_is_inside(const agenda *todo, const task *t);
/* How many tasks are yet to be entered. */
int agenda_waiting(const agenda *todo);

#endif
