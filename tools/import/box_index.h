/* Finds numbered boxes by where they are. */
#ifndef IMPORT_BOX_INDEX_H
#define IMPORT_BOX_INDEX_H

#include "geometry.h"

/* All zeros is an empty index. Nothing can be added after the first search. */
typedef struct box_index {
    GEOSSTRtree *tree;
    index_list found;
} box_index;

void add_box(box_index *self, box bounds, size_t number);
box_index index_of_shapes(const shape_list *shapes);
/* The numbers of the boxes that meet this one. The list lasts until the next search. */
const index_list *find_boxes(box_index *self, box bounds);
void free_box_index(box_index *self);

#endif
