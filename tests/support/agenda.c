#include "support/agenda.h"

void agenda_push(agenda *todo, const task *t) {
    todo->items[todo->count++] = (agenda_item){*t, false, 0};
}

void agenda_enter(agenda *todo, const task *t, const methods *ways, int taken) {
    const method *way = &ways->at[taken];
    todo->items[todo->count] = (agenda_item){*t, true, taken};
    todo->items[todo->count++].task.answer = 0;
    for (int i = way->count - 1; i >= 0; i--)
        agenda_push(todo, &way->subtasks[i]);
}

void agenda_close_finished(agenda *todo) {
    while (todo->count > 0 && todo->items[todo->count - 1].entered)
        todo->count--;
}

void agenda_close_round_of(agenda *todo, const task *t) {
    for (int i = todo->count - 1; i >= 0 && todo->items[i].entered; i--)
        if (same_task(&todo->items[i].task, t))
            todo->count = i;
}

bool agenda_restart_innermost(agenda *todo) {
    while (todo->count > 0 && !todo->items[todo->count - 1].entered)
        todo->count--;
    if (todo->count > 0)
        todo->items[todo->count - 1].entered = false;
    return todo->count > 0;
}

bool agenda_is_inside(const agenda *todo, const task *t) {
    for (int i = 0; i < todo->count; i++)
        if (todo->items[i].entered && same_task(&todo->items[i].task, t))
            return true;
    return false;
}

int agenda_waiting(const agenda *todo) {
    int waiting = 0;
    for (int i = 0; i < todo->count; i++)
        waiting += !todo->items[i].entered;
    return waiting;
}
