/* What the program writes: a floor, and a table of named shapes. */
#ifndef IMPORT_RESULTS_H
#define IMPORT_RESULTS_H

#include "import.h"

/* The polygons of a floor on the grid, largest first, without scraps that nobody could use. */
shape_list finished_floor(shape floor);
/* Well-known text, which the caller frees. Stops unless Throng reads it as a floor. */
char *floor_text(const shape_list *parts);
/* The text of points, lines or polygons, whichever the parts are. The caller frees it. */
char *wkt_of(const shape_list *parts);

/* `floor` is from finished_floor. */
void write_area_table(const char *path, const named_list *areas, const shape_list *floor);

#endif
