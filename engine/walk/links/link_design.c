/* Adding a connector. Whatever its definition leaves at 0 is worked out from the rest, from the
 * shapes of its landings, or from what is usual for its kind. docs/levels.md has the rules. */
#include "walk/links/connectors.h"

#include "base/definition.h"
#include "walk/links/link_measures.h"

#define SHORTEST_TIME 0.001 /* No pace is shorter. */
#define USUAL_WALKING_SPEED 1.34
#define STAIR_SINE 0.5 /* Of 30 degrees, for escalators too. */
#define RAMP_SINE (1.0 / 12)
#define LEAST_RUN 2.0F /* Landings that are nearer, seen from above, say nothing of the length. */
#define LEAST_GAP (-0.2F) /* Landings that overlap by more lie one above the other. */
#define LEAST_PASSING_WIDTH 0.9
#define LONGEST_TIME_GAP 0.5
/* At the full flow, riders are at least this much further apart than when they stand. */
#define SLACK 1.4
#define FLIGHT_REACH 0.6F
#define HEAD_DEPTH 0.3F

enum { UP, DOWN, BISECTIONS = 24 };

typedef struct usual_flight {
    double every, takes;
    double flow[2];    /* People a second for each metre of width, up and down. */
    double lost_width; /* What carries nobody. */
    double lane, step; /* The metres that one who stands takes, across and along. */
    double sine;
} usual_flight;

/* The flows on stairs are those of IMO's MSC.1/Circ.1533. An escalator of 1 m takes 100 a minute.
 */
static const usual_flight usual_flights[] = {
    [THRONG_STAIRS] = {1, 15, {0.88, 1.1}, 0, 0.6, 0.55, STAIR_SINE},
    [THRONG_RAMP] = {1, 15, {1.2, 1.3}, 0, 0.6, 0.55, RAMP_SINE},
    [THRONG_ESCALATOR] = {0.8, 20, {100 / 60.0 / 0.8, 100 / 60.0 / 0.8}, 0.2, 0.5, 0.4, STAIR_SINE},
    [THRONG_LIFT] = {40, 15, {1.3, 1.3}, 0, 0.6, 0.55, STAIR_SINE}};

/* The seconds that people will lose to avoid each metre of stairs, up and down. */
static const float efforts[] = {1.7F, 1.25F};

static double or_else(double written, double otherwise) {
    return written > 0 ? written : otherwise;
}

/* How far the site goes on from its middle. */
static float extent_towards(const site *site, vec way) {
    float inside = 0, outside = vec_distance(site->bounds.low, site->bounds.high);
    for (int i = 0; i < BISECTIONS; i++) {
        float half = (inside + outside) / 2;
        *(site_holds(site, vec_along(site->middle, way, half)) ? &inside : &outside) = half;
    }
    return inside;
}

static float extent_across(const site *site, vec way) {
    return extent_towards(site, vec_left(way)) + extent_towards(site, vec_scale(vec_left(way), -1));
}

/* Where one landing is above the other, riders cross it to a side that has floor beyond, and by
 * preference a long one. */
static vec axis_across(const terrain *terrain, const site *end) {
    vec best = {1, 0}, way = best;
    float best_score = -INFINITY;
    for (int i = 0; i < 4; i++, way = vec_left(way)) {
        vec beyond = vec_along(end->middle, way, extent_towards(end, way) + 1);
        float score =
            extent_across(end, way) -
            (terrain_has_room(terrain, beyond, CLEARANCE) ? 0.0F : (float)THRONG_MAX_FLOOR_METRES);
        best = score > best_score ? way : best;
        best_score = MAX(score, best_score);
    }
    return best;
}

/* Sets the axis, the mouths, and the width that the landings have. Returns the gap between them,
 * seen from above. */
