/* What the heights (Z) of well-known text say about levels. */
#ifndef FORMATS_FLOOR_HEIGHTS_H
#define FORMATS_FLOOR_HEIGHTS_H

#include "formats/floor/figure.h"

/* The polygons of a floor. All zeros is for a floor with none yet. */
typedef struct heights {
    VECTOR(struct surface) surfaces;
    uint64_t steps; /* The work spent on comparing the polygons. */
} heights;

/* Keeps a copy of each polygon, which outlasts the reader's scratch memory. */
bool add_surfaces(reader *r, heights *floor, const figure *drawn, uint32_t level);

/* Refuses polygons of one level that overlap or meet at different heights. Comes after the last
 * call of add_surfaces. */
bool check_storeys(reader *r, heights *floor);

/* Checks a figure's heights against `*level`, which the file sets with `key`. Unless `is_fixed`, it
 * moves `*level` to the one at that height. `floor` may be null. */
bool resolve_level(reader *r, heights *floor, const figure *drawn, const char *key, bool is_fixed,
                   uint32_t *level);

#endif
