#include "faces.h"

static size_t group_of(size_t *groups, size_t face) {
    while (groups[face] != face)
        face = groups[face] = groups[groups[face]];
    return face;
}

/* Notes the face beside each edge of a ring, and in `holders` the face that the ring is a hole of.
 */
static void trace_ring(faces *self, const network *lines, size_t face, const point_list *ring,
                       size_t *holders) {
    for (size_t i = 1; i < ring->count; i++) {
        size_t index = edge_between(lines, ring->items[i - 1], ring->items[i]);
        if (index == NO_INDEX)
            continue;
        size_t *sides = self->sides[index].faces;
        sides[sides[0] != NO_INDEX] = face;
        if (holders)
            holders[index] = face;
    }
}

static size_t *unset_indices(size_t count) {
    return memset(new_array(count, sizeof(size_t)), 0xFF, count * sizeof(size_t));
}

static void find_groups(faces *self, size_t edge_count, const size_t *holders) {
    for (size_t i = 0; i < self->shapes.count; i++)
        self->groups[i] = i;
    for (size_t i = 0; i < edge_count; i++) {
        const size_t *sides = self->sides[i].faces;
        if (sides[1] != NO_INDEX && holders[i] == NO_INDEX) {
            size_t joined = group_of(self->groups, sides[1]);
            self->groups[group_of(self->groups, sides[0])] = joined;
        }
    }
    for (size_t i = 0; i < self->shapes.count; i++)
        self->groups[i] = group_of(self->groups, i);
    for (size_t i = 0; i < edge_count; i++) {
        const size_t *sides = self->sides[i].faces;
        if (sides[1] != NO_INDEX && holders[i] != NO_INDEX)
            self->parents[self->groups[sides[sides[0] == holders[i]]]] = holders[i];
    }
}

void find_faces(faces *self, const network *lines) {
    size_t mark = mark_shapes();
    shape_list edges = {0};
    add_lines(&edges, lines, NULL);
    GEOSGeometry *polygons = GEOSPolygonize(edges.items, (unsigned)edges.count);
    release_shapes(mark);
    *self = (faces){.sides = (edge_sides *)unset_indices(2 * lines->edges.count)};
    add_parts(&self->shapes, kept(polygons), 2);
    self->finder = new_area_finder(&self->shapes);
    self->groups = unset_indices(self->shapes.count);
    self->parents = unset_indices(self->shapes.count);
    size_t *holders = unset_indices(lines->edges.count);
    point_list points = {0};
    for (size_t face = 0; face < self->shapes.count; face++)
        for (int ring = 0; ring < count_rings(self->shapes.items[face]); ring++) {
            read_points(&points, ring_of(self->shapes.items[face], ring));
            trace_ring(self, lines, face, &points, ring > 0 ? holders : NULL);
        }
    find_groups(self, lines->edges.count, holders);
    free(holders), free(points.items), free(edges.items);
}

void free_faces(faces *self) {
    free_area_finder(&self->finder);
    free(self->shapes.items), free(self->sides), free(self->groups), free(self->parents);
}
