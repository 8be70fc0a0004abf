/* A floor that is at rest may skip ticks, and then goes on as if it had run them. */
#include "support/check.h"
#include "support/scenarios.h"
#include "systems/world.h"

/* A few come at a time, and take a lift that leaves by the floor's own clock. */
#define TWO_LEVELS(more)                                                                           \
    "floor:\n"                                                                                     \
    "  parts: [{at: [0..12, 0..8]}, {at: [0..12, 0..8], level: 1}]\n"                              \
    "  lifts: [{from: [10..12, 0..2], to: [10..12, 0..2], every: 7, capacity: 2, takes: "          \
    "3}]\n" more "actions: [{name: Pay, takes: 2, choose: least crowded}]\n"                       \
    "areas: [{for: i in 0..1, name: Till<i>, action: Pay, capacity: 1, level: 1,\n"                \
    "         at: [0..1, <4*i>..<4*i + 1>]}]\n"                                                    \
    "entries: [{name: Door, goals: Pay, at: [0..3, 0..8], speed: 1..1.5}]\n"

static throng_world *world_of(const char *yaml) {
    throng_scenario *scenario = scenario_with_tick(0.25, yaml);
    throng_world *world;
    assert_ok(throng_world_create(scenario, NULL, &world, NULL));
    throng_scenario_release(scenario);
    return world;
}

static void spawn_payers(throng_world *world) {
    throng_spawn_def spawn = throng_default_spawn();
    spawn.count = 5;
    spawn.goal = index_of(world->scenario, THRONG_GOAL, "Pay");
    assert_ok(throng_spawn(world, &spawn, NULL, NULL));
}

/* Runs until a few newcomers have paid and the floor is at rest again, and returns the digest. */
static uint64_t digest_after_visit(throng_world *world) {
    spawn_payers(world);
    assert_false(floor_is_at_rest(world));
    for (int tick = 0; !floor_is_at_rest(world); tick++) {
        assert_in_range(tick, 0, 1000);
        assert_ok(throng_tick(world, NULL, NULL));
    }
    throng_stats stats;
    throng_get_stats(world, &stats);
    assert_int_equal(stats.finished, stats.spawned);
    return stats.digest;
}

/* Only the floors' clocks run in the gaps, so that the crowds' stay equal. */
TEST(skipping_ticks_equals_running_them) {
    throng_world *stepped = world_of(TWO_LEVELS("")), *skipped = world_of(TWO_LEVELS(""));
    for (uint64_t gap = 0; gap < 400; gap = 3 * gap + 5) {
        assert_int_equal(digest_after_visit(skipped), digest_after_visit(stepped));
        for (uint64_t tick = 0; tick < gap; tick++)
            assert_true(put_on_floor(stepped) && reconsider_areas(stepped) &&
                        give_walking_orders(stepped) && walk_the_floor(stepped));
        floor_skip_ticks(skipped, gap);
        assert_int_equal(skipped->floor.epoch, stepped->floor.epoch);
    }
    throng_world_destroy(stepped);
    throng_world_destroy(skipped);
}

TEST(a_world_with_no_floor_is_at_rest_and_one_with_cars_never_is) {
    throng_world *bare = world_of("actions: [{name: Pay, takes: 9}]\n");
    spawn_payers(bare);
    assert_true(floor_is_at_rest(bare));
    throng_world_destroy(bare);
    throng_world *street =
        world_of(TWO_LEVELS("  lanes: [{from: [6, 0], to: [6, 8], every: 60}]\n"));
    assert_ok(throng_tick(street, NULL, NULL));
    assert_false(floor_is_at_rest(street));
    throng_world_destroy(street);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skipping_ticks_equals_running_them),
        cmocka_unit_test(a_world_with_no_floor_is_at_rest_and_one_with_cars_never_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
