/* Desires that wait, part way through their plans, for stronger ones. */
#include "support/dice.h"
#include "support/heap.h"
#include "support/minds.h"
#include "support/restaging.h"
#include "support/seeds.h"
#include "support/threads.h"
#include "throng/formats.h"

#include <stdlib.h>

/* Errand n is the strongest desire while Aim is n, and none is desired while Aim is 0. */
static text errands(int count, const char *takes, const char *rest) {
    return text_format(
        "attributes: [Aim]\nfacts: [Soaked]\n"
        "actions:\n"
        "  - {for: n in 1..12, name: Go<n>, takes: %s}\n"
        "  - {for: n in 1..12, name: Do<n>, takes: %s, while: -Soaked}\n"
        "  - {for: n in 1..12, name: End<n>, takes: %s}\n"
        "  - {for: 'act in Work, Wave', name: <act>, takes: 4}\n"
        "tasks: [{for: n in 1..%d, name: Errand<n>, methods: [{do: [Go<n>, Do<n>, End<n>]}]}]\n"
        "deciders: [{name: Errands, desires:\n"
        "  [{for: n in 1..%d, goal: Errand<n>, when: Aim, priority: Aim = <n>}]}]\n%s",
        takes, takes, takes, count, count, rest);
}

static void aim(stage *s, float errand, int ticks, const char *story) {
    set_hero_attribute(s, "Aim", errand);
    assert_story(s, ticks, story);
}

/* By tick 12 the hero is at Do3, and has suspended Do2 and, beneath that, Do1. */
static stage open_three_deep(const char *goal) {
    stage s = open_story(errands(3, "3", "").chars, goal, NULL);
    aim(&s, 1, 4, "0 Go1; 3 Do1");
    aim(&s, 2, 4, "4 redirected, Go2; 7 Do2");
    aim(&s, 3, 4, "8 redirected, Go3; 11 Do3");
    return s;
}

static text plan_of_hero(const stage *s) {
    throng_agent_plan plan;
    text steps = {0};
    assert_ok(throng_get_plan(s->world, s->hero, &plan, NULL));
    for (size_t i = 0; i < plan.step_count; i++)
        text_join(&steps, ", ", throng_name(s->scenario, THRONG_ACTION, plan.steps[i].step.action));
    return steps;
}

TEST(each_goes_on_from_its_own_action) {
    for (int has_goal = 0; has_goal <= 1; has_goal++) {
        stage s = open_three_deep(has_goal ? "Work" : NULL);
        assert_story(&s, 6, "14 End3; 17 resumed");
        assert_string_equal(plan_of_hero(&s).chars, "Do2, End2");
        aim(&s, 2, 2, "18 Do2");
        aim(&s, 1, 4, "20 redirected, Do1; 23 End1");
        close_stage(&s);
    }
}

TEST(they_wait_while_a_stronger_desire_goes_round_again) {
    stage s = open_three_deep("Work");
    assert_story(&s, 7, "14 End3; 17 resumed; 18 Go3");
    aim(&s, 2, 1, "19 redirected, Do2");
    close_stage(&s);
}

TEST(none_outlasts_a_return_to_the_agents_own_goal) {
    stage s = open_three_deep("Work");
    aim(&s, 0, 1, "12 redirected, Work");
    aim(&s, 1, 1, "13 redirected, Go1");
    aim(&s, 2, 1, "14 redirected, Go2");
    close_stage(&s);
}

TEST(a_new_agent_inherits_none_from_its_row) {
    stage s = open_three_deep("Work");
    assert_ok(throng_remove(s.world, &s.hero, 1, NULL, NULL));
    s.hero = spawn_one(&s, "Work", NULL);
    aim(&s, 3, 1, "12 Go3");
    aim(&s, 2, 1, "13 redirected, Go2");
    close_stage(&s);
}

TEST(an_action_that_ends_as_it_is_interrupted_is_done_again_only_if_it_broke) {
    for (uint32_t breaks = 0; breaks <= 1; breaks++) {
        stage s = open_three_deep("Work");
        run_ticks(&s, 2);
        set_hero_fact(&s, "Soaked", breaks);
        throng_builder *builder = builder_from(errands(4, "3", "").chars);
        assert_ok(throng_edit(s.world, builder, NULL));
        throng_builder_destroy(builder);
        set_hero_attribute(&s, "Aim", 4);
        run_ticks(&s, 1);
        set_hero_fact(&s, "Soaked", 0);
        run_ticks(&s, 1);
        aim(&s, 3, 1, breaks ? "16 redirected, Do3" : "16 redirected, End3");
        aim(&s, 1, 1, "17 redirected, Do1");
        close_stage(&s);
    }
}

