/* The time that walkers lose on their way, and those who are getting nowhere. */
#include "places/admission.h"
#include "places/crews.h"
#include "systems/floor_parts.h"
#include "walk/links/connectors.h"

/* Progress is a route that has shrunk by the first, or grown by the second as when a door shuts. */
#define PROGRESS_METRES 0.5F
#define DETOUR_METRES 5.0F
/* Measuring a route is costly, so it waits until this long after the last progress. */
#define UNWATCHED_SECONDS 8.0F
#define KEPT_OUT_SECONDS 12.0F

static progress *progress_at(const throng_world *world, uint32_t row) {
    return (progress *)world->crowd.columns.attached[SLOT_PROGRESS].items + row;
}

/* A follower that keeps up with its leader loses nothing of its own pace, even in a jam. */
static uint32_t measured_walker(const throng_world *world, uint32_t row) {
    const walker_state *walker = walker_of(world, row);
    return walker->order == TO_FOLLOW ? walker->leader : row;
}

void lose_time(const throng_world *world, uint32_t row, double seconds) {
    progress_at(world, row)->held_up_seconds += (float)seconds;
    add_delay(&world->places, row, seconds);
}

/* Time lost before turning to another area of the same action counts there. */
void start_trip(const throng_world *world, uint32_t row) {
    walker_of(world, row)->is_on_way = true;
    progress *own = progress_at(world, row);
    uint32_t action = visitor_at(&world->places, row)->action;
    *own = (progress){own->action == action ? own->held_up_seconds : 0, action, INFINITY, 0};
    lose_time(world, row, -walk_unshown_loss(world->floor.walk, measured_walker(world, row)));
}

void end_trip(const throng_world *world, uint32_t row) {
    lose_time(world, row, walk_unshown_loss(world->floor.walk, measured_walker(world, row)));
}

void record_hold_up(throng_world *world, uint32_t row) {
    progress *own = progress_at(world, row);
    world->places.histories[visitor_at(&world->places, row)->area].record.held_up_seconds +=
        own->held_up_seconds;
    own->held_up_seconds = 0;
}

static bool has_stepped_in(const throng_world *world, uint32_t row) {
    return walker_of(world, row)->order == TO_ENTER && walk_has_settled(world->floor.walk, row);
}

/* Whether nothing but the walk lies between the agent and its service. */
static bool only_has_to_walk(const throng_world *world, uint32_t row) {
    const places *places = &world->places;
    const visitor *visitor = visitor_at(places, row);
    if (visitor->stage == IN_QUEUE)
        return places->venue->areas[visitor->area].batch_least == 0 &&
               (places->counts[visitor->area].in_use == 0 ||
                (has_stepped_in(world, row) && !can_be_served(world, row))) &&
               has_room(places, visitor->area, 1) && !awaits_crew(places, row);
    return visitor->stage != NO_VISIT && walker_of(world, row)->is_on_way;
}

static bool is_held_at_red_light(const throng_world *world, uint32_t row) {
    return visitor_at(&world->places, row)->stage == TRAVELLING &&
           walk_faces_red_light(world->floor.walk, measured_walker(world, row));
}

/* Nothing is measured for one who waits. At a red light its time still counts, so that a run can
 * come to rest if the light will never change. */
static void look_for_progress(const throng_world *world, uint32_t row, progress *own) {
    const throng_walk *walk = world->floor.walk;
    uint32_t walker = measured_walker(world, row);
    float remaining = walk_is_waiting(walk, walker) ? INFINITY : walk_remaining(walk, walker);
    if (own->remaining == INFINITY && is_held_at_red_light(world, row))
        return;
    float enough = MIN(PROGRESS_METRES, visitor_at(&world->places, row)->speed);
    if (remaining == INFINITY || remaining < own->remaining - enough ||
        remaining > own->remaining + DETOUR_METRES) {
        own->remaining = remaining;
        own->still_seconds = 0;
    }
}

float track_progress(const throng_world *world, uint32_t row, double seconds) {
    bool travels = visitor_at(&world->places, row)->stage == TRAVELLING;
    progress *own = progress_at(world, row);
    own->still_seconds =
        travels || only_has_to_walk(world, row) ? own->still_seconds + (float)seconds : 0;
    if (own->still_seconds >= UNWATCHED_SECONDS)
        look_for_progress(world, row, own);
    if (!travels)
        return 0;
    float lost = walk_lost_share(world->floor.walk, measured_walker(world, row));
    lose_time(world, row, lost * seconds);
    return lost;
}

bool has_made_progress(const throng_world *world, uint32_t row) {
    return progress_at(world, row)->still_seconds == 0;
}

bool is_kept_out(const throng_world *world, uint32_t row) {
    const crowd *crowd = &world->crowd;
    return visitor_at(&world->places, row)->stage == IN_SERVICE &&
           walker_of(world, row)->is_on_way &&
           crowd->columns.due[row] == ((crowd_now(crowd) + 1) & CLOCK_MASK) &&
           progress_at(world, row)->still_seconds > KEPT_OUT_SECONDS;
}

bool is_jostled_out(const throng_world *world, uint32_t row) {
    return has_stepped_in(world, row) && progress_at(world, row)->still_seconds > KEPT_OUT_SECONDS;
}

static bool is_long_still(const progress *own) {
    return own->still_seconds >= NO_PROGRESS_MINUTES * 60;
}

hindrance hindrance_of(const throng_world *world, uint32_t row) {
    if (!world->floor.walk || !has_areas(world) ||
        frame_of_row(&world->crowd, row)->action == THRONG_NONE)
        return UNHINDERED;
    const visitor *visitor = visitor_at(&world->places, row);
    if (visitor->stage == NO_VISIT ||
        (visitor->stage == IN_SERVICE && !walker_of(world, row)->is_on_way))
        return UNHINDERED;
    uint32_t site = site_of(world, row);
    if (site != THRONG_NONE && walk_has_no_way(world->floor.walk, row, site))
        return will_turn_back(world, row) ? UNHINDERED : NO_WAY;
    if (walk_link_blocked_seconds(world->floor.walk, row) >= NO_PROGRESS_MINUTES * 60)
        return NO_PROGRESS;
    const progress *own = progress_at(world, row);
    return is_long_still(own) && own->remaining < INFINITY ? NO_PROGRESS : UNHINDERED;
}

bool has_waited_long_at_door(const throng_world *world, uint32_t row) {
    return world->floor.walk && has_areas(world) && is_long_still(progress_at(world, row)) &&
           is_held_at_red_light(world, row);
}
