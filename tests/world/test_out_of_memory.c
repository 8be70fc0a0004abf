/* Any one allocation may fail: trying again then gives the same run, and nothing leaks. */
#include "support/heap.h"

static uint32_t goal_named(const throng_scenario *scenario, const char *name) {
    uint32_t goal = THRONG_NONE;
    assert_ok_on_retry(throng_find(scenario, THRONG_GOAL, name, &goal, NULL));
    return goal;
}

static void add_action(throng_builder *builder, const char *name, const char *needs,
                       const char *gives) {
    throng_action_def def = throng_default_action();
    def.name = name;
    def.needs = needs;
    def.gives = gives;
    def.takes = (throng_duration){THRONG_UNIFORM, .a = 0.1, .b = 0.3};
    assert_ok_on_retry(throng_add_action(builder, &def, NULL));
}

/* It has a timer, a wait, a search, a recursion and arrivals, so that each allocates. */
static void describe_workshop(throng_builder *builder) {
    throng_global_def open = throng_default_global();
    open.name = "Open";
    open.timer = (const double[]){0.7, 0.4};
    open.timer_count = 2;
    assert_ok_on_retry(throng_add_global(builder, &open, NULL));

    add_action(builder, "Paint", NULL, "Painted");
    add_action(builder, "Sand", NULL, "Smooth, -Painted");
    add_action(builder, "Wait", NULL, "Open");
    add_action(builder, "Sell", "Painted, Smooth, Open", "Sold, -Smooth");
    add_action(builder, "Restock", "Licensed", "-Sold");

    throng_task_def trade = throng_default_task();
    trade.name = "Trade";
    trade.methods = &(throng_method_def){NULL, "Sold, Restock, Trade", 1};
    trade.method_count = 1;
    assert_ok_on_retry(throng_add_task(builder, &trade, NULL));

    throng_entry_def door = throng_default_entry();
    door.name = "Door";
    door.goals = "Trade, Sold, Painted & Smooth";
    door.chances = &(throng_chance){"Licensed", 0.8};
    door.chance_count = 1;
    door.agents = 20;
    door.rate = 500;
    assert_ok_on_retry(throng_add_entry(builder, &door, NULL));
}

static throng_scenario *build_workshop(const throng_allocator *allocator) {
    throng_builder *builder = NULL;
    throng_scenario *scenario = NULL;
    assert_ok_on_retry(throng_builder_create(allocator, &builder, NULL));
    assert_ok_on_retry(throng_set_title(builder, "Workshop", NULL));
    describe_workshop(builder);
    assert_ok_on_retry(throng_compile(builder, &scenario, NULL));
    throng_builder_destroy(builder);
    return scenario;
}

static void run_ten_ticks(throng_world *world) {
    for (int tick = 0; tick < 10; tick++)
        assert_ok_on_retry(throng_tick(world, NULL, NULL));
}

static void host_a_visit(throng_world *world, const throng_scenario *scenario) {
    throng_agent visitors[3];
    throng_spawn_def spawn = throng_default_spawn();
    spawn.count = COUNT_OF(visitors);
    spawn.goal = goal_named(scenario, "Trade");
    spawn.facts = "Licensed";
    spawn.keys = (const uint64_t[]){7, 8, 9};
    assert_ok_on_retry(throng_spawn(world, &spawn, visitors, NULL));

    throng_events events;
    uint32_t paint = goal_named(scenario, "Paint");
    assert_ok_on_retry(throng_tick(world, &events, NULL));
    assert_ok_on_retry(throng_fail(world, &visitors[0], &events.serial, 1, NULL, NULL));
    assert_ok_on_retry(throng_set_goal(world, &visitors[1], 1, paint, THRONG_RESUME, NULL, NULL));
    assert_ok_on_retry(throng_remove(world, &visitors[2], 1, NULL, NULL));
}

static uint64_t digest_of_workshop(heap *h, throng_planner planner) {
    throng_world_def def = throng_default_world();
    def.allocator = allocator_of(h);
    def.planner = planner;
    def.threads = 1;
    throng_scenario *scenario = build_workshop(&def.allocator);
    throng_world *world = NULL;
    assert_ok_on_retry(throng_world_create(scenario, &def, &world, NULL));

    run_ten_ticks(world);
    host_a_visit(world, scenario);
    run_ten_ticks(world);

    const throng_stuck *reasons = NULL;
    size_t reason_count = 0;
    assert_ok_on_retry(throng_why_stuck(world, &reasons, &reason_count, NULL));
    throng_stats stats;
    throng_get_stats(world, &stats);
    throng_scenario_release(scenario);
    throng_world_destroy(world);
    return stats.digest;
}

static uint64_t length_of_plan(heap *h, throng_planner unused) {
    (void)unused;
    throng_allocator allocator = allocator_of(h);
    throng_scenario *scenario = build_workshop(&allocator);
    throng_solver *solver = NULL;
    throng_plan plan;
    assert_ok_on_retry(throng_solver_create(scenario, THRONG_DEFAULT_WORK_LIMIT, &solver, NULL));
    assert_ok_on_retry(throng_solver_start(solver, "Licensed", NULL));
    assert_ok_on_retry(throng_solve(solver, goal_named(scenario, "Trade"), &plan, NULL));
    throng_solver_destroy(solver);
    throng_scenario_release(scenario);
    return plan.count;
}

static void fail_each_allocation(uint64_t (*run)(heap *, throng_planner), throng_planner planner) {
    heap ample = {0};
    uint64_t expected = run(&ample, planner);
    assert_true(ample.allocations > 0);
    for (size_t nth = 1; nth <= ample.allocations; nth++) {
        heap flaky = {.failing_at = nth};
        if (run(&flaky, planner) != expected || flaky.bytes_held != 0)
            fail_msg("failing allocation %zu changed the run, or leaked (%zu bytes)", nth,
                     flaky.bytes_held);
    }
}

TEST(a_world_survives_the_failure_of_any_allocation) {
    fail_each_allocation(digest_of_workshop, THRONG_PROFILES);
    fail_each_allocation(digest_of_workshop, THRONG_MAX_HORIZON);
    fail_each_allocation(digest_of_workshop, THRONG_MIN_HORIZON);
}

TEST(a_solver_survives_the_failure_of_any_allocation) {
    fail_each_allocation(length_of_plan, THRONG_PROFILES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_survives_the_failure_of_any_allocation),
        cmocka_unit_test(a_solver_survives_the_failure_of_any_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
