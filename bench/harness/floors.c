#include "harness/floors.h"

#include "common/allocator.h"
#include "harness/crowd.h"
#include "harness/require.h"

#include <math.h>
#include <stdlib.h>

enum { ROOM_METRES = 20, CROSS_POINTS = 12, GOALS = 4, NARROW_METRES = 6, WARM_STEPS = 100 };

/* Beyond the lattice, so that nobody arrives while being timed. */
static const double MARGIN = 40;

static void *allocate(size_t count, size_t size) {
    void *block = calloc(count, size);
    REQUIRE(block != NULL);
    return block;
}

static throng_point turned(throng_point point, int quarters) {
    return quarters == 0 ? point : turned((throng_point){-point.y, point.x}, quarters - 1);
}

static throng_point north_east_corner(const walking_crowd *crowd) {
    return (throng_point){crowd->size.x / 2 + (crowd->kind == NARROW_NORTH ? 0 : MARGIN),
                          crowd->size.y / 2 + (crowd->kind == NARROW_EAST ? 0 : MARGIN)};
}

/* The walls of the rooms are crosses, whose arms leave the doors between them. */
static throng_polygons floor_shape(const walking_crowd *crowd, size_t rooms_across) {
    throng_point corner = north_east_corner(crowd);
    double side = crowd->size.x;
    static const throng_point arm[] = {{8, -0.1}, {8, 0.1}, {0.1, 0.1}};
    size_t crosses = rooms_across * rooms_across;
    throng_point *points = allocate(4 + crosses * CROSS_POINTS, sizeof *points), *next = points;
    throng_ring *rings = allocate(1 + crosses, sizeof *rings);
    rings[0] = (throng_ring){4, false};
    for (int i = 0; i < 4; i++)
        *next++ = turned(i % 2 ? (throng_point){corner.y, corner.x} : corner, i);
    for (size_t cross = 0; cross < crosses; cross++) {
        size_t column = cross % rooms_across, row = cross / rooms_across;
        rings[1 + cross] = (throng_ring){CROSS_POINTS, true};
        for (int i = 0; i < CROSS_POINTS; i++) {
            throng_point point = turned(arm[i % 3], i / 3);
            *next++ = (throng_point){point.x + ((double)column + 0.5) * ROOM_METRES - side / 2,
                                     point.y + ((double)row + 0.5) * ROOM_METRES - side / 2};
        }
    }
    return (throng_polygons){points, (size_t)(next - points), rings, 1 + crosses};
}

static void add_goals(const walking_crowd *crowd) {
    throng_point corner = north_east_corner(crowd);
    for (int goal = 0; goal < GOALS; goal++) {
        double edge = goal % 2 ? corner.y : corner.x, half = goal % 2 ? corner.x : corner.y;
        throng_point strip[] = {{edge - 2, -half}, {edge, -half}, {edge, half}, {edge - 2, half}};
        for (int i = 0; i < 4; i++)
            strip[i] = turned(strip[i], goal);
        throng_site_def site = throng_default_site();
        site.shape = (throng_polygons){strip, 4, NULL, 0};
        MUST(throng_walk_add_site, crowd->walk, &site);
    }
}

static uint32_t next_random(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 33);
}

static uint32_t goal_of(floor_kind kind, uint32_t walker) {
    return kind == NARROW_EAST    ? walker % 2 * 2
           : kind == NARROW_NORTH ? walker % 2 * 2 + 1
                                  : walker % GOALS;
}

/* Numbers are shuffled, as they are in a crowd that has been mixing for a while. */
static void put_walkers(walking_crowd *crowd, size_t across, double pitch) {
    uint64_t state = 1;
    throng_point *points = allocate(crowd->count, sizeof *points);
    double jitter = fmin(0.3, pitch - 0.41);
    for (size_t i = 0; i < crowd->count; i++) {
        size_t column = i % across, row = i / across, other = next_random(&state) % (i + 1);
        crowd->numbers[i] = crowd->numbers[other];
        crowd->numbers[other] = (uint32_t)i;
        points[i].x = ((double)column + 0.5) * pitch - crowd->size.x / 2 +
                      (next_random(&state) * 0x1p-31 - 0.5) * jitter;
        points[i].y = ((double)row + 0.5) * pitch - crowd->size.y / 2 +
                      (next_random(&state) * 0x1p-31 - 0.5) * jitter;
    }
    throng_put_def put = throng_default_put();
    put.walkers = crowd->numbers;
    put.count = crowd->count;
    put.points = points;
    MUST(throng_walk_put, crowd->walk, &put);
    free(points);
    for (uint32_t walker = 0; walker < crowd->count / (crowd->kind == STANDING ? STANDERS_EACH : 1);
         walker++)
        MUST(throng_walk_go, crowd->walk, &walker, 1, goal_of(crowd->kind, walker));
}

walking_crowd walking_crowd_open(floor_kind kind, size_t count, uint32_t threads) {
    size_t across = kind == NARROW_EAST    ? count / NARROW_METRES
                    : kind == NARROW_NORTH ? NARROW_METRES
                                           : (size_t)ceil(sqrt((double)count));
    double pitch = kind == JAM ? 1 / sqrt(5) : 1;
    walking_crowd crowd = {
        .count = count,
        .numbers = allocate(count, sizeof(uint32_t)),
        .kind = kind,
        .size = {(double)across * pitch, ceil((double)count / (double)across) * pitch}};
    crowd.floor = floor_shape(&crowd, kind == ROOMS ? across / ROOM_METRES : 0);
    throng_walk_def def = throng_default_walk();
    def.levels = &crowd.floor;
    def.level_count = 1;
    def.threads = threads;
    def.jobs = openmp_team_of(threads);
    def.allocator = command_allocator();
    MUST(throng_walk_create, &def, &crowd.walk);
    add_goals(&crowd);
    put_walkers(&crowd, across, pitch);
    walking_crowd_step(&crowd, WARM_STEPS);
    return crowd;
}

void walking_crowd_close(walking_crowd *crowd) {
    throng_walk_destroy(crowd->walk);
    free(crowd->numbers);
    free((void *)crowd->floor.points);
    free((void *)crowd->floor.rings);
}

timing walking_crowd_step(walking_crowd *crowd, uint32_t steps) {
    double start = seconds_now();
    for (uint32_t step = 0; step < steps; step++) {
        const uint32_t *arrived;
        size_t count;
        MUST(throng_walk_step, crowd->walk, &arrived, &count);
        REQUIRE(count == 0);
    }
    return (timing){seconds_now() - start, crowd->count * steps};
}
