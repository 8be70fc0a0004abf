#include "systems/targets.h"

#include "systems/system.h"

uint64_t id_of_referent(const throng_world *world, referent named) {
    uint32_t number = referent_number(named);
    switch (referent_kind(named)) {
    case THRONG_AREA_TARGET:
        return places_area_id(&world->places, number);
    case THRONG_AGENT_TARGET:
        return agent_id(number, world->crowd.columns.numbers[number]);
    default:
        return number;
    }
}

static bool is_aim(referent named) {
    return referent_kind(named) > THRONG_AREA_TARGET;
}

static void set_target_fact(throng_world *world, uint32_t row, uint32_t target, bool value) {
    const domain *domain = world->domain;
    change change = change_variable(&domain->variables[domain->target_facts[target]], value);
    crowd_set_fact(&world->crowd, row, &change);
}

void set_target(throng_world *world, uint32_t row, uint32_t target, referent named) {
    if (is_aim(named) && !places_has_referent(&world->places, row, named)) {
        multimap_add(&world->aims, named, row);
        world->places.has_aims = true;
    }
    places_write_target(&world->places, row, target, named);
    set_target_fact(world, row, target, named != 0);
}

void displace_agent(throng_world *world, uint32_t row) {
    crowd *crowd = &world->crowd;
    if (!bit_get(crowd->columns.completed, row))
        crowd_displace(crowd, row);
}

void change_target(throng_world *world, uint32_t row, uint32_t target, referent named) {
    places *places = &world->places;
    if (*target_at(places, row, target) == named)
        return;
    uint32_t action = crowd_unfinished_action(&world->crowd, row);
    if (action != THRONG_NONE && world->domain->actions[action].target == target)
        displace_agent(world, row);
    if (pursued_row(places, row) != THRONG_NONE &&
        world->domain->actions[visitor_at(places, row)->action].target == target)
        places_mark_progress(places, row);
    world->reservations.may_have_false_facts |= named == 0;
    set_target(world, row, target, named);
}

bool target_area(throng_world *world, uint32_t row, uint32_t target, uint32_t area) {
    referent named = referent_of(THRONG_AREA_TARGET, area);
    if (!has_room_to_hold(&world->places, area) && !places_has_referent(&world->places, row, named))
        return false;
    set_target(world, row, target, named);
    return true;
}

static size_t count_aims(const columns *columns) {
    size_t count = 0;
    for (uint32_t target = 0; target < THRONG_MAX_TARGETS; target++) {
        const referent *column = columns->attached[SLOT_TARGETS + target].items;
        FOR_ARRAY(named, column, column ? columns->used : 0)
            count += is_aim(*named);
    }
    return count;
}

static void index_aims(throng_world *world) {
    for (uint32_t target = 0; target < target_count(world->domain); target++)
        for (uint32_t row = 0; row < world->crowd.columns.used; row++)
            if (is_aim(*target_at(&world->places, row, target)))
                multimap_add(&world->aims, *target_at(&world->places, row, target), row);
    world->places.has_aims |= world->aims.count > 0;
}

/* A pair stays when its agent lets go, so the index is made anew from the columns once it is full.
 * Its room grows with the rows, so that this pass costs each pair only a few of them. */
bool reserve_aims(throng_world *world, size_t count) {
    const columns *columns = &world->crowd.columns;
    if (world->aims.count + count <= world->aims.capacity)
        return true;
    size_t needed = count_aims(columns) + count;
    if (!multimap_renew(&world->aims, &world->memory, needed + MAX(needed / 2, columns->used / 16)))
        return false;
    index_aims(world);
    return true;
}

void follow_target_facts(throng_world *world, uint32_t row) {
    for (uint32_t target = 0; target < target_count(world->domain); target++)
        if (!has_target_fact(world, row, target))
            change_target(world, row, target, 0);
}

size_t count_holders(const throng_world *world, referent named) {
    if (!is_aim(named))
        return has_targets(world) ? world->places.holders[referent_number(named)] : 0;
    size_t count = 0;
    FOR_PAIRS(pair, &world->aims, named)
        count++;
    return count;
}

static void let_go(void *context, uint32_t row, referent named) {
    throng_world *world = context;
    for (uint32_t target = 0; target < target_count(world->domain); target++)
        if (*target_at(&world->places, row, target) == named)
            change_target(world, row, target, 0);
}

void lose_referent(throng_world *world, referent named) {
    if (!is_aim(named) && has_targets(world))
        places_for_holders(&world->places, referent_number(named), let_go, world);
    FOR_PAIRS(pair, &world->aims, named)
        if (pair->value < world->crowd.columns.used)
            let_go(world, pair->value, named);
    multimap_remove(&world->aims, named);
}

