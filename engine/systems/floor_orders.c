/* Telling walkers where their agents are going, and telling the areas who has got there. */
#include "crowd/durations.h"
#include "places/assignment.h"
#include "systems/floor_parts.h"
#include "walk/queues/ticket_gates.h"

/* A member further than this from its leader arrives by itself. */
#define GROUP_METRES 8.0
/* One who heads for another agent has reached it from this near. A dozen fit within it. */
#define PURSUIT_METRES 1.5

/* Walkers take turns to be checked on, each this often. */
#define CHECK_SECONDS 1.0
/* A walker that is losing this share of its speed may have met a queue. */
#define SLOWED 0.5F

enum { PREFETCHED_ROWS = 8 };

typedef struct walk_order {
    order_kind kind;
    uint32_t site;
    uint32_t since; /* Tells one journey, one guide or one agent to pursue from the next. */
    float speed;
} walk_order;

static bool goes_with_leader(const throng_world *world, uint32_t row) {
    const walker_state *walker = walker_of(world, row);
    if (!has_group_leader(world, walker) || parts_for_gate(world, row))
        return false;
    const visitor *theirs = visitor_at(&world->places, walker->leader);
    return theirs->stage == TRAVELLING && theirs->area == visitor_at(&world->places, row)->area;
}

static inline walk_order order_for(const throng_world *world, uint32_t row) {
    const visitor *visitor = visitor_at(&world->places, row);
    const walker_state *walker = walker_of(world, row);
    walk_order order = {TO_STAND, THRONG_NONE, 0, MIN(visitor->speed, THRONG_MAX_WALKING_SPEED)};
    if (visitor->stage == NO_VISIT)
        return walker->is_guided && has_leader(world, walker)
                   ? (walk_order){TO_FOLLOW, THRONG_NONE, walker->leader, order.speed}
                   : order;
    if (pursued_row(&world->places, row) != THRONG_NONE)
        return (walk_order){TO_PURSUE, THRONG_NONE, pursued_row(&world->places, row), order.speed};
    if (awaits_host(&world->places, row))
        return order;
    order.site = site_of(world, row);
    if (visitor->stage == TRAVELLING) {
        order.kind = order.site != THRONG_NONE && goes_with_leader(world, row) ? TO_FOLLOW : TO_GO;
        order.since = visitor->since;
    } else if (order.site != THRONG_NONE) {
        order.kind =
            visitor->stage == IN_QUEUE && has_line(world, visitor->area) ? TO_QUEUE : TO_ENTER;
    }
    return order;
}

static bool is_same_order(const walker_state *walker, walk_order order) {
    return walker->order == order.kind && walker->site == order.site &&
           walker->since == order.since;
}

static bool is_latecomer(const throng_world *world, uint32_t row) {
    return walker_of(world, row)->is_on_way && visitor_at(&world->places, row)->stage == IN_SERVICE;
}

/* A walker that is out of sight is sought at its last site. One that has had none is at its entry.
 */
static void pursue(throng_world *world, uint32_t row, uint32_t pursued) {
    throng_walk *walk = world->floor.walk;
    const walker *other = &walk->walkers.rows[pursued];
    uint32_t gate = world->scenario->floor.first_gate + walker_of(world, pursued)->entry;
    if (walk_has(walk, pursued) && other->site == THRONG_NONE && other->leader == THRONG_NONE)
        walk_send(walk, &pursued, 1, gate, STANDING);
    walk_follow(walk, row, pursued);
}

static bool is_within(const throng_world *world, uint32_t row, uint32_t other, double metres) {
    throng_position at[] = {position_on_floor(world, row), position_on_floor(world, other)};
    double east = at[0].x - at[1].x, north = at[0].y - at[1].y;
    return at[0].level == at[1].level && east * east + north * north < metres * metres;
}

static bool has_caught_up(const throng_world *world, uint32_t row) {
    const walker_state *walker = walker_of(world, row);
    return walker->order == TO_PURSUE && walk_is_on_level(world->floor.walk, row) &&
           is_within(world, row, walker->since, PURSUIT_METRES);
}

