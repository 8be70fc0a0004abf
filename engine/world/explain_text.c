/* An explanation as lines of text. */
#include "places/crews.h"
#include "throng/areas.h"
#include "world/explainer.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum { MOST_STEPS_WRITTEN = 8 };

typedef struct writer {
    throng_world *world;
    VECTOR(char) text;
    bool is_out_of_memory;
} writer;

__attribute__((format(printf, 2, 3))) static void put(writer *w, const char *format, ...) {
    char piece[2 * sizeof((throng_error *)0)->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(piece, sizeof piece, format, arguments);
    va_end(arguments);
    for (const char *each = piece; *each && !w->is_out_of_memory; each++)
        w->is_out_of_memory = !VECTOR_PUSH(&w->world->memory, &w->text, *each);
}

static const char *name_in(const writer *w, throng_kind kind, uint32_t index) {
    return throng_name(w->world->scenario, kind, index);
}

static void put_desire(writer *w, const throng_explained_desire *desire) {
    put(w, "  %c %s: %.6g", desire->is_chosen ? '*' : '-',
        name_in(w, THRONG_CHOICE, desire->choice), desire->score);
    if (desire->margin != 0)
        put(w, " + %.6g margin", desire->margin);
    put(w, ", %s%s",
        desire->is_over   ? "is over"
        : !desire->stands ? "does not hold"
        : desire->holds   ? "holds"
                          : "stands from earlier",
        desire->is_chosen ? ", chosen" : "");
    put(w, "%s%s\n", desire->obstacle[0] ? "; no plan: " : "", desire->obstacle);
}

static void put_method(writer *w, const throng_explained_method *method, int indent) {
    static const char *const verdicts[] = {[THRONG_METHOD_TAKEN] = "taken",
                                           [THRONG_METHOD_POSSIBLE] = "possible now",
                                           [THRONG_METHOD_UNMET] = "rejected",
                                           [THRONG_METHOD_STEP_FAILS] = "rejected",
                                           [THRONG_METHOD_REST_FAILS] = "rejected for what follows",
                                           [THRONG_METHOD_NO_PLAN] = "rejected",
                                           [THRONG_METHOD_UNKNOWN] = "not known"};
    put(w, "%*s%c %u. ", indent, "", method->verdict == THRONG_METHOD_TAKEN ? '*' : '-',
        method->number + 1);
    for (size_t i = 0; i < MIN(method->step_count, MOST_STEPS_WRITTEN); i++)
        put(w, "%s%s", i > 0 ? ", " : "", name_in(w, THRONG_GOAL, method->steps[i]));
    put(w, "%s",
        method->step_count == 0                   ? "(nothing)"
        : method->step_count > MOST_STEPS_WRITTEN ? ", ..."
                                                  : "");
    if (!isnan(method->score))
        put(w, " (%.6g)", method->score);
    put(w, ": %s", verdicts[method->verdict]);
    if (method->failed_step != THRONG_NONE &&
        (method->verdict == THRONG_METHOD_TAKEN ||
         method->steps[method->failed_step] != method->dead_end.goal))
        put(w, "%s at %s", method->verdict == THRONG_METHOD_TAKEN ? ", and stuck" : "",
            name_in(w, THRONG_GOAL, method->steps[method->failed_step]));
    put(w, "%s%s\n", method->dead_end.reason[0] ? ": " : "", method->dead_end.reason);
}

static void put_task(writer *w, const throng_explained_task *task) {
    int indent = 2 + 2 * (int)task->depth;
    put(w, "%*sTask %s%s\n", indent, "", name_in(w, THRONG_GOAL, task->goal),
        task->is_ahead      ? ", which has no plan"
        : task->is_asked    ? ", which the host is to decide"
        : task->is_searched ? ", by a plan that search found"
                            : "");
    FOR_ARRAY(method, task->methods, task->method_count)
        put_method(w, method, indent + 2);
    if (task->unlisted_methods > 0)
        put(w, "%*s  and %u more\n", indent, "", task->unlisted_methods);
}

static void put_remaining(writer *w, const throng_agent_plan *plan) {
    for (size_t i = 0; i < MIN(plan->step_count, MOST_STEPS_WRITTEN); i++) {
        throng_step step = plan->steps[i].step;
        put(w, "%s%s", i > 0 ? ", " : "  Steps: ", name_in(w, THRONG_ACTION, step.action));
        if (step.until != THRONG_NONE)
            put(w, " until %s", name_in(w, THRONG_GOAL, step.until));
    }
    bool goes_on = plan->step_count > MOST_STEPS_WRITTEN || (!plan->is_whole && !plan->obstacle[0]);
    if (plan->step_count > 0)
        put(w, "%s\n", goes_on ? ", ..." : "");
    if (plan->obstacle[0])
        put(w, "  No plan: %s\n", plan->obstacle);
}

static void put_plan(writer *w, const throng_explained_plan *plan, bool is_waiting) {
    static const char *const roles[] = {[THRONG_OWN_GOAL] = "its own goal",
                                        [THRONG_ORDERED_DETOUR] = "a detour that was ordered",
                                        [THRONG_CHOSEN_DETOUR] = "a detour that it chose"};
    put(w, "%s %s, %s\n",
        is_waiting ? "Waiting:" : "Following:", name_in(w, THRONG_GOAL, plan->goal),
        roles[plan->role]);
    put_remaining(w, &plan->remaining);
    if (plan->unlisted_tasks > 0)
        put(w, "  Within %u more tasks:\n", plan->unlisted_tasks);
    FOR_ARRAY(task, plan->tasks, plan->task_count)
        put_task(w, task);
}

static void put_area(writer *w, uint32_t area) {
    const char *name = throng_area_name(w->world, area);
    if (name && name[0])
        put(w, "%s", name);
    else
        put(w, "#%u", area);
}

static void put_bar(writer *w, const throng_explained_bar *bar) {
    if (bar->is_closed)
        put(w, "Closed to all: %s\n", name_in(w, THRONG_ACTION, bar->action));
    if (bar->is_closed && bar->seconds == 0)
        return;
    put(w, "Barred: %s", bar->area == THRONG_NONE ? name_in(w, THRONG_ACTION, bar->action) : "");
    if (bar->area != THRONG_NONE)
        put_area(w, bar->area);
    put(w, ", for %.6g s more\n", bar->seconds);
}

static void put_target(writer *w, const throng_explained_target *target) {
    const columns *columns = &w->world->crowd.columns;
    put(w, "Target %s: ", name_in(w, THRONG_TARGET, target->target));
    if (target->kind == THRONG_AREA_TARGET)
        put_area(w, (uint32_t)target->id);
    else if (target->kind == THRONG_AGENT_TARGET)
        put(w, "agent %u", columns->numbers[(uint32_t)target->id - 1]);
    else if (target->kind == THRONG_OBJECT_TARGET)
        put(w, "object %u", (uint32_t)target->id);
    put(w, "%s\n", target->kind == THRONG_NO_TARGET ? "not set" : "");
}

static uint32_t crew_members_in_line(const places *places, uint32_t row) {
    uint32_t count = 0;
    FOR_CREW(member, places, row)
        count += visitor_at(places, member)->stage == IN_QUEUE;
    return count;
}

static void put_visit(writer *w, uint32_t row) {
    const places *places = &w->world->places;
    const visitor *visitor = visitor_at(places, row);
    bool is_travelling = visitor->stage == TRAVELLING, is_in_line = visitor->stage == IN_QUEUE;
    put(w, "%s", is_travelling ? ", on its way" : is_in_line ? ", in the queue" : "");
    if (visitor->stage == NO_VISIT || visitor->area == places->venue->anywhere)
        return;
    put(w, "%s", is_travelling ? " to " : is_in_line ? " at " : ", at ");
    put_area(w, places_area_id(places, visitor->area));
    if (is_in_line && needs_crew(places, row) && *crew_mate_at(places, row) != 0 &&
        !places_is_crew_gathered(places, row))
        put(w, ", waiting for its crew: %u of %u there", crew_members_in_line(places, row),
            (unsigned)places->domain->actions[visitor->action].crew);
}

static void put_activity(writer *w, uint32_t row) {
    static const char *const activities[] = {[THRONG_GONE] = "gone",
                                             [THRONG_IDLE] = "idle",
                                             [THRONG_READY] = "about to decide",
                                             [THRONG_ACTING] = "acting",
                                             [THRONG_THINKING] = "thinking",
                                             [THRONG_STUCK] = "stuck"};
    const crowd *crowd = &w->world->crowd;
    uint32_t action = frame_of_row(crowd, row)->action;
    put(w, "Agent %u is %s", crowd->columns.numbers[row], activities[activity_of(w->world, row)]);
    if (action != THRONG_NONE)
        put(w, ": %s", name_in(w, THRONG_ACTION, action));
    throng_question question;
    if (find_question(w->world, row, &question))
        put(w, ", waiting for the host to choose %s",
            question.kind == THRONG_TASK ? "a method" : "an area");
    else if (action != THRONG_NONE && has_areas(w->world))
        put_visit(w, row);
    put(w, "\n");
}

bool write_explanation(explainer *explainer, throng_explanation *explanation) {
    writer w = {.world = explainer->world};
    put_activity(&w, explainer->row);
    FOR_ARRAY(desire, explanation->desires, explanation->desire_count) {
        if (desire == explanation->desires || desire[-1].decider != desire->decider)
            put(&w, "Decider %s\n", name_in(&w, THRONG_DECIDER, desire->decider));
        put_desire(&w, desire);
    }
    FOR_ARRAY(plan, explanation->plans, explanation->plan_count)
        put_plan(&w, plan, plan > explanation->plans);
    if (explanation->unlisted_plans > 0)
        put(&w, "Waiting: %u more\n", explanation->unlisted_plans);
    FOR_ARRAY(order, explanation->orders, explanation->order_count)
        put(&w, "Queued: %s\n", name_in(&w, THRONG_GOAL, order->goal));
    FOR_ARRAY(target, explanation->targets, explanation->target_count)
        put_target(&w, target);
    FOR_ARRAY(bar, explanation->bars, explanation->bar_count)
        put_bar(&w, bar);
    put(&w,
        "Scores and reasons go by the facts as they are now, not as they were at the choice.\n");
    explanation->text =
        w.is_out_of_memory ? NULL : arena_text(explainer->arena, w.text.items, w.text.count);
    memory_release(&w.world->memory, w.text.items);
    return explanation->text;
}
