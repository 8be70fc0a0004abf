/* Queues on a floor. One for places stands in line, and one for a door or a batch crowds into the
 * area. Either takes in whoever it holds up, so its members may be far from being served. */
#include "places/admission.h"
#include "walk/inside.h"
#include "world/world.h"

/* One who is held up this near to an area, or to a member of its queue, is in that queue. */
#define QUEUE_GAP_METRES 1.0F

/* Those further back in a queue stand where they are. */
enum { MOST_IN_LINE = 512 };

static uint32_t site_of(const throng_world *world, uint32_t row) {
    return world->scenario->floor.area_sites[visitor_at(&world->places, row)->area];
}

bool has_line(const throng_world *world, uint32_t area) {
    uint32_t site = world->scenario->floor.area_sites[area];
    return site != THRONG_NONE && (world->scenario->floor.sites.items[site].line_count > 1 ||
                                   (world->places.areas[area].capacity > 0 &&
                                    world->scenario->venue.sites[area].batch_least == 0));
}

/* Those for whom a place is vacant walk in, and the line closes up behind them. */
void arrange_line(throng_world *world, uint32_t area) {
    const places *places = &world->places;
    throng_walk *walk = world->floor.walk;
    const site *served = &places->venue->sites[area];
    uint32_t site = world->scenario->floor.area_sites[area], rows[MOST_IN_LINE], count = 0;
    if (site == THRONG_NONE)
        return;
    uint32_t queue = has_line(world, area) ? places->areas[area].queue : 0;
    uint32_t called = MIN(queue, count_called(places, area)), length = queue - called;
    bool has_changed = world->floor.lines_changed[area] || *walk_line_length(walk, site) != length;
    uint32_t end = called + (has_changed ? MIN(length, MOST_IN_LINE) : 0), place = 0;
    for (uint32_t priority = 0; place < end && priority <= served->priority_count; priority++) {
        for (uint32_t row = places->lines[served->first_line + priority].front;
             row != THRONG_NONE && place < end; row = link_at(places, row)->behind) {
            if (place++ < called)
                walk_keep_entering(walk, row, site);
            else
                rows[count++] = row;
        }
    }
    if (!has_changed)
        return;
    (void)throng_walk_line_up(walk, rows, count, site, NULL);
    *walk_line_length(walk, site) = length;
    world->floor.lines_changed[area] = false;
}

typedef struct queue_search {
    const places *places;
    uint32_t area;
} queue_search;

static bool is_in_queue(const void *context, uint32_t row) {
    const queue_search *search = context;
    const visitor *visitor = visitor_at(search->places, row);
    return visitor->stage == IN_QUEUE && visitor->area == search->area;
}

bool has_met_queue(const throng_world *world, uint32_t row) {
    const places *places = &world->places;
    uint32_t area = visitor_at(places, row)->area;
    if (!is_limited(places, area) || claimed_area(places, row) == area)
        return false;
    return walk_has_reached(world->floor.walk, row, site_of(world, row), QUEUE_GAP_METRES) ||
           (places->areas[area].queue > 0 &&
            walk_is_next_to(world->floor.walk, row, QUEUE_GAP_METRES, is_in_queue,
                            &(queue_search){places, area}));
}

/* Those whom a batch has left behind would otherwise keep the rest of it out. */
void press_on(const throng_world *world, uint32_t row) {
    if (world->floor.has_latecomers[visitor_at(&world->places, row)->area])
        (void)throng_walk_stop(world->floor.walk, &row, 1, NULL);
    else
        walk_keep_entering(world->floor.walk, row, site_of(world, row));
}

/* The head of a line stands just outside its area. */
bool can_be_served(const void *context, uint32_t row) {
    const throng_world *world = context;
    uint32_t site = site_of(world, row), area = visitor_at(&world->places, row)->area;
    return site == THRONG_NONE ||
           walk_has_reached(world->floor.walk, row, site, has_line(world, area) ? ARM_METRES : 0);
}

static void prolong_service(const throng_world *world, uint32_t row, uint32_t area) {
    const visitor *visitor = visitor_at(&world->places, row);
    uint32_t *due = &world->crowd.columns.due[row], now = crowd_now(&world->crowd);
    if (visitor->stage != IN_SERVICE || visitor->area != area || *due != now)
        return;
    *due = (now + 1) & CLOCK_MASK;
    lose_time(world, row, world->crowd.tick_seconds);
}

/* Its service cannot end until it gets there. Its group waits too, unless they are in its way. */
void wait_for_latecomer(throng_world *world, uint32_t row) {
    const columns *columns = &world->crowd.columns;
    escort *escort = escort_at(columns, row);
    uint32_t site = site_of(world, row), area = visitor_at(&world->places, row)->area;
    if (site == THRONG_NONE || walk_has_reached(world->floor.walk, row, site, ARM_METRES)) {
        escort->is_on_way = false;
        return;
    }
    walk_keep_entering(world->floor.walk, row, site);
    world->floor.has_latecomers[area] = world->scenario->venue.sites[area].batch_least > 0;
    if (columns->due[row] != crowd_now(&world->crowd))
        return;
    prolong_service(world, row, area);
    if (walk_is_held_up(world->floor.walk, row))
        return;
    uint32_t leader = has_group_leader(columns, escort) ? escort->leader : row;
    for (uint32_t member = leader; member != THRONG_NONE;
         member = next_member(columns, leader, member))
        prolong_service(world, member, area);
}
