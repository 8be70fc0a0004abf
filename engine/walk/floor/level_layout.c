/* Levels lie in one column if that fits, since hosts may read a walker's level from its y alone.
 * Otherwise each is cut to its own size, and they are packed in rows. */
#include "walk/floor/level_layout.h"

#include "walk/floor/region.h"

/* Empty space around each level, so that nobody feels anything on another. */
#define RIM 4.0
#define LONGEST_SIDE ((float)(THRONG_MAX_FLOOR_METRES + 2 * RIM))

enum { WIDTHS_TRIED = 64 };

/* Whole metres, so that moving a level changes no fraction of a coordinate. */
typedef struct extent {
    throng_point low;
    double width, depth;
} extent;

static extent extent_of(const throng_polygons *levels, size_t count) {
    throng_point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    FOR_ARRAY(shape, levels, count)
        FOR_ARRAY(p, shape->points, shape->point_count) {
            low = (throng_point){MIN(low.x, p->x), MIN(low.y, p->y)};
            high = (throng_point){MAX(high.x, p->x), MAX(high.y, p->y)};
        }
    low = (throng_point){floor(low.x) - RIM, floor(low.y) - RIM};
    return (extent){low, ceil(high.x) + RIM - low.x, ceil(high.y) + RIM - low.y};
}

/* A plot at the plane's corner. */
static level_plot plot_for(extent covered) {
    return (level_plot){{{0, 0}, {(float)covered.width, (float)covered.depth}}, covered.low};
}

static void move_plot(level_plot *plot, vec corner, float depth) {
    plot->origin = (throng_point){plot->origin.x - corner.x, plot->origin.y - corner.y};
    plot->bounds = (box){corner, {corner.x + plot->bounds.high.x, corner.y + depth}};
}

/* Packs plots that are still at the corner into rows no wider than `width`, and returns the size of
 * the whole. Unless `moves`, it only measures. */
static vec pack_rows(level_layout *layout, float width, bool moves) {
    vec size = {0, 0};
    for (uint32_t first = 0, end = 0; first < layout->count; first = end) {
        vec row = {0, 0};
        for (; end < layout->count; end++) {
            vec own = layout->plots[end].bounds.high;
            if (end > first && row.x + own.x > width)
                break;
            row = (vec){row.x + own.x, MAX(row.y, own.y)};
        }
        for (vec corner = {0, size.y}; moves && first < end; first++) {
            move_plot(&layout->plots[first], corner, row.y);
            corner.x = layout->plots[first].bounds.high.x;
        }
        size = (vec){MAX(size.x, row.x), size.y + row.y};
    }
    return size;
}

/* The shortest outline keeps both the grids small and the floats fine. Returns 0 if nothing fits.
 */
static float best_width(level_layout *layout) {
    float best = 0, shortest = INFINITY;
    for (int i = 1; i <= WIDTHS_TRIED; i++) {
        float width = LONGEST_SIDE * (float)i / WIDTHS_TRIED;
        vec size = pack_rows(layout, width, false);
        if (size.y <= LONGEST_SIDE && size.x + size.y < shortest) {
            shortest = size.x + size.y;
            best = width;
        }
    }
    return best;
}

throng_status lay_out_levels(level_layout *layout, memory *memory, const throng_polygons *levels,
                             size_t count, throng_error *error) {
    FOR_ARRAY(shape, levels, count)
        TRY(shape_check(shape, "the floor", error));
    extent all = extent_of(levels, count);
    if (MAX(all.width, all.depth) > LONGEST_SIDE)
        return REFUSE(error,
                      "the floor measures %.0f by %.0f m, and the limit is %d m each way; are its "
                      "coordinates in metres?",
                      all.width - 2 * RIM, all.depth - 2 * RIM, THRONG_MAX_FLOOR_METRES);
    TRY_MEMORY(error, layout->plots = memory_allocate(memory, count, sizeof *layout->plots));
    layout->count = (uint32_t)count;
    layout->is_column = all.depth * (double)count <= LONGEST_SIDE;
    for (size_t i = 0; i < count; i++)
        layout->plots[i] = plot_for(layout->is_column ? all : extent_of(&levels[i], 1));
    float width = layout->is_column ? (float)all.width : best_width(layout);
    if (width == 0)
        return REFUSE(error,
                      "the floor's %zu levels do not fit side by side within %d m each way; are "
                      "their coordinates in metres?",
                      count, THRONG_MAX_FLOOR_METRES);
    layout->size = pack_rows(layout, width, true);
    return THRONG_OK;
}