TEST(an_order_for_a_suspended_goal_goes_on_with_it) {
    stage s = open_three_deep("Work");
    set_hero_goal(&s, "Errand2", THRONG_RESUME);
    aim(&s, 1, 8, "12 redirected, Do2; 15 End2; 18 resumed; 19 Do1");
    close_stage(&s);

    s = open_three_deep("Work");
    set_hero_goal(&s, "Errand1", THRONG_LEAVE);
    aim(&s, 0, 7, "12 redirected, Do1; 15 End1; 18 left");
    close_stage(&s);
}

TEST(an_ordered_detour_leaves_them_all_as_they_are) {
    stage s = open_three_deep("Work");
    set_hero_goal(&s, "Wave", THRONG_RESUME);
    assert_story(&s, 5, "12 redirected, Wave; 16 resumed, Do3");
    aim(&s, 1, 1, "17 redirected, Do1");
    close_stage(&s);
}

TEST(an_edit_that_takes_away_the_strongest_leaves_the_others) {
    for (int has_goal = 0; has_goal <= 1; has_goal++) {
        stage s = open_three_deep(has_goal ? "Work" : NULL);
        save_and_restore(&s, errands(2, "3", "").chars);
        assert_string_equal(plan_of_hero(&s).chars, "Do2, End2");
        aim(&s, 2, 1, "12 Do2");
        aim(&s, 1, 1, "13 redirected, Do1");
        close_stage(&s);
    }
}

TEST(a_snapshot_of_version_1_has_them_in_its_frames) {
    throng_builder *builder = fixture_builder("suspended.yaml", NULL, 0);
    stage s = {0};
    assert_ok(throng_restore_file(builder, NULL, THRONG_FIXTURES "/version-1-suspended.snapshot",
                                  &s.world, NULL));
    s.scenario = compile_and_destroy(builder);
    s.hero = throng_agent_at(s.world, 0);
    assert_story(&s, 5, "13 Do3; 14 redirected, Work; 16 redirected, Do3; 17 redirected, Do2");
    close_stage(&s);
}

enum { ERRANDS = 12, STEPS = 3 };

/* The oracle lists an agent's errands, oldest first, with the step that each has come to. */
typedef struct errand_list {
    int count, errands[ERRANDS], steps[ERRANDS];
} errand_list;

static void turn_to(errand_list *list, int errand) {
    int at = 0;
    while (at < list->count && list->errands[at] != errand)
        at++;
    if (at == list->count) {
        list->errands[at] = errand;
        list->steps[at] = 0;
    }
    list->count = at + 1;
}

/* Each agent either ends its action or changes its aim. */
static void stir(stage *s, dice *d, throng_agent agent, errand_list *list) {
    if (list->count > 0 && list->steps[list->count - 1] + 1 < STEPS && one_in(d, 3)) {
        uint32_t serial = info_of(s, agent).serial;
        assert_ok(throng_complete(s->world, &agent, &serial, 1, NULL, NULL));
        list->steps[list->count - 1]++;
        return;
    }
    float errand = (float)roll_between(d, 1, ERRANDS);
    set_attribute(s, &agent, 1, "Aim", &errand);
    turn_to(list, (int)errand);
}

static void assert_at_step(const stage *s, throng_agent agent, const errand_list *list) {
    static const char *const steps[STEPS] = {"Go", "Do", "End"};
    int last = list->count - 1;
    assert_string_equal(throng_name(s->scenario, THRONG_ACTION, info_of(s, agent).step.action),
                        text_format("%s%d", steps[list->steps[last]], list->errands[last]).chars);
}

static int follow_oracle(int seed, const void *context) {
    (void)context;
    enum { AGENTS = 4200, WATCHED_EVERY = 41, TICKS = 40 };
    dice d = dice_from(seed);
    text yaml = errands(ERRANDS, "host", "");
    throng_world_def def = throng_default_world();
    def.threads = (uint32_t)roll_between(&d, 1, 3);
    def.cache_bytes = one_in(&d, 2) ? 0 : def.cache_bytes;
    stage s = open_stage(scenario_from(yaml.chars), &def);
    throng_agent *agents = spawn_idle(&s, AGENTS);
    errand_list lists[AGENTS / WATCHED_EVERY + 1] = {0};
    for (int tick = 0; tick < TICKS; tick++) {
        for (size_t i = 0; i < COUNT_OF(lists); i++)
            stir(&s, &d, agents[i * WATCHED_EVERY], &lists[i]);
        if (one_in(&d, 15))
            save_and_restore(&s, yaml.chars);
        run_ticks(&s, 1);
        for (size_t i = 0; i < COUNT_OF(lists); i++)
            assert_at_step(&s, agents[i * WATCHED_EVERY], &lists[i]);
    }
    free(agents);
    close_stage(&s);
    return 0;
}

