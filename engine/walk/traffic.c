#include "walk/traffic.h"

#include "base/random.h"

#define STOPPING_GAP 1.2F
/* A car that crept up to a crowd would wall it in, so if it can, it stays this far back. */
#define STANDING_BACK 5.0F
#define ACCELERATION 2.5F
#define BRAKING 3.0F
#define WIDEST_ROAD 9.0F
#define CREEPING 0.5F
#define SAMPLE_METRES 0.5F

/* A car takes its turn after the first. The turn lasts so long after its lane is clear, and longer
 * for each car that goes with it. */
#define PATIENCE_SECONDS 25.0F
#define TURN_SECONDS 4.0F
#define SECONDS_A_CAR 1.5F
#define CLEARING_SECONDS 10.0F
#define SHARED_TURN_METRES 25.0F
enum { CARS_A_TURN = 8 };

/* No side, with its reach, can span more than three cells each way. */
enum { SIDES = 4, CELLS_A_SIDE = 9 };

typedef struct road_scene {
    const terrain *terrain;
    const walkers *walkers;
    float seconds;
} road_scene;

/* The grid is filled afresh in each pace, so it covers only the lanes. Its cells are the floor's.
 */
static bool cover_lane(traffic *t, memory *memory, box floor, const traffic_lane *lane) {
    box own = box_with(box_around(lane->start, 0), vec_along(lane->start, lane->way, lane->length));
    box all = t->walls.starts ? box_with(box_with(t->lane_bounds, own.low), own.high) : own;
    box wide = box_grown(all, 2 * CAR_LENGTH);
    vec cell = {floorf(MAX(wide.low.x, 0) * WALL_CELLS_PER_METRE),
                floorf(MAX(wide.low.y, 0) * WALL_CELLS_PER_METRE)};
    edge_grid grid =
        edge_grid_over((box){vec_scale(cell, 1 / WALL_CELLS_PER_METRE),
                             {MIN(wide.high.x, floor.high.x), MIN(wide.high.y, floor.high.y)}},
                       WALL_CELLS_PER_METRE);
    grid.filed = t->walls.filed;
    if (!edge_grid_fill(&grid, memory, &t->sides, WALL_REACH))
        return false;
    memory_release(memory, t->walls.starts);
    t->walls = grid;
    t->lane_bounds = all;
    return true;
}

bool traffic_add_lane(traffic *t, memory *memory, box floor, traffic_lane lane) {
    size_t most = (size_t)(lane.length / CAR_LENGTH) + 3, sides = t->sides.capacity + SIDES * most;
    memset(&lane.cars, 0, sizeof lane.cars);
    if (memory_resize(memory, &t->sides.items, t->sides.count, sides, sizeof(edge)) &&
        VECTOR_RESERVE(memory, &t->walls.filed, CELLS_A_SIDE * sides + 1) &&
        cover_lane(t, memory, floor, &lane) && VECTOR_RESERVE(memory, &lane.cars, most) &&
        VECTOR_PUSH(memory, &t->lanes, lane)) {
        t->sides.capacity = sides;
        return true;
    }
    memory_release(memory, lane.cars.items);
    return false;
}

void traffic_release(traffic *t, memory *memory) {
    for (size_t i = 0; i < t->lanes.count; i++)
        memory_release(memory, t->lanes.items[i].cars.items);
    RELEASE_ALL(memory, t->lanes.items, t->sides.items);
    edge_grid_release(&t->walls, memory);
}

/* Returns metres along the lane, and metres to either side of its middle. */
static vec seen_from(const traffic_lane *lane, vec at) {
    vec seen = in_lane(lane, at);
    return (vec){seen.x, fabsf(seen.y)};
}

static float braking_distance(float speed) {
    return speed * speed / (2 * BRAKING);
}

