/* The collision-free speed model of Tordeux, Chraibi and Seyfried: neighbours turn a walker, and
 * the gap to the nearest one in its path sets its speed. Added to it are a sidestep, and ways
 * for those who are stuck to yield, which keep crowds from freezing. Hard limits keep bodies apart.
 *
 * Each lane is a walker, and meets its neighbours in sorted order, among others. One that is
 * out of range adds exactly nothing, so the width of a vector never shows in a result. */
#ifndef SIMD_STEERING_MODEL_H
#define SIMD_STEERING_MODEL_H

#include "simd/steering_neighbours.h"

/* These were fitted to the cases in docs/validation.md, and both calibrations share them. Forces
 * are multiples of the route's pull. */
#define SIGHT_SQUARED 2.5F /* Just under a strip's depth. */
#define MOST_SLACK (SIGHT_SQUARED - WIDEST_PAIR * WIDEST_PAIR)
#define WALL_PUSH 0.03F
#define SLIGHTEST_FORCE 0.07F
#define FULL_FORCE 0.4F
#define BRAKING_METRES 0.3F
#define IDLE_LEEWAY 0.2F /* Metres a second. */
#define TINY 1e-6F

/* Those who stand. */
#define STANDING_REACH 0.17F   /* They make way this much sooner. */
#define STANDING_CAUTION 20.0F /* Enough to keep a packed crowd from shaking. */
#define STANDING_LEEWAY 12.0F  /* The extra leeway that a metre of being pushed uses up. */

/* Those who meet. */
#define FIRMNESS 0.38F   /* The share of a push from ahead that a walker ignores. */
#define PATH_RADII 4.4F  /* A walker steps aside from those who would pass this near. */
#define KEEP_RIGHT 0.43F /* It passes on the right unless they are this far across that width. */
#define MOST_SIDESTEP 0.55F
#define IMPATIENCE 1.5F /* How soon delay ends the sidestep. */
#define PATIENCE_BY_CHANCE 1.6F
#define UNOPPOSED 0.5F /* Closing at up to this share of its own speed, it is not opposed. */
#define OPPOSITION 2.2F
#define MEETING 10.0F
#define LANE_KEEPING 2.0F
#define SQUEEZING 0.7F    /* The share of the gap to a wall that it gives up. */
#define HANGING_BACK 3.7F /* For a push from ahead. */
#define GIVING_WAY 0.7F   /* For being turned to the left. */
#define MOST_HANGING_BACK 0.18F

/* Those who are stuck. Each of these grows from nothing at the first to its value at a delay of 1.
 */
#define STUCK_DELAY 0.84F
#define STUCK_EASING 0.72F
#define STUCK_HEEDLESSNESS 0.45F
#define STUCK_FIDGET 0.6F
#define STUCK_WANDER 0.55F
#define STUCK_SLOWING 0.6F
#define PACKED 1.8F /* Beyond this nearness, only one who meets it can push it back. */
#define YIELDING 0.43F
#define YIELDING_BY_CHANCE 1.15F

/* Each part is from -1 to 1, and stays the same for as long as the salt does. */
static inline pair random_pair(const steering_job *job, const block *b, uint32_t salt) {
    lanes bits = ((lanes)load_some(job->gait.rows + b->first, b->count) + salt) * 0x9E3779B1U;
    bits = (bits ^ bits >> 15) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    return (pair){__builtin_convertvector((integers)bits, reals) * 0x1p-31F,
                  __builtin_convertvector((integers)(bits << 14), reals) * 0x1p-31F};
}

/* What a walker's neighbours add up to. */
typedef struct crowding {
    pair push;      /* It points towards them. */
    reals nearness; /* Each who touches the walker counts as 1. */
    reals leftward; /* The urge to step aside. */
    reals opposed;  /* How squarely it is being met, from 0 to 1. */
} crowding;

/* The model's exponential push is here a fourth power, which ends at a finite distance. A walker
 * also steps aside from anyone ahead with whom it would collide. The side comes from their relative
 * velocity, so both choose the same one, and by preference the right. One who is stuck heeds those
 * behind less, so pressure cannot lock an arch. */
