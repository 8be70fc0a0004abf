/* A run on a floor is the same on any machine, and through snapshots, edits and lack of memory. */
#include "support/heap.h"
#include "support/strollers.h"
#include "throng/formats.h"

#include <string.h>

#define FLOOR                                                                                      \
    "floor:\n  radius: 0.15..0.25\n"                                                               \
    "  parts: [{at: [0..30, 0..16]}, {at: [0..12, 0..8], level: 1}]\n"                             \
    "  ground: [{at: [14..18, 0..16], use: road, cost: 3}, {name: Gate, at: [24..25, 0..16]}, "    \
    "{name: Aisle, at: [5..7, 8..16], way: east}]\n"                                               \
    "  lanes: [{from: [16, 0], to: [16, 16], every: 6}]\n"                                         \
    "  stairs: [{from: [0..2, 0..2], to: [0..2, 0..2], takes: 3}]\n"                               \
    "  lifts: [{from: [9..12, 0..3], to: [9..12, 0..3], every: 5, takes: 2}]\n"                    \
    "events: [{at: 4, every: 50, close: Gate}, {at: 9, every: 16, open: Gate, reverse: Aisle}]\n"

#define VENUE(level)                                                                               \
    "throng: 1\ntick: 0.5\n"                                                                       \
    "actions: [{name: Buy, takes: 1..3, choose: least time}, {name: Look, takes: 2, choose: "      \
    "least crowded}, {name: Leave}]\n"                                                             \
    "tasks: [{name: Visit, methods: [{do: [Buy, Look, Leave]}]}]\n"                                \
    "areas:\n- {for: 'y in 4, 12', name: Till<y>, action: Buy, at: [10, <y>], capacity: 2}\n"      \
    "- {name: Balcony, action: Look, at: [4..8, 4..8], level: " level                              \
    "}\n- {name: Yard, action: Look, at: [26..30, 8..16]}\n"                                       \
    "- {name: Exit, action: Leave, at: [20..22, 0..2]}\n"                                          \
    "entries: [{name: In, at: [0..4, 4..16], agents: 40, rate: 0.7, groups: 1..3, goals: "         \
    "Visit}]\n"

static const char MARKET[] = VENUE("1") FLOOR;

enum { TICKS = 120 };

static throng_builder *read_text(const char *yaml, heap *h) {
    throng_load_def load = throng_default_load();
    load.text = yaml;
    load.text_bytes = strlen(yaml);
    if (h)
        load.allocator = allocator_of(h);
    throng_builder *builder;
    assert_ok_on_retry(throng_read(&load, &builder, NULL));
    return builder;
}

static stage open_text(const char *yaml, const throng_world_def *def) {
    return open_stage(compile_and_destroy(read_text(yaml, NULL)), def);
}

static void edit_to(stage *s, const char *yaml) {
    throng_builder *builder = read_text(yaml, NULL);
    assert_ok(throng_edit(s->world, builder, NULL));
    throng_builder_destroy(builder);
}

static uint64_t digest_after(const char *yaml, const throng_world_def *def, int ticks) {
    stage s = open_text(yaml, def);
    run_ticks(&s, ticks);
    uint64_t digest = stats_of(&s).digest;
    close_stage(&s);
    return digest;
}

TEST(threads_and_instruction_sets_change_nothing_and_the_seed_does) {
    static const char plaza[] =
        "throng: 1\nfloor: POLYGON ((0 0, 120 0, 120 120, 0 120, 0 0), (50 50, 70 50, 60 70, 50 "
        "50))\n"
        "actions: [{name: Look, takes: 0.1..1, choose: nearest}, {name: Rest, takes: 1}]\n"
        "tasks: [{name: Roam, methods: [{do: [Look, Rest, Roam]}]}]\n"
        "areas: [{for: 'x in 0, 80, y in 0, 80', name: Lawn<x>_<y>, action: [Look, Rest], at: "
        "[<x>..<x + 40>, <y>..<y + 40>]}]\n"
        "entries: [{name: In, agents: 12000, groups: 1..2, goals: Roam}]\n";
    throng_world_def def = throng_default_world();
    def.threads = 1;
    uint64_t market = digest_after(MARKET, &def, TICKS), crowd = digest_after(plaza, &def, 12);
    for (size_t i = 0; (def.simd = throng_simd_name(i)); i++) {
        def.threads = 2 + i % 3;
        assert_int_equal(digest_after(MARKET, &def, TICKS), market);
        assert_int_equal(digest_after(plaza, &def, 12), crowd);
    }
    def.seed++;
    assert_int_not_equal(digest_after(MARKET, &def, TICKS), market);
}

