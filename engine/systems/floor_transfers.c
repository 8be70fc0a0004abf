/* Walkers who use another area than the one that they chose: one that they have stepped into, or a
 * neighbouring ticket gate that will serve them sooner. */
#include "crowd/durations.h"
#include "places/admission.h"
#include "places/choice.h"
#include "places/transfer.h"
#include "systems/floor_parts.h"
#include "walk/queues/ticket_gates.h"

#define LOOK_SECONDS 0.5
#define GATE_RANGE ((float)GATE_RINGS) /* How far along a line of gates a walker looks. */
#define WRONG_SIDE_RANGE 20.0F
/* Another gate must be this much nearer, where each who is ahead counts as some metres. */
#define CLEARLY_NEARER 1.0F
#define METRES_A_PERSON 2.5F
#define DISLIKE_OF_WALKING 0.3F

/* One who is walking up to a gate looks for another if so many wait for its own. Those who are
 * within a few metres of it count as waiting, though nothing has held them up yet. */
enum { SEEN_QUEUE = 4, NEAR_RINGS = 3 };

typedef struct area_search {
    const throng_world *world;
    uint32_t row;
    vec at;
    const passage *own; /* Null unless the walker is looking along its line of gates. */
    uint32_t best;
    float least_metres;
} area_search;

/* The area of a site that the scenario has, unless a host has moved it off. */
static uint32_t area_of_site(const throng_world *world, uint32_t site) {
    const floor_plan *plan = &world->scenario->floor;
    uint32_t area = site < plan->first_gate ? plan->site_areas[site] : THRONG_NONE;
    return area != THRONG_NONE && world->floor.area_sites[area] == site ? area : THRONG_NONE;
}

/* A rule of chance or a score has its own reasons, so only a gate in the way overrules it. */
static bool takes_any_free_area(const places *places, uint32_t row) {
    throng_area_rule rule = places->domain->actions[visitor_at(places, row)->action].choose;
    return visitor_at(places, row)->stage == TRAVELLING &&
           (rule == THRONG_NEAREST || rule == THRONG_SHORTEST_QUEUE ||
            rule == THRONG_LEAST_CROWDED || rule == THRONG_LEAST_TIME);
}

static bool has_stepped_into(const area_search *s, const site *site, uint32_t area) {
    const places *places = &s->world->places;
    if (is_ticket_gate(site))
        return is_in_gate(s->world->floor.walk, &site->passage, s->at);
    return takes_any_free_area(places, s->row) && is_limited(places, area) &&
           !places->venue->areas[area].keeps && places->counts[area].travelling == 0 &&
           is_next(places, area, places->venue->areas[area].priority_count, 1) &&
           site_holds(site, s->at) && places_knows(places, s->row, area);
}

static bool is_entered(void *context, uint32_t site) {
    const area_search *s = context;
    uint32_t area = area_of_site(s->world, site);
    return area != THRONG_NONE &&
           has_stepped_into(s, &s->world->floor.walk->sites.items[site], area) &&
           places_can_transfer(&s->world->places, s->row, area);
}

static float distance_to_gate(const throng_walk *walk, uint32_t site, vec at) {
    const passage *gate = &walk->sites.items[site].passage;
    return is_in_gate(walk, gate, at) ? 0 : vec_distance(at, gate_front(walk, gate, at));
}

static bool is_counted(const throng_world *world, uint32_t row, uint32_t area, float distance) {
    const visitor *visitor = visitor_at(&world->places, row);
    return visitor->area == area &&
           (visitor->stage == IN_QUEUE
                ? distance < GATE_RINGS
                : visitor->stage == TRAVELLING && distance < NEAR_RINGS &&
                      world->floor.gate_crowds[world->floor.area_sites[area]].has_arrivals);
}

