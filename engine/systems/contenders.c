/* Lets only as many agents switch to an earlier method as there are goods and claims for.
 *
 * The planner sees only that an action has something left. If all switched for that, most would be
 * refused, and would have dropped their work for nothing. Those who are left over are reviewed
 * again in the next tick, by when the action has usually closed. */
#include "places/area_tree.h"
#include "places/assignment.h"
#include "systems/system.h"

/* An area that is a candidate has something left, if only a place in a crew. */
static uint64_t shares_at(const places *places, uint32_t area, const action *action) {
    uint32_t holds = places->venue->areas[area].holds;
    uint64_t shares =
        action->target == THRONG_NONE ? UINT32_MAX : holds - MIN(places->holders[area], holds);
    FOR_EACH(item, action->consumes) {
        const stock_level *level = stock_at(places, area, item->good);
        if (item->amount > 0)
            shares = MIN(shares, (level->amount - level->reserved) / item->amount);
    }
    return MAX(shares, 1);
}

/* Stops once it has found `enough`. */
static uint64_t shares_under(const places *places, const tree_node *node, uint64_t enough) {
    if (node->bit == LEAF_BIT)
        return shares_at(places, node->area, &places->domain->actions[node->action]);
    uint64_t shares = 0;
    for (int side = 0; side < 2 && shares < enough; side++)
        if (has_share(node, node_at(places, node->children[side])))
            shares += shares_under(places, node_at(places, node->children[side]), enough - shares);
    return shares;
}

/* Counts one more switch to the action, unless there have been as many as it has shares. */
static bool take_share(throng_world *world, uint32_t action) {
    const places *places = &world->places;
    const open_areas *open = &places->open_areas[action];
    action_shares *shares = &world->contenders.shares[action];
    if (shares->tick_plus_one != world->crowd.tick + 1)
        *shares = (action_shares){
            world->crowd.tick + 1,
            open->varies && open->count > 0
                ? shares_under(places, node_at(places, open->root), world->contenders.count)
                : UINT64_MAX};
    if (shares->left == 0)
        return false;
    shares->left--;
    return true;
}

/* One whose own target cannot take it has the action barred, as if it had tried. Its other earlier
 * methods are then reviewed. */
static bool settle_contender(throng_world *world, uint32_t row) {
    crowd *crowd = &world->crowd;
    const places *places = &world->places;
    move move = crowd_review(crowd, row);
    if (move.next == 0)
        return false;
    bool may_lack = move.begun != THRONG_NONE && has_areas(world);
    referent aim = may_lack ? aim_of(places, row, move.begun) : 0;
    if (aim != 0 && !places_can_take(places, row, move.begun, area_of_referent(places, aim))) {
        if (!crowd_prepare_bars(crowd, 1) || !crowd_prepare_bar(crowd, move.begun))
            return false;
        crowd_bar(crowd, (bar){crowd->tick + world->bar_ticks,
                               agent_id(row, crowd->columns.numbers[row]), move.begun, 0});
        mark_row(&crowd->marks, row, MARK_CHANGED);
    } else if (!may_lack || aim != 0 || take_share(world, move.begun)) {
        crowd_restart_at(crowd, row, move.next);
        bit_clear(crowd->columns.rechecks, row);
    }
    return true;
}

bool admit_contenders(throng_world *world) {
    contenders *own = &world->contenders;
    crowd *crowd = &world->crowd;
    const columns *columns = &crowd->columns;
    if (!crowd->has_rechecks)
        return true;
    if (own->next_row == 0) {
        own->count = 0;
        FOR_ARRAY(word, columns->rechecks, columns->used / 64)
            own->count += count_bits(*word);
    }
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
    return !world->domain->reacts ||
           (world->contenders.shares =
                ARENA_NEW(&world->arena, action_shares, world->domain->action_count));
}

const system_def contenders_system = {.init = init_contenders};
