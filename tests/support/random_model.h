/* Random domains. Seeds differ in size and in which features they use. */
#ifndef SUPPORT_RANDOM_MODEL_H
#define SUPPORT_RANDOM_MODEL_H

#include "support/dice.h"
#include "support/model.h"

model random_model(int seed);
situation random_situation(dice *d);
const task *random_goal(dice *d, const model *m);

#endif
