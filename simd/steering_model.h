/* The collision-free speed model of Tordeux, Chraibi and Seyfried: neighbours turn a walker, and
 * the gap to the nearest one in its path sets its speed. Added to it are a sidestep and some
 * fidgeting, which keep crowds from freezing, and hard limits, which keep bodies apart.
 *
 * Each lane is a walker, and meets its neighbours in sorted order, among others. One that is
 * out of range adds exactly nothing, so the width of a vector never shows in a result. */
#ifndef SIMD_STEERING_MODEL_H
#define SIMD_STEERING_MODEL_H

#include "simd/steering_neighbours.h"

/* These were fitted to the cases in docs/validation.md. Forces are multiples of the route's pull.
 */
#define SIGHT_SQUARED 2.5F /* Just under a strip's depth. */
#define MOST_SLACK (SIGHT_SQUARED - WIDEST_PAIR * WIDEST_PAIR)
#define PUSH 12.0F
#define REACH 0.36F         /* The slack at which the push ends. */
#define STANDING_REACH 0.5F /* Those who stand make way sooner. */
#define SIDESTEP 2.6F
#define MOST_SIDESTEP 1.35F
#define PATH_RADII 2.75F /* A walker's path is this many radii to each side. */
#define KEEP_RIGHT 0.25F
#define STUCK_DELAY 0.9F
#define STUCK_EASING 0.5F
#define STUCK_HEEDLESSNESS 0.8F
#define STUCK_WAVERING 0.6F
#define WALL_FEEL 0.15F /* The gap within which a wall turns a walker. */
#define WALL_PUSH 0.35F
#define SLIGHTEST_FORCE 0.07F
#define FULL_FORCE 0.4F
#define BRAKING_METRES 0.3F
#define IDLE_LEEWAY 0.02F
#define TINY 1e-6F

/* Each part is from -1 to 1, and stays the same for as long as the salt does. */
static inline pair fidget_directions(const steering_job *job, const block *b) {
    lanes bits = ((lanes)load_some(job->gait.rows + b->first, b->count) + job->salt) * 0x9E3779B1U;
    bits = (bits ^ bits >> 15) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    return (pair){__builtin_convertvector((integers)bits, reals) * 0x1p-31F,
                  __builtin_convertvector((integers)(bits << 14), reals) * 0x1p-31F};
}

/* The model's exponential push is here a fourth power, which ends at a finite distance. A walker
 * also steps aside from anyone ahead on whom it is closing, and by preference to its right. One who
 * is stuck presses on less and heeds those behind less, so pressure cannot lock an arch. */
static inline pair turn_from_people(const steering_job *job, const block *b, pair way, reals stuck,
                                    reals wavering) {
    reals way_squared = dot(way, way), heed_behind = 1 - stuck * STUCK_HEEDLESSNESS;
    reals reach = STANDING_REACH + way_squared * (REACH - STANDING_REACH);
    pair push = {all(0), all(0)}, way_per_speed = scaled(way, 1 / most(b->speed, all(TINY)));
    reals leftward = all(0), path = b->radius * PATH_RADII;
    FOR_NEIGHBOURS(other, job, b) {
        mask is_behind = is_less(dot(way, other.to), all(0));
        reals near = positive_part(reach - other.slack);
        near *= near;
        near *= choose(is_behind, near * heed_behind, near);
        push = (pair){push.x + other.to.x * near, push.y + other.to.y * near};

        reals closing = positive_part(way_squared - dot(way_per_speed, other.want));
        reals urge = closing * positive_part(SIGHT_SQUARED - other.squared);
        reals left = cross(way, other.to);
        urge = choose(is_less(left, wavering - closing * closing * KEEP_RIGHT), urge, -urge);
        leftward = choose(~is_behind & is_less(magnitude(left), path), leftward + urge, leftward);
    }
    leftward = least(leftward * (SIDESTEP / SIGHT_SQUARED), all(MOST_SIDESTEP));
    leftward = most(leftward, all(-MOST_SIDESTEP));
    reach *= reach;
    push = scaled(push, PUSH / (reach * reach));
    reals drive = 1 - stuck * STUCK_EASING;
    return (pair){way.x * drive - way.y * leftward - push.x,
                  way.y * drive + way.x * leftward - push.y};
}

typedef struct wall_view {
    pair away; /* A unit vector. */
    reals gap; /* It is WALL_REACH for those behind the wall. */
} wall_view;

static inline wall_view view_wall(const edge *wall, const block *b) {
    float dx = wall->b.x - wall->a.x, dy = wall->b.y - wall->a.y;
    pair along = {all(dx), all(dy)}, from = {b->at.x - wall->a.x, b->at.y - wall->a.y};
    reals share = within_unit(dot(from, along) * (1 / (dx * dx + dy * dy + TINY * TINY)));
    pair away = {from.x - share * dx, from.y - share * dy};
    reals distance = root(dot(away, away)) + TINY;
    reals gap = distance - least(b->radius, all(RADIUS_AT_WALLS));
    return (wall_view){scaled(away, 1 / distance),
                       choose(is_less(cross(along, from), all(0)), all(WALL_REACH), gap)};
}

