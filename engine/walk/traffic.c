#include "walk/traffic.h"

#include "base/random.h"

/* A car of 4.2 by 1.8 m, and 15 cm all round that nobody steps into. */
#define CAR_LENGTH 4.5F
#define CAR_HALF_WIDTH 1.05F
#define PATH_HALF_WIDTH (CAR_HALF_WIDTH + RADIUS_AT_WALLS - 0.01F)
#define STOPPING_GAP 1.2F
#define ACCELERATION 2.5F
#define BRAKING 3.0F
#define WIDEST_ROAD 9.0F
#define CREEPING 0.5F
/* A standing car walls in the very walkers that it waits for, so in the end it leaves. */
#define LONGEST_HOLD_SECONDS 60.0F

/* No side, with its reach, can span more than three cells each way. */
enum { SIDES = 4, CELLS_A_SIDE = 9 };

bool traffic_add_lane(traffic *t, memory *memory, box floor, traffic_lane lane) {
    size_t most = (size_t)(lane.length / CAR_LENGTH) + 3, sides = t->sides.capacity + SIDES * most;
    memset(&lane.cars, 0, sizeof lane.cars);
    if (t->walls.columns == 0)
        t->walls = edge_grid_over(floor, WALL_CELLS_PER_METRE);
    if (memory_resize(memory, &t->sides.items, t->sides.count, sides, sizeof(edge)) &&
        VECTOR_RESERVE(memory, &t->walls.filed, CELLS_A_SIDE * sides + 1) &&
        edge_grid_fill(&t->walls, memory, &t->sides, WALL_REACH) &&
        VECTOR_RESERVE(memory, &lane.cars, most) && VECTOR_PUSH(memory, &t->lanes, lane)) {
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
    vec offset = vec_from(lane->start, at);
    return (vec){vec_dot(lane->way, offset), fabsf(vec_cross(lane->way, offset))};
}

static float braking_distance(float speed) {
    return speed * speed / (2 * BRAKING);
}

typedef struct obstacle_search {
    const walkers *walkers;
    const traffic_lane *lane;
    float from, gentle_stop;
    float nearest;
} obstacle_search;

static void note_obstacle(void *context, uint32_t slot, vec at) {
    obstacle_search *l = context;
    vec seen = seen_from(l->lane, at);
    bool is_waiting = l->walkers->rows[l->walkers->gait.rows[slot]].kerb >= AT_CROSSING;
    if (seen.y < PATH_HALF_WIDTH && seen.x > l->from)
        l->nearest = MIN(l->nearest, seen.x);
    else if (is_waiting && seen.y < WIDEST_ROAD && seen.x > l->gentle_stop)
        l->nearest = MIN(l->nearest, seen.x - STOPPING_GAP);
}

/* How far along the lane the first walker is for whom a car must stop. */
static float first_in_the_way(const walkers *walkers, const traffic_lane *lane, car car) {
    float horizon = car.front + braking_distance(lane->speed) + lane->speed + 3 * STOPPING_GAP;
    obstacle_search l = {walkers, lane, car.front,
                         car.front + braking_distance(car.speed) / 2 + STOPPING_GAP, INFINITY};
    box ahead = box_with(box_around(vec_along(lane->start, lane->way, car.front), 0),
                         vec_along(lane->start, lane->way, horizon));
    walkers_visit(walkers, box_grown(ahead, WIDEST_ROAD), note_obstacle, &l);
    return l.nearest;
}

static void drive_along(traffic_lane *lane, const walkers *walkers, float seconds) {
    float ahead = INFINITY;
    size_t staying = 0;
    FOR_EACH(c, lane->cars) {
        float stop = MIN(ahead, first_in_the_way(walkers, lane, *c)) - STOPPING_GAP;
        float free = MAX(stop - c->front, 0);
        c->speed = MIN(MIN(lane->speed, c->speed + ACCELERATION * seconds),
                       MIN(sqrtf(2 * BRAKING * free), free / seconds));
        c->front += c->speed * seconds;
        c->held_seconds = c->speed < CREEPING ? c->held_seconds + seconds : 0;
        ahead = c->front - CAR_LENGTH;
        if (c->front <= lane->length + CAR_LENGTH && c->held_seconds < LONGEST_HOLD_SECONDS)
            lane->cars.items[staying++] = *c;
    }
    lane->cars.count = staying;
}

static bool can_start_car(const traffic_lane *lane, const walkers *walkers) {
    float room = braking_distance(lane->speed) + STOPPING_GAP;
    car behind = {-CAR_LENGTH - STOPPING_GAP, lane->speed, 0};
    return (lane->cars.count == 0 ||
            lane->cars.items[lane->cars.count - 1].front - CAR_LENGTH > room) &&
           first_in_the_way(walkers, lane, behind) > room;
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

void traffic_drive(traffic *t, const walkers *walkers, float seconds, uint64_t salt) {
    for (size_t i = 0; i < t->lanes.count; i++) {
        traffic_lane *lane = &t->lanes.items[i];
        drive_along(lane, walkers, seconds);
        lane->due -= seconds;
        if (lane->due <= 0 && can_start_car(lane, walkers)) {
            ASSERT(lane->cars.count < lane->cars.capacity, "a lane has room for all that fit");
            lane->cars.items[lane->cars.count++] = (car){.speed = lane->speed};
            lane->due = lane->every * random_exponential(draw(salt, i));
        }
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
                if (c->speed > CREEPING && seen.x > c->front - CAR_LENGTH &&
                    seen.x < c->front + c->speed * seconds)
                    return true;
    }
    return false;
}
