/* Where an area or an entry is. The first three store a throng_shape, and refuse to replace one. */
#ifndef FORMATS_SHAPES_H
#define FORMATS_SHAPES_H

#include "formats/form.h"

/* Well-known text: a POINT, or a POLYGON with no holes. */
value_reader read_shape;
/* "3, 4" for a point, or "0..10, 4..6" for a rectangle. */
value_reader read_position;
/* A LINESTRING. */
value_reader read_line;
value_reader read_level; /* uint32_t */

#endif