static void count_waiter(throng_world *world, uint32_t row, uint32_t area, int change) {
    const throng_walk *walk = world->floor.walk;
    uint32_t site = world->floor.area_sites[area];
    if (!is_gate_area(world, area) || !walk_is_on_level(walk, row))
        return;
    float distance = distance_to_gate(walk, site, walk_point(walk, row));
    if (is_counted(world, row, area, distance))
        world->floor.gate_crowds[site].rings[(int)distance] += change;
}

typedef struct arrival_count {
    throng_world *world;
    uint32_t area;
} arrival_count;

static void count_arrival(void *context, uint32_t slot, vec at) {
    (void)at;
    const arrival_count *c = context;
    uint32_t row = c->world->floor.walk->walkers.gait.rows[slot];
    const visitor *visitor = visitor_at(&c->world->places, row);
    if (visitor->stage == TRAVELLING && visitor->area == c->area)
        count_waiter(c->world, row, c->area, 1);
}

static void count_gate_crowds(throng_world *world) {
    const throng_walk *walk = world->floor.walk;
    FOR_EACH(area, world->scenario->floor.gate_areas) {
        if (!is_gate_area(world, *area))
            continue;
        uint32_t site = world->floor.area_sites[*area];
        const passage *gate = &walk->sites.items[site].passage;
        gate_crowd *crowd = &world->floor.gate_crowds[site];
        *crowd = (gate_crowd){.has_arrivals = world->places.counts[*area].travelling >= SEEN_QUEUE};
        FOR_QUEUE(row, &world->places, &venue_of(world)->areas[*area], true)
            count_waiter(world, row, *area, 1);
        if (crowd->has_arrivals)
            walkers_visit(&walk->walkers,
                          box_around(gate->centre, MAX(gate->mouths[0], gate->mouths[1]) +
                                                       gate->half_width + NEAR_RINGS + 1),
                          count_arrival, &(arrival_count){world, *area});
    }
}

static int count_near(const gate_crowd *crowd) {
    int count = 0;
    for (int ring = 0; ring < NEAR_RINGS; ring++)
        count += crowd->rings[ring];
    return count;
}

/* Only those who stand nearer are ahead, and they are served while the walker is on its way. */
static float metres_to_turn(const area_search *s, uint32_t site, bool is_in_its_queue) {
    float distance = distance_to_gate(s->world->floor.walk, site, s->at), ahead = 0;
    const int *rings = s->world->floor.gate_crowds[site].rings;
    for (int ring = 0; ring < GATE_RINGS && (float)ring <= distance; ring++)
        ahead += distance < (float)ring + 1
                     ? (float)(rings[ring] - is_in_its_queue) * (distance - (float)ring)
                     : (float)rings[ring];
    return MAX(distance, METRES_A_PERSON * ahead) + DISLIKE_OF_WALKING * distance;
}

static bool weigh_gate(void *context, uint32_t site) {
    area_search *s = context;
    const throng_walk *walk = s->world->floor.walk;
    const passage *gate = &walk->sites.items[site].passage;
    uint32_t area = area_of_site(s->world, site);
    if (area == THRONG_NONE || gate->half_width == 0 || !are_side_by_side(gate, s->own))
        return false;
    vec front = gate_front(walk, gate, s->at);
    float metres = metres_to_turn(s, site, false);
    if (metres < s->least_metres && is_before_gate(walk, gate, s->at) &&
        places_can_transfer(&s->world->places, s->row, area) &&
        places_knows(&s->world->places, s->row, area) &&
        terrain_is_clear(&walk->terrain, s->at, front)) {
        s->best = area;
        s->least_metres = metres;
    }
    return false;
}

/* One who faces a wait looks for a sooner turn. One who is on the wrong side of its gate takes any.
 */