/* How far along a lane the first walkers are whom a car may have to stop for. */
typedef struct obstacles {
    float in_path;
    float given_way; /* One who is on a crossing or waits at it, and can be stopped for gently. */
    bool is_crossed; /* Some of those are on their way over. */
} obstacles;

typedef struct obstacle_search {
    const walkers *walkers;
    const traffic_lane *lane;
    float from, gentle_stop;
    obstacles found;
} obstacle_search;

static void note_obstacle(void *context, uint32_t slot, vec at) {
    obstacle_search *l = context;
    vec seen = seen_from(l->lane, at);
    kerb kerb = l->walkers->rows[l->walkers->gait.rows[slot]].kerb;
    if (seen.y < PATH_HALF_WIDTH && seen.x > l->from)
        l->found.in_path = MIN(l->found.in_path, seen.x);
    if (kerb >= AT_CROSSING && seen.y < WIDEST_ROAD && seen.x > l->gentle_stop) {
        l->found.given_way = MIN(l->found.given_way, seen.x);
        l->found.is_crossed |= kerb == ON_CROSSING;
    }
}

static obstacles look_ahead(const walkers *walkers, const traffic_lane *lane, car car) {
    float horizon = car.front + braking_distance(lane->speed) + lane->speed + 2 * CAR_LENGTH;
    obstacle_search l = {walkers,
                         lane,
                         car.front,
                         car.front + braking_distance(car.speed) / 2 + STOPPING_GAP,
                         {INFINITY, INFINITY, false}};
    box ahead = box_with(box_around(vec_along(lane->start, lane->way, car.front), 0),
                         vec_along(lane->start, lane->way, horizon));
    walkers_visit(walkers, box_grown(ahead, WIDEST_ROAD), note_obstacle, &l);
    return l.found;
}

static float stop_for_walkers(obstacles seen, const car *car) {
    float soonest = car->front + braking_distance(car->speed) / 2;
    float stop = clamped(soonest, seen.in_path - STANDING_BACK, seen.in_path - STOPPING_GAP);
    return car->turn_seconds > 0 ? stop : MIN(stop, seen.given_way - 2 * STOPPING_GAP);
}

/* Moves a stop back to before any crossing that the car would stand on, if it can stop there. */
static float keep_crossing_clear(const terrain *terrain, const traffic_lane *lane, const car *car,
                                 float stop) {
    float soonest = car->front + braking_distance(car->speed) / 2, clear = stop;
    if (stop > soonest + braking_distance(lane->speed) + 4 * CAR_LENGTH)
        return stop;
    for (int i = (int)(stop / SAMPLE_METRES); i >= 0; i--) {
        float along = (float)i * SAMPLE_METRES;
        if (along < clear - CAR_LENGTH)
            break;
        if (terrain_use_at(terrain, vec_along(lane->start, lane->way, along)) == THRONG_CROSSING)
            clear = along - 2 * SAMPLE_METRES;
        if (clear < soonest - SAMPLE_METRES)
            return stop;
    }
    return clear;
}

/* Those who stand behind a car go with it. */
static void give_turn(traffic_lane *lane, size_t first) {
    for (size_t i = first; i < MIN(first + CARS_A_TURN, lane->cars.count); i++) {
        car *c = &lane->cars.items[i];
        if (i > first && c[-1].front - c->front > 2 * CAR_LENGTH)
            break;
        c->turn_seconds = MAX(c->turn_seconds, TURN_SECONDS + (float)(i - first) * SECONDS_A_CAR);
    }
}

/* The lanes at one crossing take their turns together, or walkers would never have theirs. */
static void start_turns_near(traffic *t, vec at) {
    FOR_EACH(lane, t->lanes)
        FOR_EACH(c, lane->cars)
            if (c->held_seconds > 0 && c->speed < SLOW_CAR &&
                vec_distance(car_middle(lane, c), at) < SHARED_TURN_METRES)
                c->held_seconds = MAX(c->held_seconds, PATIENCE_SECONDS);
}

