/* An example is loaded, run, edited, saved and restored, and any one allocation on the way fails.
 * Trying the call again must give the same run, and nothing may leak. */
#include "support/heap.h"
#include "throng/formats.h"

enum { CROWD = 24, TICKS = 6 };

static throng_builder *read_example(const char *path, throng_allocator allocator) {
    throng_load_def load = throng_default_load();
    load.path = path;
    load.allocator = allocator;
    throng_builder *builder = NULL;
    assert_ok_on_retry(throng_read(&load, &builder, NULL));
    return builder;
}

static void spawn_and_tick(throng_world *world) {
    throng_spawn_def spawn = throng_default_spawn();
    spawn.entry = 0;
    spawn.count = CROWD;
    assert_ok_on_retry(throng_spawn(world, &spawn, NULL, NULL));
    for (int tick = 0; tick < TICKS; tick++)
        assert_ok_on_retry(throng_tick(world, NULL, NULL));
}

static void add_a_kiosk(throng_world *world, throng_builder *builder) {
    throng_action_def browse = throng_default_action();
    browse.name = "BrowseKiosk";
    browse.gives = "SawKiosk";
    assert_ok_on_retry(throng_add_action(builder, &browse, NULL));
    assert_ok_on_retry(throng_edit(world, builder, NULL));
}

static void save_and_restore(throng_world **world, throng_builder *builder,
                             const throng_world_def *def) {
    size_t size = 0;
    assert_ok_on_retry(throng_save(*world, NULL, 0, &size, NULL));
    size_t capacity = size;
    void *bytes = test_malloc(capacity);
    assert_ok_on_retry(throng_save(*world, bytes, capacity, &size, NULL));
    throng_world_destroy(*world);
    assert_ok_on_retry(throng_restore(builder, def, bytes, size, world, NULL));
    test_free(bytes);
}

static uint64_t digest_of_life(const char *path, heap *h) {
    throng_world_def def = throng_default_world();
    def.allocator = allocator_of(h);
    def.agents = CROWD;
    def.threads = 1;
    throng_builder *builder = read_example(path, def.allocator);
    throng_scenario *scenario = NULL;
    throng_world *world = NULL;
    assert_ok_on_retry(throng_compile(builder, &scenario, NULL));
    assert_ok_on_retry(throng_world_create(scenario, &def, &world, NULL));
    throng_scenario_release(scenario);

    spawn_and_tick(world);
    add_a_kiosk(world, builder);
    spawn_and_tick(world);
    save_and_restore(&world, builder, &def);
    spawn_and_tick(world);

    throng_stats stats;
    throng_get_stats(world, &stats);
    throng_world_destroy(world);
    throng_builder_destroy(builder);
    return stats.digest;
}

static void survives_the_failure_of_any_allocation(void **state) {
    const char *path = *state;
    heap ample = {0};
    uint64_t expected = digest_of_life(path, &ample);
    print_message("%s: %zu allocations\n", strrchr(path, '/') + 1, ample.allocations);
    assert_true(ample.allocations > 0);
    for (size_t nth = 1; nth <= ample.allocations; nth++) {
        heap flaky = {.failing_at = nth};
        if (digest_of_life(path, &flaky) != expected || flaky.bytes_held != 0)
            fail_msg("failing allocation %zu changed the run, or leaked (%zu bytes)", nth,
                     flaky.bytes_held);
    }
}

#define EXAMPLE(file)                                                                              \
    cmocka_unit_test_prestate(survives_the_failure_of_any_allocation, THRONG_EXAMPLES "/" file)

int main(void) {
    const struct CMUnitTest tests[] = {EXAMPLE("toll.yaml"), EXAMPLE("festival.yaml"),
                                       EXAMPLE("washing/washing.yaml"),
                                       EXAMPLE("smart-workers/workers.yaml")};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
