/* The last step of a migration: waking the agents whose plans it may have changed. */
#include "systems/system.h"

/* Whether nothing would ever end the action: say it was the host's to end, and no longer is. */
static bool is_stranded(const throng_world *world, uint32_t row) {
    const crowd *crowd = &world->crowd;
    return crowd->columns.due[row] == NEVER &&
           world->domain->actions[frame_of_row(crowd, row)->action].takes.distribution !=
               THRONG_HOST &&
           stage_at(world, row) == THRONG_IN_SERVICE && deadline_of(world, row) != crowd_now(crowd);
}

/* The host's numbers for the methods may have changed, or the question may have gone. */
static void ask_again(crowd *crowd, uint32_t row) {
    crowd_restart_at(crowd, row,
                     frames_intern(&crowd->planner.frames, frame_parent(frame_of_row(crowd, row)),
                                   frame_code(FRAME_READY, 0, 0)));
}

static void wake_agents(throng_world *world, const migration *from) {
    crowd *crowd = &world->crowd;
    bool replans = from->crowd.must_replan;
    if (!replans && from->saved->places.areas.count == 0)
        return;
    FOR_AGENTS(row, &crowd->columns) {
        const frame *frame = frame_of_row(crowd, row);
        frame_mode mode = frame_mode_of(frame);
        if (mode == FRAME_AT && is_stranded(world, row))
            crowd_interrupt(crowd, row, THRONG_DISPLACED);
        else if (mode == FRAME_AT && replans &&
                 (world->domain->actions[frame->action].during.tests.count > 0 ||
                  crowd_may_react(crowd, frame)))
            crowd_recheck(crowd, row);
        else if (replans && mode == FRAME_READY && frame_flags(frame) == READY_ASKS_HOST)
            ask_again(crowd, row);
        else if (mode == FRAME_NEWS || (replans && is_paused(frame)))
            crowd_wake(crowd, row);
    }
}

const system_def replanning_system = {.commit = wake_agents};
