/* Lets only as many agents switch to an earlier method, or to a desire, as there are goods and
 * claims for.
 *
 * The planner sees only that an action has something left. If all switched for that, most would be
 * refused, and would have dropped their work for nothing. Those who are left over are reviewed
 * again in the next tick, by when the action has usually closed. */
#include "places/assignment.h"
#include "systems/system.h"

bool is_refused_by_target(const throng_world *world, uint32_t row, uint32_t action) {
    const places *places = &world->places;
    referent aim = has_areas(world) ? aim_of(places, row, action) : 0;
    return aim != 0 && !places_can_take(places, row, action, area_of_referent(places, aim));
}

bool needs_share(const throng_world *world, uint32_t row, uint32_t action) {
    return has_areas(world) && crowd_is_contested(&world->crowd, row, action) &&
           aim_of(&world->places, row, action) == 0;
}

bool is_share_left(throng_world *world, uint32_t action) {
    action_shares *shares = &world->contenders.shares[action];
    if (shares->tick_plus_one != world->crowd.tick + 1)
        *shares = (action_shares){.tick_plus_one = world->crowd.tick + 1};
    /* Counting ahead by as many again keeps the work in proportion to those who ask. */
    if (shares->taken == shares->counted && !shares->is_whole) {
        uint64_t enough = 2 * shares->taken + 1;
        shares->counted = places_count_shares(&world->places, action, enough);
        shares->is_whole = shares->counted < enough;
    }
    return shares->taken < shares->counted;
}

void take_share(throng_world *world, uint32_t action) {
    world->contenders.shares[action].taken++;
}

/* One whose own target cannot take it has the action barred, as if it had tried. Its other earlier
 * methods are then reviewed. */
static bool settle_contender(throng_world *world, uint32_t row) {
    crowd *crowd = &world->crowd;
    move move = crowd_review(crowd, row);
    if (move.next == 0)
        return false;
    if (move.begun != THRONG_NONE && is_refused_by_target(world, row, move.begun))
        return bar_for_a_while(world, row, move.begun);
    if (needs_share(world, row, move.begun)) {
        if (!is_share_left(world, move.begun))
            return true;
        take_share(world, move.begun);
    }
    crowd_restart_at(crowd, row, move.next);
    bit_clear(crowd->columns.rechecks, row);
    return true;
}

bool admit_contenders(throng_world *world) {
    contenders *own = &world->contenders;
    crowd *crowd = &world->crowd;
    const columns *columns = &crowd->columns;
    if (!crowd->has_rechecks)
        return true;
    FOR_MARKED(row, columns->rechecks, columns->used / 64) {
        if (row < own->next_row)
            continue;
        if (!settle_contender(world, (uint32_t)row))
            return false;
        own->next_row = row + 1;
    }
    own->next_row = 0;
    crowd->has_rechecks = has_any_bit(columns->rechecks, columns->used / 64);
    return true;
}

static bool init_contenders(throng_world *world) {
    return !world->reservations.is_used ||
           (world->contenders.shares =
                ARENA_NEW(&world->arena, action_shares, world->domain->action_count));
}

const system_def contenders_system = {.init = init_contenders};
