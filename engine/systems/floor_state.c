/* A floor's part in edits and snapshots. */
#include "snapshot/adopt.h"
#include "walk/walk.h"

bool note_floor(const throng_world *world, arena *arena, floor_memento *past) {
    const floor_plan *plan = &world->scenario->floor;
    if (!world->floor.walk)
        return true;
    past->site_hashes = plan->site_hashes;
    past->ground_hashes = plan->ground_hashes;
    if (!NEW_LIST(arena, &past->grounds, plan->grounds.count))
        return false;
    for (uint32_t i = 0; i < past->grounds.count; i++) {
        throng_ground_state state = world->floor.walk->terrain.grounds.items[i].state;
        past->grounds.items[i] = (ground_memento){state.cost, state.way, state.closed};
    }
    return walk_save(world->floor.walk, arena, &past->walk);
}

bool floor_memento_is_sound(const floor_memento *past) {
    return past->grounds.count == past->ground_hashes.count &&
           past->walk.line_lengths.count == past->site_hashes.count &&
           walk_state_is_sound(&past->walk, THRONG_MAX_AGENTS);
}

bool prepare_floor(adoption *adoption, arena *arena) {
    throng_world *world = adoption->world;
    const floor_plan *plan = &world->scenario->floor;
    const floor_memento *past = &adoption->past->floor;
    if (!world->floor.walk)
        return true;
    const uint32_t *grounds = match_hashes(arena, past->ground_hashes, plan->ground_hashes);
    adoption->sites = match_hashes(arena, past->site_hashes, plan->site_hashes);
    if (!grounds || !adoption->sites)
        return false;
    for (uint32_t i = 0; i < past->grounds.count; i++) {
        ground_memento was = past->grounds.items[i];
        throng_ground_state state = {was.cost, was.way, was.closed};
        if (grounds[i] != THRONG_NONE)
            (void)throng_walk_set_ground(world->floor.walk, grounds[i], &state, NULL);
    }
    return walk_restore(world->floor.walk, &past->walk, adoption->sites);
}

/* Those who were walking when the floor was taken away go on by the clock, and the other way round.
 */
static void change_means_of_travel(throng_world *world) {
    places *places = &world->places;
    for (uint32_t row = 0; row < places->columns->used; row++) {
        const visitor *visitor = visitor_at(places, row);
        if (visitor->stage != TRAVELLING || *arrival_tick_at(places, row) == places_now(places))
            continue;
        *arrival_tick_at(places, row) = NEVER;
        places_redirect(places, row, visitor->at, visitor->speed);
    }
}

void adopt_escorts(const adoption *adoption) {
    throng_world *world = adoption->world;
    const memento *past = adoption->past;
    const columns *columns = &world->crowd.columns;
    world->floor.spawned = world->crowd.spawned;
    if (has_areas(world) && (past->floor.walk.totals.count > 0) != (world->floor.walk != NULL))
        change_means_of_travel(world);
    for (uint32_t row = 0; world->floor.walk && row < columns->used; row++) {
        walker_state *walker = walker_state_at(columns, row);
        uint32_t entry = walker->entry < past->entries.count ? adoption->entries[walker->entry] : 0;
        walker->entry = entry == THRONG_NONE ? 0 : entry;
        walker->site = walker->site < past->floor.site_hashes.count ? adoption->sites[walker->site]
                                                                    : THRONG_NONE;
        walker->cached_at = 0;
    }
    progress *own = columns->attached[SLOT_PROGRESS].items;
    for (uint32_t row = 0; own && row < columns->used; row++)
        if (own[row].action < past->actions.count)
            own[row].action = adoption->translation.actions[own[row].action];
}
