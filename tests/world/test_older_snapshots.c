/* Snapshots whose parts are shorter or fewer than those that this release writes. */
#include "snapshot/snapshot.h"
#include "support/check.h"
#include "support/forgery.h"
#include "support/scenarios.h"
#include "throng/floor.h"
#include "throng/formats.h"

#include <stdlib.h>

/* What release 0.1.0 printed for `throng run SCENARIO --ticks 60 --save SNAPSHOT`. */
static const struct {
    const char *scenario, *snapshot, *area, *goal;
    uint64_t spawned, finished, steps, digest, served, journeys;
    uint32_t most_in_use;
    double longest_journey;
} RELEASED[] = {
    {"mall.yaml", THRONG_FIXTURES "/version-1-mall.snapshot", "Bench", "Rested", 14, 8, 17,
     0xcc94f6d77330077d, 6, 6, 2, 10.25},
    {"minds.yaml", THRONG_FIXTURES "/version-1-minds.snapshot", "Bench", "Outing", 47, 38, 274,
     0x27985b24c034d8af, 27, 7, 6, 24},
};

static throng_stats stats_after(throng_world *world, int ticks) {
    throng_stats stats;
    while (ticks-- > 0)
        assert_ok(throng_tick(world, NULL, NULL));
    throng_get_stats(world, &stats);
    return stats;
}

static throng_world *restore_released(size_t index, throng_builder **builder) {
    throng_world *world;
    *builder = fixture_builder(RELEASED[index].scenario, NULL, 0);
    assert_ok(throng_restore_file(*builder, NULL, RELEASED[index].snapshot, &world, NULL));
    return world;
}

TEST(snapshots_of_version_1_keep_their_agents_and_results) {
    for (size_t i = 0; i < COUNT_OF(RELEASED); i++) {
        throng_builder *builder;
        throng_world *world = restore_released(i, &builder);
        const throng_scenario *scenario = throng_world_scenario(world);
        throng_stats stats = stats_after(world, 0);
        assert_int_equal(stats.ticks, 60);
        assert_int_equal(stats.spawned, RELEASED[i].spawned);
        assert_int_equal(stats.finished, RELEASED[i].finished);
        assert_int_equal(stats.steps, RELEASED[i].steps);
        assert_int_equal(stats.digest, RELEASED[i].digest);

        throng_area_stats area;
        assert_ok(throng_get_area_stats(world, index_of(scenario, THRONG_AREA, RELEASED[i].area),
                                        &area, NULL));
        assert_true(area.open && area.capacity == 6);
        assert_int_equal(area.served, RELEASED[i].served);
        assert_int_equal(area.most_in_use, RELEASED[i].most_in_use);
        throng_journey_stats journeys;
        assert_ok(throng_get_journey_stats(world, index_of(scenario, THRONG_GOAL, RELEASED[i].goal),
                                           &journeys, NULL));
        assert_int_equal(journeys.count, RELEASED[i].journeys);
        assert_true(journeys.longest == RELEASED[i].longest_journey);

        assert_true(stats_after(world, 600).finished >= RELEASED[i].spawned);
        throng_builder_destroy(builder);
        throng_world_destroy(world);
    }
}

static void assert_same_agents(const throng_world *a, const throng_world *b) {
    for (size_t row = 0; row < 16; row++) {
        throng_agent agent = throng_agent_at(a, row);
        assert_int_equal(throng_agent_at(b, row), agent);
        throng_agent_info infos[2];
        float values[2];
        for (int side = 0; agent && side < 2; side++) {
            assert_ok(throng_get_agents(side ? b : a, &agent, 1, &infos[side], NULL));
            assert_ok(throng_get_attribute(side ? b : a, &agent, 1, 1, &values[side], NULL));
        }
        if (agent) {
            assert_memory_equal(&infos[0], &infos[1], sizeof *infos);
            assert_true(values[0] == values[1]);
        }
    }
}

TEST(a_snapshot_of_version_1_knows_names_that_are_now_composed) {
    throng_builder *builder = fixture_builder("decomposed.yaml", NULL, 0);
    throng_scenario *scenario;
    throng_world *unbroken, *resumed;
    assert_ok(throng_compile(builder, &scenario, NULL));
    assert_ok(throng_world_create(scenario, NULL, &unbroken, NULL));
    assert_ok(throng_restore_file(builder, NULL, THRONG_FIXTURES "/version-1-decomposed.snapshot",
                                  &resumed, NULL));
    assert_int_equal(throng_count(throng_world_scenario(resumed), THRONG_FACT),
                     throng_count(scenario, THRONG_FACT));
    assert_true(throng_get_global(resumed, 0));
    for (throng_stats stats = stats_after(unbroken, 16); stats.active > 0;
         stats = stats_after(unbroken, 1)) {
        assert_same_agents(unbroken, resumed);
        stats_after(resumed, 1);
    }
    assert_int_equal(stats_after(resumed, 0).finished, 10);
    for (uint32_t action = 0; action < throng_count(scenario, THRONG_ACTION); action++)
        assert_int_equal(throng_times_begun(resumed, action), throng_times_begun(unbroken, action));
    throng_world_destroy(unbroken);
    throng_world_destroy(resumed);
    throng_scenario_release(scenario);
    throng_builder_destroy(builder);
}

