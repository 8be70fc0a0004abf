/* What the page shows of the agent, area or family that was clicked. */
#include "scene/sampling.h"
#include "state.h"
#include "throng/decide.h"
#include "throng/goods.h"
#include "throng/venue.h"

#include <math.h>

enum { MOST_MEMBERS = 24, MOST_REASONS = 10 };

static throng_agent find_agent(const throng_world *world, json_int_t wanted) {
    throng_views views = views_of(world);
    const char *number = views.numbers.data;
    for (size_t row = 0; row < views.rows; row++, number += views.numbers.stride)
        if (*(const uint32_t *)(const void *)number == wanted && throng_agent_at(world, row))
            return throng_agent_at(world, row);
    return 0;
}

static json_t *facts_json(const throng_viewer *self, throng_agent agent) {
    const throng_scenario *scenario = self->scene.scenario;
    json_t *facts = json_array();
    for (uint32_t fact = 0, value = 0; fact < throng_count(scenario, THRONG_FACT); fact++) {
        const char *name = name_of(self, THRONG_FACT, fact);
        expect_ok(throng_get_fact(self->scene.world, &agent, 1, fact, &value, NULL));
        if (throng_fact_most(scenario, fact) > 1)
            facts = with_item(facts, json_sprintf("%s = %u", name, (unsigned)value));
        else if (value)
            facts = with_item(facts, json_string(name));
    }
    return facts;
}

static json_t *attributes_json(const throng_viewer *self, throng_agent agent) {
    json_t *attributes = json_array();
    for (uint32_t i = 0; i < listed(self, THRONG_ATTRIBUTE); i++) {
        float value = 0;
        expect_ok(throng_get_attribute(self->scene.world, &agent, 1, i, &value, NULL));
        attributes =
            with_item(attributes, json_sprintf("%s = %.*g", name_of(self, THRONG_ATTRIBUTE, i),
                                               fabsf(value) < 100 ? 3 : 6, value));
    }
    return attributes;
}

static const char *choice_of(const throng_viewer *self, throng_agent agent) {
    uint32_t choice = THRONG_NONE;
    expect_ok(throng_get_choices(self->scene.world, &agent, 1, &choice, NULL));
    return name_of(self, THRONG_CHOICE, choice);
}

json_t *answer_agent(throng_viewer *self, json_t *question) {
    static const char *const stages[] = {[THRONG_IN_SERVICE] = "service",
                                         [THRONG_TRAVELLING] = "travel",
                                         [THRONG_IN_QUEUE] = "queue"};
    throng_world *world = self->scene.world;
    throng_agent agent = find_agent(world, json_integer_value(json_object_get(question, "index")));
    if (!agent)
        return refusal("this agent has left, or has yet to arrive");
    throng_agent_info info;
    throng_explanation why;
    throng_error error;
    if (throng_get_agents(world, &agent, 1, &info, &error) != THRONG_OK ||
        throng_explain(world, agent, &why, &error) != THRONG_OK)
        return refusal_for(&error);
    return json_pack("{s:i, s:s?, s:s?, s:o, s:s, s:o, s:o, s:o, s:s?}", "family",
                     family_of(&self->scene.families, info.activity, info.step.action), "action",
                     name_of(self, THRONG_ACTION, info.step.action), "goal",
                     name_of(self, THRONG_GOAL, info.goal), "area",
                     area_name_json(&self->scene, info.area), "stage", stages[info.stage], "facts",
                     facts_json(self, agent), "why", explanation_json(self, &why), "attributes",
                     attributes_json(self, agent), "choice", choice_of(self, agent));
}

/* Gathers the first few agents of a family or, if there is an area, of its queue. */
typedef struct member_list {
    const families *families;
    json_int_t family, area;
    json_t *numbers;
} member_list;

