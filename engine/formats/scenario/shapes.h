/* Where an area, an entry or a piece of the floor is. The readers of a throng_shape refuse to
 * replace one. */
#ifndef FORMATS_SCENARIO_SHAPES_H
#define FORMATS_SCENARIO_SHAPES_H

#include "formats/floor/heights.h"
#include "formats/values/items.h"

/* Well-known text: a POINT, or a POLYGON with no holes. */
bool read_shape(reader *r, const node *value, throng_shape *shape, figure *drawn);
/* "3, 4" for a point, or "0..10, 4..6" for a rectangle. */
value_reader read_position;
/* A LINESTRING. */
bool read_line(reader *r, const node *value, throng_shape *line, figure *drawn);
value_reader read_level; /* uint32_t */

/* Well-known text, a rectangle such as "0..10, 4..6", or the name of a file. Stores a figure of
 * polygons, and refuses to replace one. */
value_reader read_figure;
value_reader read_point_at; /* throng_point */

/* Checks the figure's heights against the level that the item writes under `key`, or else lets them
 * choose the level. */
bool resolve_item_level(reader *r, const item *repeat, const figure *drawn, const char *key,
                        uint32_t *level);

#endif
