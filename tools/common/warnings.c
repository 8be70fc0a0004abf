#include "warnings.h"

#include "throng/questions.h"
#include <inttypes.h>

#include <stdio.h>

static void show_once(const char *path, const throng_error *warning, json_t *shown) {
    char key[sizeof warning->message + 32];
    snprintf(key, sizeof key, "%" PRIu32 ":%" PRIu32 ":%s", warning->line, warning->column,
             warning->message);
    if (!json_object_get(shown, key))
        warn_in_file(path, warning);
    json_object_set_new_nocheck(shown, key, json_true());
}

void show_warnings(const char *path, const throng_scenario *scenario, hosting host, json_t *shown) {
    throng_error warning;
    for (size_t i = 0; throng_warning(scenario, i, &warning); i++)
        show_once(path, &warning, shown);
    for (uint32_t action = 0;
         host == WITHOUT_HOST && action < throng_count(scenario, THRONG_ACTION); action++) {
        if (!throng_takes_host(scenario, action))
            continue;
        warning = (throng_error){0};
        snprintf(warning.message, sizeof warning.message,
                 "a run has no host to end actions with `takes: host`, such as '%s'",
                 throng_name(scenario, THRONG_ACTION, action));
        show_once(path, &warning, shown);
        break;
    }
    for (uint32_t task = 0; host == WITHOUT_HOST && task < throng_count(scenario, THRONG_TASK);
         task++) {
        if (!throng_asks_host(scenario, THRONG_TASK, task))
            continue;
        warning = (throng_error){0};
        snprintf(warning.message, sizeof warning.message,
                 "a run has no host to answer tasks with `choose: host`, such as '%s'; agents wait "
                 "there until the task's `patience` runs out, or for ever",
                 throng_name(scenario, THRONG_TASK, task));
        show_once(path, &warning, shown);
        break;
    }
}
