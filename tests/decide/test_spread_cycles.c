/* A cycle of several ticks, in which the agents take turns. */
#include "support/minds.h"
#include "support/restaging.h"
#include "support/threads.h"
#include "throng/formats.h"

#include <stdlib.h>
#include <string.h>

enum { TURN_ROWS = 256, CYCLE = 10, AGENTS = 2 * CYCLE * TURN_ROWS };

static size_t count_with(const stage *s, const throng_agent *agents, size_t count, const char *name,
                         float wanted) {
    float *values = calloc(count, sizeof *values);
    size_t found = 0;
    get_attribute(s, agents, count, name, values);
    for (size_t i = 0; i < count; i++)
        found += values[i] == wanted;
    free(values);
    return found;
}

#define AGEING                                                                                     \
    "cycle: 10\nattributes: [Age, Last, Noon, Luck, {name: Fine, starts: 4096}]\n"                 \
    "actions: [{name: Live, takes: 999}]\ndeciders: [{name: Will, desires: [{goal: Live}]}]\n"     \
    "rules: [Age += dt, Last = time, Noon += time == 20, Luck += random(), Fine += 0.0001]\n"

TEST(each_tick_has_its_share_and_each_agent_one_turn_in_a_cycle) {
    stage s = open_stage(scenario_from(AGEING), NULL);
    throng_agent *agents = spawn_idle(&s, AGENTS);
    for (int tick = 0; tick < 4 * CYCLE; tick++) {
        run_ticks(&s, 1);
        assert_int_equal(decider_stats(&s, "Will").evaluations, (tick + 1) * AGENTS / CYCLE);
        if (tick > 0)
            assert_int_equal(count_with(&s, agents, AGENTS, "Last", (float)tick), AGENTS / CYCLE);
        if ((tick + 1) % CYCLE == 0)
            assert_int_equal(count_with(&s, agents, AGENTS, "Age", (float)tick + 1), AGENTS);
    }
    assert_int_equal(count_with(&s, agents, AGENTS, "Noon", 1), AGENTS);
    free(agents);
    close_stage(&s);
}

TEST(small_steps_add_up_alike_in_every_turn) {
    stage s = open_stage(scenario_from(AGEING), NULL);
    throng_agent *agents = spawn_idle(&s, AGENTS);
    run_ticks(&s, 100 * CYCLE);
    s.hero = agents[0];
    assert_float_equal(hero_attribute(&s, "Fine") - 4096, 0.01, 0.001);
    assert_int_equal(count_with(&s, agents, AGENTS, "Fine", hero_attribute(&s, "Fine")), AGENTS);
    free(agents);
    close_stage(&s);
}

static uint64_t digest_of_ageing(uint32_t threads, int break_at) {
    throng_world_def def = throng_default_world();
    def.threads = threads;
    stage s = open_stage(scenario_from(AGEING), &def);
    free(spawn_idle(&s, AGENTS));
    run_ticks(&s, break_at);
    if (break_at % 2 == 0) {
        save_and_restore(&s, AGEING);
    } else {
        throng_builder *builder = builder_from(AGEING);
        assert_ok(throng_edit(s.world, builder, NULL));
        throng_builder_destroy(builder);
    }
    run_ticks(&s, 25 - break_at);
    assert_int_equal(decider_stats(&s, "Will").evaluations, 25 * AGENTS / CYCLE);
    uint64_t digest = stats_of(&s).digest;
    close_stage(&s);
    return digest;
}

TEST(threads_edits_and_snapshots_move_no_turn) {
    uint64_t expected = digest_of_ageing(1, 25);
    for (int tick = 0; tick <= CYCLE + 1; tick++)
        assert_int_equal(digest_of_ageing(1 + (uint32_t)tick % 3, tick), expected);
}

/* Release 0.1.0 saved this at tick 13, having run the whole of the cycle that began at 10. */
TEST(a_snapshot_of_version_1_repeats_no_turn) {
    throng_builder *builder = fixture_builder("ageing.yaml", NULL, 0);
    stage s = {0};
    throng_agent agents[1100];
    assert_ok(throng_restore_file(builder, NULL, THRONG_FIXTURES "/version-1-ageing.snapshot",
                                  &s.world, NULL));
    assert_ok(throng_edit(s.world, builder, NULL));
    s.scenario = compile_and_destroy(builder);
    for (size_t row = 0; row < COUNT_OF(agents); row++)
        agents[row] = throng_agent_at(s.world, row);
    run_ticks(&s, 7);
    assert_int_equal(count_with(&s, agents, COUNT_OF(agents), "Age", 20), COUNT_OF(agents));
    run_ticks(&s, CYCLE);
    assert_int_equal(count_with(&s, agents, COUNT_OF(agents), "Age", 30), COUNT_OF(agents));
    close_stage(&s);
}

TEST(an_agent_that_reaches_a_standing_desire_waits_for_its_own_turn) {
    stage s =
        open_stage(scenario_from("cycle: 10\nactions: [{name: Watch, takes: 3}, {name: Dig}]\n"
                                 "deciders: [{name: Duty, desires: [{goal: Watch}]}]\n"
                                 "tasks: [{name: Work, until: 1 h, methods: [{do: Dig}]}]\n"),
                   NULL);
    spawn_many(&s, (size_t)4 * TURN_ROWS, "Work", NULL);
    s.hero = spawn_one(&s, "Work", NULL);
    run_ticks(&s, 5);
    assert_story(&s, 13, "7 resumed; 14 Watch; 17 resumed");
    close_stage(&s);
}

