/* The tick. Agents do not affect one another's moves, so one pass does each agent's interruption,
 * completion and decision together. */
#include "places/area_objects.h"
#include "places/failed_areas.h"
#include "systems/minds.h"

static bool keep_time(throng_world *world) {
    run_timers(world);
    if (world->crowd.tick == world->warmup_tick && has_areas(world))
        places_restart_records(&world->places);
    if (world->crowd.tick == world->warmup_tick)
        restart_floor_records(world);
    return true;
}

static bool react(throng_world *world) {
    crowd_react(&world->crowd, world->globals);
    list_flips(world);
    entries_draw(&world->entries, &world->crowd);
    return true;
}

static bool admit_arrivals(throng_world *world) {
    return entries_admit(world);
}

static bool settle(throng_world *world) {
    size_t before = world->crowd.columns.population;
    bool settled = crowd_settle(&world->crowd);
    if (world->crowd.columns.population < before)
        world->evacuation.last_exit_tick = world->crowd.tick;
    return settled;
}

static bool depart(throng_world *world) {
    places_expect_draws(&world->places, world->crowd.news.count);
    return places_depart(&world->places, &world->crowd.news);
}

static bool depart_by_load(throng_world *world) {
    return places_depart_by_load(&world->places, &world->crowd.news,
                                 (uint32_t)world->crowd.spawned);
}

static bool announce_moves(throng_world *world) {
    return places_announce_moves(&world->places);
}

static bool receive(throng_world *world) {
    if (world->places.has_aims)
        places_pursue(&world->places);
    return places_receive(&world->places);
}

static bool serve(throng_world *world) {
    const crowd *crowd = &world->crowd;
    return places_serve(&world->places, crowd->globals, crowd->has_flips, (uint32_t)crowd->spawned);
}

static bool record_areas(throng_world *world) {
    places_end_tick(&world->places);
    return true;
}

static bool show_area_ids(throng_world *world) {
    places_show_ids(&world->places);
    return true;
}

static bool time_journeys(throng_world *world) {
    return journeys_record(&world->journeys, &world->crowd, &world->places, world->warmup_tick);
}

static bool advance_clock(throng_world *world) {
    planner *planner = &world->crowd.planner;
    if (world->crowd.team.size > 1)
        world->contended_inserts += table_take_lost_races(&planner->profiles.table) +
                                    table_take_lost_races(&planner->frames.table);
    item_calendar_update(&world->timer_calendar, world->crowd.tick);
    item_calendar_update(&world->entries.calendar, world->crowd.tick);
    item_calendar_update(&world->events.calendar, world->crowd.tick);
    crowd_end_tick(&world->crowd);
    world->places.tick = world->crowd.tick;
    return true;
}

/* What a world may have, or lack. */
enum {
    AREAS = 1 << 0,
    LOST_AREAS = 1 << 1,
    EVENTS = 1 << 2,
    PATIENCE = 1 << 3,
    FLOOR = 1 << 4,
    MINDS = 1 << 5,
    BUDGET = 1 << 6,
    JOURNEYS = 1 << 7,
    RESERVATIONS = 1 << 8,
    ROUTINES = 1 << 9,
    REACTIONS = 1 << 10,
    QUESTIONS = 1 << 11,
    KEPT_PROGRESS = 1 << 12,
    QUEUED_GOALS = 1 << 13,
    AREA_IDS = 1 << 14,
    KNOWN = 1 << 15,
    VEHICLES = 1 << 16
};

/* These last until an edit, or until the systems are built again for a created area. */
static unsigned lasting_features(const throng_world *world) {
    const throng_scenario *scenario = world->scenario;
    const domain *domain = world->domain;
    return KNOWN | (has_areas(world) ? AREAS : 0) | (world->lost_areas ? LOST_AREAS : 0) |
           (scenario->events.count > 0 ? EVENTS : 0) | (has_patience(world) ? PATIENCE : 0) |
           (world->floor.walk ? FLOOR : 0) | (world->minds.mind ? MINDS : 0) |
           (world->def.moves_per_tick > 0 ? BUDGET : 0) |
           (world->def.times_journeys ? JOURNEYS : 0) |
           (world->reservations.is_used ? RESERVATIONS : 0) | (world->crowd.minds ? ROUTINES : 0) |
           (domain->reacts ? REACTIONS : 0) | (domain->asks_host ? QUESTIONS : 0) |
           (domain->keeping_count > 0 ? KEPT_PROGRESS : 0) |
           (scenario->queues_goals ? QUEUED_GOALS : 0) |
           (vehicle_count(&scenario->stations) > 0 ? VEHICLES : 0);
}

static unsigned features_of(throng_world *world) {
    const venue *own = &world->places.own_venue;
    if (world->lasting_features == 0)
        world->lasting_features = lasting_features(world);
    return world->lasting_features | (own->area_count > own->written_count ? AREA_IDS : 0) |
           (world->crowd.goal_queues.count > 0 ? QUEUED_GOALS : 0) |
           (has_failed_areas(&world->places) ? RESERVATIONS : 0);
}

/* A phase that runs out of memory can be run again, and goes on from where it stopped. Neighbours
 * with one name are timed together. */
