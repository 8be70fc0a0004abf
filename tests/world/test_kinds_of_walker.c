/* Kinds differ in size, in their habits and in the areas that they know. */
#include "support/bodies.h"
#include "support/strollers.h"

#define ROOM                                                                                       \
    "floor: 0..30, 0..30\nactions: [{name: Leave}]\n"                                              \
    "areas: [{name: Exit, action: Leave, at: [29..30, 0..2]}]\n"

static bool has_fact(const stage *s, throng_agent agent, const char *fact) {
    stage own = *s;
    own.hero = agent;
    return hero_fact(&own, fact);
}

TEST(each_kind_draws_its_own_radius) {
    stage s = open_stage(scenario_from(ROOM "kinds: [{name: Child, radius: 0.12..0.16}, {name: "
                                            "Adult}, {name: Odd, radius: 'normal 0.28, 0.1'}]\n"
                                            "entries: [{name: In, agents: 900, kinds: [Child, "
                                            "Adult, Odd]}]\n"),
                         NULL);
    run_ticks(&s, 1);
    const throng_walker *all;
    double sum = 0, children = 0;
    assert_int_equal(strollers_of(&s, &all), 900);
    for (size_t i = 0; i < 900; i++) {
        int size = body_of(s.world, all[i].agent).centimetres;
        bool is_child = has_fact(&s, all[i].agent, "Child");
        if (has_fact(&s, all[i].agent, "Adult"))
            assert_int_equal(size, 20);
        assert_in_range(size, is_child ? 12 : 10, is_child ? 16 : 30);
        sum += is_child * size;
        children += is_child;
    }
    assert_between(sum / children, 13.7, 14.3);
    throng_agent spawned = spawn_one(&s, NULL, "Child");
    run_ticks(&s, 1);
    assert_in_range(body_of(s.world, spawned).centimetres, 12, 16);
    close_stage(&s);
}

TEST(an_agent_that_a_host_spawns_has_the_speed_of_its_kind) {
    stage s = open_story(
        "floor: 0..41, 0..1\nactions: [{name: Leave}]\nkinds: [{name: Slow, speed: 0.5}]\n"
        "areas: [{name: Exit, action: Leave, at: [40..41, 0..1]}]\n"
        "entries: [{name: In, at: [0.5, 0.5]}]\n",
        "Leave", "Slow");
    assert_between(run_until_empty(&s, 200), 78, 84);
    close_stage(&s);
}

TEST(a_group_is_step_free_if_any_member_is_and_an_edit_changes_habits) {
    const char *yaml = ROOM "kinds: [{name: Carer, ignores_crowds: %s}, {name: Rider, step_free: "
                            "%s}]\nentries: [{name: In, kinds: [Carer, Rider], groups: 2}]\n";
    stage s = open_stage(scenario_from(text_format(yaml, "true", "true").chars), NULL);
    static const uint8_t kinds[] = {0, 1, 0, 0};
    static const uint64_t keys[] = {7, 7, 8, 8};
    const throng_population_column column = {"kind", THRONG_UINT8, kinds, NULL, 0};
    throng_spawn_def def = throng_default_spawn();
    def.entry = 0;
    def.keys = keys;
    def.count = def.population.rows = 4;
    def.population.columns = &column;
    def.population.column_count = 1;
    throng_agent agents[4];
    assert_ok(throng_spawn(s.world, &def, agents, NULL));
    run_ticks(&s, 1);
    for (int edited = 0; edited < 2; edited++) {
        for (size_t i = 0; i < 4; i++) {
            assert_int_equal(body_of(s.world, agents[i]).step_free, keys[i] == 7);
            assert_int_equal(body_of(s.world, agents[i]).ignores_crowds, !edited && kinds[i] == 0);
        }
        edit_stage(&s, text_format(yaml, "false", "true").chars);
    }
    close_stage(&s);
}

/* A crowd presses into the passage to the far exit, and then a near one opens. */
static uint64_t near_exit_users(const char *ignores_crowds) {
    text yaml = text_format(
        "floor: {parts: [{at: [0..10, 0..10]}, {at: [10..50, 4.6..5.4]}]}\n"
        "actions: [{name: Leave, choose: nearest}]\n"
        "kinds: [{name: All, ignores_crowds: %s}]\n"
        "areas: [{name: Near, action: Leave, at: [0..1, 0..2], closed: true},\n"
        "  {name: Far, action: Leave, at: [49..50, 4..6]}]\n"
        "entries: [{name: In, at: [2..9, 0..10], agents: 80, goals: Leave, kinds: All}]\n"
        "events: [{at: 15, open: Near}]\n",
        ignores_crowds);
    stage s = open_stage(scenario_from(yaml.chars), NULL);
    run_until_empty(&s, 600);
    uint64_t served = served_at(&s, "Near");
    close_stage(&s);
    return served;
}

