/* A scenario's stairs, ramps, escalators and lifts become the connectors of its walk. */
#include "scenario/floor_plan.h"
#include "walk/links/connectors.h"

static bool lists_stop(const throng_stairs_def *def, uint32_t level) {
    FOR_ARRAY(stop, def->stops, def->stop_count)
        if (*stop == level)
            return true;
    return false;
}

throng_status order_lift_stops(arena *arena, throng_stairs_def *def, source_location where,
                               throng_error *error) {
    uint32_t low = MIN(def->from_level, def->to_level), high = MAX(def->from_level, def->to_level);
    FOR_ARRAY(stop, def->stops, def->stop_count)
        if (*stop < low || *stop > high)
            return REFUSE_AT(error, where, "level %u is not between the ends, on levels %u and %u",
                             *stop, def->from_level, def->to_level);
    uint32_t *ordered = ARENA_NEW(arena, uint32_t, def->stop_count), count = 0;
    TRY_MEMORY(error, ordered);
    for (uint32_t i = 1; i < high - low; i++) {
        uint32_t level = def->from_level == low ? low + i : high - i;
        if (lists_stop(def, level))
            ordered[count++] = level;
    }
    def->stops = ordered;
    def->stop_count = count;
    return count <= THRONG_MAX_LIFT_STOPS
               ? THRONG_OK
               : REFUSE_AT(error, where, "a lift may have at most %d stops between its ends",
                           THRONG_MAX_LIFT_STOPS);
}

/* Events and the host may open or reverse one that has a name, so the base has routes both ways. */
throng_status add_stairs_to_walk(throng_walk *walk, const throng_stairs_def *stairs,
                                 uint32_t first_site, throng_error *error) {
    uint32_t stops[THRONG_MAX_LIFT_STOPS];
    for (uint32_t i = 0; i < stairs->stop_count; i++)
        stops[i] = first_site + 1 + i;
    throng_link_def def = {sizeof def,
                           .from = first_site,
                           .to = first_site + 1 + (uint32_t)stairs->stop_count,
                           .capacity = stairs->capacity,
                           .every = stairs->every,
                           .takes = stairs->takes,
                           .kind = stairs->kind,
                           .two_way = !stairs->one_way,
                           .reversible = stairs->name != NULL,
                           .closed = stairs->closed,
                           .step_free_only = stairs->step_free_only,
                           .width = stairs->width,
                           .length = stairs->length,
                           .rise = stairs->rise,
                           .speed = stairs->speed,
                           .up_factor = stairs->up_factor,
                           .down_factor = stairs->down_factor,
                           .doors = stairs->doors,
                           .stops = stops,
                           .stop_count = stairs->stop_count,
                           .cost = stairs->cost};
    uint32_t link = (uint32_t)walk->links.count;
    TRY(throng_walk_add_link(walk, &def, error));
    for (; stairs->name && link < walk->links.count; link++)
        walk_set_link_open(walk, link, true);
    return THRONG_OK;
}

uint32_t find_stairs(const floor_plan *plan, text name) {
    uint32_t number = names_find(&plan->stairs_names, name);
    return number == THRONG_NONE ? number : plan->named_stairs[number];
}
