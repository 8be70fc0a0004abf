/* The measures and the levels as a system. A measure keeps its record through an edit only if its
 * definition is the same. */
#include "systems/system.h"
#include "walk/walk.h"

static bool init_measures(throng_world *world) {
    const measure_set *set = world->scenario->measures.set;
    return !world->floor.walk || !set || walk_start_readings(world->floor.walk, set);
}

static bool save_readings(const readings *readings, arena *arena, saved_measures *saved) {
    size_t count = readings->set->all.count, crossers = 0;
    FOR_ARRAY(own, readings->all, count)
        crossers += own->crosser_count;
    if (!hashes_allocate(arena, count, &saved->identities) ||
        !NEW_LIST(arena, &saved->readings, count) || !NEW_LIST(arena, &saved->crossers, crossers))
        return false;
    crosser *next = saved->crossers.items;
    for (size_t i = 0; i < count; i++) {
        const reading *own = &readings->all[i];
        saved->identities.items[i] = readings->set->all.items[i].identity;
        saved->readings.items[i] =
            (saved_reading){own->line,         own->shape,      own->people,
                            own->timed_people, own->step_units, own->crosser_count};
        memcpy(next, own->crossers, own->crosser_count * sizeof *next);
        next += own->crosser_count;
    }
    return true;
}

static bool save_measures(const throng_world *world, arena *arena, saved_state *saved) {
    const throng_walk *walk = world->floor.walk;
    if (!walk)
        return true;
    if (!NEW_LIST(arena, &saved->measures.levels, walk->walkers.level_count))
        return false;
    for (uint32_t level = 0; level < walk->walkers.level_count; level++)
        saved->measures.levels.items[level] = walk->walkers.levels[level].record;
    return !walk->readings.set || save_readings(&walk->readings, arena, &saved->measures);
}

static bool measures_are_valid(const saved_state *state) {
    const saved_measures *saved = &state->measures;
    uint64_t left = saved->crossers.count;
    FOR_EACH(each, saved->readings) {
        if (each->crosser_count > left)
            return false;
        left -= each->crosser_count;
    }
    FOR_EACH(each, saved->crossers)
        if (each->way >= WAYS)
            return false;
    return saved->identities.count == saved->readings.count;
}

static void migrate_reading(const measure *measure, reading *own, const saved_reading *saved,
                            const crosser *crossers) {
    own->line = saved->line;
    own->shape = saved->shape;
    own->people = saved->people;
    own->timed_people = saved->timed_people;
    own->step_units = saved->step_units;
    FOR_ARRAY(each, crossers, saved->crosser_count)
        if (each->segment < measure->segments.count && own->crosser_count < measure->most_nearby)
            own->crossers[own->crosser_count++] = *each;
}

static bool migrate_measures(throng_world *world, migration *from) {
    const saved_measures *saved = &from->saved->measures;
    throng_walk *walk = world->floor.walk;
    if (!walk)
        return true;
    for (uint32_t level = 0; level < MIN(saved->levels.count, walk->walkers.level_count); level++)
        walk->walkers.levels[level].record = saved->levels.items[level];
    const measure_set *set = walk->readings.set;
    if (!set)
        return true;
    hashes fresh;
    if (!hashes_allocate(from->arena, set->all.count, &fresh))
        return false;
    for (size_t i = 0; i < set->all.count; i++)
        fresh.items[i] = set->all.items[i].identity;
    const uint32_t *numbers = match_hashes(from->arena, saved->identities, fresh);
    if (!numbers)
        return false;
    walk_restart_readings(walk);
    for (uint32_t old = 0, first = 0; old < saved->readings.count; old++) {
        const saved_reading *was = &saved->readings.items[old];
        if (numbers[old] != THRONG_NONE)
            migrate_reading(&set->all.items[numbers[old]], &walk->readings.all[numbers[old]], was,
                            was->crosser_count > 0 ? &saved->crossers.items[first] : NULL);
        first += (uint32_t)was->crosser_count;
    }
    return true;
}

const system_def measures_system = {
    .parts = {PART(200, measures.identities), PART(201, measures.readings),
              PART(202, measures.crossers), PART(203, measures.levels)},
    .init = init_measures,
    .save = save_measures,
    .is_valid = measures_are_valid,
    .prepare = migrate_measures};
