/* Telling walkers where their agents are going, and telling the areas who has got there. Orders
 * allocate nothing and are given only to walkers that exist, so they cannot fail. */
#include "crowd/durations.h"
#include "systems/world.h"
#include "walk/inside.h"

#include <string.h>

/* A member further than this from its leader arrives by itself. */
#define GROUP_METRES 8.0

/* Walkers take turns to be checked on, each this often. */
#define CHECK_SECONDS 1.0
/* One who is losing this share of its speed may have met a queue. */
#define SLOWED 0.5F

typedef struct duty {
    errand errand;
    uint32_t site;
    uint32_t since; /* Tells one journey, or one guide, from the next. */
    float speed;
} duty;

static bool goes_with_leader(const throng_world *world, uint32_t row) {
    const walker_state *walker = walker_state_at(&world->crowd.columns, row);
    if (!has_group_leader(&world->crowd.columns, walker))
        return false;
    const visitor *theirs = visitor_at(&world->places, walker->leader);
    return theirs->stage == TRAVELLING && theirs->area == visitor_at(&world->places, row)->area;
}

static inline duty duty_of(const throng_world *world, uint32_t row) {
    const visitor *visitor = visitor_at(&world->places, row);
    const walker_state *walker = walker_state_at(&world->crowd.columns, row);
    duty duty = {TO_STAND, THRONG_NONE, 0, MIN(visitor->speed, THRONG_MAX_WALKING_SPEED)};
    if (visitor->stage == AT_LARGE)
        return walker->is_guided && has_leader(&world->crowd.columns, walker)
                   ? (struct duty){TO_FOLLOW, THRONG_NONE, walker->leader, duty.speed}
                   : duty;
    duty.site = site_of(world, row);
    if (visitor->stage == TRAVELLING) {
        duty.errand = duty.site != THRONG_NONE && goes_with_leader(world, row) ? TO_FOLLOW : TO_GO;
        duty.since = visitor->since;
    } else if (duty.site != THRONG_NONE) {
        duty.errand =
            visitor->stage == IN_QUEUE && has_line(world, visitor->area) ? TO_QUEUE : TO_ENTER;
    }
    return duty;
}

static bool is_same_errand(const walker_state *walker, duty duty) {
    return walker->errand == duty.errand && walker->site == duty.site &&
           walker->since == duty.since;
}

static bool is_latecomer(const throng_world *world, uint32_t row) {
    return walker_state_at(&world->crowd.columns, row)->is_on_way &&
           visitor_at(&world->places, row)->stage == IN_SERVICE;
}

static bool needs_telling(const throng_world *world, uint32_t row) {
    const columns *columns = &world->crowd.columns;
    if (bit_get(columns->vacant, row))
        return walk_has(world->floor.walk, row);
    if (!has_areas(world))
        return false;
    const walker_state *walker = walker_state_at(columns, row);
    duty duty = duty_of(world, row);
    return !is_same_errand(walker, duty) || walker->speed != duty.speed || is_latecomer(world, row);
}

static void select_words(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const throng_world *world = context;
    select_rows(world, &world->crowd.columns, begin, end, needs_telling);
}

static void start_errand(throng_world *world, uint32_t row, duty duty) {
    throng_walk *walk = world->floor.walk;
    walker_state *walker = walker_state_at(&world->crowd.columns, row);
    const visitor *visitor = visitor_at(&world->places, row);
    if (is_trip(walker->errand) && walker->site != THRONG_NONE)
        end_trip(world, row);
    if (duty.errand == TO_FOLLOW)
        (void)throng_walk_follow(walk, &row, &walker->leader, 1, NULL);
    else if (duty.errand == TO_ENTER)
        (void)throng_walk_enter(walk, &row, 1, duty.site, NULL);
    else if (duty.errand == TO_GO && duty.site != THRONG_NONE)
        (void)throng_walk_go(walk, &row, 1, duty.site, NULL);
    else if (walker->errand != TO_ENTER)
        (void)throng_walk_stop(walk, &row, 1, NULL);

    if (duty.errand == TO_QUEUE || (walker->errand == TO_QUEUE && duty.errand == TO_ENTER))
        world->floor.lines_changed[visitor->area] = true;
    if (duty.errand == TO_GO && duty.site == THRONG_NONE)
        places_arrive(&world->places, row);
    walker->errand = duty.errand;
    walker->site = duty.site;
    walker->since = duty.since;
    if (duty.site != THRONG_NONE && visitor->stage == TRAVELLING)
        start_trip(world, row);
}