TEST(a_crowd_follows_the_oracle_through_any_order_of_interruptions) {
    try_seeds(6, follow_oracle, NULL);
}

#define WANDERING_AIMS(agents)                                                                     \
    "rules: [Aim = floor(1 + 12 * random())]\nentries: [{name: Home, agents: " #agents "}]\n"

TEST(the_order_of_interruptions_makes_no_frames) {
    stage s = open_stage(scenario_from(errands(ERRANDS, "1..2", WANDERING_AIMS(4000)).chars), NULL);
    run_ticks(&s, 100);
    assert_in_range(stats_of(&s).cache_bytes, 1, 2 << 20);
    close_stage(&s);
}

static uint64_t digest_of_errands(const throng_world_def *def) {
    throng_builder *builder = builder_from(errands(ERRANDS, "1..2", WANDERING_AIMS(30)).chars);
    throng_builder *fewer = builder_from(errands(ERRANDS - 3, "1..2", WANDERING_AIMS(30)).chars);
    stage s = {.scenario = compile_and_destroy(builder)};
    assert_ok_on_retry(throng_world_create(s.scenario, def, &s.world, NULL));
    for (int tick = 0; tick < 20; tick++) {
        if (tick == 12)
            assert_ok_on_retry(throng_edit(s.world, fewer, NULL));
        assert_ok_on_retry(throng_tick(s.world, NULL, NULL));
    }
    uint64_t digest = stats_of(&s).digest;
    throng_builder_destroy(fewer);
    close_stage(&s);
    return digest;
}

TEST(any_allocation_may_fail) {
    heap h = {0};
    throng_world_def def = throng_default_world();
    def.threads = 1;
    def.allocator = allocator_of(&h);
    uint64_t expected = digest_of_errands(&def);
    for (size_t failing = 1, count = h.allocations; failing <= count; failing++) {
        h = (heap){.failing_at = failing};
        assert_int_equal(digest_of_errands(&def), expected);
        assert_int_equal(h.bytes_held, 0);
    }
}

/* Each step of a climb is a frame of its own, so the table of positions keeps being compacted. */
TEST(positions_outlast_the_compaction_of_their_table) {
    stage s = open_story(
        "facts: [{name: Height, range: 0..900}]\n"
        "actions: [{name: Climb, gives: Height += 1, takes: 1}, {name: Rest, takes: 9},\n"
        "          {name: Descend, takes: 9}]\n"
        "tasks: [{name: Ascend, methods: [{needs: Height < 900, do: [Climb, Ascend, Descend]},\n"
        "                                 {needs: Height >= 900, do: Descend}]}]\n"
        "deciders: [{name: Moods, desires: [{goal: Ascend},\n"
        "  {goal: Rest, when: time / 2 > floor(time / 2) and time < 1500, priority: 1}]}]\n",
        NULL, NULL);
    run_ticks(&s, 1500);
    assert_int_equal(hero_fact(&s, "Height"), 750);
    while (!(s.events.count > 0 && s.events.flags[0] & THRONG_RESUMED))
        run_ticks(&s, 1);
    assert_int_equal(times_begun(&s, "Descend"), 901);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_goes_on_from_its_own_action),
        cmocka_unit_test(they_wait_while_a_stronger_desire_goes_round_again),
        cmocka_unit_test(none_outlasts_a_return_to_the_agents_own_goal),
        cmocka_unit_test(a_new_agent_inherits_none_from_its_row),
        cmocka_unit_test(an_action_that_ends_as_it_is_interrupted_is_done_again_only_if_it_broke),
        cmocka_unit_test(an_order_for_a_suspended_goal_goes_on_with_it),
        cmocka_unit_test(an_ordered_detour_leaves_them_all_as_they_are),
        cmocka_unit_test(an_edit_that_takes_away_the_strongest_leaves_the_others),
        cmocka_unit_test(a_snapshot_of_version_1_has_them_in_its_frames),
        seeded_test(a_crowd_follows_the_oracle_through_any_order_of_interruptions),
        cmocka_unit_test(the_order_of_interruptions_makes_no_frames),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(positions_outlast_the_compaction_of_their_table),
    };
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
