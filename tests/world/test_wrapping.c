/* Ticks are kept in 31 bits, and serials and spawn numbers in 32. A world that is about to pass
 * those limits, reached by altering a snapshot, must run as a new one does. */
#include "support/check.h"
#include "support/forgery.h"
#include "support/scenarios.h"
#include "support/text.h"

enum { TICKS = 64, PERIOD = 8, ROWS = 64 };

/* Nothing is left to chance, since draws depend on the tick. All that repeats does so in PERIOD. */
static const char POST_OFFICE[] =
    "facts: [Urgent]\n"
    "globals: [{name: Van, timer: [6, 2]}]\n"
    "actions:\n"
    "- {name: Pay, gives: Paid, takes: 3, patience: 5, choose: shortest queue}\n"
    "- {name: Wait, awaits: Van, takes: 2, patience: 4}\n"
    "- {name: Post, needs: Paid, while: Van, gives: Sent}\n"
    "- {name: Ride, takes: 2}\n"
    "- {name: Yawn}\n"
    "tasks: [{name: Errand, methods: [{do: [Sent, Ride]}]}]\n"
    "areas:\n"
    "- {name: Desk, action: Pay, at: [3, 0], capacity: 2, flow: 1, priority: Urgent}\n"
    "- {name: Lift, action: Ride, at: [7, 0], capacity: 3, batch: {every: 4}}\n"
    "entries:\n"
    "- {name: Door, at: [0, 0], speed: 1, goals: Errand, delay: 2}\n"
    "- {name: Side, at: [5, 0], speed: 1, goals: Errand, states: '1, Urgent'}\n"
    "events: [{at: 5, every: 8, in: Lift, goal: Yawn, then: resume, delay: 1}]\n";

static throng_world *empty_world_at(uint64_t tick, uint64_t spawned) {
    throng_builder *builder = builder_from(POST_OFFICE);
    throng_scenario *scenario;
    throng_world *world;
    throng_world_def def = throng_default_world();
    def.times_journeys = true;
    def.bar_seconds = 3;
    assert_ok(throng_compile(builder, &scenario, NULL));
    assert_ok(throng_world_create(scenario, &def, &world, NULL));
    for (int i = 0; i < PERIOD; i++)
        assert_ok(throng_tick(world, NULL, NULL));
    char bytes[8192];
    size_t size;
    assert_ok(throng_save(world, bytes, sizeof bytes, &size, NULL));
    throng_world_destroy(world);

    age_snapshot(bytes, size, tick, spawned);
    assert_ok(throng_restore(builder, NULL, bytes, size, &world, NULL));
    throng_scenario_release(scenario);
    throng_builder_destroy(builder);
    return world;
}

static void act_as_host(throng_world *world, int tick) {
    throng_spawn_def spawn = throng_default_spawn();
    spawn.entry = tick % 3 == 0;
    spawn.count = 2;
    if (tick < TICKS / 2)
        assert_ok(throng_spawn(world, &spawn, NULL, NULL));
    throng_agent agent = throng_agent_at(world, (size_t)tick * 7 % 20);
    throng_agent_info info;
    assert_ok(throng_get_agents(world, &agent, 1, &info, NULL));
    if (info.activity != THRONG_ACTING)
        return;
    uint32_t other_serial = info.serial ^ 1U << 31;
    assert_int_equal(throng_complete(world, &agent, &other_serial, 1, NULL, NULL), THRONG_STALE);
    assert_ok(
        (tick % 2 ? throng_fail : throng_complete)(world, &agent, &info.serial, 1, NULL, NULL));
}

static text state_text(const throng_world *world, uint64_t first_tick, uint64_t first_number) {
    text told = {""};
    for (size_t row = 0; row < ROWS; row++) {
        throng_agent agent = throng_agent_at(world, row);
        throng_agent_info info;
        assert_ok(throng_get_agents(world, &agent, 1, &info, NULL));
        uint32_t began = info.activity == THRONG_ACTING ? info.serial - (uint32_t)first_tick : 0;
        if (agent)
            text_join(&told, "; ",
                      text_format("%u %d %d/%d %u %g", info.number - (uint32_t)first_number,
                                  info.activity, (int)info.step.action, info.stage, began, info.x)
                          .chars);
    }
    throng_area_stats desk;
    throng_journey_stats errands;
    uint32_t goal = index_of(throng_world_scenario(world), THRONG_GOAL, "Errand");
    assert_ok(throng_get_area_stats(world, 0, &desk, NULL));
    assert_ok(throng_get_journey_stats(world, goal, &errands, NULL));
    return text_format("%s; waits %g %g; journeys %d %g", told.chars, desk.mean_wait,
                       desk.longest_wait, (int)errands.count, errands.mean);
}

static void assert_runs_as_new(uint64_t first_tick, uint64_t first_number) {
    throng_world *young = empty_world_at(PERIOD, 0),
                 *old = empty_world_at(first_tick, first_number);
    throng_builder *builder = builder_from(POST_OFFICE);
    for (int tick = 0; tick < TICKS; tick++) {
        act_as_host(young, tick);
        act_as_host(old, tick);
        if (tick % 5 == 0) /* This rebuilds the lines from the times of joining. */
            assert_ok(throng_edit(old, builder, NULL));
        assert_ok(throng_tick(young, NULL, NULL));
        assert_ok(throng_tick(old, NULL, NULL));
        assert_string_equal(state_text(old, first_tick, first_number).chars,
                            state_text(young, PERIOD, 0).chars);
    }
    throng_stats stats;
    throng_get_stats(old, &stats);
    assert_true(stats.left > 0 && stats.spawned == first_number + TICKS);
    throng_world_destroy(young);
    throng_world_destroy(old);
    throng_builder_destroy(builder);
}

TEST(the_clock_and_serials_wrap_unnoticed) {
    for (uint64_t before = 0; before < TICKS; before += PERIOD)
        for (int bits = 31; bits <= 33; bits++)
            assert_runs_as_new(((uint64_t)1 << bits) - before, 0);
}

TEST(spawn_numbers_wrap_unnoticed) {
    for (uint64_t before = 1; before < TICKS; before += 5) {
        assert_runs_as_new(PERIOD, ((uint64_t)1 << 31) - before);
        assert_runs_as_new(PERIOD, ((uint64_t)1 << 32) - before);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_clock_and_serials_wrap_unnoticed),
        cmocka_unit_test(spawn_numbers_wrap_unnoticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
