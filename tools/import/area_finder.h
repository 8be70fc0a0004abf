/* Finds the polygons that hold a point. */
#ifndef IMPORT_AREA_FINDER_H
#define IMPORT_AREA_FINDER_H

#include "box_index.h"

typedef struct area_finder {
    const shape_list *shapes;
    double *areas;
    prepared_shape *tests; /* Each is made when it is first needed. */
    box_index index;
    index_list found;
} area_finder;

area_finder new_area_finder(const shape_list *shapes);
/* The indices of the shapes that hold the point, smallest shape first. The list lasts until the
 * next search. */
const index_list *areas_at(area_finder *self, point p);
/* NO_INDEX if no shape holds the point. */
size_t smallest_area_at(area_finder *self, point p);
bool meets_area(area_finder *self, size_t index, shape other);
bool meets_areas(area_finder *self, shape other);
bool covers_shape(area_finder *self, size_t index, shape other);
/* Whether the first shape is smaller than the second, and lies in it but for a sliver. */
bool lies_within(area_finder *self, size_t inner, size_t outer);
void free_area_finder(area_finder *self);

#endif