static void tell(throng_world *world, uint32_t row) {
    const columns *columns = &world->crowd.columns;
    if (row >= columns->used || bit_get(columns->vacant, row)) {
        (void)throng_walk_remove(world->floor.walk, &row, 1, NULL);
        return;
    }
    walker_state *walker = walker_state_at(columns, row);
    duty duty = duty_of(world, row);
    if (walker->speed != duty.speed)
        (void)throng_walk_set_speed(world->floor.walk, &row, &duty.speed, 1, NULL);
    if (!is_same_errand(walker, duty))
        start_errand(world, row, duty);
    walker->speed = duty.speed;
    if (is_latecomer(world, row)) {
        wait_for_latecomer(world, row);
        record_hold_up(world, row);
    }
}

static void tell_everyone(throng_world *world) {
    const columns *columns = &world->crowd.columns;
    parallel_for(&world->crowd.team, columns->used / 64, columns->used, select_words, world);
    for (uint32_t word = 0; word < columns->used / 64; word++)
        for (uint64_t bits = columns->selected[word]; bits != 0; bits &= bits - 1)
            tell(world, word * 64 + lowest_bit(bits));
    for (uint32_t row = (uint32_t)columns->used; row < walk_row_limit(world->floor.walk); row++)
        if (walk_has(world->floor.walk, row))
            tell(world, row);
}

static bool is_close_to(const throng_world *world, uint32_t row, uint32_t leader) {
    throng_position at[] = {position_on_floor(world, row), position_on_floor(world, leader)};
    double east = at[0].x - at[1].x, north = at[0].y - at[1].y;
    return at[0].level == at[1].level &&
           east * east + north * north < GROUP_METRES * GROUP_METRES &&
           !walk_has_no_way(world->floor.walk, row,
                            walker_state_at(&world->crowd.columns, row)->site);
}

/* A group arrives with its leader, so that it is served as one. */
static void report_arrival(throng_world *world, uint32_t leader) {
    const columns *columns = &world->crowd.columns;
    if (visitor_at(&world->places, leader)->stage != TRAVELLING)
        return;
    places_arrive(&world->places, leader);
    for (uint32_t row = leader; (row = next_member(columns, leader, row)) != THRONG_NONE;)
        if (walker_state_at(columns, row)->errand == TO_FOLLOW &&
            visitor_at(&world->places, row)->stage == TRAVELLING && is_close_to(world, row, leader))
            places_arrive(&world->places, row);
}

static uint64_t ticks_between_checks(const throng_world *world) {
    return tick_at(CHECK_SECONDS, world->crowd.tick_seconds);
}

/* Returns whether the walker has come to its area's queue. */
static bool check_on(const throng_world *world, uint32_t row) {
    const visitor *visitor = visitor_at(&world->places, row);
    const walker_state *walker = walker_state_at(&world->crowd.columns, row);
    if (visitor->stage == AT_LARGE || walker->site == THRONG_NONE)
        return false;
    float lost =
        track_progress(world, row, (double)ticks_between_checks(world) * world->crowd.tick_seconds);
    if (visitor->stage == IN_QUEUE && walker->errand == TO_ENTER)
        press_on(world, row);
    return lost > SLOWED && walker->errand == TO_GO && has_met_queue(world, row);
}

static void follow_up(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const throng_world *world = context;
    const venue *venue = world->places.venue;
    walk_copy_positions(world->floor.walk, (uint32_t)begin * 64, (uint32_t)end * 64,
                        (throng_point){venue->origin_x, venue->origin_y},
                        &visitor_at(&world->places, 0)->at, sizeof(visitor));
    select_in_turn(world, &world->crowd.columns, begin, end, world->crowd.tick,
                   ticks_between_checks(world), check_on);
}

bool walk_the_floor(throng_world *world) {
    const columns *columns = &world->crowd.columns;
    uint32_t areas = world->scenario->venue.area_count;
    if (!world->floor.walk)
        return true;
    if (!walk_update_routes(world->floor.walk))
        return false;
    world->floor.moment++;
    memset(world->floor.has_latecomers, 0, areas * sizeof(bool));
    tell_everyone(world);
    for (uint32_t area = 0; area < areas; area++)
        arrange_line(world, area);
    const uint32_t *arrived;
    size_t count;
    if (throng_walk_step(world->floor.walk, &arrived, &count, NULL) != THRONG_OK)
        return false;
    if (!has_areas(world))
        return true;
    for (size_t i = 0; i < count; i++)
        report_arrival(world, arrived[i]);
    parallel_for(&world->crowd.team, columns->used / 64, columns->used, follow_up, world);
    for (uint32_t word = 0; word < columns->used / 64; word++)
        for (uint64_t bits = columns->selected[word]; bits != 0; bits &= bits - 1)
            report_arrival(world, word * 64 + lowest_bit(bits));
    return true;
}