TEST(one_who_ignores_crowds_has_no_second_thoughts) {
    assert_int_equal(near_exit_users("true"), 0);
    assert_true(near_exit_users("false") > 10);
}

/* Exits 0 to `count` - 1 lie ever further off. Visitors know the last two, and staff all. */
static stage open_exits(const char *rule, int count, bool walks, const char *more) {
    return open_stage(
        scenario_from(
            text_format("floor: {at: [0..60, 0..12], walking: %s, ground: [{name: Gate, at: "
                        "[%d.2..%d.8, 0..12]}]}\n"
                        "actions: [{name: Leave, choose: %s}, {name: Buy}]\n"
                        "kinds: [{name: Staff}, {name: Visitor, knows: [E%d, E%d, E%d]}]\n"
                        "areas:\n  - {name: Till, action: Buy, at: [1, 1]}\n"
                        "  - {for: i in 0..%d, name: E<i>, action: Leave, at: [<12 + 2 * i>..<13 + "
                        "2 * i>, 10..12], weight: <1 + i>}\n"
                        "entries: [{name: In, at: [0..8, 0..12], goals: Shop}]\ntasks: [{name: "
                        "Shop, methods: [{do: [Buy, Leave]}]}]\n%s",
                        walks ? "true" : "false", 7 + 2 * count, 7 + 2 * count, rule, count - 2,
                        count - 1, count - 1, count - 1, more)
                .chars),
        NULL);
}

/* How many of 30 such agents leave by the last two exits. */
static uint64_t known_exit_users(stage s, int count, const char *kind) {
    for (int i = 0; i < 30; i += 10) {
        throng_spawn_def def = throng_default_spawn();
        def.count = 10;
        def.goal = index_of(s.scenario, THRONG_GOAL, "Leave");
        def.facts = kind;
        assert_ok(throng_spawn(s.world, &def, NULL, NULL));
        run_ticks(&s, 1);
    }
    run_until_empty(&s, 300);
    uint64_t served = served_at(&s, text_format("E%d", count - 1).chars) +
                      served_at(&s, text_format("E%d", count - 2).chars);
    close_stage(&s);
    return served;
}

TEST(a_kind_uses_only_the_exits_that_it_knows_under_every_rule) {
    static const char *const rules[] = {"random",
                                        "weight",
                                        "nearest",
                                        "shortest queue",
                                        "least crowded",
                                        "least time",
                                        "score, score: -distance"};
    for (size_t rule = 0; rule < COUNT_OF(rules); rule++)
        for (int count = 5; count < 30; count += 15)
            for (int walks = 0; walks < 2; walks++) {
                assert_int_equal(
                    known_exit_users(open_exits(rules[rule], count, walks, ""), count, "Visitor"),
                    30);
                assert_true(known_exit_users(open_exits(rules[rule], count, walks, ""), count,
                                             "Staff") < 30);
            }
}

TEST(one_whose_exits_are_all_closed_takes_another) {
    for (int walks = 0; walks < 2; walks++) {
        const char *one = "events: [{at: 0, close: E3}]\n",
                   *both = "events: [{at: 0, close: [E3, E4]}]\n";
        assert_int_equal(known_exit_users(open_exits("nearest", 5, walks, one), 5, "Visitor"), 30);
        assert_int_equal(known_exit_users(open_exits("nearest", 5, walks, both), 5, "Visitor"), 0);
    }
}

TEST(one_who_is_cut_off_from_its_exits_takes_another_and_other_actions_are_free) {
    stage s = open_exits("nearest", 5, true, "events: [{at: 4, close: Gate}]\n");
    throng_spawn_def def = throng_default_spawn();
    def.entry = 0;
    def.count = 10;
    throng_agent agents[10];
    assert_ok(throng_spawn(s.world, &def, agents, NULL));
    for (size_t i = 0; i < 10; i++) {
        s.hero = agents[i];
        set_hero_fact(&s, "Visitor", 1);
    }
    run_until_empty(&s, 200);
    assert_int_equal(served_at(&s, "Till"), 10);
    assert_int_equal(served_at(&s, "E0"), 10);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_draws_its_own_radius),
        cmocka_unit_test(an_agent_that_a_host_spawns_has_the_speed_of_its_kind),
        cmocka_unit_test(a_group_is_step_free_if_any_member_is_and_an_edit_changes_habits),
        cmocka_unit_test(one_who_ignores_crowds_has_no_second_thoughts),
        cmocka_unit_test(a_kind_uses_only_the_exits_that_it_knows_under_every_rule),
        cmocka_unit_test(one_whose_exits_are_all_closed_takes_another),
        cmocka_unit_test(
            one_who_is_cut_off_from_its_exits_takes_another_and_other_actions_are_free),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
