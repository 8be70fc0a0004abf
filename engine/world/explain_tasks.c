/* The tasks of one plan in an explanation. Each method that was not taken is put to the solver by
 * itself, before the same remaining tasks. */
#include "plan/method_trial.h"
#include "world/explainer.h"

#include <math.h>

static const throng_dead_end no_dead_end = {
    .goal = THRONG_NONE, .need = THRONG_NONE, .undone_by = THRONG_NONE, .reason = ""};

static const step *step_at(const explainer *explainer, uint32_t number) {
    return &explainer->world->domain->steps.items[number];
}

/* The steps at which an agent asks the host, and takes its answer, stand for the task itself. */
static uint32_t task_at(const domain *domain, uint32_t number) {
    const step *step = &domain->steps.items[number];
    bool asks = step->owner == THRONG_NONE && step->kind == STEP_TASK &&
                domain->goals[step->subject].ask_step != NO_STEPS &&
                number >= domain->goals[step->subject].ask_step;
    return asks ? step->subject : step->owner;
}

/* The method that has this step, or THRONG_NONE if the step is part of a search or a question. */
static uint32_t method_with(const domain *domain, uint32_t number) {
    uint32_t found = THRONG_NONE;
    FOR_RANGE(i, domain->goals[task_at(domain, number)].methods)
        if (domain->methods.items[i].first_step <= number)
            found = i;
    for (; found != THRONG_NONE && number > domain->methods.items[found].first_step; number--)
        if (domain->steps.items[number - 1].kind == STEP_END)
            return THRONG_NONE;
    return found;
}

/* Leaves out the steps that the compiler adds: a last check, and the next round of an `until`. */
static bool list_steps(explainer *explainer, uint32_t method, throng_explained_method *shown) {
    const domain *domain = explainer->world->domain;
    const step *first = first_step_of(domain, method);
    size_t count = 0;
    while (first[count].kind != STEP_END && first[count].kind != STEP_CHECK)
        count++;
    count -= domain->goals[first->owner].has_until;
    uint32_t *steps = ARENA_NEW(explainer->arena, uint32_t, count);
    for (size_t i = 0; steps && i < count; i++)
        steps[i] = goal_of_step(domain, &first[i]);
    shown->steps = steps;
    shown->step_count = count;
    return steps;
}

static double score_of(const explainer *explainer, const goal *task, uint32_t method) {
    const method_scorer *scorer = &explainer->world->crowd.method_scorer;
    if (task->choose == THRONG_BY_WEIGHT)
        return explainer->world->domain->methods.items[method].weight;
    if (task->choose == THRONG_BY_ORDER || !scorer->score)
        return NAN;
    /* The planner ranks from the lowest up, and so has a formula's score negated. */
    double rank = scorer->score(scorer->context, explainer->row, task->choose, method);
    return task->choose == THRONG_BY_SCORE ? 0 - rank : rank;
}

/* Moves `at` to the step that called its method. Returns false at the goal. */
static bool go_to_caller(const solver *solver, position *at) {
    const frame *parent = solver_frame(solver, at->parent);
    if (frame_mode_of(parent) != FRAME_AT)
        return false;
    *at = position_of(parent);
    return true;
}

/* The index of the step under which the blame lies, in the method that starts at `start`. */
static uint32_t blamed_step(const solver *solver, position start) {
    position at = solver->blame.at;
    uint32_t is_caller = 0;
    for (; at.parent != start.parent; is_caller = 1)
        if (!go_to_caller(solver, &at))
            return THRONG_NONE;
    /* Another method here is a later round of the task, which the last step began. */
    uint32_t index = 0;
    while (start.step + index + is_caller != at.step &&
           solver_step(solver, start.step + index)->kind != STEP_END &&
           solver_step(solver, start.step + index + 1)->kind != STEP_END)
        index++;
    return index;
}

/* The tasks between the blame and the frames that the trial began with. */
static bool list_entered_tasks(explainer *explainer, const method_trial *trial,
                               throng_dead_end *end) {
    const solver *solver = solver_of(explainer);
    uint32_t tasks[THRONG_MAX_REASONS], *first = tasks + LENGTH(tasks);
    for (position at = solver->blame.at; is_new_frame(trial, at.parent); go_to_caller(solver, &at))
        if (first > tasks && solver_step(solver, at.step)->owner != THRONG_NONE)
            *--first = solver_step(solver, at.step)->owner;
    end->task_count = (size_t)(tasks + LENGTH(tasks) - first);
    return (end->tasks = arena_copy(explainer->arena, first, end->task_count, sizeof *first));
}