/* A car whose turn cannot clear its lane gives way again, and makes up for the time. */
static void keep_turn(traffic *t, traffic_lane *lane, car *c, float held, float seconds) {
    bool had_turn = c->turn_seconds > 0, was_patient = c->held_seconds < PATIENCE_SECONDS;
    c->turn_seconds = MAX(c->turn_seconds - seconds, 0);
    c->held_seconds += held;
    if (c->held_seconds >= PATIENCE_SECONDS && was_patient)
        start_turns_near(t, car_middle(lane, c));
    if (c->held_seconds > PATIENCE_SECONDS + LONGEST_TURN) {
        c->held_seconds = -LONGEST_TURN;
        c->turn_seconds = 0;
    } else if (c->held_seconds >= PATIENCE_SECONDS && held > 0) {
        give_turn(lane, (size_t)(c - lane->cars.items));
    } else if (c->turn_seconds == 0 && (had_turn || c->speed >= MIN(lane->speed, 2 * SLOW_CAR))) {
        c->held_seconds = 0;
    }
}

bool is_overdue(const car *car) {
    return car->held_seconds > PATIENCE_SECONDS + CLEARING_SECONDS;
}

/* Returns the seconds for which walkers have held the car up. Those who only wait count for less,
 * as they may be waiting for a car in another lane. */
static float drive(const road_scene *scene, const traffic_lane *lane, car *c, const car *leader) {
    obstacles seen = look_ahead(scene->walkers, lane, *c);
    float for_walkers = stop_for_walkers(seen, c), seconds = scene->seconds;
    float for_leader = leader ? leader->front - CAR_LENGTH - STOPPING_GAP : INFINITY;
    float stop = MIN(for_walkers, for_leader);
    if (c->turn_seconds == 0)
        stop = MIN(stop, keep_crossing_clear(scene->terrain, lane, c, for_walkers));
    if (leader && leader->speed < SLOW_CAR && leader->turn_seconds == 0)
        stop = MIN(stop, keep_crossing_clear(scene->terrain, lane, c, for_leader));
    float free = MAX(stop - c->front, 0);
    c->speed = MIN(MIN(lane->speed, c->speed + ACCELERATION * seconds),
                   MIN(sqrtf(2 * BRAKING * free), free / seconds));
    c->front += c->speed * seconds;
    if (for_walkers >= for_leader || c->speed >= MIN(SLOW_CAR, lane->speed) ||
        free > braking_distance(SLOW_CAR) + STOPPING_GAP)
        return 0;
    return seen.is_crossed || seen.in_path < for_walkers + 2 * STANDING_BACK ? seconds
                                                                             : seconds / 4;
}

/* Walkers may be cornered where a lane ends, so a car whose turn fails just short of it is there.
 */
static bool has_arrived(const traffic_lane *lane, const car *c) {
    bool has_failed = c->held_seconds > PATIENCE_SECONDS + LONGEST_TURN - 1 && c->speed < CREEPING;
    return c->front > lane->length + (has_failed ? -2 * CAR_LENGTH : CAR_LENGTH);
}

static void drive_along(traffic *t, traffic_lane *lane, const road_scene *scene) {
    FOR_EACH(c, lane->cars)
        keep_turn(t, lane, c, drive(scene, lane, c, c > lane->cars.items ? c - 1 : NULL),
                  scene->seconds);
    if (lane->cars.count > 0 && has_arrived(lane, lane->cars.items))
        memmove(lane->cars.items, lane->cars.items + 1, --lane->cars.count * sizeof(car));
}

