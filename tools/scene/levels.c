#include "levels.h"

#include "throng/venue.h"

#include <math.h>
#include <stdlib.h>

static const box nowhere = {INFINITY, INFINITY, -INFINITY, -INFINITY};
static const double margin_metres = 1;
static const double screen_width_to_height = 1.4;
static const double gap_share = 0.06;

static box joined(box a, box b) {
    return (box){fmin(a.west, b.west), fmin(a.south, b.south), fmax(a.east, b.east),
                 fmax(a.north, b.north)};
}

static box around(double x, double y) {
    return (box){x - margin_metres, y - margin_metres, x + margin_metres, y + margin_metres};
}

static box around_places(const throng_scenario *scenario, throng_kind kind) {
    box bounds = nowhere;
    for (uint32_t i = 0; i < throng_count(scenario, kind); i++) {
        throng_shape shape = throng_shape_of(scenario, kind, i);
        for (size_t corner = 0; corner < shape.corner_count; corner++)
            bounds = joined(bounds, around(shape.xy[2 * corner], shape.xy[2 * corner + 1]));
    }
    return bounds;
}

static box around_level(const throng_scenario *scenario, uint32_t index) {
    const throng_polygons *shape = throng_level_of(scenario, index);
    if (!shape)
        return joined(around_places(scenario, THRONG_AREA), around_places(scenario, THRONG_ENTRY));
    box bounds = nowhere;
    for (size_t i = 0; i < shape->point_count; i++)
        bounds = joined(bounds, around(shape->points[i].x, shape->points[i].y));
    return bounds;
}

/* In a grid, from the south-west, of about the shape of a screen. Level 0 stays where it is. */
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
        double x = first.west + column * (width + gap) - own.west;
        double y = first.south + row * (height + gap) - own.south;
        self->levels[i] =
            (level){{x, y}, {own.west + x, own.south + y, own.east + x, own.north + y}};
        self->bounds = joined(self->bounds, self->levels[i].bounds);
    }
}

bool lay_out(layout *self, const throng_scenario *scenario) {
    uint32_t count = 1;
    while (throng_level_of(scenario, count))
        count++;
    *self = (layout){calloc(count, sizeof(level)), count, nowhere};
    if (!self->levels)
        return false;
    for (uint32_t i = 0; i < count; i++)
        self->levels[i].bounds = around_level(scenario, i);
    self->bounds = self->levels[0].bounds;
    if (count > 1)
        spread_levels(self);
    return true;
}
