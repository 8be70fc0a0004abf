#include "support/random_venue.h"

#include "support/heap.h"

const char *const venue_facts[] = {"Fed", "Paid", "Seen", "Vip"};
const char *const venue_goals[] = {"Fed", "Seen", "Tour", "Roam"};

static const char *const action_names[VENUE_ACTIONS] = {"Do0", "Do1", "Do2", "Do3",
                                                        "Do4", "Do5", "Do6"};
static const char *const area_names[VENUE_AREAS] = {"At0", "At1", "At2", "At3", "At4", "At5"};

enum { WAITING_ACTION = VENUE_ACTIONS - 1 };

static throng_duration draw_duration(dice *d) {
    static const throng_duration durations[] = {FIXED(1),
                                                FIXED(4),
                                                UNIFORM(1, 8),
                                                {THRONG_EXPONENTIAL, .a = 3},
                                                {THRONG_LOGNORMAL, .a = 3, .b = 2},
                                                {THRONG_TRIANGULAR, .a = 1, .b = 2, .c = 6}};
    return durations[roll(d, COUNT_OF(durations))];
}

/* Two actions give each of the first three facts, and the last is a wait. */
static random_action draw_action(dice *d, int place) {
    static const char *const needs[] = {"Open", "Fed", "Paid"};
    random_action action = {.exists = !one_in(d, 8)};
    action.def.takes = draw_duration(d);
    action.def.choose = (throng_area_rule)roll(d, THRONG_LEAST_TIME + 1);
    action.def.patience = one_in(d, 3) ? roll_between(d, 1, 8) : 0;
    action.def.per_member = one_in(d, 4);
    if (place == WAITING_ACTION) {
        action.def.awaits = "Open";
        return action;
    }
    action.def.gives = venue_facts[place % 3];
    action.def.needs = one_in(d, 2) ? needs[place % 3] : NULL;
    action.def.during = one_in(d, 8) ? "Open" : NULL;
    return action;
}

/* Every group fits, so that places can be counted in agents. */
uint32_t draw_capacity(const random_venue *venue, dice *d) {
    int least = venue->has_groups ? LARGEST_GROUP : 1;
    return one_in(d, 4) ? 0 : (uint32_t)(venue->scale * roll_between(d, least, 5));
}

static random_area draw_area(const random_venue *venue, dice *d) {
    random_area area = {.exists = !one_in(d, 8)};
    for (int i = 0; i < 2; i++) {
        area.actions |= 1U << roll(d, VENUE_ACTIONS);
        area.xy[i] = roll(d, 6);
    }
    throng_area_def *def = &area.def;
    def->weight = roll_between(d, 1, 3);
    def->capacity = draw_capacity(venue, d);
    def->flow = one_in(d, 4) ? venue->scale * roll_between(d, 2, 15) / 10.0 : 0;
    def->priority = one_in(d, 3) ? "Vip" : NULL;
    def->longest_queue = one_in(d, 4) ? (uint32_t)(venue->scale * roll_between(d, 1, 4)) : 0;
    def->batch_least = def->flow == 0 && one_in(d, 5) ? (uint32_t)roll_between(d, 1, 3) : 0;
    def->batch_every = def->batch_least && one_in(d, 2) ? 5 : 0;
    def->keeps = venue->has_seats && one_in(d, 3);
    area.released_by = def->keeps && one_in(d, 2) ? roll(d, VENUE_ACTIONS) : NOTHING;
    def->when_closed = one_in(d, 3) ? THRONG_WAIT_THERE : THRONG_GO_ELSEWHERE;
    def->closed = one_in(d, 10);
    return area;
}

static random_event draw_event(dice *d) {
    random_event event;
    event.trigger = roll(d, 6);
    /* An area that changed after a tick's visits could not be audited against them. */
    event.effect = roll_between(d, event.trigger == 2 ? 3 : 0, 6);
    event.area = roll(d, VENUE_AREAS);
    event.number = roll(d, 20);
    return event;
}

random_venue draw_venue(dice *d, int scale) {
    random_venue venue = {.scale = scale};
    venue.has_groups = one_in(d, 2);
    venue.has_seats = one_in(d, 3);
    venue.method_rule = (throng_method_rule)roll(d, THRONG_BY_CROWDING + 1);
    for (int i = 0; i < VENUE_ACTIONS; i++)
        venue.actions[i] = draw_action(d, i);
    for (int i = 0; i < VENUE_AREAS; i++)
        venue.areas[i] = draw_area(&venue, d);
    for (int i = 0; i < VENUE_EVENTS; i++)
        venue.events[i] = draw_event(d);
    return venue;
}

venue_change change_venue(random_venue *venue, dice *d) {
    venue_change change = {NOTHING, false};
    switch (roll(d, 4)) {
    case 0: {
        int place = roll(d, VENUE_ACTIONS);
        random_action *action = &venue->actions[place], old = *action;
        *action = draw_action(d, place);
        change.plans_differ = action->exists != old.exists || action->def.needs != old.def.needs ||
                              action->def.during != old.def.during;
        break;
    }
    case 1:
        change.area = roll(d, VENUE_AREAS);
        venue->areas[change.area] = draw_area(venue, d);
        break;
    case 2: {
        int event = roll(d, VENUE_EVENTS);
        venue->events[event] = draw_event(d);
        break;
    }
    default:
        venue->rotation++;
    }
    return change;
}

