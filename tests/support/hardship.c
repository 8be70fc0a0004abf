#include "support/hardship.h"

void arm_failure(heap *h, dice *d) {
    h->failing_at = h->allocations + 1 + (size_t)roll(d, 1 << roll(d, 8));
}

void pass_through_snapshot(throng_world **world, throng_builder *builder, dice *d) {
    throng_world_def def = throng_default_world();
    size_t capacity, size;
    assert_ok(throng_get_def(*world, &def, NULL));
    assert_ok_on_retry(throng_save(*world, NULL, 0, &capacity, NULL));
    char *bytes = malloc(capacity);
    assert_ok_on_retry(throng_save(*world, bytes, capacity, &size, NULL));
    throng_world_destroy(*world);

    def.threads = (uint32_t)roll_between(d, 1, 3);
    def.simd = throng_simd_name((size_t)roll(d, 4));
    def.cache_bytes = (size_t)roll(d, 3) << roll_between(d, 12, 20);
    assert_ok_on_retry(throng_restore(builder, &def, bytes, size, world, NULL));
    free(bytes);
}

void inspect_at_random(throng_world *world, dice *d) {
    throng_agent agent = throng_agent_at(world, (size_t)roll(d, 8));
    const throng_stuck *reasons;
    const throng_headcount *heads;
    size_t count, room = (size_t)roll(d, 500);
    switch (roll(d, 5)) {
    case 0:
        assert_ok_on_retry(throng_why_stuck(world, &reasons, &count, NULL));
        break;
    case 1:
        assert_ok_on_retry(throng_count_heads(world, &heads, &count, NULL));
        break;
    case 2:
        assert_ok_on_retry(throng_reserve(world, room, NULL));
        break;
    case 3:
        assert_ok_on_retry(throng_plan_ahead(world, 1000, NULL, NULL));
        break;
    default:
        if (agent) {
            assert_ok_on_retry(throng_get_plan(world, agent, &(throng_agent_plan){0}, NULL));
            assert_ok_on_retry(throng_explain(world, agent, &(throng_explanation){0}, NULL));
        }
    }
}