static bool has_blame(const solver *solver, outcome outcome) {
    return outcome == UNSOLVABLE && solver->blame.kind != BLAME_NOTHING;
}

static bool describe_dead_end(explainer *explainer, const method_trial *trial, outcome outcome,
                              const throng_error *why, throng_dead_end *end) {
    const solver *solver = solver_of(explainer);
    const blame *blame = &solver->blame;
    end->cause = outcome == UNSOLVABLE ? THRONG_CAUSE_OTHER : THRONG_CAUSE_LIMIT;
    if (!(end->reason = keep_text(explainer, why->message)) || !has_blame(solver, outcome))
        return end->reason;
    const step *step = solver_step(solver, blame->at.step);
    end->goal = blame->of_method ? step->owner : goal_of_step(solver->domain, step);
    if (blame->kind == BLAME_NEED) {
        end->cause = THRONG_CAUSE_NEED;
        end->need = blame->atom;
        end->undone_by = blame->undone_by;
    } else if (blame->kind == BLAME_BAR) {
        bool is_closed = bit_get(explainer->world->crowd.closed, step->subject);
        end->cause = is_closed ? THRONG_CAUSE_CLOSED : THRONG_CAUSE_BARRED;
    } else {
        end->cause = THRONG_CAUSE_CIRCLE;
    }
    return list_entered_tasks(explainer, trial, end);
}

/* Gives TOO_COSTLY at once if the explanation has had its share of work. */
static outcome run_trial(explainer *explainer, method_trial *trial, throng_error *why) {
    planner *planner = &explainer->world->crowd.planner;
    trial->horizon = planner->approach == THRONG_MIN_HORIZON ? HORIZON_GREEDY : HORIZON_NEXT;
    trial->bars = bar_explainer_for(explainer->world, explainer->row);
    trial->work_limit = next_work_limit(explainer);
    if (trial->work_limit == 0) {
        describe_error(why, THRONG_LIMIT, (source_location){0}, "the other methods took too long");
        return TOO_COSTLY;
    }
    outcome outcome = solver_try_method(solver_of(explainer), planner->memory, trial, why);
    explainer->work += solver_of(explainer)->work;
    return outcome;
}

static bool blame_own_needs(explainer *explainer, const method *method, const uint64_t *state,
                            throng_explained_method *shown) {
    const domain *domain = explainer->world->domain;
    throng_dead_end *end = &shown->dead_end;
    shown->verdict = THRONG_METHOD_UNMET;
    end->cause = THRONG_CAUSE_OTHER;
    end->goal = step_at(explainer, method->first_step)->owner;
    end->reason = "it would move the counter away from its aim";
    FOR_SLICE(atom, domain->lists.items, method->needs.atoms) {
        const test *test = &domain->atoms[*atom].test;
        if (test_passes(test, state[test->word]))
            continue;
        const throng_error *why = WARNING((source_location){0}, "it needs %s, which does not hold",
                                          domain->goals[*atom].name);
        end->cause = THRONG_CAUSE_NEED;
        end->need = *atom;
        return (end->reason = keep_text(explainer, why->message));
    }
    return true;
}

static void name_failed_step(throng_explained_method *shown, uint32_t index) {
    shown->failed_step = index < shown->step_count ? index : THRONG_NONE;
}

static bool judge_method(explainer *explainer, method_trial *trial, const method *method,
                         throng_explained_method *shown) {
    const solver *solver = solver_of(explainer);
    if (!tests_pass(solver->domain->tests.items, method->needs.tests, trial->situation->state))
        return blame_own_needs(explainer, method, trial->situation->state, shown);
    throng_error why;
    trial->step = method->first_step;
    trial->method = (uint32_t)(method - solver->domain->methods.items);
    outcome outcome = run_trial(explainer, trial, &why);
    shown->verdict = outcome == SOLVED       ? THRONG_METHOD_POSSIBLE
                     : outcome == TOO_COSTLY ? THRONG_METHOD_UNKNOWN
                                             : THRONG_METHOD_NO_PLAN;
    if (outcome == SOLVED || outcome == NEEDS_ROOM)
        return outcome == SOLVED;
    if (has_blame(solver, outcome)) {
        uint32_t index = blamed_step(solver, (position){trial->step, trial->parent});
        name_failed_step(shown, index);
        shown->verdict = index == THRONG_NONE        ? THRONG_METHOD_REST_FAILS
                         : index < shown->step_count ? THRONG_METHOD_STEP_FAILS
                                                     : THRONG_METHOD_NO_PLAN;
    }
    return describe_dead_end(explainer, trial, outcome, &why, &shown->dead_end);
}

