#include "walk/measures/measure_set.h"

#include "domain/hashes.h"
#include "walk/walk.h"

/* The spans, and the metres of line, that all the measures may come to. */
#define MOST_EXTENT 4e6
#define LEAST_SQUARE_METRES 0.01

enum { NEARBY_A_METRE = 16, NEARBY_AT_ENDS = 48, LEAST_WINDOW_PACES = 10 };

static uint64_t identity_of(const throng_measure_def *def) {
    bool has_line = def->line_count > 0;
    uint64_t hash = hash_number(draw(text_hash(text_of(def->name)), def->level * 2 + has_line),
                                has_line ? def->window : def->above);
    FOR_ARRAY(point, has_line ? def->line : def->shape.points,
              def->line_count + def->shape.point_count)
        hash = hash_number(hash_number(hash, point->x), point->y);
    return hash;
}

static throng_status check_extent(const measure_set *set, throng_error *error) {
    if ((double)set->spans.count + set->line_metres <= MOST_EXTENT)
        return THRONG_OK;
    return FAIL(error, THRONG_LIMIT,
                "the measures are too large in all; keep their lengths under 1,000 km together");
}

static throng_status add_line(measure_set *set, memory *memory, const throng_walk *walk,
                              const throng_measure_def *def, throng_error *error) {
    measure *own = &set->all.items[set->all.count - 1];
    throng_point origin = terrain_origin(&walk->terrain, def->level);
    own->segments.first = (uint32_t)set->segments.count;
    edge segment = {0};
    double metres = 0;
    FOR_ARRAY(point, def->line, def->line_count) {
        double x = point->x - origin.x, y = point->y - origin.y;
        if (MAX(fabs(x), fabs(y)) > 2 * THRONG_MAX_FLOOR_METRES)
            return REFUSE(error, "the line is far off the floor, at (%.10g %.10g)", point->x,
                          point->y);
        segment = (edge){segment.b, snapped(x, y), 0};
        if (point == def->line || squared_distance(segment.a, segment.b) == 0)
            continue;
        TRY_MEMORY(error, VECTOR_PUSH(memory, &set->segments, segment) &&
                              add_line_spans(set, memory, (uint32_t)set->segments.count - 1));
        own->segments.count++;
        metres += vec_distance(segment.a, segment.b);
        set->line_metres += vec_distance(segment.a, segment.b);
        TRY(check_extent(set, error));
    }
    own->most_nearby = NEARBY_AT_ENDS + (uint32_t)(metres * NEARBY_A_METRE);
    own->window_paces = MAX((uint64_t)(def->window / walk->pace_seconds + 0.5), LEAST_WINDOW_PACES);
    return is_line(own) ? THRONG_OK : REFUSE(error, "the line has no length");
}

static throng_status add_shape(measure_set *set, memory *memory, const terrain *terrain,
                               const bool *is_blocked, const region *shape, throng_error *error) {
    measure *own = &set->all.items[set->all.count - 1];
    TRY_MEMORY(error, find_walkable_area(terrain, memory, own->level, is_blocked, shape,
                                         &own->square_metres));
    if (own->square_metres < LEAST_SQUARE_METRES)
        return REFUSE(error, "no part of the shape can be walked on; check its place and 'level'");
    TRY_MEMORY(error,
               add_shape_spans(set, memory, shape, terrain->levels.items[own->level].bounds));
    return check_extent(set, error);
}

throng_status measure_set_add(measure_set *set, memory *memory, const throng_walk *walk,
                              const bool *is_blocked, const throng_measure_def *def,
                              throng_error *error) {
    set->strip_count = walk->walkers.strip_count;
    TRY_MEMORY(error, VECTOR_PUSH(memory, &set->all,
                                  (measure){identity_of(def), def->level, .above = def->above,
                                            .spans.first = (uint32_t)set->spans.count}));
    region shape = {0};
    throng_status status =
        def->line_count > 0
            ? add_line(set, memory, walk, def, error)
            : region_init(&shape, memory, &def->shape, terrain_origin(&walk->terrain, def->level),
                          "the shape", error);
    if (status == THRONG_OK && def->line_count == 0)
        status = add_shape(set, memory, &walk->terrain, is_blocked, &shape, error);
    region_release(&shape, memory);
    range *spans = &set->all.items[set->all.count - 1].spans;
    spans->count = (uint32_t)set->spans.count - spans->first;
    return status;
}

bool measure_set_index(measure_set *set, memory *memory) {
    uint32_t *starts = memory_zeroed(memory, set->strip_count + 1, sizeof *starts);
    set->strip_starts = starts;
    set->by_strip = memory_allocate(memory, set->spans.count, sizeof *set->by_strip);
    if (!starts || !set->by_strip)
        return false;
    FOR_EACH(span, set->spans)
        starts[span->strip]++;
    for (uint32_t strip = 0; strip < set->strip_count; strip++)
        starts[strip + 1] += starts[strip];
    for (uint32_t span = (uint32_t)set->spans.count; span-- > 0;)
        set->by_strip[--starts[set->spans.items[span].strip]] = span;
    return true;
}

void measure_set_release(measure_set *set, memory *memory) {
    if (set)
        RELEASE_ALL(memory, set->all.items, set->spans.items, set->segments.items, set->edges.items,
                    set->strip_starts, set->by_strip);
}
