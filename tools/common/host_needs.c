#include "host_needs.h"

#include "throng/questions.h"

#include <stdio.h>

enum { MOST_HOST_BYTES = 2000 };

static bool action_asks(const throng_scenario *scenario, uint32_t action) {
    return throng_asks_host(scenario, THRONG_ACTION, action);
}

static bool task_asks(const throng_scenario *scenario, uint32_t task) {
    return throng_asks_host(scenario, THRONG_TASK, task);
}

/* With any area, the scenario's own warnings say this. */
static bool lacks_every_area(const throng_scenario *scenario, uint32_t action) {
    return throng_count(scenario, THRONG_AREA) == 0 && throng_lacks_area(scenario, action);
}

host_tasks host_tasks_of(const throng_scenario *scenario) {
    static const struct {
        throng_kind kind;
        bool (*applies)(const throng_scenario *scenario, uint32_t index);
        const char *lack, *outcome;
    } sorts[] = {
        {THRONG_ACTION, throng_takes_host, "a run has no host to end actions with `takes: host`",
         ""},
        {THRONG_ACTION, lacks_every_area,
         "the scenario has no areas, and a run has no host to create them for actions that need "
         "one",
         ""},
        {THRONG_TASK, task_asks, "a run has no host to answer tasks with `choose: host`",
         "; agents wait there until the task's `patience` runs out, or for ever"},
        {THRONG_ACTION, action_asks, "a run has no host to answer actions with `choose: host`",
         "; agents wait there until the action's `patience` runs out, or for ever"},
    };
    host_tasks found = {0};
    _Static_assert(COUNT_OF(sorts) == COUNT_OF(found.warnings), "each sort has room");
    for (size_t sort = 0; sort < COUNT_OF(sorts); sort++) {
        uint32_t index = 0, count = throng_count(scenario, sorts[sort].kind);
        while (index < count && !sorts[sort].applies(scenario, index))
            index++;
        if (index < count)
            snprintf(found.warnings[found.count++].message, sizeof found.warnings->message,
                     "%s, such as '%s'%s", sorts[sort].lack,
                     throng_name(scenario, sorts[sort].kind, index), sorts[sort].outcome);
    }
    return found;
}

bool needs_host(const throng_scenario *scenario) {
    return *throng_host(scenario) || host_tasks_of(scenario).count > 0;
}

json_t *host_needs_json(const throng_scenario *scenario, bool has_agents) {
    bool is_empty = !has_agents && !throng_brings_agents(scenario);
    if (!is_empty && !needs_host(scenario))
        return json_null();
    host_tasks tasks = host_tasks_of(scenario);
    json_t *warnings = json_array();
    for (size_t i = 0; i < tasks.count; i++)
        warnings = with_item(warnings, json_string(tasks.warnings[i].message));
    return json_pack("{s:o, s:b, s:o}", "host",
                     cut_text_json(throng_host(scenario), MOST_HOST_BYTES), "hasNoAgents", is_empty,
                     "warnings", warnings);
}
