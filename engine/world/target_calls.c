/* The public calls on targets, and the one that fails an area. */
#include "places/failed_areas.h"
#include "places/stock.h"
#include "systems/targets.h"
#include "world/batch.h"
#include "world/indices.h"

typedef struct target_batch {
    throng_world *world;
    const throng_agent *agents;
    const uint64_t *ids;
    size_t count;
    uint32_t target;
    throng_target_kind kind;
} target_batch;

/* Zero if the id names nothing. */
static referent referent_at(const target_batch *given, size_t item) {
    uint64_t id = given->kind == THRONG_NO_TARGET ? UINT64_MAX : given->ids[item];
    uint32_t number =
        given->kind == THRONG_AGENT_TARGET ? row_of(&given->world->crowd.columns, id)
        : id > (given->kind == THRONG_AREA_TARGET ? UINT32_MAX : THRONG_MAX_OBJECT) ? THRONG_NONE
        : given->kind == THRONG_AREA_TARGET ? places_area_index(&given->world->places, (uint32_t)id)
                                            : (uint32_t)id;
    return number == THRONG_NONE ? 0 : referent_of(given->kind, number);
}

static throng_status check_ids(const target_batch *given, throng_error *error) {
    static const char *const faults[] = {[THRONG_AREA_TARGET] =
                                             "names no area; it may have been destroyed",
                                         [THRONG_AGENT_TARGET] = "names no agent; it may have left",
                                         [THRONG_OBJECT_TARGET] = "is above THRONG_MAX_OBJECT"};
    for (size_t item = 0; given->kind != THRONG_NO_TARGET && item < given->count; item++)
        if (referent_at(given, item) == 0)
            return REFUSE(error, "the id of item %zu, %llu, %s", item,
                          (unsigned long long)given->ids[item], faults[given->kind]);
    return THRONG_OK;
}

static throng_status check_actions(const target_batch *given, throng_error *error) {
    const domain *domain = given->world->domain;
    for (uint32_t i = 0; given->kind > THRONG_AREA_TARGET && i < domain->action_count; i++) {
        const action *action = &domain->actions[i];
        if (action->target == given->target && is_rationed(action))
            return REFUSE(error, "'%s' has goods or a crew, so its target must be an area",
                          action_name(domain, i));
    }
    return THRONG_OK;
}

/* Tries the whole batch on the column and takes it back, so that agents may swap full areas. One
 * that is over its `holds` already may keep as many as it has. */
static throng_status check_room(const target_batch *given, throng_error *error) {
    throng_world *world = given->world;
    places *places = &world->places;
    size_t limited = 0, faulty = SIZE_MAX;
    for (size_t item = 0; given->kind == THRONG_AREA_TARGET && item < given->count; item++)
        limited +=
            places->venue->areas[referent_number(referent_at(given, item))].holds != UINT32_MAX;
    if (limited == 0)
        return THRONG_OK;
    struct {
        referent old;
        uint32_t row, room;
    } *trials = memory_allocate(&world->memory, given->count, sizeof *trials);
    TRY_MEMORY(error, trials);
    for (size_t item = 0; item < given->count; item++) {
        uint32_t area = referent_number(referent_at(given, item));
        trials[item].row = row_of(places->columns, given->agents[item]);
        trials[item].room = MAX(places->holders[area], places->venue->areas[area].holds);
    }
    for (size_t item = 0; item < given->count; item++)
        if (trials[item].row != THRONG_NONE) {
            trials[item].old = *target_at(places, trials[item].row, given->target);
            places_write_target(places, trials[item].row, given->target, referent_at(given, item));
        }
    for (size_t item = 0; item < given->count && faulty == SIZE_MAX; item++)
        if (places->holders[referent_number(referent_at(given, item))] > trials[item].room)
            faulty = item;
    for (size_t item = given->count; item-- > 0;)
        if (trials[item].row != THRONG_NONE)
            places_write_target(places, trials[item].row, given->target, trials[item].old);
    memory_release(&world->memory, trials);
    if (faulty == SIZE_MAX)
        return THRONG_OK;
    uint32_t area = referent_number(referent_at(given, faulty));
    return REFUSE(error, "the area of item %zu holds only %u", faulty,
                  places->venue->areas[area].holds);
}

