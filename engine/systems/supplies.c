/* Saving and migrating stock, crews and failed areas. What is reserved is not saved, but counted
 * anew from the visitors. */
#include "places/assignment.h"
#include "places/failed_areas.h"
#include "systems/system.h"
#include "systems/targets.h"

static bool has_goods(const throng_world *world) {
    return has_areas(world) && good_count(world->domain) > 0;
}

/* Returns how many there are. With a null `to`, it only counts them. */
static size_t list_stock(const places *places, saved_stock *to) {
    size_t count = 0;
    for (uint32_t area = 0; area < places->venue->area_count; area++)
        for (uint32_t good = 0; good < good_count(places->domain); good++) {
            uint64_t amount = stock_at(places, area, good)->amount;
            if (to && amount > 0)
                to[count] = (saved_stock){amount, area, good};
            count += amount > 0;
        }
    return count;
}

static bool save_failures(const places *places, arena *arena, saved_state *saved) {
    if (!has_failed_areas(places))
        return true;
    if (!(saved->failed_areas.items = ARENA_NEW(arena, failed_area, places->failures.list.count)))
        return false;
    FOR_EACH(failure, places->failures.list)
        if (places_is_avoided(places, failure))
            saved->failed_areas.items[saved->failed_areas.count++] = (failed_area){
                failure->until, failure->agent, places_area_index(places, failure->area), 0};
    return true;
}

/* An action that only its keys have confined to areas is free again once an edit drops those. */
static void spare_actions_without_areas(const throng_world *world, saved_state *saved) {
    for (uint32_t action = 0; has_areas(world) && action < saved->crowd.actions.count; action++)
        if (is_reserved_for(&world->domain->actions[action]) &&
            places_next_area(&world->places, action, &(uint32_t){THRONG_NONE}) == THRONG_NONE)
            saved->crowd.actions.items[action].needs_area = false;
}

static bool save_supplies(const throng_world *world, arena *arena, saved_state *saved) {
    const places *places = &world->places;
    const domain *domain = world->domain;
    spare_actions_without_areas(world, saved);
    if (has_goods(world) && (!NEW_LIST(arena, &saved->stock, list_stock(places, NULL)) ||
                             list_stock(places, saved->stock.items) != saved->stock.count))
        return false;
    if (world->scenario->venue.has_crews &&
        !NEW_LIST(arena, &saved->crew_sizes, domain->action_count))
        return false;
    for (size_t action = 0; action < saved->crew_sizes.count; action++)
        saved->crew_sizes.items[action] = domain->actions[action].crew;
    return save_failures(places, arena, saved);
}

static bool supplies_are_valid(const saved_state *saved) {
    const columns *columns = saved->columns;
    const uint32_t *mates = columns->attached[SLOT_CREW_MATES].items;
    bool is_valid = saved->crew_sizes.count == (mates ? saved->crowd.actions.count : 0);
    FOR_EACH(item, saved->stock)
        is_valid &= item->area < saved->places.areas.count &&
                    item->good < saved->names.goods.count && item->amount < (uint64_t)1 << 62;
    FOR_EACH(failure, saved->failed_areas)
        is_valid &= failure->area < saved->places.areas.count;
    for (size_t row = 0; mates && row < columns->used; row++)
        is_valid &= mates[row] <= (bit_get(columns->vacant, row) ? 0 : columns->used);
    return is_valid;
}

static bool prepare_supplies(throng_world *world, migration *from) {
    const columns *old = from->crowd.columns;
    const uint32_t *mates = old->attached[SLOT_CREW_MATES].items;
    FOR_MATCHED(was, now, from->saved->crowd.actions, from->crowd.translation.actions)
        from->crowd.must_replan |=
            from->saved->crowd.actions.items[was].closed && !bit_get(world->crowd.closed, now);
    if (!has_areas(world))
        return true;
    size_t rings = 0; /* A ring is in order of rows, so it turns back once. */
    for (uint32_t row = 0; mates && row < old->used; row++)
        rings += mates[row] != 0 && mates[row] <= row + 1;
    if (!places_reserve_crews(&world->places, rings) ||
        !places_reserve_failures(&world->places, from->saved->failed_areas.count) ||
        !(from->crew_sizes = ARENA_NEW(from->arena, uint32_t, world->domain->action_count)))
        return false;
    FOR_MATCHED(was, now, from->saved->crew_sizes, from->crowd.translation.actions)
        from->crew_sizes[now] = from->saved->crew_sizes.items[was];
    return true;
}

