/* Routes over a grid of rooms whose doors open and close at random. */
#include "support/dice.h"
#include "support/walking.h"

#include <math.h>

enum { ACROSS = 5, ROOMS = ACROSS * ACROSS, PITCH = 8, MOST_DOORS = 2 * ROOMS, GOALS = 4 };

typedef struct door {
    rectangle box;
    int rooms[2];
    bool closed;
} door;

typedef struct building {
    door doors[MOST_DOORS];
    int door_count;
    int goals[GOALS];
} building;

static throng_point corner_of(int room) {
    return (throng_point){PITCH * (room % ACROSS), PITCH * floor((double)room / ACROSS)};
}

static throng_point middle_of(rectangle box) {
    return (throng_point){(box.west + box.east) / 2, (box.south + box.north) / 2};
}

static rectangle goal_in(int room) {
    throng_point at = corner_of(room);
    return (rectangle){at.x + 3, at.y + 3, at.x + 4, at.y + 4};
}

static building random_building(dice *d) {
    building b = {0};
    for (int room = 0; room < ROOMS; room++) {
        throng_point at = corner_of(room);
        double along = roll_between(d, 1, 5), width = 0.6 + 0.2 * roll(d, 6);
        if (room % ACROSS > 0 && !one_in(d, 6))
            b.doors[b.door_count++] = (door){
                {at.x - 0.25, at.y + along, at.x, at.y + along + width}, {room - 1, room}, false};
        if (room >= ACROSS && !one_in(d, 6))
            b.doors[b.door_count++] =
                (door){{at.x + along, at.y - 0.25, at.x + along + width, at.y},
                       {room - ACROSS, room},
                       false};
    }
    for (int goal = 0; goal < GOALS; goal++)
        b.goals[goal] = roll(d, ROOMS);
    return b;
}

static throng_walk *open_building(const building *b) {
    throng_point points[4 * (ROOMS + MOST_DOORS)], corners[4];
    throng_ring rings[ROOMS + MOST_DOORS];
    size_t count = 0;
    for (; count < (size_t)ROOMS + b->door_count; count++) {
        throng_point at = corner_of((int)count);
        rectangle room = {at.x, at.y, at.x + PITCH - 0.25, at.y + PITCH - 0.25};
        rectangle_shape(count < ROOMS ? room : b->doors[count - ROOMS].box, points + 4 * count);
        rings[count] = (throng_ring){4, false};
    }
    throng_walk_def def = throng_default_walk();
    def.levels = &(throng_polygons){points, 4 * count, rings, count};
    def.level_count = 1;
    throng_walk *walk;
    assert_ok(throng_walk_create(&def, &walk, NULL));
    for (int i = 0; i < b->door_count; i++) {
        throng_ground_def ground = throng_default_ground();
        ground.name = "Door";
        ground.shape = rectangle_shape(b->doors[i].box, corners);
        ground.state.closed = b->doors[i].closed;
        assert_ok(throng_walk_add_ground(walk, &ground, NULL));
    }
    for (int goal = 0; goal < GOALS; goal++) {
        throng_site_def site = throng_default_site();
        site.shape = rectangle_shape(goal_in(b->goals[goal]), corners);
        assert_ok(throng_walk_add_site(walk, &site, NULL));
    }
    return walk;
}

static double between(throng_point a, throng_point b) {
    return hypot(a.x - b.x, a.y - b.y);
}

static bool opens_on(const door *door, int room) {
    return !door->closed && (door->rooms[0] == room || door->rooms[1] == room);
}

/* The shortest way by the middles of the open doors, by Bellman and Ford. Each door counts as
 * `toll` metres more. */
static double by_middles(const building *b, int room, throng_point from, int goal, double toll) {
    throng_point end = middle_of(goal_in(goal));
    double costs[MOST_DOORS], best = room == goal ? between(from, end) : INFINITY;
    for (int i = 0; i < b->door_count; i++)
        costs[i] = opens_on(&b->doors[i], goal) ? between(middle_of(b->doors[i].box), end) + toll
                                                : INFINITY;
    for (int round = 0; round < ROOMS; round++)
        for (int i = 0; i < b->door_count; i++)
            for (int j = 0; j < b->door_count; j++) {
                const door *own = &b->doors[i], *next = &b->doors[j];
                if (i != j && !next->closed &&
                    (opens_on(own, next->rooms[0]) || opens_on(own, next->rooms[1])))
                    costs[i] = fmin(costs[i], between(middle_of(own->box), middle_of(next->box)) +
                                                  toll + costs[j]);
            }
    for (int i = 0; i < b->door_count; i++)
        if (opens_on(&b->doors[i], room))
            best = fmin(best, between(from, middle_of(b->doors[i].box)) + costs[i]);
    return best;
}

static double distance_in(throng_walk *walk, throng_point from, int goal) {
    double distance;
    assert_ok(throng_walk_distance(walk, (throng_position){from.x, from.y, 0}, (uint32_t)goal,
                                   &distance, NULL));
    return distance;
}

static void compare_routes(const building *b, throng_walk *changed, dice *d) {
    throng_walk *fresh = open_building(b);
    for (int room = 0; room < ROOMS; room++) {
        throng_point from = corner_of(room);
        from = (throng_point){from.x + 0.5 + roll(d, 7), from.y + 0.5 + roll(d, 7)};
        for (int goal = 0; goal < GOALS; goal++)
            assert_true(distance_in(changed, from, goal) == distance_in(fresh, from, goal));
        if (one_in(d, 5))
            assert_between(distance_in(changed, from, 0),
                           by_middles(b, room, from, b->goals[0], -1) - 1.5,
                           by_middles(b, room, from, b->goals[0], 1) + 1);
    }
    throng_walk_destroy(fresh);
}

TEST(routes_that_were_repaired_are_those_of_a_new_walk_and_near_the_shortest) {
    for (int seed = 0; seed < 6; seed++) {
        dice d = dice_from(seed);
        building b = random_building(&d);
        throng_walk *walk = open_building(&b);
        for (int round = 0; round < 12; round++) {
            compare_routes(&b, walk, &d);
            for (int changes = roll_between(&d, 1, 4); changes > 0; changes--) {
                int i = roll(&d, b.door_count);
                b.doors[i].closed = !b.doors[i].closed;
                throng_ground_state state = {.cost = 1, .closed = b.doors[i].closed};
                assert_ok(throng_walk_set_ground(walk, (uint32_t)i, &state, NULL));
            }
        }
        throng_walk_destroy(walk);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routes_that_were_repaired_are_those_of_a_new_walk_and_near_the_shortest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
