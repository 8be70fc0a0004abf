#include "places/admission.h"
#include "systems/system.h"
#include "walk/walk.h"

static const vehicle *vehicle_at(const throng_world *world, uint32_t number) {
    return &world->scenario->stations.vehicles[number];
}

static uint32_t count_vehicles(const throng_world *world) {
    return vehicle_count(&world->scenario->stations);
}

static vehicle_stop stop_to_come(const throng_world *world, uint32_t number) {
    return next_stop(vehicle_at(world, number), world->vehicles.states[number].stops_from,
                     world->crowd.tick_seconds);
}

static bool is_measuring(const throng_world *world) {
    return world->crowd.tick >= world->warmup_tick;
}

static bool lets_off(const throng_world *world, const vehicle_door *door) {
    return door->entry != THRONG_NONE && world->entries.states[door->entry].open &&
           world->scenario->entries[door->entry].recipe_count > 0;
}

static bool has_open_door(const throng_world *world, const vehicle *vehicle, bool to_get_off) {
    FOR_EACH(door, vehicle->doors)
        if (lets_off(world, door) ||
            (!to_get_off && door->area != THRONG_NONE && world->places.areas[door->area].open))
            return true;
    return false;
}

uint64_t count_waiting_for(const throng_world *world, uint32_t vehicle) {
    uint64_t waiting = 0;
    FOR_EACH(door, vehicle_at(world, vehicle)->doors)
        waiting += door->area == THRONG_NONE ? 0 : world->places.areas[door->area].queue;
    return waiting;
}

uint64_t room_aboard(const throng_world *world, uint32_t vehicle) {
    const vehicle_state *state = &world->vehicles.states[vehicle];
    uint64_t room = vehicle_at(world, vehicle)->room;
    return state->is_boarding ? room - MIN(state->aboard, room) : 0;
}

bool may_take_anyone(const throng_world *world, uint32_t vehicle) {
    return vehicle_at(world, vehicle)->room > 0 &&
           (world->vehicles.states[vehicle].is_at_platform ||
            stop_to_come(world, vehicle).tick != NO_TICK);
}

static bool may_let_off(const throng_world *world, const vehicle *vehicle) {
    FOR_EACH(door, vehicle->doors)
        if (door->entry != THRONG_NONE && world->scenario->entries[door->entry].recipe_count > 0 &&
            (lets_off(world, door) ||
             world->scenario->entries[door->entry].last_opening >= world->crowd.tick))
            return true;
    return false;
}

bool vehicles_bring_more(const throng_world *world, bool for_ever) {
    for (uint32_t i = 0; i < count_vehicles(world); i++) {
        const vehicle *vehicle = vehicle_at(world, i);
        bool is_due = for_ever ? vehicle->sets_down_before == NO_TICK
                               : world->vehicles.states[i].to_alight > 0 ||
                                     stop_to_come(world, i).tick < vehicle->sets_down_before;
        if (is_due && may_let_off(world, vehicle))
            return true;
    }
    return false;
}

/* Whether the time has come for so many to have passed one door since the vehicle arrived. */
static bool has_had_time_for(const throng_world *world, uint32_t number, uint64_t people) {
    uint64_t ticks = world->crowd.tick - world->vehicles.states[number].arrival;
    return (double)people * vehicle_at(world, number)->door_gap < (double)ticks + 1 - 1e-9;
}

/* Returns false if memory ran out. Those for whom the world has no room never come. */
static bool let_people_off(throng_world *world, uint32_t number) {
    const vehicle *vehicle = vehicle_at(world, number);
    vehicle_state *state = &world->vehicles.states[number];
    if (state->to_alight > 0 && !has_open_door(world, vehicle, true))
        state->to_alight = 0;
    for (; state->to_alight > 0 &&
           has_had_time_for(world, number, state->turns_taken / vehicle->doors.count);
         state->turns_taken++) {
        const vehicle_door *door = &vehicle->doors.items[state->turns_taken % vehicle->doors.count];
        if (!lets_off(world, door))
            continue;
        throng_status status = entries_spawn(
            world, &(throng_spawn_def){.count = 1, .entry = door->entry}, NULL, NULL, NULL, NULL);
        if (status == THRONG_NO_MEMORY)
            return false;
        state->to_alight--;
        state->alighted += status == THRONG_OK && is_measuring(world);
    }
    return true;
}

