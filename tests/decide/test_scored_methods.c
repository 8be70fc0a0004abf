/* Tasks that choose their methods by formulas. */
#include "formats/reading.h"
#include "support/dice.h"
#include "support/minds.h"

TEST(the_highest_score_that_leads_to_a_plan_wins) {
    static const char yaml[] = "facts: Key\nattributes: [Zero]\n"
                               "actions: [{name: Low}, {name: Odd}, {name: Top, needs: Key}]\n"
                               "tasks: [{name: Pick, choose: score, methods: [\n"
                               "  {do: Odd, score: Zero / Zero}, {do: Low, score: -1e30},\n"
                               "  {do: Top, score: 2}]}]\n";
    stage s = open_story(yaml, "Pick", "Key");
    assert_story(&s, 1, "0 Top");
    s.hero = spawn_one(&s, "Pick", NULL);
    assert_story(&s, 1, "1 Low");
    close_stage(&s);
}

TEST(scores_see_what_the_action_just_ended_has_changed) {
    static const char yaml[] =
        "facts: [{name: Naps, range: 0..9}]\nattributes: [{name: Hunger, starts: 1}]\nactions:\n"
        "  - {name: Eat, do: Hunger -= 0.5}\n  - {name: Nap, gives: Naps += 1}\n"
        "  - {name: Work, do: Hunger += 0.25}\n"
        "tasks: [{name: Live, until: 8, choose: score, methods: [\n"
        "  {do: Eat, score: Hunger}, {do: Work, score: 0.3}, {do: Nap, score: 0.6 - Naps}]}]\n";
    for (throng_planner planner = 0; planner < 3; planner++) {
        throng_world_def def = throng_default_world();
        def.planner = planner;
        stage s = open_stage(scenario_from(yaml), &def);
        s.hero = spawn_one(&s, "Live", NULL);
        assert_story(&s, 9, "0 Eat; 1 Nap; 2 Eat; 3 Work; 4 Work; 5 Eat; 6 Work; 7 Work; 8 left");
        close_stage(&s);
    }
}

/* Method i scores best for a taste of i, and the even ones need a key. */
static void check_tastes(int method_count) {
    enum { AGENTS = 3000 };
    text yaml = text_format("facts: Key\nattributes: [Taste]\nactions:\n"
                            "  - {for: i in 0..%d, name: A<2 * i>, needs: Key}\n"
                            "  - {for: i in 0..%d, name: A<2 * i + 1>}\n"
                            "tasks: [{name: Pick, choose: score, methods: [\n"
                            "  {for: i in 0..%d, do: A<i>, score: -abs(Taste - <i>)}]}]\n",
                            method_count / 2 - 1, method_count / 2 - 1, method_count - 1);
    stage s = open_stage(scenario_from(yaml.chars), NULL);
    static throng_agent agents[AGENTS];
    static float tastes[AGENTS];
    dice d = dice_from(method_count);
    for (int i = 0; i < AGENTS; i++) {
        agents[i] = spawn_one(&s, "Pick", i % 2 ? "Key" : NULL);
        tastes[i] = (float)roll(&d, method_count) + (float)roll_between(&d, 1, 400) / 1000;
    }
    set_attribute(&s, agents, AGENTS, "Taste", tastes);
    run_ticks(&s, 1);
    assert_int_equal(s.events.count, AGENTS);
    for (int i = 0; i < AGENTS; i++) {
        int best = (int)tastes[i] | (i % 2 == 0);
        assert_string_equal(throng_name(s.scenario, THRONG_ACTION, s.events.begun[i]),
                            text_format("A%d", best).chars);
    }
    throng_counters counters;
    throng_get_counters(s.world, &counters);
    assert_in_range(counters.profile_misses, 1, 8 * method_count);
    close_stage(&s);
}

TEST(unlike_agents_pick_their_best_and_share_profiles) {
    check_tastes(4);
    check_tastes(40);
}

TEST(ties_are_drawn_and_equal_formulas_draw_apart) {
    static const char *const scores[] = {"1", "random()"};
    for (size_t i = 0; i < COUNT_OF(scores); i++) {
        text yaml = text_format("actions: [{name: A}, {name: B}]\ntasks: [{name: Pick, choose: "
                                "score, methods: [{for: 'a in A, B', do: <a>, score: %s}]}]\n",
                                scores[i]);
        stage s = open_stage(scenario_from(yaml.chars), NULL);
        spawn_many(&s, 2000, "Pick", NULL);
        run_ticks(&s, 1);
        assert_in_range(times_begun(&s, "A"), 900, 1100);
        close_stage(&s);
    }
}

#define GO "actions: [{name: Go}]\n"

TEST(mistakes_are_refused_where_they_are_written) {
    assert_refused(GO "tasks: [{name: ^T, methods: [{do: Go, score: 1}]}]\n", "'choose: score'");
    assert_refused(GO "tasks: [{name: ^T, choose: score, methods: [{do: Go}]}]\n",
                   "need a 'score'");
    assert_refused(GO "tasks: [{name: T, choose: score, methods: [{do: Go, score: 1 + ^Mood}]}]\n",
                   "is named 'Mood'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_highest_score_that_leads_to_a_plan_wins),
        cmocka_unit_test(scores_see_what_the_action_just_ended_has_changed),
        cmocka_unit_test(unlike_agents_pick_their_best_and_share_profiles),
        cmocka_unit_test(ties_are_drawn_and_equal_formulas_draw_apart),
        cmocka_unit_test(mistakes_are_refused_where_they_are_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
