/* The parts of a floor become its levels. */
#include "scenario/floor_plan.h"

#include <string.h>

enum { MOST_LEVELS = 800 };

static void append_part(throng_polygons *level, throng_polygons part) {
    const throng_ring whole = {part.point_count, false};
    size_t rings = part.rings ? part.ring_count : 1;
    memcpy((throng_point *)level->points + level->point_count, part.points,
           part.point_count * sizeof *part.points);
    memcpy((throng_ring *)level->rings + level->ring_count, part.rings ? part.rings : &whole,
           rings * sizeof whole);
    level->point_count += part.point_count;
    level->ring_count += rings;
}

throng_status compile_levels(const draft_floor *written, arena *arena, floor_plan *plan,
                             throng_error *error) {
    const draft_part *first = written->parts.items, *end = first + written->parts.count,
                     *top = first;
    for (const draft_part *part = first; part < end; part++)
        top = part->level > top->level ? part : top;
    if (top->level >= MOST_LEVELS)
        return REFUSE_AT(error, top->location, "a floor may have at most %d levels", MOST_LEVELS);
    TRY_MEMORY(error, NEW_LIST(arena, &plan->levels, top->level + 1));
    throng_polygons *levels = plan->levels.items;
    for (const draft_part *part = first; part < end; part++) {
        levels[part->level].point_count += part->shape.point_count;
        levels[part->level].ring_count += part->shape.rings ? part->shape.ring_count : 1;
    }
    for (uint32_t i = 0; i < plan->levels.count; i++) {
        if (levels[i].point_count == 0)
            return REFUSE_AT(error, top->location,
                             "the floor has a level %u but no level %u; number them from 0",
                             top->level, i);
        levels[i] = (throng_polygons){ARENA_NEW(arena, throng_point, levels[i].point_count), 0,
                                      ARENA_NEW(arena, throng_ring, levels[i].ring_count), 0};
        TRY_MEMORY(error, levels[i].points && levels[i].rings);
    }
    for (const draft_part *part = first; part < end; part++)
        append_part(&levels[part->level], part->shape);
    return THRONG_OK;
}

source_location location_of_bad_part(const draft_floor *written, throng_walk_def def) {
    def.level_count = 1;
    for (size_t i = 1; i < written->parts.count; i++) {
        throng_walk *walk = NULL;
        def.levels = &written->parts.items[i].shape;
        throng_status status = throng_walk_create(&def, &walk, NULL);
        throng_walk_destroy(walk);
        if (status == THRONG_BAD_INPUT)
            return written->parts.items[i].location;
    }
    return written->parts.items->location;
}
