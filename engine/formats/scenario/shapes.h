/* Where an area, an entry or a piece of the floor is. */
#ifndef FORMATS_SCENARIO_SHAPES_H
#define FORMATS_SCENARIO_SHAPES_H

#include "formats/floor/heights.h"
#include "formats/scenario/sections.h"

/* Each of these stores a figure, and refuses to replace one. */
value_reader read_shape;    /* A POINT, polygons, or the name of a file of polygons. */
value_reader read_line;     /* A LINESTRING. */
value_reader read_position; /* "3, 4" for a point, or "0..10, 4..6" for a rectangle. */
value_reader read_polygons; /* Well-known text, a rectangle, or the name of a file. */

value_reader read_point_at; /* throng_point */

/* stairs.c */
definer define_stairs, define_ramp, define_escalator, define_lift;

/* Gives a definition the figure's points, if it has any, and marks where they were written. */
bool store_shape(reader *r, const figure *drawn, throng_shape *shape);

/* Checks the figure's heights against the level that the item writes under `key`, or else lets them
 * choose the level. */
bool resolve_item_level(reader *r, const item *repeat, const figure *drawn, const char *key,
                        uint32_t *level);

#endif
