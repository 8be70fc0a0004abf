#include "area_finder.h"

area_finder new_area_finder(const shape_list *shapes) {
    area_finder self = {.shapes = shapes,
                        .areas = new_array(shapes->count, sizeof(double)),
                        .tests = new_array(shapes->count, sizeof(prepared_shape)),
                        .index = index_of_shapes(shapes)};
    for (size_t i = 0; i < shapes->count; i++)
        self.areas[i] = area_of(shapes->items[i]);
    return self;
}

static prepared_shape test_for(area_finder *self, size_t index) {
    if (!self->tests[index])
        self->tests[index] = allocated((void *)GEOSPrepare(self->shapes->items[index]));
    return self->tests[index];
}

static int compare_areas(const void *first, const void *second, void *areas) {
    size_t a = *(const size_t *)first, b = *(const size_t *)second;
    double difference = ((double *)areas)[a] - ((double *)areas)[b];
    if (difference == 0)
        return a < b ? -1 : a > b;
    return difference < 0 ? -1 : 1;
}

const index_list *areas_at(area_finder *self, point p) {
    const index_list *near = find_boxes(&self->index, (box){p, p});
    self->found.count = 0;
    FOR_EACH(i, near)
        if (holds_point(test_for(self, *i), p))
            PUSH(&self->found, *i);
    if (self->found.count > 1)
        qsort_r(self->found.items, self->found.count, sizeof(size_t), compare_areas, self->areas);
    return &self->found;
}

size_t smallest_area_at(area_finder *self, point p) {
    const index_list *found = areas_at(self, p);
    return found->count > 0 ? found->items[0] : NO_INDEX;
}

bool meets_area(area_finder *self, size_t index, shape other) {
    return GEOSPreparedIntersects(test_for(self, index), other) == 1;
}

bool meets_areas(area_finder *self, shape other) {
    const index_list *near = find_boxes(&self->index, bounds_of(other));
    FOR_EACH(i, near)
        if (meets_area(self, *i, other))
            return true;
    return false;
}

bool covers_shape(area_finder *self, size_t index, shape other) {
    return GEOSPreparedContainsProperly(test_for(self, index), other) == 1;
}

bool lies_within(area_finder *self, size_t inner, size_t outer) {
    if (self->areas[inner] > 0.999 * self->areas[outer])
        return false;
    shape small = self->shapes->items[inner];
    if (covers_shape(self, outer, small))
        return true;
    size_t mark = mark_shapes();
    double shared = area_of(overlap_of(small, self->shapes->items[outer]));
    release_shapes(mark);
    return shared > 0.98 * self->areas[inner];
}

void free_area_finder(area_finder *self) {
    for (size_t i = 0; i < self->shapes->count; i++)
        if (self->tests[i])
            GEOSPreparedGeom_destroy(self->tests[i]);
    free(self->areas), free(self->tests), free(self->found.items);
    free_box_index(&self->index);
}
