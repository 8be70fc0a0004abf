/* Minds among the rest: threads, memory, areas, edits and snapshots. */
#include "support/heap.h"
#include "support/minds.h"
#include "support/mountain.h"
#include "throng/formats.h"

#include <stdlib.h>
#include <string.h>

/* Everything at once: arrivals, a queue, senses, draws, desires, and diagrams by events. */
static const char fair[] =
    "throng: 1\n"
    "parameters: {agents: 9000, rate: 3000}\n"
    "facts: [Calm, {for: 'f in Brand, Water', name: <f>, range: 0..3}]\n"
    "globals: [{name: Open, timer: '0.3, 0.4'}]\n"
    "attributes: [{name: Thirst, starts: 0..1, range: 0..1}, Noise]\n"
    "fields: [{name: Band, hazards: [{for: x in 1..40, x: <x>, y: 1, strength: <x>}]}]\n"
    "senses: [{sets: Noise, field: Band, x: X + 30 * Thirst, radius: 9, measure: felt,\n"
    "          chance: 0.7, error: 0.1}]\n"
    "rules:\n"
    "  - Thirst += dt * random() - doing(Drink)\n"
    "  - Calm = Noise < 60; Water = 4 * Thirst; Brand = Noise / 25\n"
    "actions:\n"
    "  - {for: 'a in Drink, UseLessWater, UseLessPower', name: <a>, takes: 0.1..0.4}\n"
    "  - {name: Stroll, while: Calm, takes: 0.2..0.9}\n"
    "  - {name: Paint, needs: Open, gives: Painted}\n"
    "  - {name: Sand, gives: [Smooth, -Painted]}\n"
    "areas: [{name: Tap, action: Drink, capacity: 5, at: '0.1, 0'}]\n"
    "entries: [{name: Gate, goals: Stroll, agents: <agents>, rate: <rate>, at: '0, 0'}]\n"
    "deciders:\n"
    "  - name: Needs\n"
    "    traversal: events\n"
    "    desires:\n"
    "      - {goal: Drink, when: Thirst > 0.8, until: Thirst < 0.1, priority: Thirst}\n"
    "      - {goal: Painted & Smooth, when: Open, priority: random()}\n"
    "      - {goal: Chief, when: Noise > 30, priority: 0.6}\n"
    "  - name: Chief\n"
    "    diagram: chief-marketer.net\n"
    "    options: [{name: fictitious, goal: Saver}, {name: informative, goal: none}]\n"
    "  - {name: Saver, diagram: engineer2.net}\n";

static throng_builder *read_yaml(const char *yaml, bool is_small, throng_allocator allocator) {
    throng_load_def def = throng_default_load();
    def.path = THRONG_EXAMPLES "/washing/test.yaml";
    def.text = yaml;
    def.text_bytes = strlen(yaml);
    def.allocator = allocator;
    def.settings = (const char *[]){"agents=40", "rate=100"};
    def.setting_count = is_small ? 2 : 0;
    throng_builder *builder = NULL;
    assert_ok_on_retry(throng_read(&def, &builder, NULL));
    return builder;
}

static void save_and_restore(throng_world **world, throng_builder *builder,
                             const throng_world_def *def) {
    size_t room = 0, size = 0;
    assert_ok_on_retry(throng_save(*world, NULL, 0, &room, NULL));
    void *snapshot = malloc(room);
    assert_ok_on_retry(throng_save(*world, snapshot, room, &size, NULL));
    throng_world_destroy(*world);
    assert_ok_on_retry(throng_restore(builder, def, snapshot, size, world, NULL));
    free(snapshot);
}

/* Before tick `edit_at` the same scenario is loaded again, and a little later the world is saved
 * and restored. */