static void release_targets(throng_world *world) {
    multimap_release(&world->aims, world->arena.memory);
}

/* The sum weighs each area's count by a hash of the area, which spares allocating for a recount. */
static void validate_targets(const throng_world *world) {
    const places *places = &world->places;
    uint64_t held = 0;
    for (uint32_t row = 0; has_targets(world) && row < places->columns->used; row++)
        for (uint32_t target = 0; target < target_count(world->domain); target++) {
            referent named = *target_at(places, row, target);
            ASSERT(bit_get(places->columns->vacant, row)
                       ? named == 0
                       : has_target_fact(world, row, target) == (named != 0),
                   "a target's fact says whether it is set");
            ASSERT(referent_kind(named) != THRONG_AGENT_TARGET ||
                       (referent_number(named) < places->columns->used &&
                        !bit_get(places->columns->vacant, referent_number(named))),
                   "no target names an agent that has gone");
            bool is_first = referent_kind(named) == THRONG_AREA_TARGET;
            for (uint32_t earlier = 0; earlier < target; earlier++)
                is_first &= *target_at(places, row, earlier) != named;
            held += is_first ? mix(referent_number(named) + 1) : 0;
        }
    for (uint32_t area = 0; has_targets(world) && area < places->venue->area_count; area++)
        held -= places->holders[area] * mix(area + 1);
    ASSERT(held == 0, "each area counts its holders");
}

static bool targets_are_valid(const saved_state *saved) {
    const columns *columns = saved->columns;
    bool is_valid = saved->names.targets.count <= THRONG_MAX_TARGETS;
    for (uint32_t target = 0; is_valid && target < THRONG_MAX_TARGETS; target++) {
        const referent *column = columns->attached[SLOT_TARGETS + target].items;
        is_valid = (column != NULL) == (target < saved->names.targets.count);
        for (size_t row = 0; is_valid && column && row < columns->used; row++) {
            uint32_t number = referent_number(column[row]);
            throng_target_kind kind = referent_kind(column[row]);
            is_valid = bit_get(columns->vacant, row) || kind == THRONG_NO_TARGET ? column[row] == 0
                       : kind == THRONG_AREA_TARGET ? number < saved->places.areas.count
                       : kind == THRONG_AGENT_TARGET
                           ? number < columns->used && !bit_get(columns->vacant, number)
                           : true;
        }
    }
    return is_valid;
}

static bool prepare_targets(throng_world *world, migration *from) {
    size_t aims = count_aims(from->crowd.columns);
    return aims == 0 || multimap_renew(&world->aims, &world->memory, aims);
}

static referent migrate_referent(const throng_world *world, const migration *from, referent old) {
    if (referent_kind(old) != THRONG_AREA_TARGET)
        return old;
    uint32_t area = from->areas[referent_number(old)];
    return area == THRONG_NONE || places_area_id(&world->places, area) == THRONG_NONE
               ? 0
               : referent_of(THRONG_AREA_TARGET, area);
}

/* The old columns are the new ones, so a row is read whole before it is written. A target that the
 * edit has dropped leaves its fact as it was. */
static void migrate_row(throng_world *world, const migration *from, uint32_t row) {
    referent now[THRONG_MAX_TARGETS];
    uint32_t count = target_count(world->domain);
    memset(now, 0, count * sizeof *now);
    FOR_MATCHED(was, target, from->saved->names.targets, from->targets)
        now[target] = migrate_referent(
            world, from, ((const referent *)from->old_items[SLOT_TARGETS + was])[row]);
    for (uint32_t target = 0; target < count; target++) {
        *target_at(&world->places, row, target) = now[target];
        if (has_target_fact(world, row, target) != (now[target] != 0))
            set_target_fact(world, row, target, now[target] != 0);
    }
    places_count_holder(&world->places, row);
}

/* Lowering `holds` takes nobody's target away. */
static void migrate_targets(throng_world *world, const migration *from) {
    if (!has_targets(world))
        return;
    FOR_AGENTS(row, &world->crowd.columns)
        migrate_row(world, from, row);
    index_aims(world);
}

static uint32_t count_target_columns(const throng_world *world) {
    return target_count(world->domain);
}

const system_def targets_system = {.columns = {{SLOT_TARGETS,
                                                {.item_size = sizeof(referent)},
                                                has_targets,
                                                THRONG_MAX_TARGETS,
                                                count_target_columns}},
                                   .parts = {PART(130, names.targets)},
                                   .release = release_targets,
                                   .validate = validate_targets,
                                   .is_valid = targets_are_valid,
                                   .prepare = prepare_targets,
                                   .commit = migrate_targets};
