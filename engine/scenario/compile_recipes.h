/* How the agents of one entry and kind are drawn. */
#ifndef SCENARIO_COMPILE_RECIPES_H
#define SCENARIO_COMPILE_RECIPES_H

#include "scenario/scenario.h"

/* `kind` may be null. After an edit, the recipe may be left with no goal. */
throng_status compile_recipe(const assembly *assembly, const draft_entry *entry,
                             const draft_kind *kind, recipe *recipe);

#endif