static uint64_t digest_of_fair(const throng_world_def *def, bool is_small, int edit_at) {
    throng_builder *builder = read_yaml(fair, is_small, def->allocator);
    throng_scenario *scenario = NULL;
    throng_world *world = NULL;
    assert_ok_on_retry(throng_compile(builder, &scenario, NULL));
    assert_ok_on_retry(throng_world_create(scenario, def, &world, NULL));
    for (int tick = 0; tick < 20; tick++) {
        if (tick == 3)
            assert_ok_on_retry(throng_set_grid(
                world, 0, &(throng_grid){(const float[]){90, 0, 200, 7}, 4, 1, 0, -4, 8}, NULL));
        if (tick == edit_at)
            assert_ok_on_retry(throng_edit(world, builder, NULL));
        if (edit_at >= 0 && tick == edit_at + 4)
            save_and_restore(&world, builder, def);
        assert_ok_on_retry(throng_tick(world, NULL, NULL));
    }
    for (uint32_t action = 0; !is_small && action < throng_count(scenario, THRONG_ACTION); action++)
        assert_true(throng_times_begun(world, action) > 0);
    throng_stats stats;
    throng_get_stats(world, &stats);
    throng_world_destroy(world);
    throng_scenario_release(scenario);
    throng_builder_destroy(builder);
    return stats.digest;
}

TEST(threads_vectors_caches_reloads_and_snapshots_change_nothing) {
    throng_world_def def = throng_default_world();
    def.threads = 1;
    uint64_t expected = digest_of_fair(&def, false, -1);
    assert_int_equal(digest_of_fair(&def, false, 7), expected);
    for (uint32_t set = 0; (def.simd = throng_simd_name(set)); set++) {
        def.threads = 2 + set;
        def.cache_bytes = set % 2 ? 0 : 1 << 20;
        assert_int_equal(digest_of_fair(&def, false, -1), expected);
    }
    def.seed++;
    assert_int_not_equal(digest_of_fair(&def, false, -1), expected);
}

TEST(a_desire_takes_an_agent_out_of_the_queue_to_think) {
    throng_world_def def = throng_default_world();
    def.work_budget = SMALL_WORK_BUDGET;
    stage s =
        open_stage(scenario_from(MOUNTAIN "deciders: [{name: Whims, desires:\n"
                                          "  [{goal: Roam, when: time > 0 and Height < 5}]}]\n"),
                   &def);
    throng_agent climbers[6];
    for (int height = 0; height < 6; height++)
        climbers[height] = spawn_one(&s, "Famous", text_format("Height = %d", height).chars);
    run_ticks(&s, 1);
    assert_int_equal(stats_of(&s).thinking, 5);
    run_ticks(&s, 1);
    for (int height = 0; height < 5; height++)
        assert_int_equal(info_of(&s, climbers[height]).step.action,
                         index_of(s.scenario, THRONG_ACTION, "Stroll"));
    run_ticks(&s, 100);
    assert_int_equal(info_of(&s, climbers[5]).step.action,
                     index_of(s.scenario, THRONG_ACTION, "Climb"));
    close_stage(&s);
}

TEST(any_allocation_may_fail) {
    heap h = {0};
    throng_world_def def = throng_default_world();
    def.threads = 1;
    def.allocator = allocator_of(&h);
    uint64_t expected = digest_of_fair(&def, true, 7);
    for (size_t failing = 1, count = h.allocations; failing <= count; failing++) {
        h = (heap){.failing_at = failing};
        assert_int_equal(digest_of_fair(&def, true, 7), expected);
        assert_int_equal(h.bytes_held, 0);
    }
}

TEST(an_agent_is_doing_an_action_only_once_it_is_served) {
    stage s = open_stage(
        scenario_from(
            "attributes: [Drunk, East]\n"
            "rules: [Drunk += doing(Drink); East = X]\n"
            "actions: [{name: Drink, takes: 2}]\n"
            "areas: [{name: Tap, action: Drink, at: '1005, 0'}]\n"
            "entries: [{name: Gate, goals: Drink, at: '1000, 0', speed: 1, then: stay}]\n"),
        NULL);
    throng_spawn_def def = throng_default_spawn();
    def.entry = 0;
    assert_ok(throng_spawn(s.world, &def, &s.hero, NULL));
    run_ticks(&s, 1);
    assert_true(hero_attribute(&s, "East") == 1000);
    run_ticks(&s, 10);
    assert_true(hero_attribute(&s, "Drunk") == 2 && hero_attribute(&s, "East") == 1005);
    close_stage(&s);
}