throng_status throng_set_targets(throng_world *world, const throng_agent *agents, size_t count,
                                 uint32_t target, throng_target_kind kind, const uint64_t *ids,
                                 uint8_t *statuses, throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, (unsigned)kind <= THRONG_OBJECT_TARGET);
    TRY(check_index(world, THRONG_TARGET, target, error));
    REQUIRE(error, (agents && (ids || kind == THRONG_NO_TARGET)) || count == 0);
    const target_batch given = {world, agents, ids, count, target, kind};
    TRY(check_ids(&given, error));
    TRY(check_actions(&given, error));
    TRY(check_room(&given, error));
    TRY_MEMORY(error, crowd_prepare_orders(&world->crowd, count) &&
                          reserve_aims(world, kind > THRONG_AREA_TARGET ? count : 0));
    batch batch = {world, agents, .statuses = statuses};
    FOR_LIVE_ROWS(row, &batch, count)
        change_target(world, row, target, referent_at(&given, item));
    return batch_status(&batch, count, error);
}

throng_status throng_get_targets(const throng_world *world, const throng_agent *agents,
                                 size_t count, uint32_t target, uint8_t *kinds, uint64_t *ids,
                                 throng_error *error) {
    REQUIRE(error, world && ((agents && kinds && ids) || count == 0));
    TRY(check_index(world, THRONG_TARGET, target, error));
    for (size_t i = 0; i < count; i++) {
        uint32_t row = row_of(&world->crowd.columns, agents[i]);
        referent named = row == THRONG_NONE ? 0 : *target_at(&world->places, row, target);
        kinds[i] = (uint8_t)referent_kind(named);
        ids[i] = id_of_referent(world, named);
    }
    return THRONG_OK;
}

throng_status throng_forget_objects(throng_world *world, const uint64_t *objects, size_t count,
                                    throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, objects || count == 0);
    const target_batch given = {world, NULL, objects, count, .kind = THRONG_OBJECT_TARGET};
    TRY(check_ids(&given, error));
    size_t holders = 0;
    for (size_t item = 0; item < count; item++)
        holders += count_holders(world, referent_at(&given, item));
    TRY_MEMORY(error, crowd_prepare_orders(&world->crowd, holders));
    for (size_t item = 0; item < count; item++)
        lose_referent(world, referent_at(&given, item));
    return THRONG_OK;
}

throng_status throng_fail_area(throng_world *world, const throng_agent *agents,
                               const uint32_t *serials, size_t count, uint8_t *statuses,
                               throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, (agents && serials) || count == 0);
    crowd *crowd = &world->crowd;
    places *places = &world->places;
    TRY_MEMORY(error, crowd_prepare_orders(crowd, count) &&
                          (!has_areas(world) || places_reserve_failures(places, count)));
    batch batch = {world, agents, serials, .statuses = statuses};
    FOR_LIVE_ROWS(row, &batch, count) {
        const visitor *visitor = has_areas(world) ? visitor_at(places, row) : NULL;
        if (!visitor || visitor->stage == NO_VISIT || visitor->area == places->venue->anywhere) {
            mark_stale(&batch, item);
            continue;
        }
        places_fail_area(places, (failed_area){crowd->tick + MAX(world->bar_ticks, 1), agents[item],
                                               places_area_id(places, visitor->area), 0});
        crowd_interrupt(crowd, row, THRONG_FAILED);
        uint32_t target = world->domain->actions[visitor->action].target;
        if (aim_of(places, row, visitor->action) == referent_of(THRONG_AREA_TARGET, visitor->area))
            change_target(world, row, target, 0);
    }
    return batch_status(&batch, count, error);
}