/* The hero has its turns at 0 and 30 s, and its work is interrupted at 8 s. */
static text story_of_a_meal(const char *meal, const char *desires) {
    stage s =
        open_story(text_format("cycle: 30\nattributes: [{name: Hunger, starts: 2}]\nfacts: Key\n"
                               "actions: [{name: Work, takes: 99}, {name: Dig, takes: 99},\n"
                               "  {name: Win, needs: Key}, {name: Eat, takes: 3, %s}]\n"
                               "deciders: [{name: Will, desires: [%s]}]\n",
                               meal, desires)
                       .chars,
                   "Work", NULL);
    run_ticks(&s, 8);
    set_hero_goal(&s, "Dig", THRONG_LEAVE);
    text story = story_of(&s, 2);
    close_stage(&s);
    return story;
}

TEST(a_desire_that_has_been_met_is_not_taken_up_again_before_the_next_turn) {
    const char *const meals[][2] = {
        {"do: Hunger = 0", "{goal: Eat, when: Hunger > 1}"},
        {"gives: Fed", "{goal: Eat, when: not Fed}"},
        {"do: Hunger = 0", "{goal: Eat, when: Hunger > 1, then: stay}"}};
    for (size_t i = 0; i < COUNT_OF(meals); i++)
        assert_non_null(strstr(story_of_a_meal(meals[i][0], meals[i][1]).chars, "Dig"));
}

TEST(a_desire_that_still_holds_is_taken_up_even_below_one_with_no_plan) {
    text story = story_of_a_meal("do: Hunger -= 0.5", "{goal: Win, priority: 2}, "
                                                      "{goal: Eat, when: Hunger > 1, priority: 1}");
    assert_non_null(strstr(story.chars, "Eat"));
}

/* The only guest, who leaves on the alarm, has its turn six ticks into the cycle. */
static double alarm_with(const char *events) {
    stage s = open_stage(
        scenario_from(
            text_format("cycle: 10\nglobals: [{name: Alarm}, {name: Lunch}]\nfacts: Guest\n"
                        "actions: [{name: Work, takes: 1 h}, {name: Out, takes: 1}]\n"
                        "deciders: [{name: Fear, desires:\n"
                        "  [{goal: Out, when: Alarm and Guest, then: leave}]}]\nevents: [%s]\n",
                        events)
                .chars),
        NULL);
    spawn_many(&s, (size_t)6 * TURN_ROWS, "Work", NULL);
    spawn_one(&s, "Work", "Guest");
    spawn_many(&s, (size_t)6 * TURN_ROWS, "Work", NULL);
    run_ticks(&s, 80);
    double alarm = throng_alarm_seconds(s.world);
    close_stage(&s);
    return alarm;
}

TEST(an_alarm_counts_whenever_those_who_heed_it_have_their_turn) {
    for (int at = 20; at < 20 + CYCLE; at++)
        assert_true(alarm_with(text_format("{at: %d, set: Alarm}", at).chars) == at);
    assert_true(alarm_with("{at: 20, set: Lunch}, {at: 28, set: Alarm}") == 28);
    assert_true(alarm_with("{at: 20, set: Lunch}, {at: 45, set: Alarm}") == 45);
}

TEST(a_run_goes_on_until_the_last_turn_has_seen_the_time) {
    stage s = open_stage(scenario_from("cycle: 10\nfacts: Late\nactions: [{name: Go, takes: 1}]\n"
                                       "deciders: [{name: Clock, desires:\n"
                                       "  [{goal: Go, when: Late and time = 20, then: leave}]}]\n"),
                         NULL);
    spawn_many(&s, (size_t)8 * TURN_ROWS, NULL, NULL);
    spawn_one(&s, NULL, "Late");
    for (throng_ending ending = THRONG_GOES_ON; ending == THRONG_GOES_ON;) {
        run_ticks(&s, 1);
        assert_ok(throng_get_ending(s.world, 600, &ending, NULL));
    }
    assert_int_equal(stats_of(&s).left, 1);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_tick_has_its_share_and_each_agent_one_turn_in_a_cycle),
        cmocka_unit_test(small_steps_add_up_alike_in_every_turn),
        cmocka_unit_test(threads_edits_and_snapshots_move_no_turn),
        cmocka_unit_test(a_snapshot_of_version_1_repeats_no_turn),
        cmocka_unit_test(an_agent_that_reaches_a_standing_desire_waits_for_its_own_turn),
        cmocka_unit_test(a_desire_that_has_been_met_is_not_taken_up_again_before_the_next_turn),
        cmocka_unit_test(a_desire_that_still_holds_is_taken_up_even_below_one_with_no_plan),
        cmocka_unit_test(an_alarm_counts_whenever_those_who_heed_it_have_their_turn),
        cmocka_unit_test(a_run_goes_on_until_the_last_turn_has_seen_the_time),
    };
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