TEST(a_walker_senses_from_where_it_has_got_to_and_turns_back) {
    stage s = open_stage(
        scenario_from("floor: {at: '1000..1040, 0..4'}\n"
                      "attributes: [Heat, {name: Furthest, starts: 1000}]\n"
                      "fields: [{name: Fire, hazards: [{x: 1025, y: 2}]}]\n"
                      "senses: [{sets: Heat, field: Fire, radius: 5}]\n"
                      "rules: ['Furthest = max(Furthest, X)']\n"
                      "actions: [{name: Shop}, {name: Flee, takes: 99}]\n"
                      "areas: [{name: Stall, action: Shop, at: '1038..1040, 0..4'},\n"
                      "        {name: Door, action: Flee, at: '1000..1002, 0..4'}]\n"
                      "entries: [{name: Gate, goals: Shop, at: '1000..1002, 1..3', speed: 1}]\n"
                      "deciders: [{name: Fear, desires: [{goal: Flee, when: Heat, until: 0}]}]\n"),
        NULL);
    throng_spawn_def def = throng_default_spawn();
    def.entry = 0;
    assert_ok(throng_spawn(s.world, &def, &s.hero, NULL));
    run_ticks(&s, 60);
    assert_in_range((int)hero_attribute(&s, "Furthest"), 1020, 1021);
    assert_true(info_of(&s, s.hero).x < 1003);
    close_stage(&s);
}

TEST(a_start_delay_is_left_to_finish) {
    stage s = open_stage(scenario_from("actions: [{for: 'a in Work, Eat', name: <a>, takes: 9}]\n"
                                       "entries: [{name: Gate, goals: Work, delay: 3}]\n"
                                       "deciders: [{name: Needs, desires: [{goal: Eat}]}]\n"),
                         NULL);
    throng_spawn_def def = throng_default_spawn();
    def.entry = 0;
    assert_ok(throng_spawn(s.world, &def, &s.hero, NULL));
    assert_story(&s, 5, "3 Eat");
    close_stage(&s);
}

static void edit_to(stage *s, throng_builder *builder) {
    assert_ok(throng_edit(s->world, builder, NULL));
    throng_builder_destroy(builder);
    s->scenario = throng_world_scenario(s->world);
}

#define ACTIONS "throng: 1\ntick: 1\nactions: [{for: 'a in Eat, Nap', name: <a>, takes: 99}]\n"

TEST(edits_keep_what_has_the_same_name) {
    const throng_allocator usual = {0};
    stage s = open_stage(compile_and_destroy(read_yaml(ACTIONS, false, usual)), NULL);
    throng_scenario *first = s.scenario;
    s.hero = spawn_one(&s, NULL, NULL);
    run_ticks(&s, 1);
    edit_to(&s, read_yaml(ACTIONS "attributes: [Gone, {name: Age, starts: 5}]\nrules: [Age += 1]\n"
                                  "deciders: [{name: Needs, desires: [{goal: Eat}]}]\n",
                          false, usual));
    assert_story(&s, 2, "1 Eat");

    throng_builder *builder = read_yaml(
        ACTIONS "attributes: [{name: Age, range: 0..6}, Spare, {name: New, starts: 2}]\n"
                "deciders: [{name: Needs, desires: [{goal: Nap, priority: 0.05}, {goal: Eat}]}]\n",
        false, usual);
    assert_ok(throng_drop(builder, THRONG_ATTRIBUTE, "spare", NULL));
    edit_to(&s, builder);
    assert_int_equal(throng_count(s.scenario, THRONG_ATTRIBUTE), 2);
    assert_true(hero_attribute(&s, "Age") == 6 && hero_attribute(&s, "New") == 2);
    assert_story(&s, 2, ""); /* It still intends to eat, which is within the margin. */
    assert_int_equal(decider_stats(&s, "Needs").evaluations, 4);

    edit_to(&s, read_yaml(ACTIONS, false, usual));
    assert_story(&s, 2, "");
    assert_string_equal(choice_of(&s, s.hero), "");
    s.scenario = first;
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_vectors_caches_reloads_and_snapshots_change_nothing),
        cmocka_unit_test(a_desire_takes_an_agent_out_of_the_queue_to_think),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(an_agent_is_doing_an_action_only_once_it_is_served),
        cmocka_unit_test(a_walker_senses_from_where_it_has_got_to_and_turns_back),
        cmocka_unit_test(a_start_delay_is_left_to_finish),
        cmocka_unit_test(edits_keep_what_has_the_same_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
