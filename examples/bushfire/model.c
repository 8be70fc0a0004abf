/* Loading the scenario, and picking out the parameters that the fire needs. */
#include "region.h"

#include <math.h>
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

static void note_parameter(void *context, const char *name, const char *written) {
    double *values = context;
    for (size_t i = 0; i < SETTINGS; i++) {
        char *end;
        double value = strtod(written, &end);
        if (strcmp(name, wanted[i].name) == 0 && end != written && *end == '\0')
            values[i] = value;
    }
}

model load_model(const char *path, const char *const *changes, size_t change_count) {
    double values[SETTINGS];
    for (size_t i = 0; i < SETTINGS; i++)
        values[i] = NAN;
    throng_load_def def = throng_default_load();
    def.path = path;
    def.settings = changes;
    def.setting_count = change_count;
    def.on_parameter = note_parameter;
    def.context = values;
    model loaded = {.scenario = load_or_exit(&def)};
    for (size_t i = 0; i < SETTINGS; i++) {
        if (!(values[i] >= wanted[i].least && values[i] <= wanted[i].most))
            exit_saying("the parameter %s must be a number from %g to %g", wanted[i].name,
                        wanted[i].least, wanted[i].most);
        memcpy((char *)&loaded.settings + wanted[i].offset, &values[i], sizeof *values);
    }
    return loaded;
}
