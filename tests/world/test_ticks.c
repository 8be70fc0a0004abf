/* What happens in which tick. */
#include "support/stage.h"

static const char morning[] = "actions:\n"
                              "- {name: Wash, gives: Clean, takes: 3}\n"
                              "- {name: Dress, needs: Clean, gives: Dressed, takes: 0}\n";

TEST(the_next_action_begins_in_the_tick_in_which_the_last_ended) {
    stage s = open_story(morning, "Dressed", NULL);
    assert_story(&s, 9, "0 Wash; 3 Dress; 4 left");
    assert_true(throng_is_over(s.world));
    close_stage(&s);
}

TEST(an_action_gives_its_facts_only_as_it_ends) {
    stage s = open_story(morning, "Dressed", NULL);
    run_ticks(&s, 3);
    assert_false(hero_fact(&s, "Clean"));
    run_ticks(&s, 1);
    assert_true(hero_fact(&s, "Clean"));
    close_stage(&s);
}

TEST(a_goal_already_met_finishes_at_once) {
    stage s = open_story(morning, "Dressed", "Dressed");
    assert_story(&s, 1, "0 left");
    assert_int_equal(s.events.flags[0], THRONG_SPAWNED | THRONG_FINISHED | THRONG_LEFT);
    close_stage(&s);
}

static const char roaming[] = "actions: [{name: Step, takes: 0}]\n"
                              "tasks: [{name: Roam, methods: [{do: [Step, Roam]}]}]\n";

TEST(no_action_runs_twice_in_a_tick) {
    stage s = open_story(roaming, "Roam", NULL);
    assert_story(&s, 3, "0 Step; 1 Step; 2 Step");
    assert_int_equal(times_begun(&s, "Step"), 3);
    close_stage(&s);
}

TEST(roaming_goes_on_without_end_in_constant_memory) {
    stage s = open_story(roaming, "Roam", NULL);
    run_ticks(&s, 100);
    size_t warm = stats_of(&s).memory_bytes;
    run_ticks(&s, 20000);
    assert_int_equal(stats_of(&s).steps, 20100);
    assert_int_equal(stats_of(&s).memory_bytes, warm);
    close_stage(&s);
}

TEST(an_agent_may_roam_through_a_subtask) {
    const char *yaml = "actions: [{name: Walk}]\n"
                       "tasks:\n"
                       "- {name: Wander, methods: [{do: Walk}]}\n"
                       "- {name: Roam, methods: [{do: [Wander, Roam]}]}\n";
    stage s = open_story(yaml, "Roam", NULL);
    assert_story(&s, 3, "0 Walk; 1 Walk; 2 Walk");
    close_stage(&s);
}

TEST(nested_tasks_keep_their_order_step_by_step) {
    const char *yaml = "actions: [{name: Leaf<i>, for: i in 0..7}]\n"
                       "tasks:\n"
                       "- {name: Tree, methods: [{do: [Bough1, Bough2]}]}\n"
                       "- {name: Bough1, methods: [{do: [Twig1, Twig2]}]}\n"
                       "- {name: Bough2, methods: [{do: [Twig3, Twig4]}]}\n"
                       "- {name: Twig1, methods: [{do: [Leaf0, Leaf1]}]}\n"
                       "- {name: Twig2, methods: [{do: [Leaf2, Leaf3]}]}\n"
                       "- {name: Twig3, methods: [{do: [Leaf4, Leaf5]}]}\n"
                       "- {name: Twig4, methods: [{do: [Leaf6, Leaf7]}]}\n";
    for (int planner = THRONG_PROFILES; planner <= THRONG_MIN_HORIZON; planner++) {
        throng_world_def def = throng_default_world();
        def.planner = (throng_planner)planner;
        stage s = open_stage(scenario_from(yaml), &def);
        s.hero = spawn_one(&s, "Tree", NULL);
        assert_story(
            &s, 9,
            "0 Leaf0; 1 Leaf1; 2 Leaf2; 3 Leaf3; 4 Leaf4; 5 Leaf5; 6 Leaf6; 7 Leaf7; 8 left");
        close_stage(&s);
    }
}

TEST(a_timer_flips_after_each_span_and_starts_over_after_the_last) {
    stage s = open_stage(scenario_from("globals: [{name: Here, timer: [1, 2, 3]}]\n"
                                       "actions: [{name: Wait, awaits: Here}]\n"),
                         NULL);
    text values = {""};
    for (int tick = 0; tick < 12; tick++) {
        run_ticks(&s, 1);
        text_join(&values, "", throng_get_global(s.world, 0) ? "#" : ".");
    }
    assert_string_equal(values.chars, ".##....##...");
    close_stage(&s);
}

TEST(timers_and_then_interruptions_come_before_completions) {
    const char *yaml = "globals: [{name: Open, starts: true, timer: [2, 3]}]\n"
                       "actions: [{name: Cross, while: Open, gives: Across, takes: 2}]\n";
    stage s = open_story(yaml, "Across", NULL);
    assert_story(&s, 6, "0 Cross; 2 broken, stuck; 5 Cross");
    close_stage(&s);
}

TEST(arrivals_decide_in_the_tick_in_which_they_come) {
    const char *yaml = "actions: [{name: Linger, takes: host}]\n"
                       "entries: [{name: Door, goals: Linger, agents: 5, rate: 3}]\n";
    stage s = open_stage(scenario_from(yaml), NULL);
    for (int tick = 0; tick < 10; tick++) {
        run_ticks(&s, 1);
        for (size_t i = 0; i < s.events.count; i++)
            assert_int_equal(s.events.flags[i], THRONG_SPAWNED | THRONG_BEGAN);
    }
    assert_true(times_begun(&s, "Linger") > 5);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_next_action_begins_in_the_tick_in_which_the_last_ended),
        cmocka_unit_test(an_action_gives_its_facts_only_as_it_ends),
        cmocka_unit_test(a_goal_already_met_finishes_at_once),
        cmocka_unit_test(no_action_runs_twice_in_a_tick),
        cmocka_unit_test(roaming_goes_on_without_end_in_constant_memory),
        cmocka_unit_test(an_agent_may_roam_through_a_subtask),
        cmocka_unit_test(nested_tasks_keep_their_order_step_by_step),
        cmocka_unit_test(a_timer_flips_after_each_span_and_starts_over_after_the_last),
        cmocka_unit_test(timers_and_then_interruptions_come_before_completions),
        cmocka_unit_test(arrivals_decide_in_the_tick_in_which_they_come),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
