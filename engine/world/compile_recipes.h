/* How the agents of one entry and kind are drawn. */
#ifndef WORLD_COMPILE_RECIPES_H
#define WORLD_COMPILE_RECIPES_H

#include "world/scenario.h"

/* `kind` may be null. After an edit, the recipe may be left with no goal. */
throng_status compile_recipe(const assembly *assembly, const draft_entry *entry,
                             const draft_kind *kind, recipe *recipe);

#endif
