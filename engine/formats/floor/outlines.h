/* The shapes of a scenario's floor and its pieces. */
#ifndef FORMATS_FLOOR_OUTLINES_H
#define FORMATS_FLOOR_OUTLINES_H

#include "formats/floor/figure.h"
#include "formats/form.h"

/* Well-known text, a rectangle such as "0..10, 4..6", or the name of a file. Stores a
 * figure of polygons, and refuses to replace one. */
value_reader read_figure;
value_reader read_point_at; /* throng_point */

#endif
