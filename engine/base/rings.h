/* Shapes of several rings. In a throng_shape each then ends by repeating its first corner, and a
 * hole runs the other way round from the first ring. */
#ifndef BASE_RINGS_H
#define BASE_RINGS_H

#include "throng/builder.h"
#include "throng/walk.h"

bool is_clockwise(const throng_point *points, size_t count);

/* The corners of the ring that starts at corner `first`, with the repeated one; 0 if it is open. */
size_t closed_ring_length(throng_shape shape, size_t first);
/* A shape that is not all closed rings is one polygon, even if it comes back to its first corner.
 */
bool has_several_rings(throng_shape shape);
/* Lists up to `room` rings, and returns how many there are. */
size_t split_rings(throng_shape shape, throng_ring *rings, size_t room);

/* `corners` needs room for the polygons' points, and one more for each ring. */
throng_shape join_rings(const throng_polygons *polygons, throng_point *corners);

#endif