static inline crowding feel_people(const steering_job *job, const block *b, pair way, reals stuck) {
    const steering_calibration *c = &job->calibration;
    reals heed_behind = 1 - stuck * stuck * STUCK_HEEDLESSNESS;
    reals reach = c->reach + (1 - dot(way, way)) * STANDING_REACH;
    pair want = scaled(way, b->speed), path = scaled(way, b->radius * PATH_RADII);
    reals backward_y = -way.y; /* Comparing the halves of a dot product saves adding them. */
    pair push = {all(0), all(0)};
    reals nearness = all(0), strongest = all(0), leftward = all(0);
    FOR_NEIGHBOURS(other, job, b) {
        mask is_behind = is_less(way.x * other.to.x, backward_y * other.to.y);
        reals near = positive_part(reach - other.slack);
        near *= near;
        nearness += near;
        near *= choose(is_behind, near * heed_behind, near);
        push = (pair){push.x + other.to.x * near, push.y + other.to.y * near};

        pair relative = {want.x - other.want.x, want.y - other.want.y};
        reals width = dot(path, relative), left = cross(relative, other.to);
        reals in_sight = choose(~is_behind & is_less(other.squared, all(SIGHT_SQUARED)),
                                SIGHT_SQUARED - other.squared, all(0));
        reals urge = positive_part(width - magnitude(left)) * in_sight;
        strongest = most(strongest, urge);
        leftward = choose(is_less(left, width * -KEEP_RIGHT), leftward + urge, leftward - urge);
    }
    /* The walker has met itself among its neighbours, which shows only in the nearness. */
    reals own = reach + 4 * b->radius * b->radius, per_reach = 1 / (reach * reach);
    reals per_urge = (1 / most(b->speed, all(TINY))) * (1 / SIGHT_SQUARED);
    return (crowding){
        scaled(push, c->push * per_reach * per_reach),
        positive_part(nearness - own * own) * per_reach, leftward * per_urge * c->sidestep,
        within_unit((strongest * per_urge / most(b->radius * PATH_RADII, all(TINY)) - UNOPPOSED) *
                    OPPOSITION)};
}

/* How hard a walker presses on. Until it is stuck, those ahead turn it aside more than they turn it
 * back. Then it eases off. Of two who are stuck face to face, one eases off
 * further and is pushed back. Their directions mostly decide which, so all who go one way agree. */
static inline reals drive_for(const steering_job *job, const crowding *crowd, pair way, reals stuck,
                              reals meekness) {
    reals yields = within_unit(0.5F + 4 * (job->yielding.x * way.x + job->yielding.y * way.y));
    yields = within_unit(yields + meekness * YIELDING_BY_CHANCE) * crowd->opposed;
    reals pushed_back = dot(way, crowd->push);
    reals drive = 1 - stuck * (STUCK_EASING + yields * YIELDING) +
                  positive_part(pushed_back) * (1 - stuck) * FIRMNESS;
    /* A packed crowd that heeded those ahead the most would otherwise drift backwards as one. */
    reals packed = within_unit(4 * (crowd->nearness - PACKED)) * (1 - crowd->opposed);
    return drive + positive_part(pushed_back - drive) * packed * stuck;
}

/* How far a walker turns to its left. Once it is held up, it keeps right of those who meet it.
 * Unless it is meek just then, it makes straight for those who stand, or it could circle for ever.
 */
