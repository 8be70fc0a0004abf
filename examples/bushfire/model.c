#include "model.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SETTING(name, least, most)                                                                 \
    { #name, offsetof(settings, name), least, most }

static const struct {
    const char *name;
    size_t offset;
    double least, most;
} wanted[] = {
    SETTING(town_size, 1, 10000),     SETTING(town_residents, 1, 1e9),
    SETTING(last_tick, 0, 1e6),       SETTING(first_fires, 0, 10000),
    SETTING(most_fires, 0, 10000),    SETTING(first_intensity, 0, 1000),
    SETTING(most_intensity, 0, 1000), SETTING(grow_chance, 0, 1),
    SETTING(shrink_chance, 0, 1),     SETTING(spread_chance, 0, 1),
    SETTING(defence_radius, 0, 1000),
};

enum { SETTINGS = sizeof wanted / sizeof *wanted };

static const char *const action_names[FATES] = {"CarryOn", "Hesitate",        "PrepareToDefend",
                                                "Defend",  "PrepareToEscape", "Escape",
                                                "Die",     "EnterShelter"};
static const char *const attribute_names[TRAITS] = {"TownX", "TownY",  "X",
                                                    "Y",     "Effort", "Resistance"};

static double *setting_at(model *model, size_t index) {
    return (void *)((char *)&model->settings + wanted[index].offset);
}

void forget_settings(model *model) {
    for (size_t i = 0; i < SETTINGS; i++)
        *setting_at(model, i) = NAN;
}

void note_parameter(void *context, const char *name, const char *written) {
    char *end;
    double value = strtod(written, &end);
    for (size_t i = 0; i < SETTINGS; i++)
        if (strcmp(name, wanted[i].name) == 0)
            *setting_at(context, i) = end != written && *end == '\0' ? value : NAN;
}

static throng_status check_settings(model *model, throng_error *error) {
    for (size_t i = 0; i < SETTINGS; i++) {
        if (*setting_at(model, i) >= wanted[i].least && *setting_at(model, i) <= wanted[i].most)
            continue;
        *error = (throng_error){.status = THRONG_BAD_INPUT};
        snprintf(error->message, sizeof error->message,
                 "the parameter %s must be a number from %g to %g", wanted[i].name, wanted[i].least,
                 wanted[i].most);
        return error->status;
    }
    return THRONG_OK;
}

throng_status finish_model(model *model, const throng_scenario *scenario, throng_error *error) {
    throng_status status = check_settings(model, error);
    for (int i = 0; status == THRONG_OK && i < FATES; i++)
        status = throng_find(scenario, THRONG_ACTION, action_names[i], &model->actions[i], error);
    for (int i = 0; status == THRONG_OK && i < TRAITS; i++)
        status = throng_find(scenario, THRONG_ATTRIBUTE, attribute_names[i], &model->attributes[i],
                             error);
    if (status == THRONG_OK)
        status = throng_find(scenario, THRONG_FIELD, "Fire", &model->fire, error);
    if (status == THRONG_OK)
        status = throng_find(scenario, THRONG_ENTRY, "Houses", &model->houses, error);
    return status;
}

throng_scenario *load_model(model *model, const char *path, const char *const *changes,
                            size_t change_count) {
    throng_load_def def = throng_default_load();
    def.path = path;
    def.settings = changes;
    def.setting_count = change_count;
    def.on_parameter = note_parameter;
    def.context = model;
    forget_settings(model);
    throng_scenario *scenario = load_or_exit(&def);
    OR_EXIT(finish_model, model, scenario);
    return scenario;
}