static const struct phase {
    const char *name;
    bool (*run)(throng_world *);
    bool (*run_on_crowd)(crowd *); /* For a phase that has no `run`. */
    unsigned needs;                /* A world that lacks this feature has no such phase. */
} phases[] = {
    {"tidy", .run_on_crowd = crowd_tidy},
    {"spawn", .run = admit_arrivals}, /* The starting crowd is there for the first events. */
    {"events", .run = keep_time},
    {"events", .run = fire_events, .needs = EVENTS},
    {"events", .run = run_vehicles, .needs = VEHICLES},
    {"events", .run = take_in_closures, .needs = AREAS},
    {"events", .run = react},
    {"events", .run = refresh_routines, .needs = ROUTINES},
    {"events", .run = give_up, .needs = PATIENCE},
    {"spawn", .run = admit_arrivals},
    {"floor", .run = put_on_floor, .needs = FLOOR},
    {"floor", .run = reconsider_areas, .needs = FLOOR},
    {"minds", .run = run_minds, .needs = MINDS},
    {"minds", .run = obey_minds, .needs = MINDS},
    {"minds", .run = confirm_alarm, .needs = MINDS},
    {"think", .run_on_crowd = crowd_think},
    {"select", .run_on_crowd = crowd_wake_on_globals},
    {"select", .run = wake_waiters, .needs = RESERVATIONS},
    {"select", .run_on_crowd = crowd_switch_methods, .needs = REACTIONS},
    {"select", .run = admit_contenders, .needs = REACTIONS},
    {"select", .run = keep_to_budget, .needs = BUDGET},
    {"select", .run_on_crowd = crowd_select},
    {"move", .run_on_crowd = crowd_move},
    {"reserve", .run = reserve_for_moves, .needs = RESERVATIONS},
    {"reserve", .run = list_waiters, .needs = RESERVATIONS},
    {"settle", .run = settle},
    {"minds", .run = follow_moves, .needs = MINDS},
    {"settle", .run = keep_progress, .needs = KEPT_PROGRESS},
    {"areas", .run = list_targets, .needs = RESERVATIONS},
    {"areas", .run = depart, .needs = AREAS},
    {"areas", .run = depart_by_load, .needs = AREAS},
    {"areas", .run = list_no_areas, .needs = LOST_AREAS},
    {"areas", .run = announce_moves, .needs = AREAS},
    {"areas", .run = transfer_walkers, .needs = FLOOR},
    {"areas", .run = receive, .needs = AREAS},
    {"areas", .run = serve, .needs = AREAS},
    {"areas", .run = board_vehicles, .needs = VEHICLES},
    {"areas", .run = record_areas, .needs = AREAS},
    {"close", .run = time_journeys, .needs = JOURNEYS},
    {"close", .run = time_events, .needs = EVENTS},
    {"close", .run = set_deadlines, .needs = PATIENCE},
    {"close", .run = list_questions, .needs = QUESTIONS},
    {"close", .run = resume_progress, .needs = KEPT_PROGRESS},
    {"close", .run = find_finished_orders, .needs = QUEUED_GOALS},
    {"close", .run = advance_clock},
    {"close", .run = take_in_losses, .needs = RESERVATIONS},
    {"close", .run = start_queued_orders, .needs = QUEUED_GOALS},
    {"close", .run = fire_entering_events,
     .needs = EVENTS}, /* Like a host's calls, these show a tick later. */
    {"close", .run = refresh_routines, .needs = ROUTINES},
    {"walk", .run = give_walking_orders, .needs = FLOOR},
    {"walk", .run = walk_the_floor, .needs = FLOOR},
    {"close", .run = show_area_ids, .needs = AREA_IDS},
};

/* Stops at a phase that runs out of memory. */
static inline bool run_phases(throng_world *world, stopwatch *watch) {
    size_t first = world->phase;
    unsigned features = features_of(world);
    /* Unrolled, the calls are direct, which saves a tenth of a tick that has one event. */
#pragma GCC unroll 64
    for (size_t i = 0; i < LENGTH(phases); i++) {
        if (i < first || phases[i].needs & ~features)
            continue;
        world->phase = i;
        if (watch)
            stopwatch_enter(watch, phases[i].name);
        if (!(phases[i].run ? phases[i].run(world) : phases[i].run_on_crowd(&world->crowd)))
            return false;
    }
    return true;
}

static bool run_timed_phases(throng_world *world) {
    stopwatch *watch = world->crowd.team.stopwatch =
        world->stopwatch.memory ? &world->stopwatch : NULL;
    if (watch && world->phase == 0)
        stopwatch_reset(watch);
    bool is_done = run_phases(world, watch);
    if (watch)
        stopwatch_enter(watch, NULL);
    return is_done;
}

/* Member by member, since building a copy and moving it stalls on the stores just made. */
static void describe_events(const throng_world *world, throng_events *events) {
    const news *news = &world->crowd.news;
    events->tick = world->crowd.tick - 1;
    events->serial = (uint32_t)events->tick;
    events->count = news->count;
    events->agents = news->agents;
    events->flags = news->flags;
    events->ended = news->ended;
    events->begun = news->begun;
    events->keys = news->keys;
    events->arrival_count = world->entries.reported.count;
    events->arrivals = world->entries.reported.items;
    events->flip_count = world->flip_count;
    events->flips = world->flips;
    events->areas = world->lost_areas ? world->no_areas.items : world->places.chosen.items;
    events->visit_count = world->places.visits.count;
    events->visits = world->places.visits.items;
    events->question_count = world->questions.asked.count;
    events->questions = world->questions.asked.items;
    events->target_kinds = world->reservations.kinds.items;
    events->targets = world->reservations.ids.items;
    memset(events->reserved, 0, sizeof events->reserved);
}

throng_status throng_tick(throng_world *world, throng_events *events, throng_error *error) {
    REQUIRE(error, world);
    if (world->former)
        release_former_systems(world);
    TRY_MEMORY(error, run_timed_phases(world));
    world->phase = 0;
    systems_validate(world);
    arrival_list reported = world->entries.reported;
    world->entries.reported = world->entries.coming;
    world->entries.coming = (arrival_list){reported.items, 0, reported.capacity};
    if (events)
        describe_events(world, events);
    return THRONG_OK;
}