static inline reals turn_for(const crowding *crowd, reals delay, reals meekness) {
    reals widest =
        MOST_SIDESTEP * within_unit(1 - delay * (IMPATIENCE - meekness * PATIENCE_BY_CHANCE));
    /* Keeping right of a stander who is still out of reach could hold it against a door's jamb. */
    reals met = least(2 * crowd->opposed * crowd->opposed + crowd->nearness * MEETING, all(1));
    return most(least(crowd->leftward, widest), -widest) -
           delay * crowd->opposed * met * LANE_KEEPING;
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
static inline pair correction_for_walls(const steering_job *job, const block *b, pair force,
                                        reals feel) {
    reals per_gap = 1.2F / feel;
    pair low = {all(0), all(0)}, high = low;
    for (uint32_t row = 0; row < job->wall_row_count; row++) {
        for (uint32_t w = b->walls[row].begin; w < b->walls[row].end; w++) {
            if (is_repeat(job, b, row, w))
                continue;
            wall_view wall = view_wall(&job->walls[row].edges[w], b);
            reals near = within_unit(1.2F - wall.gap * per_gap);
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
    const steering_calibration *c = &job->calibration;
    reals in_path = all(MOST_SLACK), in_front = in_path;
    heading = scaled(heading, all(c->flare));
    FOR_NEIGHBOURS_AGAIN(other, job, b) {
        reals ahead = dot(heading, other.to);
        mask is_ahead = is_less(all(TINY), ahead);
        in_front = choose(is_ahead, least(in_front, other.slack), in_front);
        in_path = choose(is_ahead & is_less(other.slack, ahead * ahead),
                         least(in_path, other.slack), in_path);
    }
    in_path = positive_part(in_path);
    reals gap = gap_for(in_path, 2 * b->radius);
    reals following =
        most(gap - c->spare_gap, gap * c->creep) * ((float)LONGEST_PACE / c->time_gap);
    step = choose(is_less(in_path, all(MOST_SLACK)), least(step, following), step);
    step = least(step, gap_for(in_path, all(WIDEST_PAIR)) / 2);
    return choose(is_less(in_front, all(MOST_SLACK)),
                  least(step, root(positive_part(in_front)) / 4), step);
}

/* The share of its speed that a walker keeps. Two abreast whose ways cross would carry each other
 * off, unless the one who is behind, or else the one on the left, hung back. */
static inline reals after_hanging_back(const crowding *crowd, pair way, pair heading) {
    reals back =
        positive_part(dot(heading, crowd->push) * HANGING_BACK + cross(way, heading) * GIVING_WAY);
    return 1 - least(back, all(MOST_HANGING_BACK));
}

/* A step is worked out for the longest pace and then cut down, so that no speed depends on the
 * tick. */
static inline void steer_block(const steering_job *job, const block *b) {
    reals speed = most(b->speed, all(TINY)), stride = speed * (float)LONGEST_PACE;
    reals per_speed = 1 / speed;
    float share = job->seconds * (float)(1 / LONGEST_PACE);
    pair way = scaled(load_pair(job->want_x, job->want_y, b->first, b->count), per_speed);
    reals delay = load_some(job->gait.delay + b->first, b->count), moving = dot(way, way);

    reals stuck = positive_part(delay - STUCK_DELAY) * (1 / (1 - STUCK_DELAY));
    pair fidget = scaled(random_pair(job, b, job->salt), stuck * STUCK_FIDGET);
    pair whim = random_pair(job, b, job->slow_salt); /* Its side, and its meekness. */
    crowding crowd = feel_people(job, b, way, stuck);
    reals drive = drive_for(job, &crowd, way, stuck, whim.y);
    reals turn = turn_for(&crowd, delay, whim.y) + whim.x * stuck * STUCK_WANDER;
    pair force = {way.x * drive - way.y * turn - crowd.push.x + fidget.x,
                  way.y * drive + way.x * turn - crowd.push.y + fidget.y};
    /* One who is stuck, or must get past another, squeezes up to the wall. */
    reals feel = job->calibration.wall_feel * (1 - SQUEEZING * most(stuck, crowd.opposed));
    pair fix = correction_for_walls(job, b, force, feel);
    force = (pair){force.x + fix.x, force.y + fix.y};

    /* Those who stand ignore a slight push, and so come to rest. Close neighbours damp a step,
     * which would otherwise overshoot the point at which their pushes balance. */
    reals strength = root(dot(force, force));
    pair heading = scaled(force, 1 / (strength + TINY));
    reals caution = STANDING_CAUTION + moving * (job->calibration.caution - STANDING_CAUTION);
    reals step = (strength - 0.75F * SLIGHTEST_FORCE) * stride /
                 (FULL_FORCE + stride * caution * crowd.nearness);
    step = choose(is_less(all(SLIGHTEST_FORCE), strength),
                  least(step, stride * after_hanging_back(&crowd, way, heading) *
                                  (1 - stuck * STUCK_SLOWING)),
                  all(0));
    step = limit_by_walls(job, b, heading, limit_by_people(job, b, heading, step));
    reals progress = dot(way, heading) * step * per_speed * (float)(1 / LONGEST_PACE);
    step *= share;
    store_some(job->next_x + b->first, b->count, b->at.x + heading.x * step);
    store_some(job->next_y + b->first, b->count, b->at.y + heading.y * step);

    /* A step back cancels one forward, so one who only sways counts as stuck. */
    reals lost = positive_part(moving - progress);
    store_some(job->gait.delay + b->first, b->count,
               least(delay + (lost - delay) * (job->seconds / DELAY_SECONDS), all(1)));
    /* One who stands and is pushed soon looks again, and stands where it has been pushed to. */
    reals spent = step * (1 + positive_part(1 - moving) * STANDING_LEEWAY) +
                  (IDLE_LEEWAY + within_unit(-dot(way, fix)) * speed) * job->seconds;
    store_some(job->gait.leeway + b->first, b->count,
               load_some(job->gait.leeway + b->first, b->count) - spent);
}

#endif
