/* The limits on the numbers that a scenario's stairs and a walk's links both have. */
#ifndef WALK_LINKS_LINK_MEASURES_H
#define WALK_LINKS_LINK_MEASURES_H

#include "base/error.h"

typedef struct link_measures {
    const double *every, *takes, *width, *length, *rise, *speed, *up_factor, *down_factor, *doors,
        *cost;
} link_measures;

#define MEASURES_OF(def)                                                                           \
    ((link_measures){&(def)->every, &(def)->takes, &(def)->width, &(def)->length, &(def)->rise,    \
                     &(def)->speed, &(def)->up_factor, &(def)->down_factor, &(def)->doors,         \
                     &(def)->cost})

/* Returns the number that is at fault, having described that in `error`; or else null. */
const double *find_bad_measure(link_measures measures, throng_error *error);

#endif
