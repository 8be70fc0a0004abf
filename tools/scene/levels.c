#include "levels.h"

#include "throng/venue.h"

#include <stdlib.h>

static const double margin_metres = 1;
static const double screen_width_to_height = 1.4;
static const double gap_share = 0.06;

static box joined(box a, box b) {
    return (box){fmin(a.west, b.west), fmin(a.south, b.south), fmax(a.east, b.east),
                 fmax(a.north, b.north)};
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

/* Lays the levels in a grid of about a screen's shape, with level 0 unmoved in the south-west. */
static void spread_levels(layout *self) {
    double width = 0, height = 0;
    for (const level *each = self->levels; each < self->levels + self->level_count; each++) {
        width = fmax(width, each->bounds.east - each->bounds.west);
        height = fmax(height, each->bounds.north - each->bounds.south);
    }
    double gap = gap_share * fmax(width, height);
    double across = sqrt(screen_width_to_height * self->level_count * height / width);
    uint32_t columns = (uint32_t)fmin(fmax(round(across), 1), self->level_count);
    box first = self->levels[0].bounds;
    for (uint32_t i = 1; i < self->level_count; i++) {
        uint32_t column = i % columns, row = i / columns;
        box own = self->levels[i].bounds;
        /* Whole metres, so that the maps' cells lie alike on every level. */
        double x = round(first.west + column * (width + gap) - own.west);
        double y = round(first.south + row * (height + gap) - own.south);
        self->levels[i] =
            (level){{x, y}, {own.west + x, own.south + y, own.east + x, own.north + y}};
        self->bounds = joined(self->bounds, self->levels[i].bounds);
    }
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
    free(self->levels);
    *self = (layout){levels, count, EMPTY_BOX};
    self->bounds = self->levels[0].bounds;
    if (count > 1)
        spread_levels(self);
    return true;
}
