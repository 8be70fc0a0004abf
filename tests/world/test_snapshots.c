#include "support/heap.h"
#include "support/scenarios.h"
#include "throng/formats.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>

/* The version 1 fixture is of this scenario, so it must never change. */
static const char FAIR[] =
    "throng: 1\n"
    "tick: 1\n"
    "facts: [{name: Coins, range: 0..9}, Tired]\n"
    "globals: [{name: Show, timer: '20, 10'}]\n"
    "actions:\n"
    "- {name: Withdraw, gives: Coins += 3, takes: 1..3}\n"
    "- {name: Buy, needs: Coins >= 2, gives: 'Fed, Coins -= 2', takes: 2..5}\n"
    "- {name: Linger, awaits: Show, takes: exponential 3}\n"
    "- {name: Watch, needs: Fed, while: 'Show, -Tired', gives: Happy, takes: 4}\n"
    "- {name: Rest, gives: -Tired, takes: 6}\n"
    "entries:\n"
    "- {name: Gate, goals: 'Happy, Fed & -Tired', chances: {Tired: 0.3}, agents: 150, rate: 3}\n";

static throng_builder *fair(const throng_allocator *allocator) {
    throng_load_def load = throng_default_load();
    load.text = FAIR;
    load.text_bytes = sizeof FAIR - 1;
    if (allocator)
        load.allocator = *allocator;
    throng_builder *builder;
    assert_ok(throng_read(&load, &builder, NULL));

    static const double corners[][2] = {{0, 0}, {5, 0}, {9, 4}};
    for (int i = 0; i < 3; i++) {
        throng_area_def area = throng_default_area();
        area.name = (const char *[]){"Stall", "Van", "Bench"}[i];
        area.actions = i < 2 ? "Buy" : "Rest, Watch";
        area.shape = (throng_shape){corners[i], 1};
        area.capacity = i < 2 ? 4 : 40;
        area.priority = "Tired";
        area.longest_queue = 12;
        area.keeps = i == 2;
        assert_ok(throng_add_area(builder, &area, NULL));
    }
    throng_event_def rain = throng_default_event();
    rain.at = 7;
    rain.every = 25;
    rain.share = 0.3;
    rain.goal = "Rest";
    rain.then = THRONG_RESUME;
    rain.delay = (throng_duration){THRONG_UNIFORM, .a = 1, .b = 4};
    assert_ok(throng_add_event(builder, &rain, NULL));
    return builder;
}

static throng_world *open_fair(throng_world_def def) {
    throng_world *world;
    throng_scenario *scenario = compile_and_destroy(fair(NULL));
    def.times_journeys = true;
    assert_ok(throng_world_create(scenario, &def, &world, NULL));
    throng_scenario_release(scenario);
    return world;
}

/* What a host does depends only on the tick, so it does the same to a restored world. */
static void meddle(throng_world *world, uint64_t tick) {
    throng_agent agent = throng_agent_at(world, tick * 37 % 200);
    throng_agent_info info;
    throng_spawn_def spawn = throng_default_spawn();
    spawn.entry = 0;
    assert_ok(throng_get_agents(world, &agent, 1, &info, NULL));
    switch (tick % 7) {
    case 0:
        (void)throng_fail(world, &agent, &info.serial, 1, NULL, NULL);
        break;
    case 1:
        (void)throng_complete(world, &agent, &info.serial, 1, NULL, NULL);
        break;
    case 2:
        (void)throng_set_fact(world, &agent, 1, 1, 1, NULL, NULL);
        break;
    case 3:
        (void)throng_remove(world, &agent, 1, NULL, NULL);
        break;
    case 4:
        assert_ok(throng_spawn(world, &spawn, NULL, NULL));
        break;
    case 5:
        assert_ok(throng_set_open(world, THRONG_AREA, tick % 3, tick % 2, NULL));
        break;
    default:
        assert_ok(throng_set_global(world, 0, tick % 2, NULL));
    }
}

static throng_stats run_to(throng_world *world, uint64_t end) {
    throng_stats stats;
    throng_get_stats(world, &stats);
    for (uint64_t tick = stats.ticks; tick < end; tick++) {
        assert_ok(throng_tick(world, NULL, NULL));
        meddle(world, tick);
    }
    throng_get_stats(world, &stats);
    return stats;
}

typedef struct saved {
    char *bytes;
    size_t size;
} saved;

static saved save(throng_world *world) {
    saved saved;
    assert_ok(throng_save(world, NULL, 0, &saved.size, NULL));
    saved.bytes = malloc(saved.size);
    assert_ok(throng_save(world, saved.bytes, saved.size, &saved.size, NULL));
    return saved;
}

static throng_status restore(saved saved, const throng_world_def *def, throng_world **world,
                             throng_error *error) {
    throng_builder *builder = fair(NULL);
    throng_status status = throng_restore(builder, def, saved.bytes, saved.size, world, error);
    throng_builder_destroy(builder);
    return status;
}

