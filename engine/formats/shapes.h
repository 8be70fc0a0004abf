/* Where an area or an entry is. The readers of a throng_shape refuse to replace one. */
#ifndef FORMATS_SHAPES_H
#define FORMATS_SHAPES_H

#include "formats/floor/figure.h"
#include "formats/items.h"

/* Well-known text: a POINT, or a POLYGON with no holes. */
bool read_shape(reader *r, const node *value, throng_shape *shape, figure *drawn);
/* "3, 4" for a point, or "0..10, 4..6" for a rectangle. */
value_reader read_position;
/* A LINESTRING. */
bool read_line(reader *r, const node *value, throng_shape *line, figure *drawn);
value_reader read_level; /* uint32_t */

/* Reads the scenario's floor now if it comes later in the file, so that its heights are known. */
bool read_floor_first(reader *r);
/* Holds the figure's heights to the level that the item writes under `key`, or else lets them
 * choose it. */
bool settle_item_level(reader *r, const item *repeat, const figure *drawn, const char *key,
                       uint32_t *level);

#endif