static void pass_through_snapshot(stage *s) {
    size_t size;
    assert_ok(throng_save(s->world, NULL, 0, &size, NULL));
    void *bytes = malloc(size);
    assert_ok(throng_save(s->world, bytes, size, &size, NULL));
    throng_world_destroy(s->world);
    throng_builder *builder = read_text(MARKET, NULL);
    assert_ok(throng_restore(builder, NULL, bytes, size, &s->world, NULL));
    throng_builder_destroy(builder);
    free(bytes);
}

/* The same for both worlds, and just before one is saved. */
static void meddle(stage *s, int tick) {
    throng_agent agent = throng_agent_at(s->world, (size_t)tick % 30),
                 other = throng_agent_at(s->world, 31);
    if (tick % 11 == 0)
        (void)throng_remove(s->world, &agent, 1, NULL, NULL);
    throng_agent dog = tick % 13 == 0 ? spawn_one(s, NULL, NULL) : 0;
    (void)throng_follow(s->world, &dog, &other, 1, NULL, NULL);
    if (tick % 17 == 0)
        assert_ok(
            throng_set_ground(s->world, 0, &(throng_ground_state){.cost = 2 + tick % 3}, NULL));
}

TEST(snapshots_and_edits_that_change_nothing_leave_the_run_alone) {
    stage plain = open_text(MARKET, NULL), troubled = open_text(MARKET, NULL);
    for (int tick = 0; tick < 2 * TICKS; tick++) {
        meddle(&plain, tick);
        meddle(&troubled, tick);
        if (tick % 3 == 0)
            pass_through_snapshot(&troubled);
        if (tick % 7 == 0)
            edit_to(&troubled, MARKET);
        assert_int_equal(stats_of(&troubled).digest, stats_of(&plain).digest);
        run_ticks(&plain, 1);
        run_ticks(&troubled, 1);
        assert_bodies_sound(&plain, 0.3);
    }
    assert_true(served_at(&plain, "Balcony") > 5 && served_at(&plain, "Yard") > 5 &&
                served_at(&plain, "Exit") > 20);
    close_stage(&plain);
    close_stage(&troubled);
}

#define CORRIDOR                                                                                   \
    "throng: 1\ntick: 1\nactions: [{name: Leave}]\nareas: [{name: Exit, action: Leave, at: "       \
    "[38..40, 0..10]}]\n"                                                                          \
    "entries: [{name: In, at: [0..6, 0..4], agents: 30, goals: Leave}]\n"

TEST(an_obstacle_added_while_running_is_walked_round) {
    stage s = open_text(CORRIDOR "floor: 0..40, 0..10\n", NULL);
    run_ticks(&s, 5);
    throng_position before = position_of(&s, throng_agent_at(s.world, 3));
    edit_to(&s, CORRIDOR
            "floor: {at: [-7..40, -3..10], ground: [{at: [20..24, -3..7], closed: true}]}\n");
    assert_between(metres_between(before, position_of(&s, throng_agent_at(s.world, 3))), 0, 0.001);
    for (int tick = 0; tick < 50; tick++) {
        run_ticks(&s, 1);
        assert_int_equal(count_strollers_in(&s, (rectangle){20, -3, 24, 7}, 0), 0);
    }
    assert_int_equal(served_at(&s, "Exit"), 30);
    close_stage(&s);
}

