/* The scenario, and the parts of it that the program relies on. */
#ifndef BUSHFIRE_MODEL_H
#define BUSHFIRE_MODEL_H

#include "fires.h"

typedef enum state {
    UNAWARE,
    INDECISIVE,
    PREPARING_TO_DEFEND,
    DEFENDING,
    PREPARING_TO_ESCAPE,
    ESCAPING,
    STATES,
    DEAD = STATES,
    SHELTERED,
    FATES
} state;

typedef enum trait { TOWN_X, TOWN_Y, X, Y, EFFORT, RESISTANCE, TRAITS } trait;

typedef struct model {
    settings settings;
    uint32_t actions[FATES], attributes[TRAITS], fire, houses;
} model;

/* Before the scenario is read, and then as its `on_parameter`, with the model as the context. */
void forget_settings(model *model);
void note_parameter(void *context, const char *name, const char *written);
/* Checks the parameters, and looks up the names. */
throng_status finish_model(model *model, const throng_scenario *scenario, throng_error *error);

/* All of those. `changes` are "name=value" for its parameters. The caller releases the scenario. */
throng_scenario *load_model(model *model, const char *path, const char *const *changes,
                            size_t change_count);

#endif