static inline bool is_repeat(const steering_job *job, const block *b, uint32_t row, uint32_t w) {
    return job->walls[row].edges[w].tag & (w >= b->second_cells[row]);
}

/* Slides along walls, and eases off them. Two walls meet at each corner, so the corrections
 * combine by their extremes, and it counts once. */
static inline pair correction_for_walls(const steering_job *job, const block *b, pair force) {
    pair low = {all(0), all(0)}, high = low;
    for (uint32_t row = 0; row < job->wall_row_count; row++) {
        for (uint32_t w = b->walls[row].begin; w < b->walls[row].end; w++) {
            if (is_repeat(job, b, row, w))
                continue;
            wall_view wall = view_wall(&job->walls[row].edges[w], b);
            reals near = within_unit(1.2F - wall.gap * (1.2F / WALL_FEEL));
            reals into = positive_part(-dot(force, wall.away));
            pair fix = scaled(wall.away, near * (into + near * WALL_PUSH));
            low = (pair){least(low.x, fix.x), least(low.y, fix.y)};
            high = (pair){most(high.x, fix.x), most(high.y, fix.y)};
        }
    }
    return (pair){low.x + high.x, low.y + high.y};
}

static inline reals limit_by_walls(const steering_job *job, const block *b, pair heading,
                                   reals step) {
    for (uint32_t row = 0; row < job->wall_row_count; row++) {
        for (uint32_t w = b->walls[row].begin; w < b->walls[row].end; w++) {
            if (is_repeat(job, b, row, w))
                continue;
            wall_view wall = view_wall(&job->walls[row].edges[w], b);
            reals into = -dot(heading, wall.away);
            step =
                choose(is_less(all(TINY), into), least(step, positive_part(wall.gap) / into), step);
        }
    }
    return step;
}

static inline reals gap_for(reals slack, reals touching) {
    return root(slack + touching * touching) - touching;
}

/* Besides the model's speed, nobody closes more than half of the gap to any neighbour, so no two
 * can meet whatever the other does. For one beside the path, a quarter of the root of the slack is
 * less than that. */
static inline reals limit_by_people(const steering_job *job, const block *b, pair heading,
                                    reals step) {
    reals in_path = all(MOST_SLACK), in_front = in_path;
    FOR_NEIGHBOURS_AGAIN(other, job, b) {
        reals ahead = dot(heading, other.to);
        mask is_ahead = is_less(all(TINY), ahead);
        in_front = choose(is_ahead, least(in_front, other.slack), in_front);
        in_path = choose(is_ahead & is_less(other.slack, ahead * ahead),
                         least(in_path, other.slack), in_path);
    }
    in_path = positive_part(in_path);
    float per_gap = job->seconds / job->calibration.time_gap;
    step = least(step, gap_for(in_path, 2 * b->radius) * per_gap);
    step = least(step, gap_for(in_path, all(WIDEST_PAIR)) / 2);
    return choose(is_less(in_front, all(MOST_SLACK)),
                  least(step, root(positive_part(in_front)) / 4), step);
}

static inline void steer_block(const steering_job *job, const block *b) {
    reals stride = most(b->speed * job->seconds, all(TINY));
    pair way =
        scaled(load_pair(job->want_x, job->want_y, b->first, b->count), job->seconds / stride);
    reals delay = load_some(job->gait.delay + b->first, b->count);

    reals stuck = positive_part(delay - STUCK_DELAY) * (1 / (1 - STUCK_DELAY));
    pair fidget = scaled(fidget_directions(job, b), stuck);
    pair force = turn_from_people(job, b, way, stuck, fidget.x * STUCK_WAVERING);
    force = (pair){force.x + fidget.x, force.y + fidget.y};
    pair fix = correction_for_walls(job, b, force);
    force = (pair){force.x + fix.x, force.y + fix.y};

    /* Those who stand ignore a slight push, and so come to rest. */
    reals strength = root(dot(force, force));
    pair heading = scaled(force, 1 / (strength + TINY));
    reals step =
        stride * within_unit((strength - SLIGHTEST_FORCE) * (1 / (FULL_FORCE - SLIGHTEST_FORCE)));
    step = limit_by_walls(job, b, heading, limit_by_people(job, b, heading, step));
    store_some(job->next_x + b->first, b->count, b->at.x + heading.x * step);
    store_some(job->next_y + b->first, b->count, b->at.y + heading.y * step);

    reals lost = within_unit(dot(way, way) - dot(way, heading) * step / stride);
    store_some(job->gait.delay + b->first, b->count,
               delay + (lost - delay) * (job->seconds / DELAY_SECONDS));
    reals spent = step + IDLE_LEEWAY + within_unit(-dot(way, fix)) * stride;
    store_some(job->gait.leeway + b->first, b->count,
               load_some(job->gait.leeway + b->first, b->count) - spent);
}

#endif