static uint32_t find_better_gate(area_search *s, uint32_t area) {
    const throng_walk *walk = s->world->floor.walk;
    uint32_t site = s->world->floor.area_sites[area];
    s->own = &walk->sites.items[site].passage;
    if (is_before_gate(walk, s->own, s->at)) {
        bool waits = visitor_at(&s->world->places, s->row)->stage == IN_QUEUE;
        uint32_t others = s->world->places.areas[area].queue - waits;
        float distance = vec_distance(s->at, gate_front(walk, s->own, s->at));
        bool sees_queue =
            others >= SEEN_QUEUE || count_near(&s->world->floor.gate_crowds[site]) > SEEN_QUEUE;
        if ((!waits && (!sees_queue || distance > GATE_RANGE)) || is_in_gate(walk, s->own, s->at) ||
            walk->walkers.rows[s->row].habits & IGNORES_CROWDS)
            return THRONG_NONE;
        s->least_metres =
            metres_to_turn(s, site, is_counted(s->world, s->row, area, distance)) - CLEARLY_NEARER;
    }
    site_tree_find(walk_site_tree(walk),
                   box_around(s->at, s->least_metres < INFINITY ? GATE_RANGE : WRONG_SIDE_RANGE),
                   weigh_gate, s);
    return s->best;
}

static uint32_t find_other_area(const throng_world *world, uint32_t row) {
    const places *places = &world->places;
    const throng_walk *walk = world->floor.walk;
    const visitor *visitor = visitor_at(places, row);
    order_kind order = walker_of(world, row)->order;
    if ((visitor->stage == TRAVELLING ? order != TO_GO : visitor->stage != IN_QUEUE) ||
        places->open_areas[visitor->action].count < 2 || !is_limited(places, visitor->area) ||
        walker_of(world, row)->site != site_of(world, row) ||
        *arrival_tick_at(places, row) != NEVER || !walk_is_on_level(walk, row))
        return THRONG_NONE;
    bool is_for_gate = is_gate_area(world, visitor->area);
    if (!is_for_gate && !takes_any_free_area(places, row))
        return THRONG_NONE;
    area_search search = {world, row, walk_point(walk, row), NULL, THRONG_NONE, INFINITY};
    uint32_t site = site_tree_find(walk_site_tree(walk),
                                   box_around(search.at, is_for_gate ? FURTHEST_MOUTH : 0),
                                   is_entered, &search);
    if (site != THRONG_NONE)
        return area_of_site(world, site);
    bool keeps_its_line =
        visitor->stage == IN_QUEUE && world->floor.has_written_line[visitor->area];
    return is_for_gate && !keeps_its_line ? find_better_gate(&search, visitor->area) : THRONG_NONE;
}

static bool may_transfer(throng_world *world, uint32_t row) {
    return find_other_area(world, row) != THRONG_NONE;
}

static void select_transfers(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    throng_world *world = context;
    select_rows(world, begin, end, tick_at(LOOK_SECONDS, world->crowd.tick_seconds), may_transfer);
}

/* Each looks again, since those before it may have filled the area. Followers go along. */
static void transfer(throng_world *world, uint32_t leader) {
    places *places = &world->places;
    uint32_t area = find_other_area(world, leader), old = visitor_at(places, leader)->area;
    for (uint32_t row = leader; area != THRONG_NONE && row != THRONG_NONE;
         row = next_member(world, leader, row)) {
        const visitor *visitor = visitor_at(places, row);
        if (row != leader &&
            (walker_of(world, row)->order != TO_FOLLOW || visitor->stage != TRAVELLING ||
             visitor->area != old || !places_can_transfer(places, row, area)))
            continue;
        count_waiter(world, row, old, -1);
        places_transfer(places, row, area, (uint32_t)world->crowd.spawned);
        count_waiter(world, row, area, 1);
    }
}

bool transfer_walkers(throng_world *world) {
    places *places = &world->places;
    if (!has_areas(world) || !places->has_lines)
        return true;
    const columns *columns = &world->crowd.columns;
    size_t words = columns->used / 64;
    count_gate_crowds(world);
    parallel_for(&world->crowd.team, words, columns->used, select_transfers, world);
    size_t count = count_selected(columns);
    if (!VECTOR_RESERVE(places->arena.memory, &places->visits,
                        places->visits.count + MIN(count * THRONG_MAX_GROUP, columns->population)))
        return false;
    for_selected(world, transfer);
    return true;
}