static float place_flight(const throng_walk *walk, connector *c, landing *ends) {
    const site *sites[] = {&walk->sites.items[ends[0].site], &walk->sites.items[ends[1].site]};
    throng_position from = terrain_position(&walk->terrain, sites[0]->middle);
    throng_position to = terrain_position(&walk->terrain, sites[1]->middle);
    vec span = {(float)(to.x - from.x), (float)(to.y - from.y)};
    c->axis = vec_towards((vec){0, 0}, span);
    float gap = vec_distance((vec){0, 0}, span) - extent_towards(sites[0], c->axis) -
                extent_towards(sites[1], vec_scale(c->axis, -1));
    bool are_apart = gap > LEAST_GAP;
    if (!are_apart)
        c->axis = axis_across(&walk->terrain, sites[1]);
    for (int i = 0; i < 2; i++) {
        vec outward = vec_scale(c->axis, (i == 0) == are_apart ? 1 : -1);
        float depth = extent_towards(sites[i], outward);
        depth = are_apart ? depth : MAX(depth - REACHED, 0);
        ends[i].mouth = vec_along(sites[i]->middle, outward, depth);
        ends[i].inward = vec_scale(outward, -1);
        if (are_apart)
            ends[i].head = vec_along(sites[i]->middle, outward, MAX(depth - HEAD_DEPTH, 0));
    }
    c->drawn_width = MIN(extent_across(sites[0], c->axis), extent_across(sites[1], c->axis));
    return gap;
}

/* The shapes count only for one that has some measure written, and for a ramp. */
static bool is_measured(const throng_link_def *def) {
    return def->width > 0 || def->length > 0 || def->rise != 0 || def->kind == THRONG_RAMP;
}

/* 0 if nothing says. */
static double length_of(const throng_link_def *def, double gap) {
    double rise = fabs(def->rise), sine = usual_flights[def->kind].sine;
    if (def->length > 0 || !is_measured(def))
        return def->length;
    if (rise > 0)
        return def->kind == THRONG_RAMP && gap >= LEAST_RUN ? sqrt(gap * gap + rise * rise)
                                                            : rise / sine;
    return gap >= LEAST_RUN ? gap / sqrt(1 - sine * sine) : 0;
}

/* Gives the shares of its speed on the flat that a walker keeps, up and down. */
static void find_factors(const throng_link_def *def, double length, double factors[2]) {
    double sine = def->rise != 0 && length > 0 ? MIN(fabs(def->rise) / length, STAIR_SINE)
                                               : usual_flights[def->kind].sine;
    double steepness = def->kind == THRONG_RAMP ? sine / STAIR_SINE : 1;
    factors[UP] = or_else(def->up_factor, 1 - 0.5 * steepness);
    factors[DOWN] = or_else(def->down_factor, 1 - 0.35 * steepness * steepness);
}

/* Sets the length and the speeds, and gives the seconds that a usual walker takes each way. */
static void time_flight(connector *c, const throng_link_def *def, float gap, const int slopes[2],
                        double takes[2]) {
    bool carries = def->kind == THRONG_ESCALATOR || def->kind == THRONG_LIFT;
    double length = length_of(def, gap), factors[2];
    find_factors(def, length, factors);
    double speed = carries ? or_else(def->speed, 0.5) : USUAL_WALKING_SPEED * factors[UP];
    length = or_else(length, or_else(def->takes, usual_flights[def->kind].takes) * speed);
    c->length = (float)length;
    c->flight.takes = or_else(def->takes, carries ? length / speed : 0);
    for (int way = 0; way < 2; way++) {
        c->flight.rate[way] = factors[slopes[way]] / length;
        takes[way] = or_else(c->flight.takes, 1 / (c->flight.rate[way] * USUAL_WALKING_SPEED));
    }
}

/* Sets the width, the lanes and the headways. */
static void size_flight(connector *c, const throng_link_def *def, const int slopes[2]) {
    const usual_flight *usual = &usual_flights[def->kind];
    flight_design *flight = &c->flight;
    double every = or_else(def->every, is_measured(def) ? 0 : usual->every);
    double width = or_else(def->width, every > 0 ? 0 : MAX(c->drawn_width, 0.5));
    flight->burst = MAX(def->capacity, 1);
    flight->is_shared = c->is_two_way && (def->kind == THRONG_STAIRS || def->kind == THRONG_RAMP);
    for (int way = 0; way < 2; way++)
        flight->headway[way] = every > 0
                                   ? every / flight->burst
                                   : 1 / (usual->flow[slopes[way]] * (width - usual->lost_width));
    width = or_else(width, MAX(usual->lost_width + 1 / (flight->headway[0] * usual->flow[UP]),
                               flight->is_shared ? LEAST_PASSING_WIDTH : usual->lane));
    double least_lanes = flight->is_shared && width >= LEAST_PASSING_WIDTH ? 2 : 1;
    flight->lanes = (uint32_t)MIN(MAX(width / usual->lane + 0.45, least_lanes), MOST_LANES);
    c->width = (float)width;
    c->drawn_width = MIN(c->drawn_width, c->width);
}

