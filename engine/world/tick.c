/* The tick. Agents do not affect one another's moves, so one pass does each agent's interruption,
 * completion and decision together. */
#include "systems/minds.h"

static bool keep_time(throng_world *world) {
    run_timers(world);
    if (world->crowd.tick == world->warmup_tick && has_areas(world))
        places_restart_records(&world->places);
    return true;
}

static bool react(throng_world *world) {
    crowd_react(&world->crowd, world->globals);
    list_flips(world);
    entries_draw(&world->entries, &world->crowd);
    return true;
}

static bool admit_arrivals(throng_world *world) {
    return entries_admit(&world->entries, &world->crowd);
}

static bool settle(throng_world *world) {
    size_t before = world->crowd.columns.population;
    bool settled = crowd_settle(&world->crowd);
    if (world->crowd.columns.population < before)
        world->evacuation.last_exit_tick = world->crowd.tick;
    return settled;
}

static bool depart(throng_world *world) {
    return !has_areas(world) ||
           places_depart(&world->places, &world->crowd.news, (uint32_t)world->crowd.spawned);
}

static bool receive(throng_world *world) {
    return !has_areas(world) || places_receive(&world->places);
}

static bool serve(throng_world *world) {
    const crowd *crowd = &world->crowd;
    return !has_areas(world) ||
           places_serve(&world->places, crowd->globals, crowd->has_flips, (uint32_t)crowd->spawned);
}

static bool record_areas(throng_world *world) {
    if (has_areas(world))
        places_end_tick(&world->places);
    return true;
}

static bool time_journeys(throng_world *world) {
    return !world->def.times_journeys ||
           journeys_record(&world->journeys, &world->crowd, world->warmup_tick);
}

static bool advance_clock(throng_world *world) {
    planner *planner = &world->crowd.planner;
    world->contended_inserts += table_take_lost_races(&planner->profiles.table) +
                                table_take_lost_races(&planner->frames.table);
    set_deadlines(world);
    item_calendar_update(&world->timer_calendar, world->crowd.tick);
    item_calendar_update(&world->entries.calendar, world->crowd.tick);
    item_calendar_update(&world->events.calendar, world->crowd.tick);
    crowd_end_tick(&world->crowd);
    world->places.tick = world->crowd.tick;
    return true;
}

/* A phase that runs out of memory can be run again, and goes on from where it stopped. Neighbours
 * with one name are timed together. */
static const struct phase {
    const char *name;
    bool (*run)(throng_world *);
    bool (*run_on_crowd)(crowd *); /* For a phase that has no `run`. */
} phases[] = {
    {"tidy", .run_on_crowd = crowd_tidy},
    {"spawn", .run = admit_arrivals}, /* The starting crowd is there for the first events. */
    {"events", .run = keep_time},
    {"events", .run = fire_events},
    {"events", .run = take_in_closures},
    {"events", .run = react},
    {"events", .run = give_up},
    {"spawn", .run = admit_arrivals},
    {"floor", .run = put_on_floor},
    {"floor", .run = reconsider_areas},
    {"minds", .run = run_minds},
    {"minds", .run = obey_minds},
    {"minds", .run = confirm_alarm},
    {"think", .run_on_crowd = crowd_think},
    {"select", .run_on_crowd = crowd_wake_on_globals},
    {"select", .run = keep_to_budget},
    {"select", .run_on_crowd = crowd_select},
    {"move", .run_on_crowd = crowd_move},
    {"settle", .run = settle},
    {"areas", .run = depart},
    {"areas", .run = list_no_areas},
    {"areas", .run = receive},
    {"areas", .run = serve},
    {"areas", .run = record_areas},
    {"close", .run = time_journeys},
    {"close", .run = time_events},
    {"close", .run = advance_clock},
    {"close", .run = fire_entering_events}, /* Like a host's calls, these show a tick later. */
    {"walk", .run = walk_the_floor},
};

static bool run_phases(throng_world *world) {
    stopwatch *watch = world->crowd.team.stopwatch =
        world->stopwatch.memory ? &world->stopwatch : NULL;
    if (watch && world->phase == 0)
        stopwatch_reset(watch);
    for (; world->phase < LENGTH(phases); world->phase++) {
        const struct phase *phase = &phases[world->phase];
        if (watch)
            stopwatch_enter(watch, phase->name);
        if (!(phase->run ? phase->run(world) : phase->run_on_crowd(&world->crowd)))
            break;
    }
    if (watch)
        stopwatch_enter(watch, NULL);
    return world->phase == LENGTH(phases);
}

static throng_events events_of(const throng_world *world) {
    const news *news = &world->crowd.news;
    return (throng_events){.tick = world->crowd.tick - 1,
                           .serial = (uint32_t)(world->crowd.tick - 1),
                           .count = news->count,
                           .agents = news->agents,
                           .flags = news->flags,
                           .ended = news->ended,
                           .begun = news->begun,
                           .keys = news->keys,
                           .arrival_count = world->entries.reported.count,
                           .arrivals = world->entries.reported.items,
                           .flip_count = world->flip_count,
                           .flips = world->flips,
                           .areas = world->lost_areas ? world->no_areas.items
                                                      : world->places.chosen.items,
                           .visit_count = world->places.visits.count,
                           .visits = world->places.visits.items};
}

throng_status throng_tick(throng_world *world, throng_events *events, throng_error *error) {
    REQUIRE(error, world);
    TRY_MEMORY(error, run_phases(world));
    world->phase = 0;
    systems_validate(world);
    SWAP(world->entries.reported, world->entries.coming);
    world->entries.coming.count = 0;
    if (events)
        *events = events_of(world);
    return THRONG_OK;
}
