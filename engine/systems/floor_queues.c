/* Queues on a floor. A queue for desks stands in line, one for a door, turnstiles or a batch crowds
 * into the area, and one for a ticket gate stops before it. Each takes in whoever it holds up, who
 * may be far from the area. */
#include "places/admission.h"
#include "places/crews.h"
#include "systems/floor_parts.h"
#include "walk/queues/ticket_gates.h"

/* From this near to an area, with nothing between, an agent is at it. */
#define AT_AREA_METRES 0.75F
/* An agent that is held up this near to an area, or to a member of its queue, is in that queue. */
#define QUEUE_GAP_METRES 1.0F
/* One who is kept out of its batch goes with it from this near. */
#define EDGE_OF_BATCH_METRES 4.0F

/* A single file cannot feed an area that serves more than so many a second, each so quickly. */
#define SINGLE_FILE_RATE 1.0
#define QUICK_SERVICE_SECONDS 10.0
/* People step up from a line this long before their turn, so that the area is not kept waiting. */
#define STEP_UP_SECONDS 3.0

/* Those further back in a queue stand where they are. */
enum { MOST_IN_LINE = 512 };

/* How many the area serves a second while it is busy; 0 if there is no telling. */
static double service_rate(const places *places, uint32_t area) {
    const area_def *def = &places->venue->areas[area];
    uint32_t capacity = places->areas[area].capacity;
    return MIN(capacity > 0 ? capacity / def->service_seconds : INFINITY,
               def->entry_gap > 0 ? 1 / (def->entry_gap * places->tick_seconds) : INFINITY);
}

bool has_line(const throng_world *world, uint32_t area) {
    const area_def *served = &venue_of(world)->areas[area];
    uint32_t site = world->floor.area_sites[area];
    uint32_t capacity = world->places.areas[area].capacity;
    if (site == THRONG_NONE)
        return false;
    if (world->floor.has_written_line[area] || capacity == THRONG_NO_ROOM ||
        served->is_vehicle_door || is_gate_area(world, area))
        return true;
    bool is_quick = capacity > 1 && served->service_seconds < QUICK_SERVICE_SECONDS &&
                    service_rate(&world->places, area) > SINGLE_FILE_RATE;
    return capacity > 0 && served->batch_least == 0 && !is_quick;
}

/* How many from the front of a line walk in, because their turn has come or is about to. */
static uint32_t count_called(const throng_world *world, uint32_t area) {
    const places *places = &world->places;
    const area_def *def = &places->venue->areas[area];
    if (!can_serve(&places->areas[area]) || def->batch_least > 0)
        return 0;
    if (def->is_vehicle_door)
        return (uint32_t)room_aboard(world, def->vehicle);
    double now = MIN(vacant_places(places, area), def->entry_gap > 0 ? 1 : UINT32_MAX);
    return (uint32_t)MIN(now + service_rate(places, area) * STEP_UP_SECONDS, UINT32_MAX);
}

/* Returns how many walk in. */
static uint32_t call_front(throng_world *world, uint32_t area) {
    const places *places = &world->places;
    uint32_t most = count_called(world, area), called = 0;
    FOR_QUEUE(row, places, &places->venue->areas[area], called < most) {
        if (awaits_crew(places, row))
            continue;
        if (is_gate_area(world, area))
            walk_wait_at_gate(world->floor.walk, row, world->floor.area_sites[area], IN_LANE);
        else
            walk_keep_entering(world->floor.walk, row, world->floor.area_sites[area]);
        called++;
    }
    return called;
}

/* Lists those who are not called. Any who wait for a crew stand last, so that the rest can pass. */
static uint32_t list_line(const places *places, uint32_t area, uint32_t called, uint32_t *rows) {
    const area_def *served = &places->venue->areas[area];
    uint32_t count = 0, index = 0;
    FOR_QUEUE(row, places, served, count < MOST_IN_LINE)
        if (!awaits_crew(places, row) && index++ >= called)
            rows[count++] = row;
    FOR_QUEUE(row, places, served, places->venue->has_crews && count < MOST_IN_LINE)
        if (awaits_crew(places, row))
            rows[count++] = row;
    return count;
}

void arrange_line(throng_world *world, uint32_t area) {
    const places *places = &world->places;
    throng_walk *walk = world->floor.walk;
    uint32_t site = world->floor.area_sites[area], rows[MOST_IN_LINE];
    if (site == THRONG_NONE)
        return;
    if (is_ticket_gate(&walk->sites.items[site]) && !world->floor.has_written_line[area]) {
        arrange_gate(world, area);
        return;
    }
    uint32_t queue = has_line(world, area) ? places->areas[area].queue : 0;
    uint32_t called = queue > 0 ? call_front(world, area) : 0, length = queue - called;
    if (!world->floor.lines_changed[area] && walk->sites.items[site].line_length == length)
        return;
    walk_send(walk, rows, length > 0 ? list_line(places, area, called, rows) : 0, site, LINING_UP);
    walk->sites.items[site].line_length = length;
    world->floor.lines_changed[area] = false;
}

