/* Telling the walk which agents will leave the world as soon as they arrive. */
#include "crowd/durations.h"
#include "systems/floor_parts.h"

/* Whether a method has nothing to do from this step on. */
static bool is_done_from(const step *next) {
    return next[next->kind == STEP_CHECK].kind == STEP_END;
}

static bool is_at_last_action(const crowd *crowd, uint32_t row) {
    const frames *frames = &crowd->planner.frames;
    const step *steps = frames->domain->steps.items;
    const frame *at = frame_of_row(crowd, row);
    if (frame_mode_of(at) != FRAME_AT || at->action == THRONG_NONE || at->waits ||
        !takes_no_time(&frames->domain->actions[at->action]) ||
        !is_done_from(&steps[frame_index(at) + 1]))
        return false;
    do
        at = frame_get(frames, frame_parent(at));
    while (frame_mode_of(at) == FRAME_AT && is_done_from(&steps[frame_index(at)]));
    return frame_mode_of(at) == FRAME_GOAL && frame_then(at) == THRONG_LEAVE;
}

/* A group arrives with its leader, who must be on the floor for that. */
static bool leaves_on_arrival(void *context, uint32_t row) {
    const throng_world *world = context;
    const visitor *visitor = visitor_at(&world->places, row);
    return visitor->stage == TRAVELLING && walker_of(world, row)->next == THRONG_NONE &&
           !is_limited(&world->places, visitor->area) && is_at_last_action(&world->crowd, row);
}

/* The time that a walker has lately lost cannot be read once it is off the floor. */
static void book_lost_time(void *context, uint32_t row) {
    end_trip(context, row);
}

void watch_exits(throng_world *world) {
    if (has_areas(world))
        world->floor.walk->exits = (exit_hooks){leaves_on_arrival, book_lost_time, world};
}