static void assert_same_results(throng_world *a, throng_world *b, uint64_t tick) {
    throng_stats left = run_to(a, tick), right = run_to(b, tick);
    assert_memory_equal(&left, &right, offsetof(throng_stats, profile_hits));
    for (uint32_t i = 0; i < 3; i++) {
        throng_area_stats areas[2];
        assert_ok(throng_get_area_stats(a, i, &areas[0], NULL));
        assert_ok(throng_get_area_stats(b, i, &areas[1], NULL));
        assert_true(areas[0].served == areas[1].served && areas[0].mean_wait == areas[1].mean_wait);
        assert_int_equal(throng_times_begun(a, i), throng_times_begun(b, i));
    }
    throng_journey_stats journeys[2];
    uint32_t happy = index_of(throng_world_scenario(a), THRONG_GOAL, "Happy");
    assert_ok(throng_get_journey_stats(a, happy, &journeys[0], NULL));
    assert_ok(throng_get_journey_stats(b, happy, &journeys[1], NULL));
    assert_memory_equal(&journeys[0], &journeys[1], sizeof *journeys);
}

TEST(a_run_resumed_at_any_tick_ends_as_an_unbroken_one_does) {
    for (uint64_t tick = 0; tick < 90; tick++) {
        throng_world_def def = throng_default_world();
        def.seed = tick;
        def.planner = (throng_planner)(tick % 3);
        throng_world *unbroken = open_fair(def), *broken = open_fair(def), *resumed;
        run_to(broken, tick);
        saved saved = save(broken);
        def = throng_default_world();
        def.threads = 1 + tick % 3;
        def.simd = tick % 2 ? "scalar" : NULL;
        assert_ok(restore(saved, &def, &resumed, NULL));
        assert_same_results(unbroken, resumed, 130);
        assert_same_results(unbroken, broken, 130);
        free(saved.bytes);
        throng_world_destroy(unbroken);
        throng_world_destroy(broken);
        throng_world_destroy(resumed);
    }
}

TEST(an_edited_world_resumes_with_facts_that_its_scenario_no_longer_has) {
    throng_world *world = open_fair(throng_default_world()), *resumed;
    throng_builder *builder = fair(NULL);
    throng_action_def dance = throng_default_action();
    dance.name = "Dance";
    dance.gives = "Dizzy";
    run_to(world, 10);
    assert_ok(throng_add_action(builder, &dance, NULL));
    assert_ok(throng_edit(world, builder, NULL));
    throng_agent agent = throng_agent_at(world, 149);
    uint32_t dizzy = index_of(throng_world_scenario(world), THRONG_FACT, "Dizzy"), value;
    assert_ok(throng_set_fact(world, &agent, 1, dizzy, 1, NULL, NULL));
    assert_ok(throng_drop(builder, THRONG_ACTION, "Dance", NULL));
    assert_ok(throng_edit(world, builder, NULL));

    saved saved = save(world);
    assert_ok(restore(saved, NULL, &resumed, NULL));
    assert_ok(throng_get_fact(resumed, &agent, 1, dizzy, &value, NULL));
    assert_int_equal(value, 1);
    assert_same_results(world, resumed, 80);
    free(saved.bytes);
    throng_builder_destroy(builder);
    throng_world_destroy(world);
    throng_world_destroy(resumed);
}

static saved save_fair_at(uint64_t tick) {
    throng_world *world = open_fair(throng_default_world());
    run_to(world, tick);
    saved saved = save(world);
    throng_world_destroy(world);
    return saved;
}

TEST(saving_leaves_the_profiles_warm) {
    throng_world_def def = throng_default_world();
    def.threads = 1; /* Or two threads might miss the same profile. */
    throng_world *saving = open_fair(def), *untouched = open_fair(def);
    for (uint64_t tick = 1; tick < 60; tick++) {
        throng_stats stats = run_to(saving, tick);
        assert_int_equal(stats.profile_misses, run_to(untouched, tick).profile_misses);
        assert_int_equal(stats.profile_evictions, 0);
        free(save(saving).bytes);
    }
    saved often = save(saving), once = save(untouched);
    assert_int_equal(often.size, once.size);
    assert_memory_equal(often.bytes, once.bytes, once.size);
    free(often.bytes);
    free(once.bytes);
    throng_world_destroy(saving);
    throng_world_destroy(untouched);
}

TEST(a_cut_or_damaged_snapshot_is_refused) {
    saved whole = save_fair_at(33);
    throng_builder *builder = fair(NULL);
    throng_world *world;
    throng_error error;
    for (size_t at = 0; at < whole.size; at += at < 600 ? 1 : 37) {
        assert_int_equal(throng_restore(builder, NULL, whole.bytes, at, &world, &error),
                         THRONG_BAD_INPUT);
        assert_non_null(strstr(error.message, at == 0 ? "not a Throng snapshot" : "cut short"));
        whole.bytes[at] = (char)(whole.bytes[at] ^ 1 << at % 8);
        assert_int_equal(throng_restore(builder, NULL, whole.bytes, whole.size, &world, &error),
                         THRONG_BAD_INPUT);
        assert_null(world);
        whole.bytes[at] = (char)(whole.bytes[at] ^ 1 << at % 8);
    }
    throng_builder_destroy(builder);
    builder = builder_from("actions: [{name: Swim}]\n");
    assert_int_equal(throng_restore(builder, NULL, whole.bytes, whole.size, &world, &error),
                     THRONG_BAD_INPUT);
    assert_non_null(strstr(error.message, "of another scenario"));
    throng_builder_destroy(builder);
    free(whole.bytes);
}