static void give_order(throng_world *world, uint32_t row, walk_order order) {
    throng_walk *walk = world->floor.walk;
    walker_state *walker = walker_of(world, row);
    const visitor *visitor = visitor_at(&world->places, row);
    if ((walker->order == TO_GO || walker->order == TO_FOLLOW) && walker->site != THRONG_NONE)
        end_trip(world, row);
    if (order.kind == TO_FOLLOW)
        walk_follow(walk, row, walker->leader);
    else if (order.kind == TO_PURSUE)
        pursue(world, row, order.since);
    else if (order.kind == TO_ENTER)
        walk_send(walk, &row, 1, order.site, ENTERING);
    else if (order.kind == TO_GO && order.site != THRONG_NONE)
        walk_send(walk, &row, 1, order.site, GOING);
    else if (has_used_gate(world, row) && walk->walkers.rows[row].intent == ENTERING)
        walk_pass_gate(walk, row, walker->site);
    else if (walker->order != TO_ENTER && !walk_is_leaving_gate(walk, row))
        walk_follow(walk, row, THRONG_NONE);

    if (order.kind == TO_QUEUE || (walker->order == TO_QUEUE && order.kind == TO_ENTER))
        world->floor.lines_changed[visitor->area] = true;
    if (order.kind == TO_GO && order.site == THRONG_NONE)
        places_arrive(&world->places, row);
    walker->order = order.kind;
    walker->site = order.site;
    walker->since = order.since;
    if (order.site != THRONG_NONE && visitor->stage == TRAVELLING)
        start_trip(world, row);
}

static void follow_order(throng_world *world, uint32_t row, walk_order order) {
    walker_state *walker = walker_of(world, row);
    if (walker->speed != order.speed)
        walk_set_speed(world->floor.walk, row, order.speed);
    if (!is_same_order(walker, order))
        give_order(world, row, order);
    walker->speed = order.speed;
}

/* Whether the order involves no line, no other walker and no arrival, so that its turn among the
 * tick's orders cannot matter. */
static bool is_private(const walker_state *walker, walk_order order) {
    return walker->leader == THRONG_NONE && walker->next == THRONG_NONE &&
           walker->order != TO_QUEUE && order.kind != TO_QUEUE && order.kind != TO_PURSUE &&
           (order.kind != TO_GO || order.site != THRONG_NONE);
}

/* Gives a private order at once. Returns whether anything is left for update_walker. */
static bool update_privately(throng_world *world, uint32_t row) {
    if (bit_get(world->crowd.columns.vacant, row))
        return walk_has(world->floor.walk, row);
    const walker_state *walker = walker_of(world, row);
    walk_order order = order_for(world, row);
    if (!is_same_order(walker, order) || walker->speed != order.speed) {
        if (!is_private(walker, order))
            return true;
        follow_order(world, row, order);
    }
    return is_latecomer(world, row) || has_caught_up(world, row) || is_member_at_gate(world, row);
}

/* With no areas there are no orders, and only those who have gone matter. */
static void update_words(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    throng_world *world = context;
    const columns *columns = &world->crowd.columns;
    if (has_areas(world))
        select_rows(world, begin, end, 1, update_privately);
    else
        memcpy(columns->selected + begin, columns->vacant + begin,
               (end - begin) * sizeof(uint64_t));
}

static void update_walker(throng_world *world, uint32_t row) {
    if (bit_get(world->crowd.columns.vacant, row)) {
        if (walk_has(world->floor.walk, row))
            walkers_remove(&world->floor.walk->walkers, row, ABSENT);
        return;
    }
    follow_order(world, row, order_for(world, row));
    if (has_caught_up(world, row))
        places_arrive(&world->places, row);
    if (is_latecomer(world, row)) {
        wait_for_latecomer(world, row);
        record_hold_up(world, row);
    }
    leave_gate(world, row);
}

void disturb_walker(const void *context, uint32_t row) {
    const throng_world *world = context;
    mark_active(&world->floor.walk->walkers, row);
}

static void disturb_movers(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const throng_world *world = context;
    for (size_t i = begin * 64; i < MIN(end * 64, world->crowd.news.count); i++)
        disturb_walker(world, news_row(&world->crowd.news, i));
}

static void update_walkers(throng_world *world) {
    const columns *columns = &world->crowd.columns;
    const news *news = &world->crowd.news;
    parallel_for(&world->crowd.team, words_for(news->count), news->count, disturb_movers, world);
    parallel_for(&world->crowd.team, columns->used / 64, columns->used, update_words, world);
    for_selected(world, update_walker);
    if (world->scenario->floor.gate_areas.count > 0)
        for_selected(world, regroup_past_gate);
    walkers *all = &world->floor.walk->walkers;
    for (size_t row = columns->used; row < MIN(world->floor.row_end, all->row_capacity); row++)
        walkers_remove(all, (uint32_t)row, ABSENT);
    world->floor.row_end = columns->used;
}