/* On a full platform, those who get off wait in the doorway for room. */
static bool is_anyone_in_doorway(const throng_world *world, const vehicle *vehicle) {
    const throng_walk *walk = world->floor.walk;
    for (size_t i = 0; walk && i < walk->outside.count; i++) {
        uint32_t row = walk->outside.items[i];
        FOR_EACH(door, vehicle->doors)
            if (door->entry != THRONG_NONE && slot_of(&walk->walkers, row) == OUTSIDE &&
                walk->walkers.rows[row].gate == world->scenario->floor.first_gate + door->entry)
                return true;
    }
    return false;
}

static bool is_everyone_off(const throng_world *world, uint32_t number) {
    const vehicle *vehicle = vehicle_at(world, number);
    const vehicle_state *state = &world->vehicles.states[number];
    uint64_t rounds = (state->turns_taken + vehicle->doors.count - 1) / vehicle->doors.count;
    return state->to_alight == 0 && has_had_time_for(world, number, rounds) &&
           !is_anyone_in_doorway(world, vehicle);
}

static void leave_platform(throng_world *world, uint32_t number) {
    vehicle_state *state = &world->vehicles.states[number];
    state->is_at_platform = state->is_boarding = false;
    if (!is_measuring(world))
        return;
    uint64_t left = count_waiting_for(world, number), dwell = world->crowd.tick - state->arrival;
    state->departures++;
    state->left_behind += left;
    state->most_left_behind = MAX(state->most_left_behind, left);
    state->dwell += dwell;
    state->longest_dwell = MAX(state->longest_dwell, dwell);
}

/* One that finds the platform taken arrives as that leaves. With every door closed, none stops. */
static bool try_to_arrive(throng_world *world, uint32_t number) {
    vehicle_state *state = &world->vehicles.states[number];
    for (vehicle_stop stop; (stop = stop_to_come(world, number)).tick <= world->crowd.tick;) {
        state->stops_from = stop.tick + 1;
        if (!has_open_door(world, vehicle_at(world, number), false))
            continue;
        note_firing(world, &world->firings.of_vehicles[number], world->crowd.tick);
        state->is_at_platform = true;
        state->arrival = world->crowd.tick;
        state->to_alight = stop.alighting;
        state->turns_taken = state->aboard = 0;
        return true;
    }
    return false;
}

static bool should_be_finished(const throng_world *world, uint32_t number) {
    return !world->vehicles.states[number].is_at_platform &&
           stop_to_come(world, number).tick == NO_TICK;
}

/* After the last stop the doors stay closed, so that those who wait turn to another service. An
 * edit may add stops again. */
static void update_doors(throng_world *world, uint32_t number) {
    bool is_finished = should_be_finished(world, number);
    if (!is_finished && !world->vehicles.states[number].has_finished)
        return;
    world->vehicles.states[number].has_finished = is_finished;
    FOR_EACH(door, vehicle_at(world, number)->doors)
        if (door->area != THRONG_NONE && world->places.areas[door->area].open == is_finished)
            places_set_open(&world->places, door->area, !is_finished);
}

static bool run_vehicle(throng_world *world, uint32_t number) {
    vehicle_state *state = &world->vehicles.states[number];
    update_doors(world, number);
    while (state->is_at_platform || try_to_arrive(world, number)) {
        if (!let_people_off(world, number))
            return false;
        state->is_boarding = state->is_boarding || is_everyone_off(world, number);
        if (!state->is_boarding ||
            world->crowd.tick - state->arrival < vehicle_at(world, number)->dwell_ticks)
            break;
        leave_platform(world, number);
    }
    update_doors(world, number);
    return true;
}

static void find_next_tick(throng_world *world) {
    uint64_t next = NO_TICK;
    for (uint32_t i = 0; i < count_vehicles(world); i++) {
        const vehicle_state *state = &world->vehicles.states[i];
        bool is_busy = state->is_at_platform || state->has_finished != should_be_finished(world, i);
        uint64_t own = is_busy ? 0 : stop_to_come(world, i).tick;
        next = MIN(next, own);
    }
    world->vehicles.next_tick = next;
}

