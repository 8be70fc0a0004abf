/* Long runs, and far more threads than cores. */
#include "support/heap.h"
#include "support/stage.h"
#include "support/threads.h"

#ifdef NDEBUG
enum { SOAK_TICKS = 1000000, SHARED_CROWD = 270000 }; /* A chunk of rows for each thread. */
#else
enum { SOAK_TICKS = 20000, SHARED_CROWD = 30000 }; /* Sanitizers make a tick many times slower. */
#endif

enum { MANY_THREADS = 64, WALKING_CROWD = 3000 };

static stage open_fixture(const char *fixture, const char *setting, throng_world_def def) {
    def.times_journeys = true;
    return open_stage(compile_and_destroy(fixture_builder(fixture, &setting, setting != NULL)),
                      &def);
}

/* Room is added by doubling whenever the crowd sets a record, so it may yet double once. */
static void soak(const char *fixture, throng_planner planner, int ticks) {
    heap h = {0};
    throng_world_def def = throng_default_world();
    def.allocator = allocator_of(&h);
    def.planner = planner;
    def.threads = 1;
    def.cache_bytes = 32 << 10;
    stage s = open_fixture(fixture, NULL, def);
    run_ticks(&s, ticks / 10);
    size_t early_bytes = h.bytes_held;
    run_ticks(&s, ticks - ticks / 10);
    print_message("%s: %zu bytes after %d ticks, and %zu after %d\n", fixture, early_bytes,
                  ticks / 10, h.bytes_held, ticks);
    assert_true(h.bytes_held < 2 * early_bytes);
    assert_true(stats_of(&s).left > (uint64_t)ticks / 20);
    close_stage(&s);
}

TEST(memory_stays_flat_while_agents_come_and_go) {
    soak("fair.yaml", THRONG_PROFILES, SOAK_TICKS);
    soak("fair.yaml", THRONG_MAX_HORIZON, SOAK_TICKS / 10);
    soak("minds.yaml", THRONG_PROFILES, SOAK_TICKS);
    soak("mall.yaml", THRONG_PROFILES, getenv("THRONG_LARGE_TESTS") ? SOAK_TICKS : SOAK_TICKS / 20);
}

static uint64_t digest_on(uint32_t threads, const char *fixture, const char *setting,
                          uint64_t agents) {
    throng_world_def def = throng_default_world();
    def.threads = threads;
    def.agents = agents;
    stage s = open_fixture(fixture, setting, def);
    run_ticks(&s, 36);
    uint64_t digest = stats_of(&s).digest;
    close_stage(&s);
    return digest;
}

static void assert_same_on_many_threads(const char *fixture, const char *setting, uint64_t agents) {
    assert_int_equal(digest_on(MANY_THREADS, fixture, setting, agents),
                     digest_on(1, fixture, setting, agents));
}

TEST(sixty_four_threads_give_the_run_that_one_gives) {
    assert_same_on_many_threads("fair.yaml", NULL, SHARED_CROWD);
    assert_same_on_many_threads("minds.yaml", NULL, SHARED_CROWD);
    assert_same_on_many_threads("mall.yaml", "depth=800", WALKING_CROWD);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_stays_flat_while_agents_come_and_go),
        cmocka_unit_test(sixty_four_threads_give_the_run_that_one_gives),
    };
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