typedef struct queue_search {
    const places *places;
    uint32_t area;
    uint32_t action; /* The queues for a line of gates are one crowd. Otherwise THRONG_NONE. */
} queue_search;

static bool is_in_queue(const void *context, uint32_t row) {
    const queue_search *search = context;
    const visitor *visitor = visitor_at(search->places, row);
    return visitor->stage == IN_QUEUE &&
           (visitor->area == search->area || visitor->action == search->action);
}

bool has_met_queue(const throng_world *world, uint32_t row) {
    const places *places = &world->places;
    uint32_t area = visitor_at(places, row)->area;
    if (!is_limited(places, area) || claimed_area(places, row) == area)
        return false;
    uint32_t action = is_gate_area(world, area) ? visitor_at(places, row)->action : THRONG_NONE;
    return walk_has_reached(world->floor.walk, row, site_of(world, row), QUEUE_GAP_METRES) ||
           ((places->areas[area].queue > 0 || action != THRONG_NONE) &&
            walk_is_next_to(world->floor.walk, row, QUEUE_GAP_METRES, is_in_queue,
                            &(queue_search){places, area, action}));
}

/* Those whom a batch has left behind would otherwise keep the rest of it out. */
void keep_pushing_in(const throng_world *world, uint32_t row) {
    if (world->floor.has_latecomers[visitor_at(&world->places, row)->area])
        walk_follow(world->floor.walk, row, THRONG_NONE);
    else if (!is_jostled_out(world, row) || !can_be_served(world, row))
        walk_keep_entering(world->floor.walk, row, site_of(world, row));
}

/* The head of a line stands just outside its area, and those who wait for a batch get jostled out.
 * A door would pass too many if it, too, served those who are only near it. But one whose spot is
 * at the very edge may step in and be pushed out again within every tick. */
bool can_be_served(const void *context, uint32_t row) {
    const throng_world *world = context;
    uint32_t site = site_of(world, row), area = visitor_at(&world->places, row)->area;
    if (is_gate_area(world, area))
        return walk_is_first_at_gate(world->floor.walk, row, site);
    bool near_will_do = has_line(world, area) || venue_of(world)->areas[area].batch_least > 0 ||
                        is_jostled_out(world, row);
    return site == THRONG_NONE ||
           walk_has_reached(world->floor.walk, row, site, near_will_do ? AT_AREA_METRES : 0);
}

/* An agent that has just been given a goal is due to leave, and is no longer at its action. */
void prolong_service(const throng_world *world, uint32_t row, uint32_t area) {
    const visitor *visitor = visitor_at(&world->places, row);
    uint32_t due = world->crowd.columns.due[row], now = crowd_now(&world->crowd);
    if (visitor->stage != IN_SERVICE || visitor->area != area || due != now ||
        frame_mode_of(frame_of_row(&world->crowd, row)) != FRAME_AT)
        return;
    set_due(world->places.columns, row, (now + 1) & CLOCK_MASK, now);
    lose_time(world, row, world->crowd.tick_seconds);
}

/* If it started again, both its batch and the last would be one short, and the last never start. */
bool is_at_edge_of_batch(const throng_world *world, uint32_t row) {
    return venue_of(world)->areas[visitor_at(&world->places, row)->area].batch_least > 1 &&
           walk_has_reached(world->floor.walk, row, site_of(world, row), EDGE_OF_BATCH_METRES);
}

/* An agent's service cannot end until it gets there. Its group waits too, unless they are in its
 * way. */
void wait_for_latecomer(throng_world *world, uint32_t row) {
    walker_state *walker = walker_of(world, row);
    uint32_t site = site_of(world, row), area = visitor_at(&world->places, row)->area;
    if (site == THRONG_NONE ||
        (is_gate_area(world, area)
             ? walk_is_inside_gate(world->floor.walk, row, site)
             : walk_has_reached(world->floor.walk, row, site, AT_AREA_METRES))) {
        walker->is_on_way = false;
        return;
    }
    walk_keep_entering(world->floor.walk, row, site);
    world->floor.has_latecomers[area] = venue_of(world)->areas[area].batch_least > 0;
    if (world->crowd.columns.due[row] != crowd_now(&world->crowd))
        return;
    prolong_service(world, row, area);
    walker->is_on_way = !is_kept_out(world, row) || !is_at_edge_of_batch(world, row);
    if (walk_is_held_up(world->floor.walk, row))
        return;
    uint32_t leader = has_group_leader(world, walker) ? walker->leader : row;
    for (uint32_t member = leader; member != THRONG_NONE;
         member = next_member(world, leader, member))
        prolong_service(world, member, area);
}