/* Only an area or a good that is new gets what the scenario says. */
static void migrate_stock(places *places, const migration *from) {
    const saved_state *saved = from->saved;
    FOR_MATCHED(old_area, area, saved->places.areas, from->areas)
        FOR_MATCHED(old_good, good, saved->names.goods, from->goods)
            stock_at(places, area, good)->amount = 0;
    FOR_EACH(item, saved->stock)
        if (from->areas[item->area] != THRONG_NONE && from->goods[item->good] != THRONG_NONE)
            stock_at(places, from->areas[item->area], from->goods[item->good])->amount =
                item->amount;
    for (uint32_t area = 0; area < places->venue->area_count; area++)
        places_update_share(places, area);
}

/* Whether an edit has left the agent's visit where its action now happens. */
static bool is_in_place(const places *places, uint32_t row) {
    const visitor *visitor = visitor_at(places, row);
    referent aim = aim_of(places, row, visitor->action);
    if (aim != 0)
        return visitor->area == area_of_referent(places, aim);
    return places->domain->actions[visitor->action].target == THRONG_NONE
               ? visitor->area != places->venue->anywhere || awaits_host(places, row)
               : awaits_host(places, row);
}

/* One that the host has completed, or that is about to report, keeps its visit until the tick. */
static bool may_keep_visit(const throng_world *world, uint32_t row) {
    const crowd *crowd = &world->crowd;
    return frame_of_row(crowd, row)->action == THRONG_NONE ||
           bit_get(crowd->columns.completed, row) || is_in_place(&world->places, row);
}

/* The size of the crew whose last row this is; or 0 if it cannot go on. */
static uint32_t sound_crew_size(const throng_world *world, const migration *from, uint32_t last) {
    const places *places = &world->places;
    const visitor *own = visitor_at(places, last);
    if (own->stage == NO_VISIT || own->area == places->venue->anywhere)
        return 0;
    const action *action = &world->domain->actions[own->action];
    uint32_t size = 0, row = last;
    do {
        uint32_t next = *crew_mate_at(places, row) - 1;
        if (next == THRONG_NONE || (size > 0 && next <= row) || next > last ||
            ++size > action->crew)
            return 0;
        const visitor *mate = visitor_at(places, row = next);
        if (mate->stage == NO_VISIT || mate->area != own->area || mate->action != own->action ||
            !may_keep_visit(world, row))
            return 0;
    } while (row != last);
    bool is_second = size < action->crew && places_partial_crew(places, own->area, own->action);
    return action->crew > 1 && from->crew_sizes[own->action] == action->crew && !is_second &&
                   places_has_goods_for(places, own->area, action)
               ? size
               : 0;
}

/* Leaves `selected` with the members of the crews that go on. */
static void migrate_crews(throng_world *world, const migration *from) {
    places *places = &world->places;
    const columns *columns = places->columns;
    memset(columns->selected, 0, columns->used / 8);
    for (uint32_t row = 0; row < columns->used; row++) {
        uint32_t mate = *crew_mate_at(places, row);
        uint32_t size = mate != 0 && mate <= row + 1 ? sound_crew_size(world, from, row) : 0;
        if (size == 0)
            continue;
        places_adopt_crew(places, row, size);
        FOR_CREW(member, places, row)
            bit_set(columns->selected, member);
    }
    for (uint32_t row = 0; row < columns->used; row++)
        if (!bit_get(columns->selected, row))
            *crew_mate_at(places, row) = 0;
}