TEST(everyone_still_arrives_if_the_floor_comes_goes_or_is_cut_from_under_them) {
    static const char *const floors[] = {
        "", "floor: 0..40, 0..10\n",
        "floor: POLYGON ((0 0, 40 0, 40 10, 0 10, 0 0), (7 0.1, 20 0.1, 20 6, 7 6, 7 0.1))\n"};
    for (size_t i = 0; i < 9; i++) {
        stage s = open_text(text_format(CORRIDOR "%s", floors[i / 3]).chars, NULL);
        run_ticks(&s, 8);
        edit_to(&s, text_format(CORRIDOR "%s", floors[i % 3]).chars);
        run_ticks(&s, 1);
        assert_bodies_sound(&s, 0.4);
        assert_between(run_until_empty(&s, 70), 25, 70);
        close_stage(&s);
    }
}

static uint64_t run_on(heap *h) {
    throng_builder *builder = read_text(MARKET, h);
    throng_scenario *scenario;
    throng_world *world;
    throng_world_def def = throng_default_world();
    def.allocator = allocator_of(h);
    def.threads = 1;
    assert_ok_on_retry(throng_compile(builder, &scenario, NULL));
    assert_ok_on_retry(throng_world_create(scenario, &def, &world, NULL));
    for (int tick = 0; tick < 12; tick++) {
        assert_ok_on_retry(throng_tick(world, NULL, NULL));
        if (tick == 10)
            assert_ok_on_retry(throng_edit(world, builder, NULL));
    }
    throng_stats stats;
    throng_get_stats(world, &stats);
    throng_world_destroy(world);
    throng_scenario_release(scenario);
    throng_builder_destroy(builder);
    assert_int_equal(h->bytes_held, 0);
    return stats.digest;
}

/* Every seventh, to keep this quick. */
TEST(an_allocation_may_fail) {
    heap sound = {0};
    uint64_t digest = run_on(&sound);
    for (size_t at = 1; at <= sound.allocations; at += 7)
        assert_int_equal(run_on(&(heap){.failing_at = at}), digest);
}

static void set_door(stage *s, bool closed) {
    assert_ok(throng_set_ground(s->world, 0, &(throng_ground_state){1, .closed = closed}, NULL));
    run_ticks(s, 1);
}

TEST(a_world_has_its_own_routes_only_while_its_ground_has_changed) {
    throng_scenario *scenario = scenario_from(
        "floor: {at: [0..300, 0..300], ground: [{name: Door, at: [9..10, 0..300]}]}\n"
        "actions: [{name: Leave}]\nareas: [{name: Exit, action: Leave, at: [20..22, 0..2]}]\n"
        "entries: [{name: In, at: [0..4, 0..4], agents: 1, goals: Leave}]\n");
    heap h = {0};
    throng_world_def def = throng_default_world();
    def.threads = 1;
    def.allocator = allocator_of(&h);
    stage shut = open_stage(scenario, &def), other = open_stage(scenario, NULL);
    set_door(&shut, false);
    size_t shared = h.bytes_held, route_bytes = 1 << 18;
    set_door(&shut, true);
    assert_true(h.bytes_held > shared + route_bytes);

    run_ticks(&shut, 40);
    run_ticks(&other, 40);
    assert_int_equal(stats_of(&shut).finished, 0);
    assert_int_equal(stats_of(&other).finished, 1);
    throng_world_destroy(other.world);

    set_door(&shut, false);
    assert_true(h.bytes_held < shared + route_bytes);
    run_ticks(&shut, 40);
    assert_int_equal(stats_of(&shut).finished, 1);
    close_stage(&shut);
    assert_int_equal(h.bytes_held, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_and_instruction_sets_change_nothing_and_the_seed_does),
        cmocka_unit_test(snapshots_and_edits_that_change_nothing_leave_the_run_alone),
        cmocka_unit_test(an_obstacle_added_while_running_is_walked_round),
        cmocka_unit_test(everyone_still_arrives_if_the_floor_comes_goes_or_is_cut_from_under_them),
        cmocka_unit_test(an_allocation_may_fail),
        cmocka_unit_test(a_world_has_its_own_routes_only_while_its_ground_has_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
