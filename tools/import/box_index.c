#include "box_index.h"

enum { BOXES_IN_A_NODE = 10 };

void add_box(box_index *self, box bounds, size_t number) {
    if (bounds.low.x > bounds.high.x)
        return;
    if (!self->tree)
        self->tree = allocated(GEOSSTRtree_create(BOXES_IN_A_NODE));
    size_t mark = mark_shapes();
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the tree holds any pointer but null. */
    GEOSSTRtree_insert(self->tree, segment_shape(bounds.low, bounds.high), (void *)(number + 1));
    release_shapes(mark);
}

box_index index_of_shapes(const shape_list *shapes) {
    box_index index = {0};
    for (size_t i = 0; i < shapes->count; i++)
        add_box(&index, bounds_of(shapes->items[i]), i);
    return index;
}

static void note_found(void *item, void *list) {
    PUSH((index_list *)list, (size_t)item - 1);
}

const index_list *find_boxes(box_index *self, box bounds) {
    self->found.count = 0;
    size_t mark = mark_shapes();
    if (self->tree && bounds.low.x <= bounds.high.x)
        GEOSSTRtree_query(self->tree, segment_shape(bounds.low, bounds.high), note_found,
                          &self->found);
    release_shapes(mark);
    return &self->found;
}

void free_box_index(box_index *self) {
    if (self->tree)
        GEOSSTRtree_destroy(self->tree);
    free(self->found.items);
}
