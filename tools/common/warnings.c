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

static void warn_of_questions(const char *path, const throng_scenario *scenario, throng_kind kind,
                              json_t *shown) {
    for (uint32_t subject = 0; subject < throng_count(scenario, kind); subject++) {
        if (!throng_asks_host(scenario, kind, subject))
            continue;
        throng_error warning = {0};
        const char *noun = kind == THRONG_TASK ? "task" : "action";
        snprintf(warning.message, sizeof warning.message,
                 "a run has no host to answer %ss with `choose: host`, such as '%s'; agents wait "
                 "there until the %s's `patience` runs out, or for ever",
                 noun, throng_name(scenario, kind, subject), noun);
        show_once(path, &warning, shown);
        return;
    }
}

/* With any area, the scenario's own warnings say this. */
static void warn_of_no_areas(const char *path, const throng_scenario *scenario, json_t *shown) {
    if (throng_count(scenario, THRONG_AREA) > 0)
        return;
    for (uint32_t action = 0; action < throng_count(scenario, THRONG_ACTION); action++) {
        if (!throng_lacks_area(scenario, action))
            continue;
        throng_error warning = {0};
        snprintf(warning.message, sizeof warning.message,
                 "the scenario has no areas, and a run has no host to create them for actions that "
                 "need one, such as '%s'",
                 throng_name(scenario, THRONG_ACTION, action));
        show_once(path, &warning, shown);
        return;
    }
}

void show_warnings(const char *path, const throng_scenario *scenario, json_t *shown) {
    throng_error warning;
    for (size_t i = 0; throng_warning(scenario, i, &warning); i++)
        show_once(path, &warning, shown);
    for (uint32_t action = 0; action < throng_count(scenario, THRONG_ACTION); action++) {
        if (!throng_takes_host(scenario, action))
            continue;
        warning = (throng_error){0};
        snprintf(warning.message, sizeof warning.message,
                 "a run has no host to end actions with `takes: host`, such as '%s'",
                 throng_name(scenario, THRONG_ACTION, action));
        show_once(path, &warning, shown);
        break;
    }
    warn_of_no_areas(path, scenario, shown);
    const throng_kind askers[] = {THRONG_TASK, THRONG_ACTION};
    for (size_t i = 0; i < sizeof askers / sizeof *askers; i++)
        warn_of_questions(path, scenario, askers[i], shown);
}