/* A car that has been kept from setting off for long starts from rest, and so can take its turn. */
static bool start_car(traffic_lane *lane, const walkers *walkers) {
    const car behind = {.front = -CAR_LENGTH - STOPPING_GAP, .speed = lane->speed};
    obstacles seen = look_ahead(walkers, lane, behind);
    float for_cars = lane->cars.count == 0
                         ? INFINITY
                         : lane->cars.items[lane->cars.count - 1].front - CAR_LENGTH;
    float room = MIN(for_cars, MIN(seen.in_path, seen.given_way - STOPPING_GAP)) - STOPPING_GAP;
    bool is_free = room > braking_distance(lane->speed);
    if (!is_free && (lane->due > -PATIENCE_SECONDS || MIN(for_cars, seen.in_path) < STOPPING_GAP))
        return false;
    ASSERT(lane->cars.count < lane->cars.capacity, "a lane has room for all that fit");
    lane->cars.items[lane->cars.count++] = (car){.speed = is_free ? lane->speed : 0};
    return true;
}

/* The sides run clockwise, so that the outside is on the left. */
static void add_sides(edge_list *sides, const traffic_lane *lane, const car *car) {
    vec left = vec_scale(vec_left(lane->way), CAR_HALF_WIDTH);
    vec front = vec_along(lane->start, lane->way, car->front);
    vec back = vec_along(front, lane->way, -CAR_LENGTH);
    vec corners[SIDES] = {vec_add(back, left), vec_add(front, left), vec_from(left, front),
                          vec_from(left, back)};
    for (size_t i = 0; i < SIDES; i++)
        sides->items[sides->count++] = (edge){corners[i], corners[(i + 1) % SIDES], 0};
}

void traffic_put_car(traffic_lane *lane, car car) {
    float limit = lane->cars.count > 0 ? lane->cars.items[lane->cars.count - 1].front - CAR_LENGTH
                                       : lane->length + CAR_LENGTH;
    if (car.front <= limit)
        lane->cars.items[lane->cars.count++] = car;
}

void traffic_file_cars(traffic *t) {
    t->sides.count = 0;
    FOR_EACH(lane, t->lanes)
        for (size_t c = 0; c < lane->cars.count; c++)
            add_sides(&t->sides, lane, &lane->cars.items[c]);
    if (t->lanes.count > 0)
        edge_grid_refill(&t->walls, &t->sides, WALL_REACH);
}

void traffic_drive(traffic *t, const terrain *terrain, const walkers *walkers, float seconds,
                   uint64_t salt) {
    for (size_t i = 0; i < t->lanes.count; i++) {
        traffic_lane *lane = &t->lanes.items[i];
        drive_along(t, lane, &(road_scene){terrain, walkers, seconds});
        lane->due -= seconds;
        if (lane->due <= 0 && start_car(lane, walkers))
            lane->due = lane->every * random_exponential(draw(salt, i));
    }
    traffic_file_cars(t);
}

vec car_middle(const traffic_lane *lane, const car *car) {
    return vec_along(lane->start, lane->way, car->front - CAR_LENGTH / 2);
}

bool traffic_leaves_room(const traffic *t, vec at) {
    FOR_EACH(lane, t->lanes) {
        vec seen = seen_from(lane, at);
        if (seen.y < CAR_HALF_WIDTH + STOPPING_GAP)
            FOR_EACH(c, lane->cars)
                if (seen.x > c->front - CAR_LENGTH - STOPPING_GAP &&
                    seen.x < c->front + braking_distance(c->speed) + STOPPING_GAP)
                    return false;
    }
    return true;
}

bool traffic_is_coming(const traffic *t, vec at, float speed) {
    FOR_EACH(lane, t->lanes) {
        vec seen = seen_from(lane, at);
        float seconds = (seen.y + PATH_HALF_WIDTH) / MAX(speed, CREEPING) + 1;
        if (seen.y < WIDEST_ROAD)
            FOR_EACH(c, lane->cars)
                if ((c->speed > CREEPING || c->turn_seconds > 0) &&
                    seen.x > c->front - CAR_LENGTH &&
                    seen.x < c->front + MAX(c->speed * seconds, claim_of(c)))
                    return true;
    }
    return false;
}
