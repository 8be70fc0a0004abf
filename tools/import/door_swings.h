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

/* Gives the role of a door to what is in a block that is named as one, unless the block is larger
 * than any door, as "Hall with doors" is. The sketch is in metres. */
void mark_door_blocks(sketch *drawn);
/* A layer called OPENINGS may hold voids in the floor, and not doors. */
void note_openings_in_floor(const stroke_list *strokes);

#endif
