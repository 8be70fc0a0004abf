/* Doors that are drawn as a leaf and the arc that it sweeps. */
#ifndef IMPORT_DOOR_SWINGS_H
#define IMPORT_DOOR_SWINGS_H

#include "sketch.h"

/* Where a door stands when it is shut. */
typedef struct doorway {
    point hinge, latch;
} doorway;
typedef LIST(doorway) doorway_list;

/* Takes the leaves and arcs out of the strokes, which are in metres. */
doorway_list remove_door_swings(stroke_list *strokes);
/* Cuts through any wall that was drawn across a doorway with floor on both sides. */
shape with_doorways(shape floor, const doorway_list *doorways, double thickest_wall);

#endif