static bool is_close_to(const throng_world *world, uint32_t row, uint32_t leader) {
    return is_within(world, row, leader, GROUP_METRES) &&
           !walk_has_no_way(world->floor.walk, row, walker_of(world, row)->site);
}

/* A group arrives with its leader, so that it is served as one. */
static void report_arrival(throng_world *world, uint32_t leader) {
    if (visitor_at(&world->places, leader)->stage != TRAVELLING)
        return;
    places_arrive(&world->places, leader);
    for (uint32_t row = leader; (row = next_member(world, leader, row)) != THRONG_NONE;)
        if (walker_of(world, row)->order == TO_FOLLOW &&
            visitor_at(&world->places, row)->stage == TRAVELLING && is_close_to(world, row, leader))
            places_arrive(&world->places, row);
}

static uint64_t ticks_between_checks(const throng_world *world) {
    return tick_at(CHECK_SECONDS, world->crowd.tick_seconds);
}

static bool has_nothing_to_do(const throng_world *world, uint32_t row) {
    const visitor *visitor = visitor_at(&world->places, row);
    const walker_state *walker = walker_of(world, row);
    bool is_served = visitor->stage == IN_SERVICE && !walker->is_on_way &&
                     (walker->site == THRONG_NONE || has_made_progress(world, row));
    if (visitor->stage != NO_VISIT && (!is_served || is_member_at_gate(world, row)))
        return false;
    walk_order order = order_for(world, row);
    return order.kind != TO_FOLLOW && is_same_order(walker, order) && walker->speed == order.speed;
}

void validate_dormant(const throng_world *world) {
    const throng_walk *walk = world->floor.walk;
    for (size_t word = 0; word < world->crowd.columns.used / 64; word++)
        FOR_BITS(row, word * 64,
                 ~(active_rows(&walk->walkers, word) | world->crowd.columns.vacant[word])) {
            ASSERT(has_nothing_to_do(world, (uint32_t)row), "a dormant agent needs no order");
            ASSERT(walk_is_on_level(walk, (uint32_t)row) &&
                       (walk_is_asleep(walk, (uint32_t)row) ||
                        walk->walkers.gait.leeway[walk->walkers.slots[row]] == 0),
                   "a dormant agent's walker sleeps, or has only just been woken");
        }
}

/* Returns whether the walker has come to its area's queue. */
static bool check_walker(throng_world *world, uint32_t row) {
    prefetch_gait(&world->floor.walk->walkers, row + PREFETCHED_ROWS);
    const visitor *visitor = visitor_at(&world->places, row);
    const walker_state *walker = walker_of(world, row);
    if (has_nothing_to_do(world, row) && walk_is_asleep(world->floor.walk, row))
        mark_dormant(&world->floor.walk->walkers, row);
    if (visitor->stage == NO_VISIT || walker->site == THRONG_NONE)
        return false;
    float lost =
        track_progress(world, row, (double)ticks_between_checks(world) * world->crowd.tick_seconds);
    if (visitor->stage == IN_QUEUE && walker->order == TO_ENTER)
        keep_pushing_in(world, row);
    return lost > SLOWED && walker->order == TO_GO && has_met_queue(world, row);
}

static void track_walkers(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    throng_world *world = context;
    const venue *venue = world->places.venue;
    walk_copy_positions(world->floor.walk, (uint32_t)begin, (uint32_t)end,
                        (throng_point){venue->origin_x, venue->origin_y},
                        &visitor_at(&world->places, 0)->at, sizeof(visitor));
    select_rows(world, begin, end, ticks_between_checks(world), check_walker);
}

bool give_walking_orders(throng_world *world) {
    uint32_t areas = venue_of(world)->area_count;
    if (!walk_update_routes(world->floor.walk))
        return false;
    world->floor.epoch++;
    if (areas > 0)
        memset(world->floor.has_latecomers, 0, areas * sizeof(bool));
    update_walkers(world);
    for (uint32_t area = 0; area < areas; area++)
        arrange_line(world, area);
    return true;
}

bool walk_the_floor(throng_world *world) {
    const columns *columns = &world->crowd.columns;
    const uint32_t *arrived;
    size_t count;
    watch_exits(world);
    if (throng_walk_step(world->floor.walk, &arrived, &count, NULL) != THRONG_OK)
        return false;
    if (!has_areas(world))
        return true;
    for (size_t i = 0; i < count; i++)
        report_arrival(world, arrived[i]);
    parallel_for(&world->crowd.team, columns->used / 64, columns->used, track_walkers, world);
    for_selected(world, report_arrival);
    return true;
}
