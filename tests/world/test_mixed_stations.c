/* Random stations through edits. One world runs plainly. Another skips ticks, runs short of memory
 * and passes through snapshots. They must agree, and everyone must get away in the end. */
#include "support/forgery.h"
#include "support/hardship.h"
#include "support/measuring.h"
#include "support/mixed_station.h"
#include "support/seeds.h"
#include "support/stage.h"
#include "support/threads.h"

#include <string.h>

enum { LONGEST_SECONDS = 1200, VEHICLES_PART = 190, PART_HEADER_BYTES = 16 };

static void assert_alike(const stage *plain, const stage *tried) {
    assert_int_equal(stats_of(plain).digest, stats_of(tried).digest);
    assert_same_measures(plain->world, tried->world);
    for (uint32_t i = 0; i < 2; i++) {
        throng_vehicle_stats a, b;
        assert_ok(throng_get_vehicle_stats(plain->world, i, &a, NULL));
        assert_ok(throng_get_vehicle_stats(tried->world, i, &b, NULL));
        assert_true(a.boarded == b.boarded && a.alighted == b.alighted &&
                    a.left_behind == b.left_behind && a.mean_dwell == b.mean_dwell);
    }
}

static void tick_both(stage *plain, stage *tried) {
    run_ticks(plain, 1);
    uint64_t reached;
    assert_ok(throng_skip_to(tried->world, plain->events.tick + 1, &reached, NULL));
    if (reached == plain->events.tick)
        assert_ok_on_retry(throng_tick(tried->world, NULL, NULL));
}

static int run_station(int seed, const void *context) {
    (void)context;
    dice d = dice_from(seed);
    heap h = {0};
    mixed_station station = draw_mixed_station(&d);
    throng_world_def def = throng_default_world();
    def.seed = (uint64_t)seed;
    def.threads = 1;
    def.times_journeys = true;
    stage plain = open_stage(compile_and_destroy(build_mixed_station(&station)), &def);
    def.allocator = allocator_of(&h);
    stage tried = open_stage(compile_and_destroy(build_mixed_station(&station)), &def);
    throng_builder *builder = build_mixed_station(&station);
    throng_ending ending = THRONG_GOES_ON;
    int odds = (int)(25 / station.tick);
    for (int tick = 0; ending == THRONG_GOES_ON && tick * station.tick < LONGEST_SECONDS; tick++) {
        if (tick * station.tick < STATION_CALM_SECONDS - 1 && one_in(&d, odds)) {
            change_mixed_station(&station, &d);
            throng_builder_destroy(builder);
            builder = build_mixed_station(&station);
            assert_ok(throng_edit(plain.world, builder, NULL));
            assert_ok_on_retry(throng_edit(tried.world, builder, NULL));
        }
        if (one_in(&d, odds))
            pass_through_snapshot(&tried.world, builder, &d);
        if (one_in(&d, odds / 4))
            arm_failure(&h, &d);
        tick_both(&plain, &tried);
        assert_ok(throng_get_ending(plain.world, LONGEST_SECONDS, &ending, NULL));
    }
    assert_alike(&plain, &tried);
    assert_int_equal(ending, THRONG_OVER);
    throng_builder_destroy(builder);
    close_stage(&plain);
    close_stage(&tried);
    assert_int_equal(h.bytes_held, 0);
    return 0;
}

TEST(a_station_runs_alike_through_hardship_and_empties) {
    try_seeds(24, run_station, NULL);
}

/* Returns whether the world was restored. */
static bool runs_if_restored(throng_builder *builder, char *snapshot, size_t size) {
    throng_world *world;
    throng_world_def def = throng_default_world();
    def.threads = 1;
    repair_checksum(snapshot, size);
    if (throng_restore(builder, &def, snapshot, size, &world, NULL) != THRONG_OK)
        return false;
    for (int tick = 0; tick < 5; tick++)
        assert_ok(throng_tick(world, NULL, NULL));
    throng_world_destroy(world);
    return true;
}

TEST(a_forged_vehicle_is_refused_or_runs) {
    const mixed_station station = {.tick = 1, .seeds = {1, 2, 3, 4, 5}};
    stage s = open_stage(compile_and_destroy(build_mixed_station(&station)), NULL);
    throng_builder *builder = build_mixed_station(&station);
    run_ticks(&s, 7);
    size_t size;
    assert_ok(throng_save(s.world, NULL, 0, &size, NULL));
    char *snapshot = malloc(size);
    assert_ok(throng_save(s.world, snapshot, size, &size, NULL));
    size_t at = next_part(snapshot, 0);
    while (memcmp(snapshot + at, &(uint32_t){VEHICLES_PART}, sizeof(uint32_t)) != 0)
        at = next_part(snapshot, at);
    int refused = 0;
    for (size_t byte = at + PART_HEADER_BYTES; byte < next_part(snapshot, at); byte++) {
        snapshot[byte] ^= 0x41;
        refused += !runs_if_restored(builder, snapshot, size);
        snapshot[byte] ^= 0x41;
    }
    assert_true(refused > 0 && runs_if_restored(builder, snapshot, size));
    free(snapshot);
    throng_builder_destroy(builder);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        seeded_test(a_station_runs_alike_through_hardship_and_empties),
        cmocka_unit_test(a_forged_vehicle_is_refused_or_runs)};
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
