/* Fitting a starting crowd into a site that a lattice cannot hold it in. The calls return false if
 * memory ran out, and then nobody has moved. */
#ifndef WALK_PACKING_H
#define WALK_PACKING_H

#include "walk/walk.h"

/* Counts the bodies that fit in the site, up to `enough`. */
bool walk_count_packed(const throng_walk *walk, memory *memory, uint32_t site, float radius,
                       size_t enough, size_t *count);

/* Before the first pace: wherever some of these walkers wait outside a site, puts all of them who
 * came by it down again, if they all fit that way. With null `rows`, it takes all below `count`. */
bool walk_pack_crowds(throng_walk *walk, const uint32_t *rows, size_t count);

#endif
