/* Taking a stage through a snapshot. */
#ifndef SUPPORT_RESTAGING_H
#define SUPPORT_RESTAGING_H

#include "support/stage.h"

/* Saves the world, and replaces it by one that is restored under this scenario. */
void save_and_restore(stage *s, const char *yaml);

#endif