/* A task to explain, and all that is known before its methods are tried. */
typedef struct listed_task {
    position at; /* Within the method that is taken, or that the failed attempt was in. */
    uint32_t depth;
    uint32_t failed_step;
    uint32_t call_count;   /* Above 0 for a task that is ahead. */
    const uint64_t *state; /* Likewise not null. */
    throng_dead_end dead_end;
} listed_task;

typedef struct task_list {
    listed_task items[THRONG_MAX_EXPLAINED];
    uint32_t count;
    /* The frames on the way to the dead end, as in a method_trial. */
    uint32_t base, calls[THRONG_MAX_EXPLAINED];
    method_trial trial;
} task_list;

static bool explain_task(explainer *explainer, task_list *list, const listed_task *listed,
                         throng_explained_task *shown) {
    const domain *domain = explainer->world->domain;
    uint32_t number = task_at(domain, listed->at.step);
    bool is_asked = step_at(explainer, listed->at.step)->owner == THRONG_NONE;
    const goal *task = &domain->goals[number];
    bool is_ahead = listed->call_count > 0;
    uint32_t taken = is_ahead ? THRONG_NONE : method_with(domain, listed->at.step);
    uint32_t first = task->methods.first + task->has_until;
    uint32_t all = task->methods.count - task->has_until, count = MIN(all, THRONG_MAX_EXPLAINED);
    throng_explained_method *methods = ARENA_NEW(explainer->arena, throng_explained_method, count);
    *shown = (throng_explained_task){.goal = number,
                                     .depth = listed->depth,
                                     .choose = task->by_search              ? THRONG_BY_SEARCH
                                               : task->ask_step != NO_STEPS ? THRONG_BY_HOST
                                                                            : task->choose,
                                     .unlisted_methods = all - count,
                                     .is_ahead = is_ahead,
                                     .is_asked = is_asked,
                                     .is_searched = !is_ahead && !is_asked && taken == THRONG_NONE,
                                     .methods = methods,
                                     .method_count = count};
    situation situation = situation_now(explainer);
    situation.state = is_ahead ? listed->state : situation.state;
    list->trial.situation = &situation;
    list->trial.base = is_ahead ? list->base : listed->at.parent;
    list->trial.call_count = listed->call_count;
    bool done = methods;
    for (uint32_t i = 0; done && i < count; i++) {
        bool stands_in = i == count - 1 && taken != THRONG_NONE && taken > first + i;
        uint32_t method = stands_in ? taken : first + i;
        methods[i] = (throng_explained_method){.number = method - first,
                                               .failed_step = THRONG_NONE,
                                               .score = score_of(explainer, task, method),
                                               .dead_end = no_dead_end};
        done = list_steps(explainer, method, &methods[i]);
        if (method == taken) {
            name_failed_step(&methods[i], listed->failed_step);
            methods[i].dead_end = listed->dead_end;
        } else {
            done = done && judge_method(explainer, &list->trial, &domain->methods.items[method],
                                        &methods[i]);
        }
    }
    list->trial.situation = NULL;
    return done;
}

/* Lists the innermost tasks that the agent is inside, and returns how many are left out. A task
 * whose last action has ended is finished. */
static uint32_t list_open_tasks(const explainer *explainer, plan_point point, task_list *list) {
    uint32_t count = 0;
    position inner[THRONG_MAX_EXPLAINED / 2];
    const frame *parent = frame_get(point.frames, point.at.parent);
    for (position at = point.at; frame_mode_of(parent) == FRAME_AT;
         at = position_of(parent), parent = frame_get(point.frames, at.parent)) {
        const step *step = step_at(explainer, at.step);
        if (task_at(explainer->world->domain, at.step) == THRONG_NONE ||
            (count == 0 && step->kind == STEP_END && !point.is_acting))
            continue;
        if (count < LENGTH(inner))
            inner[count] = at;
        count++;
    }
    list->count = MIN(count, LENGTH(inner));
    for (uint32_t i = 0; i < list->count; i++)
        list->items[i] =
            (listed_task){inner[list->count - 1 - i], i, THRONG_NONE, .dead_end = no_dead_end};
    return count - list->count;
}

