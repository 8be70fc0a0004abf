/* What an agent is doing, in the public terms. */
#ifndef SYSTEMS_ACTIVITY_H
#define SYSTEMS_ACTIVITY_H

#include "systems/world.h"

static inline throng_activity activity_at(const frame *cursor) {
    static const throng_activity activities[] = {
        [FRAME_AT] = THRONG_ACTING,         [FRAME_READY] = THRONG_READY,
        [FRAME_DELAYED] = THRONG_READY,     [FRAME_ASKING] = THRONG_THINKING,
        [FRAME_THINKING] = THRONG_THINKING, [FRAME_STUCK] = THRONG_STUCK,
        [FRAME_NEWS] = THRONG_READY,        [FRAME_IDLE] = THRONG_IDLE,
        [FRAME_LEFT] = THRONG_GONE};
    return activities[frame_mode_of(cursor)];
}

/* A walker that cannot get to its area is stuck, though its plan is sound. */
static inline throng_activity activity_of(const throng_world *world, uint32_t row) {
    return world->floor.walk && hindrance_of(world, row) != UNHINDERED
               ? THRONG_STUCK
               : activity_at(frame_of_row(&world->crowd, row));
}

static inline throng_stage stage_at(const throng_world *world, uint32_t row) {
    stage stage = has_areas(world) ? visitor_at(&world->places, row)->stage : IN_SERVICE;
    return stage == TRAVELLING ? THRONG_TRAVELLING
           : stage == IN_QUEUE ? THRONG_IN_QUEUE
                               : THRONG_IN_SERVICE;
}

#endif