/* Riders keep so close that usual walkers at the full flow do not hinder one another. */
static void space_flight(connector *c, const double takes[2]) {
    flight_design *flight = &c->flight;
    flight->spacing = usual_flights[c->kind].step / c->length;
    flight->time_gap = LONGEST_TIME_GAP;
    for (int way = 0; way < 2; way++)
        flight->spacing =
            MIN(flight->spacing, flight->lanes * flight->headway[way] / takes[way] / SLACK);
    for (int way = 0; way < 2; way++)
        flight->time_gap =
            MIN(flight->time_gap,
                (flight->lanes * flight->headway[way] - flight->spacing * takes[way]) / 2);
    double lanes = flight->lanes * (c->is_two_way && !flight->is_shared ? 2.0 : 1.0);
    c->room = (uint32_t)MIN(lanes * (floor(1 / flight->spacing) + 1) + 1, THRONG_MAX_AGENTS);
}

static void design_flight(const throng_walk *walk, connector *c, const throng_link_def *def,
                          landing *ends, site_link *links) {
    c->climbs = (ends[1].level >= ends[0].level) == (def->rise >= 0);
    const int slopes[2] = {c->climbs ? UP : DOWN, c->climbs ? DOWN : UP};
    double takes[2];
    float gap = place_flight(walk, c, ends);
    time_flight(c, def, gap, slopes, takes);
    size_flight(c, def, slopes);
    space_flight(c, takes);
    c->has_sides = c->flight.is_shared && c->flight.lanes > 1 && gap > LEAST_GAP;
    c->reach = FLIGHT_REACH;
    FOR_ARRAY(link, links, c->link_count) {
        link->seconds = (float)takes[link->start];
        link->flow = (float)(1 / c->flight.headway[link->start]);
    }
}

/* Whether the lift's stops take what their doors and people need, and not what `every` leaves. */
static bool has_own_pace(const throng_link_def *def) {
    return def->doors > 0 || (def->every == 0 && def->stop_count > 0);
}

static double ride_of_lift(const throng_link_def *def) {
    double metres = or_else(def->length, fabs(def->rise));
    return or_else(def->takes, or_else(metres / or_else(def->speed, 1), 15));
}

/* A lift that leaves more often than a car can go and return is a bank of cars. */
static double cars_needed(const throng_link_def *def) {
    double every = or_else(def->every, usual_flights[THRONG_LIFT].every);
    return has_own_pace(def) ? 1 : ceil(2 * (ride_of_lift(def) + MIN(1, every / 4)) / every);
}

/* Returns the seconds from one departure to the next, when people wait at one end. */
static double time_lift(connector *c, const throng_link_def *def) {
    uint32_t capacity = def->capacity;
    double takes = ride_of_lift(def);
    if (has_own_pace(def)) {
        c->lift = (lift_design){capacity, or_else(def->doors, 6), 1, 2, def->every};
        return MAX(2 * (takes + c->lift.doors + capacity * c->lift.transfer), def->every);
    }
    double every = or_else(def->every, usual_flights[THRONG_LIFT].every);
    double dwell = MIN(MAX(c->car_count * every / 2 - takes, MIN(1, every / 4)), every);
    c->lift = (lift_design){capacity, MIN(0.3 * dwell, 6), MIN(0.2 * dwell / capacity, 1),
                            MIN(0.25 * dwell, 2), every};
    return MAX(every, 2 * (takes + dwell) / c->car_count);
}

