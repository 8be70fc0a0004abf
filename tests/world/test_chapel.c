/* Packing, seating, kinds and the turns of cars come through snapshots and a lack of memory. */
#include "support/hardship.h"
#include "support/scenarios.h"
#include "support/text.h"

#include "throng/formats.h"

static uint64_t digest_of(const throng_world *world) {
    throng_stats stats;
    throng_get_stats(world, &stats);
    return stats.digest;
}

/* With dice, the world passes through a snapshot every few ticks. */
static uint64_t run_chapel(heap *h, int ticks, dice *d) {
    text path = text_format("%s/chapel.yaml", THRONG_FIXTURES);
    throng_load_def load = throng_default_load();
    load.path = path.chars;
    load.allocator = allocator_of(h);
    throng_world_def def = throng_default_world();
    def.threads = 1;
    def.allocator = load.allocator;
    throng_builder *builder;
    throng_scenario *scenario;
    throng_world *world;
    throng_events events;
    assert_ok_on_retry(throng_read(&load, &builder, NULL));
    assert_ok_on_retry(throng_compile(builder, &scenario, NULL));
    assert_ok_on_retry(throng_world_create(scenario, &def, &world, NULL));
    for (int tick = 0; tick < ticks; tick++) {
        assert_ok_on_retry(throng_tick(world, &events, NULL));
        if (d && one_in(d, 5))
            pass_through_snapshot(&world, builder, d);
    }
    uint64_t digest = digest_of(world);
    throng_world_destroy(world);
    throng_scenario_release(scenario);
    throng_builder_destroy(builder);
    assert_int_equal(h->bytes_held, 0);
    return digest;
}

TEST(any_allocation_may_fail) {
    heap plain = {0};
    uint64_t digest = run_chapel(&plain, 3, NULL);
    for (size_t failing = 1; failing <= plain.allocations; failing++)
        assert_int_equal(run_chapel(&(heap){.failing_at = failing}, 3, NULL), digest);
}

TEST(snapshots_change_nothing) {
    dice d = dice_from(1);
    assert_int_equal(run_chapel(&(heap){0}, 160, &d), run_chapel(&(heap){0}, 160, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(snapshots_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