/* Whether the agent's action can go on, in which case its goods are reserved again. */
static bool keeps_its_share(throng_world *world, uint32_t row) {
    places *places = &world->places;
    const visitor *visitor = visitor_at(places, row);
    const action *action = &world->domain->actions[visitor->action];
    if (!may_keep_visit(world, row))
        return false;
    if (visitor->area == places->venue->anywhere)
        return awaits_host(places, row) ||
               places_can_take(places, row, visitor->action, visitor->area);
    if (action->crew > 1)
        return *crew_mate_at(places, row) != 0 ||
               crowd_unfinished_action(&world->crowd, row) == THRONG_NONE;
    if (!places_has_goods_for(places, visitor->area, action))
        return false;
    places_reserve_goods(places, visitor->area, action);
    return true;
}

/* An action with goods or a crew cannot complete without its area, even if it is due. One with only
 * a target can, if it is. An agent that has been turned away is left to give up. */
static bool must_start_again(const throng_world *world, uint32_t row, const action *action) {
    const crowd *crowd = &world->crowd;
    uint32_t now = crowd_now(crowd), due = crowd->columns.due[row];
    if (due == NEVER && deadline_of(world, row) == now)
        return false;
    return is_rationed(action) || (action->target != THRONG_NONE && due != now);
}

static void migrate_share(throng_world *world, uint32_t row) {
    crowd *crowd = &world->crowd;
    bool has_visit = visitor_at(&world->places, row)->stage != NO_VISIT;
    if (has_visit && keeps_its_share(world, row))
        return;
    places_end_visit(&world->places, row);
    uint32_t action = crowd_unfinished_action(crowd, row);
    if (action != THRONG_NONE &&
        (has_visit || must_start_again(world, row, &world->domain->actions[action])))
        crowd_displace(crowd, row);
}

static void migrate_supplies(throng_world *world, const migration *from) {
    places *places = &world->places;
    if (!has_areas(world))
        return;
    FOR_EACH(failure, from->saved->failed_areas)
        if (from->areas[failure->area] != THRONG_NONE)
            places_fail_area(places,
                             (failed_area){failure->until, failure->agent,
                                           places_area_id(places, from->areas[failure->area]), 0});
    if (has_goods(world))
        migrate_stock(places, from);
    if (!world->reservations.is_used)
        return;
    if (places->venue->has_crews)
        migrate_crews(world, from);
    FOR_AGENTS(row, places->columns)
        migrate_share(world, row);
}

static void validate_supplies(const throng_world *world) {
    const places *places = &world->places;
    uint64_t reserved = 0;
    for (uint32_t row = 0; has_goods(world) && row < places->columns->used; row++) {
        const visitor *visitor = visitor_at(places, row);
        if (visitor->stage == NO_VISIT || visitor->area == places->venue->anywhere)
            continue;
        const action *action = &world->domain->actions[visitor->action];
        uint32_t mate = action->crew > 1 ? *crew_mate_at(places, row) : 1;
        FOR_ARRAY(item, action->consumes.items,
                  mate != 0 && mate <= row + 1 ? action->consumes.count : 0)
            reserved += item->amount * action->crew * draw(visitor->area, item->good);
    }
    for (uint32_t area = 0; has_goods(world) && area < places->venue->area_count; area++)
        for (uint32_t good = 0; good < good_count(world->domain); good++) {
            const stock_level *level = stock_at(places, area, good);
            ASSERT(level->reserved <= level->amount, "only what is there is reserved");
            reserved -= level->reserved * draw(area, good);
        }
    ASSERT(reserved == 0, "what is reserved is what the visitors will consume");
}

static bool uses_crews(const throng_world *world) {
    return world->scenario->venue.has_crews;
}

const system_def supplies_system = {
    .columns = {{SLOT_CREW_MATES, {.item_size = sizeof(uint32_t)}, .is_used = uses_crews}},
    .parts = {PART(131, names.goods), PART(132, stock), PART(133, crew_sizes),
              PART(134, failed_areas)},
    .validate = validate_supplies,
    .save = save_supplies,
    .is_valid = supplies_are_valid,
    .prepare = prepare_supplies,
    .commit = migrate_supplies};