static void design_lift(const throng_walk *walk, connector *c, const throng_link_def *def,
                        landing *stops, site_link *links) {
    double cycle = time_lift(c, def), climbed = 0;
    c->room = (uint32_t)MIN((double)c->lift.capacity * c->car_count, THRONG_MAX_AGENTS);
    c->reach = MIN(1 + 0.35F * sqrtf((float)c->lift.capacity), 4);
    c->drawn_width = INFINITY;
    for (uint32_t i = 0; i < c->landing_count; i++) {
        const site *site = &walk->sites.items[stops[i].site];
        c->drawn_width =
            MIN(c->drawn_width, MIN(box_size(site->bounds).x, box_size(site->bounds).y));
        climbed += i > 0 ? MAX(fabs((double)stops[i].level - stops[i - 1].level), 1) : 0;
        stops[i].ride = climbed;
    }
    FOR_ARRAY(stop, stops, c->landing_count)
        stop->ride *= ride_of_lift(def) / climbed;
    FOR_ARRAY(link, links, c->link_count) {
        link->seconds = (float)(fabs(stops[link->end].ride - stops[link->start].ride) + cycle / 2);
        link->flow = (float)(c->lift.capacity / cycle);
    }
}

static bool spans_levels_of(const throng_walk *walk, const connector *c, const connector *other) {
    const landing *own = landing_of(walk, c, 0), *theirs = landing_of(walk, other, 0);
    uint32_t low = MIN(theirs[0].level, theirs[1].level),
             high = MAX(theirs[0].level, theirs[1].level);
    uint32_t own_low = MIN(own[0].level, own[1].level), own_high = MAX(own[0].level, own[1].level);
    return own_low <= low && high <= own_high && (low < high || own_low == own_high);
}

/* Effort counts only where an escalator offers a way to avoid it. Elsewhere it would send people
 * to wait for a lift, or to a further exit, and they would be slower for it. */
static void weigh_effort(throng_walk *walk, const connector *stairs, const connector *escalator) {
    if (!stairs->is_tiring || escalator->kind != THRONG_ESCALATOR ||
        !spans_levels_of(walk, escalator, stairs))
        return;
    FOR_ARRAY(link, walk->links.items + stairs->first_link, stairs->link_count)
        link->effort = stairs->length * efforts[(link->start == 0) == stairs->climbs ? UP : DOWN];
}

static void price_links(throng_walk *walk, connector *c, const throng_link_def *def) {
    c->is_tiring = def->kind == THRONG_STAIRS && def->cost == 0 && def->takes == 0;
    FOR_ARRAY(link, walk->links.items + c->first_link, c->link_count)
        link->effort = link->seconds * ((float)or_else(def->cost, 1) - 1);
    FOR_EACH(other, walk->connectors.all) {
        weigh_effort(walk, c, other);
        weigh_effort(walk, other, c);
    }
}

static throng_status check_link(const throng_walk *walk, const throng_link_def *def,
                                throng_error *error) {
    REQUIRE(error, def->from < walk->sites.count && def->to < walk->sites.count);
    REQUIRE(error, (unsigned)def->kind <= THRONG_LIFT && (def->stops || def->stop_count == 0));
    if (find_bad_measure(MEASURES_OF(def), error))
        return THRONG_BAD_INPUT;
    if (def->stop_count > 0 && def->kind != THRONG_LIFT)
        return REFUSE(error, "only a lift has stops");
    if (def->stop_count > THRONG_MAX_LIFT_STOPS)
        return REFUSE(error, "a lift may have at most %d stops between its ends",
                      THRONG_MAX_LIFT_STOPS);
    FOR_ARRAY(stop, def->stops, def->stop_count)
        REQUIRE(error, *stop < walk->sites.count);
    return THRONG_OK;
}

static throng_link_kind kind_of(const throng_link_def *def) {
    enum { LEAST_SECONDS_BETWEEN_CARS = 5 };
    if (def->kind != THRONG_ANY_LINK)
        return def->kind;
    return def->capacity > 1 && def->every >= LEAST_SECONDS_BETWEEN_CARS ? THRONG_LIFT
                                                                         : THRONG_STAIRS;
}

