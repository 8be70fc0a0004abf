/* Hands a model to the engine through the public builder. */
#ifndef SUPPORT_MODEL_SCENARIO_H
#define SUPPORT_MODEL_SCENARIO_H

#include "support/model.h"
#include "throng/throng.h"

/* Ticks last a second, globals start false, and actions and globals keep the model's order. */
throng_builder *builder_of_model(const model *m);
throng_scenario *scenario_of_model(const model *m);

uint32_t engine_goal(const throng_scenario *scenario, const task *goal);

#endif
