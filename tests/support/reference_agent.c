#include "support/reference_agent.h"

#include "support/model_text.h"
#include "support/reference_planner.h"

#include <string.h>

static assignment assignment_of(const task *goal, throng_then then) {
    assignment given = {.idle = !goal, .then = then};
    if (goal) {
        given.goal = *goal;
        agenda_push(&given.todo, goal);
    }
    return given;
}

reference_agent reference_spawn(const model *m, situation now, const task *goal, throng_then then) {
    return (reference_agent){.model = m,
                             .now = now,
                             .activity = THRONG_READY,
                             .current = assignment_of(goal, then),
                             .just_spawned = true};
}

static bool is_for(const assignment *given, const task *goal) {
    return goal && !given->idle &&
           strcmp(task_text(&given->goal).chars, task_text(goal).chars) == 0;
}

void reference_set_goal(reference_agent *agent, const task *goal, throng_then then) {
    bool is_on_detour = agent->current.then == THRONG_RESUME;
    if (is_for(&agent->current, goal)) {
        agent->current.then = then == THRONG_RESUME ? agent->current.then : then;
        return;
    }
    agent->redirected = true;
    agent->order = assignment_of(goal, then);
    if (is_on_detour && is_for(&agent->to_resume, goal)) {
        agent->order = agent->to_resume;
        agent->order.then = then;
    }
}

void reference_answer(reference_agent *agent, int method) {
    agenda *todo = &agent->current.todo;
    todo->items[todo->count - 1].task.answer = method + 1;
    agent->activity = THRONG_READY;
}

static question question_of(const reference_agent *agent, int tick) {
    question q = {agent->model, agent->now, 0, agent->greedy};
    for (int i = 0; i < MOST_ACTIONS; i++)
        q.barred |= (unsigned)(tick < agent->barred_until[i]) << i;
    return q;
}

static verdict verdict_on_switching(const reference_agent *agent, int tick) {
    question q = question_of(agent, tick);
    return reference_switch(&q, &agent->current.todo).verdict;
}

/* An agent that is not about to decide looks at its earlier methods in every tick. */
static void switch_if_possible(reference_agent *agent, int tick, news *told) {
    verdict found = verdict_on_switching(agent, tick);
    if (found == IMPOSSIBLE)
        return;
    agent->lost = found != PLANNED;
    agent->switches++;
    if (agent->activity == THRONG_ACTING) {
        told->flags |= THRONG_REDIRECTED;
        told->ended = (uint32_t)agent->current.todo.items[agent->current.todo.count - 1].task.index;
    }
    agent->activity = THRONG_READY;
}

/* The flag for how the running step ends in this tick, or 0 if it goes on. */
static unsigned ending_of(const reference_agent *agent, const task *step, int tick) {
    bool due = agent->due == tick || agent->report == REPORTED_COMPLETE;
    if (agent->report == REPORTED_FAILED)
        return THRONG_FAILED;
    if (agent->redirected && !due)
        return THRONG_REDIRECTED;
    if (!all_hold(&agent->model->actions[step->index].during, &agent->now))
        return THRONG_BROKEN;
    if (due || (step->kind == WAIT && all_hold(&step->tags, &agent->now)))
        return THRONG_COMPLETED;
    return 0;
}

static void carry_on(reference_agent *agent, int tick, news *told) {
    agenda *todo = &agent->current.todo;
    task step = todo->items[todo->count - 1].task;
    unsigned ending = ending_of(agent, &step, tick);
    if (!ending)
        return;
    told->flags |= ending;
    told->ended = (uint32_t)step.index;
    agent->activity = THRONG_READY;

    if (ending == THRONG_FAILED)
        agent->barred_until[step.index] = tick + BAR_TICKS;
    if (ending == THRONG_COMPLETED)
        apply_all(&agent->model->actions[step.index].gives, &agent->now);
    if (ending == THRONG_COMPLETED && step.kind == PERFORM) {
        todo->count--;
        agenda_close_finished(todo);
    }
}

static void take_order(reference_agent *agent) {
    if (agent->order.then == THRONG_RESUME)
        agent->to_resume = agent->current;
    agent->current = agent->order;
    agent->activity = THRONG_READY;
}

static answer plan_with_repair(const reference_agent *agent, int tick) {
    question q = question_of(agent, tick);
    agenda todo = agent->current.todo;
    answer found = reference_switch(&q, &todo);
    if (found.verdict == IMPOSSIBLE)
        found = reference_plan(&q, &todo);
    while ((found.verdict == IMPOSSIBLE || found.verdict == CUT_SHORT) &&
           agenda_restart_innermost(&todo))
        found = reference_plan(&q, &todo);
    return found;
}

static void begin(reference_agent *agent, const answer *plan, int tick, news *told) {
    int ticks = agent->model->actions[plan->steps[0].index].ticks;
    agent->current.todo = plan->committed;
    agent->activity = THRONG_ACTING;
    agent->due = ticks == UNTIL_HOST_REPORTS ? -1 : tick + ticks;
    told->flags |= THRONG_BEGAN;
    told->begun = (uint32_t)plan->steps[0].index;
}

static void finish(reference_agent *agent, news *told) {
    told->flags |= agent->current.then == THRONG_RESUME ? THRONG_RESUMED : THRONG_FINISHED;
    agent->activity = THRONG_READY;
    if (agent->current.then == THRONG_RESUME) {
        agent->current = agent->to_resume;
    } else if (agent->current.then == THRONG_STAY) {
        agent->current.idle = true;
    } else {
        told->flags |= THRONG_LEFT;
        agent->activity = THRONG_GONE;
    }
}

static void decide(reference_agent *agent, int tick, news *told) {
    if (agent->current.idle) {
        agent->activity = THRONG_IDLE;
        return;
    }
    answer plan = plan_with_repair(agent, tick);
    if (plan.verdict == PLANNED && plan.asks) {
        agent->current.todo = plan.committed;
        agent->activity = THRONG_THINKING;
        agent->due = tick + TICKS_TO_ANSWER;
        told->flags |= THRONG_THINKS;
    } else if (plan.verdict == PLANNED && plan.count > 0) {
        begin(agent, &plan, tick, told);
    } else if (plan.verdict == PLANNED) {
        finish(agent, told);
    } else {
        told->flags |= agent->activity == THRONG_STUCK ? 0 : THRONG_STICKS;
        agent->activity = THRONG_STUCK;
        agent->lost |= plan.verdict == SEARCHED || plan.verdict == UNKNOWN;
    }
}

news reference_tick(reference_agent *agent, int tick) {
    news told = {agent->just_spawned ? THRONG_SPAWNED : 0, THRONG_NONE, THRONG_NONE};
    if (agent->activity == THRONG_ACTING)
        carry_on(agent, tick, &told);
    if (agent->redirected)
        take_order(agent);
    if (agent->activity == THRONG_THINKING && agent->due == tick)
        reference_answer(agent, 0);
    if (agent->activity == THRONG_ACTING || agent->activity == THRONG_THINKING)
        switch_if_possible(agent, tick, &told);
    if (agent->activity == THRONG_STUCK)
        decide(agent, tick, &told);
    while (agent->activity == THRONG_READY)
        decide(agent, tick, &told);
    /* A recursion that was a dead end on the way in may not be one from inside. The engine then
     * switches at the next change, which the reference does not track. */
    if (agent->activity == THRONG_ACTING || agent->activity == THRONG_THINKING)
        agent->lost |= verdict_on_switching(agent, tick) != IMPOSSIBLE;

    agent->just_spawned = false;
    agent->redirected = false;
    agent->report = NO_REPORT;
    return told;
}