/* A lift of two landings that would need too many cars carries people as an escalator does. */
static connector connector_for(const throng_walk *walk, const throng_link_def *def) {
    uint32_t landings = 2 + (uint32_t)def->stop_count;
    double cars = def->kind == THRONG_LIFT ? cars_needed(def) : 0;
    cars = cars <= MOST_LIFT_CARS ? cars : landings > 2 ? MOST_LIFT_CARS : 0;
    return (connector){.first_link = (uint32_t)walk->links.count,
                       .link_count =
                           landings * (landings - 1) / (def->two_way || def->reversible ? 1 : 2),
                       .first_landing = (uint32_t)walk->connectors.landings.count,
                       .landing_count = landings,
                       .first_car = (uint32_t)walk->connectors.cars.count,
                       .car_count = (uint32_t)cars,
                       .kind = def->kind,
                       .is_two_way = def->two_way,
                       .is_reversible = def->reversible && !def->two_way,
                       .starts_closed = def->closed,
                       .record.since = walk_seconds(walk)};
}

static void add_landings(throng_walk *walk, const connector *c, const throng_link_def *def) {
    connector_set *set = &walk->connectors;
    for (uint32_t i = 0; i < c->landing_count; i++) {
        uint32_t site = i == 0 ? def->from : i <= def->stop_count ? def->stops[i - 1] : def->to;
        vec middle = walk->sites.items[site].middle;
        set->landings.items[set->landings.count++] =
            (landing){site,
                      terrain_position(&walk->terrain, middle).level,
                      (uint32_t)set->all.count,
                      .mouth = middle,
                      .inward = {1, 0},
                      .head = middle,
                      .first_asker = THRONG_NONE,
                      .blocked_row = THRONG_NONE};
    }
    for (uint32_t i = 0; i < c->car_count; i++)
        set->cars.items[set->cars.count++] = (lift_car){0};
}

static void add_links(throng_walk *walk, const connector *c, const throng_link_def *def) {
    for (uint32_t start = 0; start < c->landing_count; start++)
        for (uint32_t end = 0; end < c->landing_count; end++)
            if (end > start || (end < start && (c->is_two_way || c->is_reversible)))
                walk->links.items[walk->links.count++] = (site_link){
                    .from = landing_of(walk, c, start)->site,
                    .to = landing_of(walk, c, end)->site,
                    .has_steps = def->kind == THRONG_STAIRS || def->kind == THRONG_ESCALATOR,
                    .is_reserved = def->step_free_only,
                    .connector = (uint32_t)walk->connectors.all.count,
                    .start = start,
                    .end = end};
}

throng_status throng_walk_add_link(throng_walk *walk, const throng_link_def *def,
                                   throng_error *error) {
    REQUIRE(error, walk);
    ACCEPT_DEF(error, def, throng_default_link());
    TRY(check_link(walk, def, error));
    throng_link_def own = *def;
    own.kind = kind_of(def);
    own.every = def->every > 0 ? MAX(def->every, SHORTEST_TIME) : 0;
    own.takes = def->takes > 0 ? MAX(def->takes, SHORTEST_TIME) : 0;
    if (own.step_free_only && own.kind != THRONG_LIFT && own.kind != THRONG_RAMP)
        return REFUSE(error, "only a lift or a ramp can be kept for those who avoid steps");
    connector c = connector_for(walk, &own);
    own.capacity = own.kind == THRONG_LIFT && own.capacity == 0 ? 12 : own.capacity;
    connector_set *set = &walk->connectors;
    memory *memory = &walk->memory;
    TRY_MEMORY(error,
               walk_update_terrain(walk) && VECTOR_RESERVE(memory, &set->all, set->all.count + 1) &&
                   VECTOR_RESERVE(memory, &walk->links, walk->links.count + c.link_count) &&
                   VECTOR_RESERVE(memory, &set->landings, set->landings.count + c.landing_count) &&
                   VECTOR_RESERVE(memory, &set->cars, set->cars.count + c.car_count));
    add_landings(walk, &c, &own);
    add_links(walk, &c, &own);
    (c.car_count > 0 ? design_lift : design_flight)(walk, &c, &own, landing_of(walk, &c, 0),
                                                    &walk->links.items[c.first_link]);
    price_links(walk, &c, &own);
    set->all.items[set->all.count++] = c;
    walk_set_connector(walk, (uint32_t)set->all.count - 1, !def->closed, false);
    walk->is_roadmap_stale = true;
    return THRONG_OK;
}
