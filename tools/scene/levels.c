#include "levels.h"

#include "throng/venue.h"

#include <stdlib.h>

static const double margin_metres = 1;
static const double screen_width_to_height = 2;
static const double gap_share = 0.08;

static box joined(box a, box b) {
    return (box){fmin(a.west, b.west), fmin(a.south, b.south), fmax(a.east, b.east),
                 fmax(a.north, b.north)};
}

static box shifted(box own, throng_point by) {
    return (box){own.west + by.x, own.south + by.y, own.east + by.x, own.north + by.y};
}

box box_with(box bounds, const throng_point *points, size_t count) {
    for (size_t i = 0; i < count; i++)
        bounds = joined(bounds, (box){points[i].x, points[i].y, points[i].x, points[i].y});
    return bounds;
}

double signed_area(const throng_point *points, size_t count) {
    double twice_area = 0;
    for (size_t i = 2; i < count; i++)
        twice_area += (points[i - 1].x - points[0].x) * (points[i].y - points[0].y) -
                      (points[i].x - points[0].x) * (points[i - 1].y - points[0].y);
    return twice_area / 2;
}

static box with_shape(box bounds, throng_shape shape) {
    return box_with(bounds, (const throng_point *)shape.xy, shape.corner_count);
}

static box around_places(const throng_world *world, area_list areas) {
    const throng_scenario *scenario = throng_world_scenario(world);
    box bounds = EMPTY_BOX;
    for (uint32_t i = 0; i < throng_count(scenario, THRONG_ENTRY); i++)
        bounds = with_shape(bounds, throng_shape_of(scenario, THRONG_ENTRY, i));
    for (size_t i = 0; i < areas.count; i++)
        bounds = with_shape(bounds, throng_area_shape(world, areas.ids[i]));
    return bounds;
}

static box around_level(const throng_world *world, area_list areas, uint32_t index) {
    const throng_polygons *shape = throng_level_of(throng_world_scenario(world), index);
    box tight = shape ? box_with(EMPTY_BOX, shape->points, shape->point_count)
                      : around_places(world, areas);
    return (box){tight.west - margin_metres, tight.south - margin_metres,
                 tight.east + margin_metres, tight.north + margin_metres};
}

throng_point middle_of(const throng_polygons *shape) {
    box around = box_with(EMPTY_BOX, shape->points, shape->point_count);
    return (throng_point){(around.west + around.east) / 2, (around.south + around.north) / 2};
}

/* Those on stairs are drawn on the nearer level, which so needs room up to the stairs' middle. */
static void make_room_for_stairs(level *levels, const throng_scenario *scenario) {
    const throng_stairs_def *each;
    for (uint32_t i = 0; (each = throng_stairs_of(scenario, i)); i++) {
        throng_point from = middle_of(&each->from), to = middle_of(&each->to);
        throng_point middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
        levels[each->from_level].bounds = box_with(levels[each->from_level].bounds, &middle, 1);
        levels[each->to_level].bounds = box_with(levels[each->to_level].bounds, &middle, 1);
    }
}

/* Sets the levels' shifts for rows of so many, with level 0 unmoved in the south-west. Returns the
 * box around them all. */
static box shift_into_rows(const layout *self, uint32_t columns, double gap) {
    box all = self->levels[0].bounds;
    throng_point next = {all.east + gap, all.south};
    for (uint32_t i = 1; i < self->level_count; i++) {
        if (i % columns == 0)
            next = (throng_point){self->levels[0].bounds.west, all.north + gap};
        box own = self->levels[i].bounds;
        /* Whole metres, so that the maps' cells lie alike on every level. */
        throng_point shift = {ceil(next.x - own.west), ceil(next.y - own.south)};
        self->levels[i].shift = shift;
        all = joined(all, shifted(own, shift));
        next.x = own.east + shift.x + gap;
    }
    return all;
}

/* Lays the levels in the rows that let a screen show them largest. */
static void spread_levels(layout *self) {
    double longest = 0, least = INFINITY;
    for (const level *each = self->levels; each < self->levels + self->level_count; each++)
        longest = fmax(longest, fmax(each->bounds.east - each->bounds.west,
                                     each->bounds.north - each->bounds.south));
    uint32_t best = 1;
    for (uint32_t columns = 1; columns <= self->level_count; columns++) {
        box all = shift_into_rows(self, columns, gap_share * longest);
        double height = fmax(all.north - all.south, (all.east - all.west) / screen_width_to_height);
        best = height < least ? columns : best;
        least = fmin(least, height);
    }
    self->bounds = shift_into_rows(self, best, gap_share * longest);
    for (level *each = self->levels; each < self->levels + self->level_count; each++)
        each->bounds = shifted(each->bounds, each->shift);
}

bool lay_out(layout *self, const throng_world *world) {
    uint32_t count = 1;
    while (throng_level_of(throng_world_scenario(world), count))
        count++;
    area_list areas = areas_of(world);
    level *levels = areas.ids ? calloc(count, sizeof *levels) : NULL;
    for (uint32_t i = 0; levels && i < count; i++)
        levels[i].bounds = around_level(world, areas, i);
    free(areas.ids);
    if (!levels)
        return false;
    make_room_for_stairs(levels, throng_world_scenario(world));
    free(self->levels);
    *self = (layout){levels, count, EMPTY_BOX};
    self->bounds = self->levels[0].bounds;
    if (count > 1)
        spread_levels(self);
    return true;
}