static bool list_members(void *context, const throng_agent_info *infos, size_t count) {
    member_list *self = context;
    for (const throng_agent_info *agent = infos; agent < infos + count; agent++) {
        if (family_of(self->families, agent->activity, agent->step.action) == self->family ||
            (agent->area == self->area && agent->stage == THRONG_IN_QUEUE))
            self->numbers = with_item(self->numbers, json_integer(agent->number));
        if (json_array_size(self->numbers) == MOST_MEMBERS)
            return false;
    }
    return true;
}

static json_t *members_json(const throng_viewer *self, bool has_any, json_int_t family,
                            json_int_t area) {
    member_list list = {&self->scene.families, family, area, json_array()};
    if (has_any)
        visit_agents(&self->scene, EVERYONE, list_members, &list);
    return list.numbers;
}

static json_t *stock_json(const throng_viewer *self, uint32_t area) {
    json_t *goods = json_array();
    for (uint32_t good = 0; good < listed(self, THRONG_GOOD); good++) {
        uint64_t stock = 0, reserved = 0;
        expect_ok(throng_get_stock(self->scene.world, &area, 1, good, &stock, NULL));
        expect_ok(throng_get_reserved(self->scene.world, &area, 1, good, &reserved, NULL));
        if (stock > 0)
            goods = with_item(
                goods, json_pack("{s:s, s:I, s:I}", "good", name_of(self, THRONG_GOOD, good),
                                 "amount", (json_int_t)stock, "reserved", (json_int_t)reserved));
    }
    return goods;
}

json_t *answer_area(throng_viewer *self, json_t *question) {
    json_int_t index = json_integer_value(json_object_get(question, "index"));
    throng_area_stats area;
    if (index < 0 || index >= THRONG_NONE ||
        throng_get_area_stats(self->scene.world, (uint32_t)index, &area, NULL) != THRONG_OK)
        return refusal("there is no such area");
    json_t *result = with_member(area_stats_json(area), "stock", stock_json(self, (uint32_t)index));
    result = with_member(result, "name", area_name_json(&self->scene, (uint32_t)index));
    result = with_count(result, "holders", area.holders);
    result = with_member(result, "holds", capacity_json(area.holds));
    return with_member(result, "members", members_json(self, area.queue > 0, -1, index));
}

static json_t *stuck_json(const throng_viewer *self) {
    const throng_stuck *stuck;
    size_t count;
    if (throng_why_stuck(self->scene.world, &stuck, &count, NULL) != THRONG_OK)
        return NULL;
    json_t *parts = json_array();
    for (size_t i = 0; i < count && i < MOST_REASONS; i++)
        parts = with_item(parts, json_pack("[s, I]", stuck[i].reason, (json_int_t)stuck[i].agents));
    return parts;
}

/* How many agents are at each of a family's actions. */
static json_t *actions_json(const throng_viewer *self, json_int_t family, bool *has_any) {
    const throng_headcount *heads;
    size_t count;
    if (throng_count_heads(self->scene.world, &heads, &count, NULL) != THRONG_OK)
        return NULL;
    json_t *agents = json_object();
    for (const throng_headcount *each = heads; each < heads + count; each++) {
        if (family_of(&self->scene.families, each->activity, each->action) != family)
            continue;
        *has_any = true;
        const char *name = name_of(self, THRONG_ACTION, each->action);
        if (name && json_object_size(agents) < MOST_LISTED)
            agents = with_count(agents, name,
                                json_integer_value(json_object_get(agents, name)) + each->agents);
    }
    return agents;
}

json_t *answer_family(throng_viewer *self, json_t *question) {
    json_int_t family = json_integer_value(json_object_get(question, "index"));
    bool has_any = false;
    json_t *actions = actions_json(self, family, &has_any);
    return json_pack("{s:o, s:o, s:o}", "actions", actions, "reasons",
                     family == FAMILY_STUCK ? stuck_json(self) : json_array(), "members",
                     members_json(self, has_any, family, -1));
}
