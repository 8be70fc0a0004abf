/* Whose turn it is to walk up to a ticket gate. */
#include "places/crews.h"
#include "systems/floor_parts.h"
#include "walk/queues/ticket_gates.h"

/* While people wait on both sides of a two-way gate, each side has it for this long. */
#define TURN_SECONDS 15.0

bool is_gate_area(const throng_world *world, uint32_t area) {
    uint32_t site = world->floor.area_sites[area];
    return site != THRONG_NONE && is_ticket_gate(&world->floor.walk->sites.items[site]);
}

/* One who has the lane and has stepped between the walls keeps it. */
static bool is_committed(const throng_walk *walk, uint32_t row, uint32_t site) {
    const walker *walker = &walk->walkers.rows[row];
    return walker->intent == LINING_UP && walker->queue_index == IN_LANE &&
           walk_is_inside_gate(walk, row, site);
}

/* The side that may walk up to a two-way gate, or EITHER_SIDE while neither may. */
static int side_in_turn(const throng_world *world, uint32_t area, int *committed) {
    const throng_walk *walk = world->floor.walk;
    uint32_t site = world->floor.area_sites[area];
    bool waits[2] = {false, false};
    FOR_QUEUE(row, &world->places, &venue_of(world)->areas[area], true) {
        if (!walk_is_on_level(walk, row))
            continue;
        int side = side_at(&walk->sites.items[site].passage, walk_point(walk, row));
        waits[side] = true;
        if (*committed == EITHER_SIDE && is_committed(walk, row, site) &&
            !walk_has_oncoming(walk, site, side))
            *committed = side;
    }
    double turns = (double)world->crowd.tick * world->crowd.tick_seconds / TURN_SECONDS;
    int side = waits[0] && waits[1] ? (int)((uint64_t)turns % 2) : waits[1];
    return *committed == !side || walk_has_oncoming(walk, site, side) ? EITHER_SIDE : side;
}

void arrange_gate(throng_world *world, uint32_t area) {
    throng_walk *walk = world->floor.walk;
    uint32_t site = world->floor.area_sites[area];
    const passage *gate = &walk->sites.items[site].passage;
    if (world->places.areas[area].queue == 0)
        return;
    bool is_two_way = gate_entry_side(walk, gate) == EITHER_SIDE;
    int committed = EITHER_SIDE;
    int turn = is_two_way ? side_in_turn(world, area, &committed) : EITHER_SIDE;
    FOR_QUEUE(row, &world->places, &venue_of(world)->areas[area], true) {
        if (!walk_is_on_level(walk, row)) {
            walk_wait_at_gate(walk, row, site, ASIDE);
            continue;
        }
        int side = side_at(gate, walk_point(walk, row));
        bool has_lane =
            !is_two_way || side == turn || (side == committed && is_committed(walk, row, site));
        walk_wait_at_gate(walk, row, site, has_lane ? IN_LANE : ASIDE);
    }
}