static text actions_of(const random_venue *venue, int area) {
    text names = {""};
    for (int i = 0; i < VENUE_ACTIONS; i++)
        if (venue->areas[area].actions >> i & 1 && venue->actions[i].exists)
            text_join(&names, ", ", action_names[i]);
    return names;
}

bool area_exists(const random_venue *venue, int area) {
    return venue->areas[area].exists && actions_of(venue, area).chars[0];
}

static void build_area(scene *s, const random_venue *venue, int place) {
    const random_area *area = &venue->areas[place];
    text actions = actions_of(venue, place);
    throng_area_def def = area->def;
    def.name = area_names[place];
    def.actions = actions.chars;
    def.shape = (throng_shape){area->xy, 1};
    if (area->released_by != NOTHING && venue->actions[area->released_by].exists)
        def.released_by = action_names[area->released_by];
    define_area(s->builder, def);
}

static void add_trigger(throng_event_def *def, const random_event *event, int scale) {
    if (event->trigger == 0) {
        def->when = "-Open";
    } else if (event->trigger == 1) {
        def->count_in = area_names[event->area];
        def->count_least = (uint32_t)(3 * scale);
    } else if (event->trigger == 2) {
        def->enters = area_names[event->area];
    } else {
        def->at = event->number;
        def->every = 11 + event->number;
    }
}

static void build_event(scene *s, const random_venue *venue, const random_event *event) {
    const char *area = area_names[event->area];
    throng_capacity_change change = {
        area, (uint32_t)(venue->scale * (LARGEST_GROUP + event->number % 3))};
    const char *goal = venue_goals[event->number % 4];
    const throng_event_def effects[] = {
        {.close = area},
        {.open = area},
        {.capacities = &change, .capacity_count = 1},
        {.goal = goal, .share = 0.3, .delay = FIXED(event->number % 3)},
        {.goal = goal, .then = THRONG_RESUME, .in = event->trigger == 2 ? NULL : area},
        {.set = "-Fed", .who = "Paid"},
        {.speed_factor = 1.5, .share = 0.5}};
    throng_event_def def = effects[event->effect];
    add_trigger(&def, event, venue->scale);
    define_event(s->builder, def);
}

static void build_behaviour(scene *s, const random_venue *venue) {
    for (size_t i = 0; i < COUNT_OF(venue_facts); i++)
        FACT(s, venue_facts[i]);
    GLOBAL(s, "Open", .starts = true, .timer = LIST(double, 13, 6));
    TASK(s, "Tour", .choose = venue->method_rule,
         .methods = LIST(throng_method_def, {NULL, "Fed, Paid, Seen", 1}, {NULL, "Seen, Fed", 1}));
    TASK(s, "Roam", STEPS("Tour, Forget"), .until = "-Open");
    ACTION(s, "Forget", .gives = "-Fed, -Seen");
    KIND(s, "Family", .group_weights = LIST(double, 1, venue->has_groups, venue->has_groups));
    KIND(s, "Runner", .goals = "Seen", .speed = UNIFORM(2, 3));
    ENTRY(s, "North", .goals = "Fed, Tour, Roam", .agents = 8 * (uint64_t)venue->scale,
          .rate = 0.6 * venue->scale, .shape = POINT(0, 0),
          .chances = LIST(throng_chance, {"Vip", 0.3}),
          .kinds = LIST(throng_share, {3, "Family"}, {1, "Runner"}));
    ENTRY(s, "South", .goals = "Paid & Seen", .delay = UNIFORM(0, 4), .then = THRONG_STAY,
          .timetable = LIST(throng_timed, {5, 3 * venue->scale}, {40, 3 * venue->scale}));
}

throng_builder *build_venue(const random_venue *venue, const throng_allocator *allocator) {
    scene s = {0};
    assert_ok_on_retry(throng_builder_create(allocator, &s.builder, NULL));
    assert_ok(throng_set_tick(s.builder, 1, NULL));
    build_behaviour(&s, venue);
    for (int i = 0; i < VENUE_ACTIONS; i++) {
        int place = (i + venue->rotation) % VENUE_ACTIONS;
        throng_action_def def = venue->actions[place].def;
        def.name = action_names[place];
        if (venue->actions[place].exists)
            define_action(s.builder, def);
    }
    for (int i = 0; i < VENUE_AREAS; i++)
        if (area_exists(venue, (i + venue->rotation) % VENUE_AREAS))
            build_area(&s, venue, (i + venue->rotation) % VENUE_AREAS);
    for (int i = 0; i < VENUE_EVENTS; i++)
        if (area_exists(venue, venue->events[i].area))
            build_event(&s, venue, &venue->events[i]);
    return s.builder;
}

int place_in_venue(const throng_scenario *scenario, throng_kind kind, uint32_t index) {
    const char *name = throng_name(scenario, kind, index);
    if (!name)
        return NOTHING;
    return strcmp(name, "Forget") == 0 ? VENUE_ACTIONS : name[2] - '0';
}