TEST(restoring_and_saving_survive_the_failure_of_any_allocation) {
    saved saved = save_fair_at(33);
    throng_world *expected, *world;
    assert_ok(restore(saved, NULL, &expected, NULL));
    uint64_t digest = run_to(expected, 40).digest;
    heap heap = {0};
    for (size_t failing = 1; heap.allocations >= heap.failing_at; failing++) {
        throng_world_def def = throng_default_world();
        def.allocator = allocator_of(&heap);
        heap = (struct heap){0};
        throng_builder *builder = fair(&def.allocator);
        heap.failing_at = heap.allocations + failing;
        assert_ok_on_retry(throng_restore(builder, &def, saved.bytes, saved.size, &world, NULL));
        size_t size;
        assert_ok_on_retry(throng_save(world, saved.bytes, saved.size, &size, NULL));
        assert_int_equal(size, saved.size);
        struct heap afterwards = heap;
        heap.failing_at = 0;
        assert_int_equal(run_to(world, 40).digest, digest);
        throng_world_destroy(world);
        throng_builder_destroy(builder);
        assert_int_equal(heap.bytes_held, 0);
        heap = afterwards;
    }
    throng_world_destroy(expected);
    free(saved.bytes);
}

TEST(a_file_is_replaced_whole_or_not_at_all) {
    char path[] = "snapshot-XXXXXX";
    assert_int_equal(fclose(fdopen(mkstemp(path), "w")), 0);
    throng_world *world = open_fair(throng_default_world()), *resumed;
    throng_builder *builder = fair(NULL);
    run_to(world, 20);
    assert_ok(throng_save_file(world, path, NULL));
    assert_int_equal(throng_save_file(world, "no/such/folder/snapshot", NULL), THRONG_FILE_ERROR);
    assert_int_equal(throng_save_file(world, "/dev/null", NULL), THRONG_FILE_ERROR);

    struct rlimit before, tight;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &before), 0);
    tight = (struct rlimit){1000, before.rlim_max};
    assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR && setrlimit(RLIMIT_FSIZE, &tight) == 0);
    throng_status status = throng_save_file(world, path, NULL);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &before), 0);
    assert_int_equal(status, THRONG_FILE_ERROR);

    assert_ok(throng_restore_file(builder, NULL, path, &resumed, NULL));
    assert_same_results(world, resumed, 50);
    assert_int_equal(remove(path), 0);
    throng_builder_destroy(builder);
    throng_world_destroy(world);
    throng_world_destroy(resumed);
}

/* The figures are those that the version which saved it gives. */
TEST(a_snapshot_of_version_1_still_opens) {
    static const throng_area_stats areas[] = {
        {.served = 17, .mean_wait = 72.0 / 17, .mean_queue = 120.0 / 33},
        {.queue = 6, .in_use = 4, .served = 38, .mean_wait = 260.0 / 38, .mean_queue = 351.0 / 33},
        {.in_use = 40, .served = 45, .mean_wait = 6.0 / 45, .mean_queue = 84.0 / 33}};
    throng_world *resumed, *again;
    throng_builder *builder = fair(NULL);
    assert_ok(
        throng_restore_file(builder, NULL, THRONG_FIXTURES "/version-1.snapshot", &resumed, NULL));
    throng_stats stats = run_to(resumed, 33);
    assert_true(stats.ticks == 33 && stats.spawned == 249 && stats.left == 19 &&
                stats.removed == 5 && stats.active == 225 && stats.steps == 783);
    assert_int_equal(stats.digest, 0x748d7954b6563faaU);
    for (uint32_t i = 0; i < COUNT_OF(areas); i++) {
        throng_area_stats area;
        assert_ok(throng_get_area_stats(resumed, i, &area, NULL));
        assert_true(area.queue == areas[i].queue && area.in_use == areas[i].in_use &&
                    area.served == areas[i].served && area.mean_wait == areas[i].mean_wait &&
                    area.mean_queue == areas[i].mean_queue);
    }
    saved current = save(resumed);
    assert_ok(restore(current, NULL, &again, NULL));
    assert_same_results(resumed, again, 130);
    assert_true(run_to(resumed, 130).left > 100);
    free(current.bytes);
    throng_builder_destroy(builder);
    throng_world_destroy(resumed);
    throng_world_destroy(again);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_resumed_at_any_tick_ends_as_an_unbroken_one_does),
        cmocka_unit_test(an_edited_world_resumes_with_facts_that_its_scenario_no_longer_has),
        cmocka_unit_test(saving_leaves_the_profiles_warm),
        cmocka_unit_test(a_cut_or_damaged_snapshot_is_refused),
        cmocka_unit_test(restoring_and_saving_survive_the_failure_of_any_allocation),
        cmocka_unit_test(a_file_is_replaced_whole_or_not_at_all),
        cmocka_unit_test(a_snapshot_of_version_1_still_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
