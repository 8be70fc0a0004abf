/* The floor that a plan's lines enclose. */
#ifndef IMPORT_PLAN_FLOOR_H
#define IMPORT_PLAN_FLOOR_H

#include "sketch.h"

typedef struct plan_floor {
    shape floor;
    bool is_open; /* Walls that do not close surround it, so it is not the floor that was meant. */
} plan_floor;

/* The strokes are in metres. */
plan_floor floor_of_plan(const stroke_list *strokes, const settings *asked);
/* Stops with advice if the floor is empty or open. `advice` is added to the message. */
void require_enclosed(plan_floor found, const char *advice);

#endif
