/* The invariants of a walk, which hold between paces. */
#include "walk/links/connectors.h"
#include "walk/walkers/parking.h"

static void validate_strips(const walkers *w) {
    ASSERT(w->sorted <= w->count && w->count <= w->capacity, "the slots fit their columns");
    const uint32_t *starts = w->strip_starts;
    ASSERT(starts[1] == w->parked && starts[w->strip_count] == w->sorted,
           "the strips cover the sorted slots, and the first is empty");
    for (uint32_t strip = 0; strip < w->strip_count; strip++) {
        ASSERT(starts[strip] <= starts[strip + 1], "the strips are in order");
        for (uint32_t slot = starts[strip]; slot < starts[strip + 1]; slot++) {
            ASSERT(strip_of(w->y[slot]) == strip, "a slot is in its strip");
            ASSERT(slot == starts[strip] || w->x[slot - 1] <= w->x[slot], "a strip runs eastward");
            ASSERT(w->next_y[slot] == VACATED ||
                       vec_distance((vec){w->x[slot], w->y[slot]}, slot_position(w, slot)) <=
                           1.01F * LONGEST_STEP,
                   "a walker is within a step of where it was sorted");
        }
    }
    for (uint32_t slot = 0; slot < w->count; slot++)
        ASSERT((w->next_y[slot] != VACATED) == (slot_of(w, w->gait.rows[slot]) == slot),
               "a slot is either vacated or its row's");
}

static void validate_walker(const throng_walk *walk, uint32_t row) {
    const walkers *w = &walk->walkers;
    const walker *own = &w->rows[row];
    ASSERT(own->leader == THRONG_NONE || own->leader < w->row_capacity, "a leader has a row");
    ASSERT(own->site == THRONG_NONE
               ? own->intent == STANDING
               : own->site < walk->sites.count && walk->sites.items[own->site].is_wanted,
           "a walker that is going or lining up has a site, whose route is wanted");
    if (w->slots[row] == OUTSIDE) {
        ASSERT((own->is_listed || walk_is_riding(walk, row)) && own->gate < walk->sites.count,
               "a walker outside can come in");
        return;
    }
    ASSERT(w->slots[row] < w->count && w->gait.rows[w->slots[row]] == row, "a row owns its slot");
    ASSERT(own->waypoint == THRONG_NONE || own->waypoint < walk->roadmap.waypoints.count,
           "a walker's waypoint is on the roadmap");
}

static void validate_rows(const throng_walk *walk) {
    const walkers *w = &walk->walkers;
    size_t listed = 0;
    for (uint32_t row = 0; row < w->row_capacity; row++) {
        listed += w->rows[row].is_listed;
        ASSERT(w->boarding[row / 64] == 0, "nobody is left asking to board a link");
        if (walk_has(walk, row))
            validate_walker(walk, row);
    }
    ASSERT(listed == walk->outside.count, "`outside` holds each listed row once");
    for (size_t i = 0; i < walk->outside.count; i++)
        ASSERT(w->rows[walk->outside.items[i]].is_listed, "`outside` holds only listed rows");
}

static void validate_floor(const throng_walk *walk) {
    for (uint32_t site = 0; walk_is_up_to_date(walk) && site < walk->sites.count; site++)
        ASSERT(walk_has_route(walk, site) == walk->sites.items[site].is_wanted,
               "the wanted sites have routes");
    connectors_validate(walk);
    size_t cars = 0;
    FOR_EACH(lane, walk->traffic.lanes) {
        cars += lane->cars.count;
        for (size_t c = 1; c < lane->cars.count; c++)
            ASSERT(lane->cars.items[c].front < lane->cars.items[c - 1].front,
                   "cars keep their order");
    }
    ASSERT(walk->traffic.sides.count == 4 * cars, "each car's sides are filed");
}

void walk_validate(const throng_walk *walk) {
#ifdef NDEBUG
    walk = NULL;
#endif
    if (!walk)
        return;
    validate_strips(&walk->walkers);
    parking_validate(&walk->walkers);
    validate_rows(walk);
    validate_floor(walk);
}