/* Marks the open tasks whose remaining steps lead to the blame, and returns how many there are. */
static uint32_t mark_failing_tasks(const solver *solver, task_list *list) {
    uint32_t count = 0;
    FOR_EACH(listed, *list) {
        uint32_t method = method_with(solver->domain, listed->at.step);
        position start = {method == THRONG_NONE ? listed->at.step
                                                : solver->domain->methods.items[method].first_step,
                          listed->at.parent};
        listed->failed_step = blamed_step(solver, start);
        count += listed->failed_step != THRONG_NONE;
    }
    return count;
}

/* Lists the outermost tasks that the failed trial had entered, each with the state on entering. */
static bool list_tasks_ahead(explainer *explainer, task_list *list, uint32_t depth) {
    solver *solver = solver_of(explainer);
    const method_trial *trial = &list->trial;
    uint32_t planned = solver->blame.plan_count, count = 0, room = LENGTH(list->items) / 2;
    if (planned > MOST_BLAMED_STEPS)
        return true;
    position path[LENGTH(list->items) / 2], at = solver->blame.at;
    for (; is_new_frame(trial, at.parent); go_to_caller(solver, &at))
        path[count++ % room] = at;
    list->base = at.parent;
    uint32_t calls = MIN(count, room);
    for (uint32_t i = 0; i < calls; i++)
        list->calls[i] = frame_index(solver_frame(solver, path[(count - 1 - i) % room].parent));
    const situation now = situation_now(explainer);
    for (uint32_t i = 0, before = 0; i < calls; i++) {
        at = path[(count - 1 - i) % room];
        if (solver_step(solver, at.step)->owner == THRONG_NONE)
            continue;
        while (before < planned && trial->blamed_plan[before].parent < at.parent)
            before++;
        uint64_t *state = ARENA_NEW(explainer->scratch, uint64_t, solver->domain->state_words + 1);
        if (!state)
            return false;
        replay_plan(solver, &now, trial->blamed_plan, before, state);
        list->items[list->count++] =
            (listed_task){at, depth++, THRONG_NONE, i + 1, state, no_dead_end};
    }
    return true;
}

static bool follow_to_dead_end(explainer *explainer, plan_point point, task_list *list) {
    const situation now = situation_now(explainer);
    throng_error why;
    list->trial.situation = &now;
    list->trial.base = point.at.parent;
    list->trial.step = point.at.step;
    list->trial.method = THRONG_NONE;
    outcome outcome = run_trial(explainer, &list->trial, &why);
    list->trial.situation = NULL;
    if (!has_blame(solver_of(explainer), outcome))
        return outcome != NEEDS_ROOM;
    uint32_t failing = mark_failing_tasks(solver_of(explainer), list);
    return (failing == 0 || describe_dead_end(explainer, &list->trial, outcome, &why,
                                              &list->items[failing - 1].dead_end)) &&
           list_tasks_ahead(explainer, list, failing);
}

bool explain_tasks(explainer *explainer, plan_point point, throng_explained_plan *plan) {
    task_list *list = ARENA_NEW(explainer->scratch, task_list, 1);
    if (!list)
        return false;
    list->trial.frames = point.frames;
    list->trial.calls = list->calls;
    plan->unlisted_tasks = list_open_tasks(explainer, point, list);
    bool is_stuck = plan->remaining.obstacle[0] && point.completed == THRONG_NONE;
    if (is_stuck && !follow_to_dead_end(explainer, point, list))
        return false;
    throng_explained_task *tasks = ARENA_NEW(explainer->arena, throng_explained_task, list->count);
    for (uint32_t i = 0; tasks && i < list->count; i++)
        if (!explain_task(explainer, list, &list->items[i], &tasks[i]))
            return false;
    plan->tasks = tasks;
    plan->task_count = list->count;
    return tasks;
}