TEST(a_host_may_spell_names_as_the_file_does) {
    throng_builder *builder = fixture_builder("decomposed.yaml", NULL, 0);
    throng_action_def sleep = throng_default_action();
    sleep.name = "Dormir";
    sleep.needs = "Fatigue\xCC\x81";
    assert_ok(throng_add_action(builder, &sleep, NULL));
    assert_ok(throng_drop(builder, THRONG_EVENT, "Re\xCC\x81veil", NULL));
    throng_scenario *scenario = compile_and_destroy(builder);
    assert_int_equal(index_of(scenario, THRONG_AREA, "Cafe\xCC\x81"),
                     index_of(scenario, THRONG_AREA, "Caf\xC3\xA9"));
    throng_spawn_def spawn = throng_default_spawn();
    spawn.goal = index_of(scenario, THRONG_GOAL, "Dormir");
    spawn.facts = "Fatigue\xCC\x81, Pie\xCC\x80"
                  "ces = 2";
    throng_world_def def = throng_default_world();
    throng_world *world;
    assert_ok(throng_world_create(scenario, &def, &world, NULL));
    assert_ok(throng_spawn(world, &spawn, NULL, NULL));
    assert_int_equal(stats_after(world, 2).finished, 1);
    throng_world_destroy(world);
    throng_scenario_release(scenario);
}

/* The size of the part's items without the zeros that end them all. */
static uint32_t size_without_zeros(part_header part, const char *items) {
    bool may_grow = part.number < FIRST_COLUMN_PART ||
                    (part.number >= FIRST_SLOT_PART && part.number < FIRST_FACT_WORD_PART);
    uint32_t size = may_grow ? (part.item_size + 3) / 4 : part.item_size;
    for (size_t i = 0; i < part.count; i++)
        for (uint32_t byte = size; byte < part.item_size; byte++)
            if (items[i * part.item_size + byte] != 0)
                size = byte + 1;
    return size;
}

/* Writes the snapshot as a release would whose items ended sooner. `to` starts as zeros. */
static size_t shorten(const char *from, size_t size, char *to, size_t *shorter_columns) {
    size_t end = sizeof(snapshot_header);
    for (size_t at = next_part(from, 0); at < size; at = next_part(from, at)) {
        part_header part, shorter;
        memcpy(&part, from + at, sizeof part);
        const char *items = from + at + sizeof part;
        shorter = (part_header){part.number, size_without_zeros(part, items), part.count};
        *shorter_columns += part.number >= FIRST_SLOT_PART && shorter.item_size < part.item_size;
        memcpy(to + end, &shorter, sizeof shorter);
        for (size_t i = 0; i < part.count; i++)
            memcpy(to + end + sizeof part + i * shorter.item_size, items + i * part.item_size,
                   shorter.item_size);
        end = next_part(to, end);
    }
    snapshot_header header;
    memcpy(&header, from, sizeof header);
    header.size = end;
    memcpy(to, &header, sizeof header);
    repair_checksum(to, end);
    return end;
}

TEST(items_that_have_grown_since_a_snapshot_end_in_zeros) {
    for (size_t i = 0; i < COUNT_OF(RELEASED); i++) {
        throng_builder *builder;
        throng_world *world = restore_released(i, &builder), *widened;
        size_t size, shorter_columns = 0;
        assert_ok(throng_save(world, NULL, 0, &size, NULL));
        char *whole = malloc(size), *shorter = calloc(size, 1);
        assert_ok(throng_save(world, whole, size, &size, NULL));
        size_t shorter_size = shorten(whole, size, shorter, &shorter_columns);
        assert_true(shorter_size < size && shorter_columns > 0);

        assert_ok(throng_restore(builder, NULL, shorter, shorter_size, &widened, NULL));
        assert_ok(throng_save(widened, shorter, size, &shorter_size, NULL));
        assert_int_equal(shorter_size, size);
        assert_memory_equal(shorter, whole, size);
        assert_int_equal(stats_after(widened, 100).digest, stats_after(world, 100).digest);
        free(whole);
        free(shorter);
        throng_builder_destroy(builder);
        throng_world_destroy(world);
        throng_world_destroy(widened);
    }
}

/* Release 0.1.0 saved this after 110 ticks. Its trajectories had 42 people on the two levels, and
 * the rest were on the stairs or in the lift. */
TEST(a_snapshot_of_version_1_keeps_its_walkers_who_then_all_finish) {
    throng_world *world;
    throng_builder *builder = fixture_builder("walkers.yaml", NULL, 0);
    assert_ok(throng_restore_file(builder, NULL, THRONG_FIXTURES "/version-1-walkers.snapshot",
                                  &world, NULL));
    throng_walker walkers[60];
    throng_position sum = {0};
    size_t on_levels = 0;
    for (size_t i = throng_list_walkers(world, walkers, COUNT_OF(walkers)); i-- > 0;) {
        if (walkers[i].stairs != THRONG_NONE)
            continue;
        sum = (throng_position){sum.x + walkers[i].at.x, sum.y + walkers[i].at.y,
                                sum.level + walkers[i].at.level};
        on_levels++;
    }
    assert_int_equal(on_levels, 42);
    assert_int_equal(sum.level, 27);
    assert_float_equal(sum.x, 555.913, 0.01);
    assert_float_equal(sum.y, 229.988, 0.01);
    assert_int_equal(stats_after(world, 0).active, 60);
    assert_int_equal(stats_after(world, 600).finished, 60);
    throng_world_destroy(world);
    throng_builder_destroy(builder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snapshots_of_version_1_keep_their_agents_and_results),
        cmocka_unit_test(a_snapshot_of_version_1_knows_names_that_are_now_composed),
        cmocka_unit_test(a_host_may_spell_names_as_the_file_does),
        cmocka_unit_test(items_that_have_grown_since_a_snapshot_end_in_zeros),
        cmocka_unit_test(a_snapshot_of_version_1_keeps_its_walkers_who_then_all_finish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
