/* An agent's explanation, with names in place of numbers. web/topics.d.ts describes it. */
#include "state.h"
#include "throng/explain.h"

#include <math.h>

enum { MOST_STEPS = 40, MOST_METHOD_STEPS = 12 };

/* JSON has no number that is not finite. */
static json_t *score_json(double score) {
    return isfinite(score) ? json_real(score) : json_null();
}

static json_t *goals_json(const throng_viewer *self, const uint32_t *goals, size_t count) {
    json_t *names = json_array();
    for (size_t i = 0; i < count; i++)
        names = with_item(names, json_string(name_of(self, THRONG_GOAL, goals[i])));
    return names;
}

static json_t *step_json(const throng_viewer *self, const throng_agent_plan *plan, size_t index) {
    const throng_reasoned_step *step = &plan->steps[index];
    return json_pack("{s:s, s:i, s:s?, s:o}", "action",
                     name_of(self, THRONG_ACTION, step->step.action), "family",
                     self->scene.families.of_action[step->step.action], "until",
                     name_of(self, THRONG_GOAL, step->step.until), "reasons",
                     goals_json(self, plan->reasons + step->first_reason, step->reason_count));
}

static json_t *remaining_json(const throng_viewer *self, const throng_agent_plan *plan) {
    json_t *steps = json_array();
    for (size_t i = 0; i < plan->step_count && i < MOST_STEPS; i++)
        steps = with_item(steps, step_json(self, plan, i));
    return json_pack("{s:o, s:b, s:s}", "steps", steps, "whole",
                     plan->is_whole && plan->step_count <= MOST_STEPS, "obstacle", plan->obstacle);
}

static json_t *method_json(const throng_viewer *self, const throng_explained_method *method) {
    static const char *const verdicts[] = {
        [THRONG_METHOD_TAKEN] = "taken",      [THRONG_METHOD_POSSIBLE] = "possible",
        [THRONG_METHOD_UNMET] = "rejected",   [THRONG_METHOD_STEP_FAILS] = "rejected",
        [THRONG_METHOD_REST_FAILS] = "later", [THRONG_METHOD_NO_PLAN] = "rejected",
        [THRONG_METHOD_UNKNOWN] = "unknown"};
    size_t shown = method->step_count < MOST_METHOD_STEPS ? method->step_count : MOST_METHOD_STEPS;
    uint32_t failed =
        method->failed_step == THRONG_NONE ? THRONG_NONE : method->steps[method->failed_step];
    return json_pack("{s:i, s:s, s:o, s:b, s:s?, s:o, s:s}", "number", (int)method->number,
                     "verdict", verdicts[method->verdict], "steps",
                     goals_json(self, method->steps, shown), "whole", shown == method->step_count,
                     "failed", name_of(self, THRONG_GOAL, failed), "score",
                     score_json(method->score), "reason", method->dead_end.reason);
}

static json_t *task_json(const throng_viewer *self, const throng_explained_task *task) {
    json_t *methods = json_array();
    for (size_t i = 0; i < task->method_count; i++)
        methods = with_item(methods, method_json(self, &task->methods[i]));
    return json_pack("{s:s, s:i, s:b, s:b, s:b, s:o, s:i}", "name",
                     name_of(self, THRONG_GOAL, task->goal), "depth", (int)task->depth, "ahead",
                     task->is_ahead, "searched", task->is_searched, "asked", task->is_asked,
                     "methods", methods, "unlisted", (int)task->unlisted_methods);
}

static json_t *plan_json(const throng_viewer *self, const throng_explained_plan *plan) {
    static const char *const roles[] = {[THRONG_OWN_GOAL] = "own",
                                        [THRONG_ORDERED_DETOUR] = "ordered",
                                        [THRONG_CHOSEN_DETOUR] = "chosen"};
    json_t *tasks = json_array();
    for (size_t i = 0; i < plan->task_count; i++)
        tasks = with_item(tasks, task_json(self, &plan->tasks[i]));
    return with_members(json_pack("{s:s, s:s, s:o}", "goal", name_of(self, THRONG_GOAL, plan->goal),
                                  "role", roles[plan->role], "tasks", tasks),
                        remaining_json(self, &plan->remaining));
}

static json_t *desire_json(const throng_viewer *self, const throng_explained_desire *desire) {
    const char *state = desire->is_over   ? "over"
                        : !desire->stands ? "unwanted"
                        : desire->holds   ? "holds"
                                          : "stands";
    return json_pack("{s:s, s:s, s:o, s:o, s:s, s:b, s:s}", "decider",
                     name_of(self, THRONG_DECIDER, desire->decider), "name",
                     name_of(self, THRONG_CHOICE, desire->choice), "score",
                     score_json(desire->score), "margin", score_json(desire->margin), "state",
                     state, "chosen", desire->is_chosen, "obstacle", desire->obstacle);
}

static json_t *bar_json(const throng_viewer *self, const throng_explained_bar *bar) {
    json_t *name = bar->area == THRONG_NONE ? json_string(name_of(self, THRONG_ACTION, bar->action))
                                            : area_name_json(&self->scene, bar->area);
    return json_pack("{s:o, s:b, s:f}", "name", name, "closed", bar->is_closed, "seconds",
                     bar->seconds);
}

/* The page knows agents by their numbers. */
static json_t *target_json(const throng_viewer *self, const throng_explained_target *target) {
    json_t *result = json_pack("{s:s}", "name", name_of(self, THRONG_TARGET, target->target));
    throng_agent_info other;
    switch (target->kind) {
    case THRONG_AREA_TARGET:
        return with_member(with_count(result, "area", target->id), "areaName",
                           area_name_json(&self->scene, (uint32_t)target->id));
    case THRONG_AGENT_TARGET:
        expect_ok(throng_get_agents(self->scene.world, &target->id, 1, &other, NULL));
        return with_count(result, "agent", other.number);
    case THRONG_OBJECT_TARGET:
        return with_count(result, "object", target->id);
    default:
        return result;
    }
}

json_t *explanation_json(const throng_viewer *self, const throng_explanation *why) {
    json_t *desires = json_array(), *plans = json_array(), *bars = json_array();
    for (size_t i = 0; i < why->desire_count && i < MOST_LISTED; i++)
        desires = with_item(desires, desire_json(self, &why->desires[i]));
    for (size_t i = 0; i < why->plan_count; i++)
        plans = with_item(plans, plan_json(self, &why->plans[i]));
    for (size_t i = 0; i < why->bar_count && i < MOST_LISTED; i++)
        bars = with_item(bars, bar_json(self, &why->bars[i]));
    json_t *targets = json_array(), *orders = json_array();
    for (size_t i = 0; i < why->target_count; i++)
        targets = with_item(targets, target_json(self, &why->targets[i]));
    for (size_t i = 0; i < why->order_count && i < MOST_STEPS; i++)
        orders = with_item(orders, json_string(name_of(self, THRONG_GOAL, why->orders[i].goal)));
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "targets", targets, "desires", desires, "plans",
                     plans, "bars", bars, "orders", orders);
}