bool run_vehicles(throng_world *world) {
    bool may_have_opened =
        world->places.open_areas_are_stale || world->crowd.tick == world->first_tick;
    if (world->crowd.tick < world->vehicles.next_tick && !may_have_opened)
        return true;
    for (uint32_t i = 0; i < count_vehicles(world); i++)
        if (!run_vehicle(world, i))
            return false;
    find_next_tick(world);
    return true;
}

/* The doors take turns to go first, so that none always gets the last places. */
bool board_vehicles(throng_world *world) {
    places *places = &world->places;
    if (world->crowd.tick < world->vehicles.next_tick || places->queued == 0)
        return true;
    if (!VECTOR_RESERVE(&world->memory, &places->visits, places->visits.count + places->queued))
        return false;
    for (uint32_t number = 0; number < count_vehicles(world); number++) {
        const vehicle *vehicle = vehicle_at(world, number);
        vehicle_state *state = &world->vehicles.states[number];
        for (uint32_t i = 0; i < vehicle->doors.count && room_aboard(world, number) > 0; i++) {
            uint32_t area = vehicle->doors.items[(places->tick + i) % vehicle->doors.count].area;
            if (area == THRONG_NONE)
                continue;
            uint32_t count = places_serve_door(places, area, (uint32_t)room_aboard(world, number));
            state->aboard += count;
            state->boarded += is_measuring(world) ? count : 0;
        }
    }
    return true;
}

static bool init_vehicles(throng_world *world) {
    const names *names = &world->scenario->stations.vehicle_names;
    if (count_vehicles(world) > 0 &&
        !(world->vehicles.states = ARENA_NEW(&world->arena, vehicle_state, count_vehicles(world))))
        return false;
    for (uint32_t i = 0; i < count_vehicles(world); i++)
        world->vehicles.states[i] = (vehicle_state){.name = text_hash(names->spellings.items[i]),
                                                    .stops_from = world->first_tick};
    find_next_tick(world);
    return true;
}

static bool save_vehicles(const throng_world *world, arena *arena, saved_state *saved) {
    (void)arena;
    saved->vehicles.items = world->vehicles.states;
    saved->vehicles.count = count_vehicles(world);
    return true;
}

static bool vehicles_are_valid(const saved_state *saved) {
    uint64_t tick = saved->totals.crowd.tick;
    bool is_valid = true;
    FOR_EACH(state, saved->vehicles)
        is_valid &= state->stops_from <= tick && state->arrival <= tick &&
                    state->is_at_platform <= 1 && state->is_boarding <= state->is_at_platform &&
                    state->to_alight <= (state->is_at_platform ? THRONG_MAX_ALIGHTING : 0) &&
                    state->turns_taken <= UINT32_MAX && state->has_finished <= 1;
    return is_valid;
}

/* A changed timetable may have stops in the past, which are not made up for. */
static bool migrate_vehicles(throng_world *world, migration *from) {
    hashes old, fresh;
    if (count_vehicles(world) == 0)
        return true;
    if (!hashes_allocate(from->arena, from->saved->vehicles.count, &old) ||
        !hashes_allocate(from->arena, count_vehicles(world), &fresh))
        return false;
    for (uint32_t i = 0; i < old.count; i++)
        old.items[i] = from->saved->vehicles.items[i].name;
    for (uint32_t i = 0; i < fresh.count; i++)
        fresh.items[i] = world->vehicles.states[i].name;
    const uint32_t *matches = match_hashes(from->arena, old, fresh);
    if (!matches)
        return false;
    FOR_MATCHED(was, now, from->saved->vehicles, matches) {
        vehicle_state *state = &world->vehicles.states[now];
        *state = from->saved->vehicles.items[was];
        if (!state->is_at_platform && stop_to_come(world, now).tick < world->first_tick)
            state->stops_from = world->first_tick;
    }
    find_next_tick(world);
    return true;
}

const system_def vehicles_system = {.parts = {PART(190, vehicles)},
                                    .init = init_vehicles,
                                    .save = save_vehicles,
                                    .is_valid = vehicles_are_valid,
                                    .prepare = migrate_vehicles};
