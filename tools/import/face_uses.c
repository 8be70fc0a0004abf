/* A group of faces that stands on no floor is a building: its thin faces are walls and the rest are
 * floor. A group that stands on floor is an obstacle. An obstacle that touches a wall belongs to
 * the building's group, and is told from a room by being drawn as one closed outline. */
#include "face_uses.h"

#include "notes.h"

typedef struct judge {
    faces *found;
    face_use *uses;
    double thickest_wall;
    shape_list outlines; /* The insides of the closed strokes. */
    LIST(role) outline_roles;
    area_finder finder;
    size_t *owners;       /* For each wide face of a building, the smallest outline around it. */
    size_t *owned_groups; /* For each outline, 1 + the group of a wide face that it owns, or 0. */
    double *unowned_areas, *largest_areas; /* Of each group's wide faces. */
} judge;

static bool is_thin_face(const judge *self, size_t face) {
    return is_thin(self->found->shapes.items[face], self->thickest_wall);
}

static const index_list *outlines_around(judge *self, size_t face) {
    return areas_at(&self->finder, point_within(self->found->shapes.items[face]));
}

static void survey_building_face(judge *self, size_t face) {
    self->uses[face] = is_thin_face(self, face) ? FACE_WALL : FACE_FLOOR;
    if (self->uses[face] == FACE_WALL)
        return;
    size_t group = self->found->groups[face];
    double area = self->found->finder.areas[face];
    const index_list *around = outlines_around(self, face);
    self->owners[face] = around->count > 0 ? around->items[0] : NO_INDEX;
    self->largest_areas[group] = fmax(self->largest_areas[group], area);
    if (around->count > 0)
        self->owned_groups[around->items[0]] = group + 1;
    else
        self->unowned_areas[group] += area;
}

static bool is_obstacle_by_wall(judge *self, size_t face) {
    size_t owner = self->owners[face], group = self->found->groups[face];
    if (owner >= self->outline_roles.count)
        return false;
    double area = self->finder.areas[owner];
    if (area < self->unowned_areas[group] ||
        (self->outline_roles.items[owner] == ROLE_OBSTACLE && area < self->largest_areas[group]))
        return true;
    const index_list *around = outlines_around(self, face);
    FOR_EACH(outer, around)
        if (self->owned_groups[*outer] == group + 1 && lies_within(&self->finder, owner, *outer))
            return true;
    return false;
}

/* Whether a thin face is only where two outlines of floor overlap. */
static bool is_overlap(judge *self, size_t face) {
    const index_list *around = outlines_around(self, face);
    for (size_t i = 0; i < 2; i++)
        if (i >= around->count || is_solid_role(self->outline_roles.items[around->items[i]]) ||
            self->owned_groups[around->items[i]] != self->found->groups[face] + 1)
            return false;
    return !lies_within(&self->finder, around->items[0], around->items[1]);
}

static face_use use_of_parent(const judge *self, size_t face) {
    size_t parent = self->found->parents[self->found->groups[face]];
    return parent == NO_INDEX ? FACE_WALL : self->uses[parent];
}

/* Decides faces whose parents are all decided. */
static void decide_faces(judge *self, const index_list *round) {
    FOR_EACH(face, round) {
        face_use around = use_of_parent(self, *face);
        if (around == FACE_SEALED)
            self->uses[*face] = FACE_SEALED;
        else if (around == FACE_FLOOR)
            self->uses[*face] =
                count_rings(self->found->shapes.items[*face]) > 1 && is_thin_face(self, *face)
                    ? FACE_SEALED
                    : FACE_HOLE;
        else
            survey_building_face(self, *face);
    }
    FOR_EACH(face, round) {
        if (self->uses[*face] == FACE_FLOOR && is_obstacle_by_wall(self, *face))
            self->uses[*face] = FACE_HOLE;
        else if (self->uses[*face] == FACE_WALL && is_overlap(self, *face))
            self->uses[*face] = FACE_FLOOR;
    }
}

/* Works inwards from the faces that have no parent. */
static void decide_all(judge *self) {
    size_t count = self->found->shapes.count;
    index_list *children = new_array(count, sizeof *children), round = {0};
    for (size_t face = 0; face < count; face++) {
        size_t parent = self->found->parents[self->found->groups[face]];
        index_list *list = parent == NO_INDEX ? &round : &children[parent];
        PUSH(list, face);
    }
    while (round.count > 0) {
        decide_faces(self, &round);
        index_list next = {0};
        FOR_EACH(face, &round)
            FOR_EACH(child, &children[*face])
                PUSH(&next, *child);
        free(round.items);
        round = next;
    }
    for (size_t face = 0; face < count; face++)
        free(children[face].items);
    free(children), free(round.items);
}

/* A frame around a plan, or a wall thicker than --wall, turns the plan inside out. */
static void note_doubtful_holes(judge *self) {
    const faces *found = self->found;
    for (size_t face = 0; face < found->shapes.count; face++) {
        size_t parent = found->parents[found->groups[face]];
        double area = found->finder.areas[face];
        shape polygon = found->shapes.items[face];
        if (parent == NO_INDEX || self->uses[face] == FACE_FLOOR || self->uses[face] == FACE_WALL ||
            (area <= found->finder.areas[parent] && count_rings(polygon) == 1) || area < 10)
            continue;
        note_item("warning: these holes are large or have outlines inside. If one is the real "
                  "floor, leave out the frame around it with --without or --clip, or raise --wall",
                  "%.0f square metres at %s", area, place_words(point_within(polygon)).text);
    }
}

face_use *uses_of_faces(faces *found, const stroke_list *strokes, double thickest_wall) {
    size_t count = found->shapes.count, mark = mark_shapes();
    judge self = {.found = found,
                  .uses = new_array(count, sizeof(face_use)),
                  .thickest_wall = thickest_wall,
                  .owners = new_array(count, sizeof(size_t)),
                  .owned_groups = new_array(strokes->count, sizeof(size_t)),
                  .unowned_areas = new_array(count, sizeof(double)),
                  .largest_areas = new_array(count, sizeof(double))};
    FOR_EACH(line, strokes) {
        if (!is_closed(line))
            continue;
        PUSH(&self.outlines, filled_shape(line->points, line->count));
        PUSH(&self.outline_roles, line->kind);
    }
    self.finder = new_area_finder(&self.outlines);
    decide_all(&self);
    note_doubtful_holes(&self);
    free_area_finder(&self.finder);
    free(self.outlines.items), free(self.outline_roles.items), free(self.owners);
    free(self.owned_groups), free(self.unowned_areas), free(self.largest_areas);
    release_shapes(mark);
    return self.uses;
}
