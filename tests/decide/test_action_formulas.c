/* Actions that change attributes, and that take a formula as their duration. */
#include "formats/reading.h"
#include "support/minds.h"
#include "support/restaging.h"

#include <math.h>

TEST(changes_apply_in_order_on_completing_and_not_on_interruption) {
    stage s = open_story("globals: [{name: Rain, host: true}]\n"
                         "attributes: [{name: Hunger, starts: 0.75, range: 0..1}, Money]\n"
                         "actions: [{name: Eat, takes: 3, while: -Rain,\n"
                         "           do: Hunger -= 0.5; Money += 8 * Hunger + 1}]\n"
                         "tasks: [{name: Live, methods: [{do: [Eat, Live]}]}]\n",
                         "Live", NULL);
    run_ticks(&s, 3);
    assert_true(hero_attribute(&s, "Hunger") == 0.75F);
    run_ticks(&s, 1);
    assert_true(hero_attribute(&s, "Hunger") == 0.25F && hero_attribute(&s, "Money") == 3);
    set_global(&s, "Rain", true);
    run_ticks(&s, 5);
    assert_true(hero_attribute(&s, "Money") == 3);
    set_global(&s, "Rain", false);
    run_ticks(&s, 4);
    assert_true(hero_attribute(&s, "Hunger") == 0 && hero_attribute(&s, "Money") == 4);
    close_stage(&s);
}

TEST(rules_and_desires_see_what_an_action_has_changed) {
    stage s = open_story("facts: Rich\nattributes: [Money]\nrules: [Rich = Money >= 2]\n"
                         "actions: [{name: Work, takes: 10, do: Money += 1}, {name: Retire}]\n"
                         "tasks: [{name: Live, methods: [{do: [Work, Live]}]}]\n"
                         "deciders: [{name: Mind, desires: [{goal: Retire, when: Rich,\n"
                         "                                   then: leave}]}]\n",
                         "Live", NULL);
    assert_story(&s, 30, "0 Work; 10 Work; 20 Work; 21 redirected, Retire; 22 left");
    close_stage(&s);
}

TEST(a_loop_that_counts_in_an_attribute_is_not_endless) {
    static const char yaml[] =
        "facts: Rich\nattributes: [Money]\nrules: [Rich = Money >= 50]\n"
        "actions: [{name: Work, takes: 2, do: Money %s 1}, {name: Win, do: Money = 99}]\n"
        "tasks: [{name: Live, until: Rich, methods: [{do: Work}]}]\n";
    stage s = open_story(text_format(yaml, "+=").chars, "Live", NULL);
    assert_int_equal(run_to_ending(&s, 200), THRONG_OVER);
    close_stage(&s);
    s = open_story(text_format(yaml, "-=").chars, "Live", NULL);
    assert_int_equal(run_to_ending(&s, 200), THRONG_AGENTS_GO_ON);
    close_stage(&s);
}

/* Each agent alternates two actions, whose durations grow with what it has done. */
static void check_against_arithmetic(const char *rest, uint32_t threads) {
    enum { AGENTS = 5000, TICKS = 60 };
    text yaml =
        text_format("facts: [{name: Laps, range: 0..99}]\nattributes: [Pace, Work]\n"
                    "actions:\n"
                    "  - {name: Up, takes: 'Pace + mod(Work, 3)', do: Work += Pace}\n"
                    "  - {name: Down, takes: 1 + Laps, gives: Laps += 1, do: Work += Laps}\n"
                    "tasks: [{name: Live, methods: [{do: [Up, Down, Live]}]}]\n%s",
                    rest);
    throng_world_def def = throng_default_world();
    def.threads = threads;
    stage s = open_stage(scenario_from(yaml.chars), &def);
    static throng_agent agents[AGENTS];
    static float values[AGENTS];
    for (int i = 0; i < AGENTS; i++) {
        agents[i] = spawn_one(&s, "Live", NULL);
        values[i] = (float)(1 + i * 7 % 11);
    }
    set_attribute(&s, agents, AGENTS, "Pace", values);
    run_ticks(&s, TICKS / 2);
    save_and_restore(&s, yaml.chars);
    run_ticks(&s, TICKS / 2);
    get_attribute(&s, agents, AGENTS, "Work", values);
    for (int i = 0; i < AGENTS; i++) {
        int pace = 1 + i * 7 % 11, work = 0, laps = 0;
        for (int tick = 0; (tick += pace + work % 3) < TICKS;) {
            work += pace;
            if ((tick += 1 + laps) < TICKS)
                work += ++laps;
        }
        assert_int_equal((int)values[i], work);
    }
    close_stage(&s);
}

TEST(a_crowd_matches_plain_arithmetic) {
    check_against_arithmetic("", 1);
    check_against_arithmetic("cycle: 7\n", 3);
    check_against_arithmetic("areas: [{name: Hill, action: [Up, Down]}]\n", 2);
}

TEST(a_formula_is_read_when_service_starts) {
    stage s = open_stage(scenario_from("actions: [{name: Buy, takes: 5 + time}]\n"
                                       "areas: [{name: Till, action: Buy, capacity: 1}]\n"),
                         NULL);
    spawn_one(&s, "Buy", NULL);
    s.hero = spawn_one(&s, "Buy", NULL);
    assert_story(&s, 20, "0 Buy; 15 left");
    close_stage(&s);
}

TEST(odd_durations_are_kept_within_the_limits) {
    static const char *const stories[][2] = {{"Zero - 5", "0 Go; 1 left"},
                                             {"Zero / Zero", "0 Go; 1 left"},
                                             {"-1 / Zero", "0 Go; 1 left"},
                                             {"1 / Zero", "0 Go"},
                                             {"{formula: 2 * 3}", "0 Go; 6 left"}};
    for (size_t i = 0; i < COUNT_OF(stories); i++) {
        text yaml =
            text_format("attributes: [Zero]\nactions: [{name: Go, takes: %s}]\n", stories[i][0]);
        stage s = open_story(yaml.chars, "Go", NULL);
        assert_story(&s, 10, stories[i][1]);
        if (stats_of(&s).left == 0)
            assert_in_range(throng_next_busy_tick(s.world), 10, THRONG_MAX_DURATION_TICKS);
        close_stage(&s);
    }
}

TEST(an_agent_sleeps_until_its_own_hour_on_every_day) {
    stage s = open_story("starts: 22:00\nattributes: [{name: Hour, starts: 6.5}]\nactions:\n"
                         "  - {name: Sleep, takes: 'mod(Hour * 3600 - time_of_day, 86400)'}\n"
                         "  - {name: Wake, takes: 1 h}\n"
                         "tasks: [{name: Live, methods: [{do: [Sleep, Wake, Live]}]}]\n",
                         "Live", NULL);
    for (uint64_t day = 0; day < 400;) {
        assert_ok(throng_skip_to(s.world, UINT64_MAX, NULL, NULL));
        run_ticks(&s, 1);
        if (times_begun(&s, "Wake") > day)
            assert_int_equal(s.events.tick, 30600 + 86400 * day++);
    }
    close_stage(&s);
}

TEST(a_rule_on_the_time_of_day_costs_few_ticks) {
    stage s =
        open_stage(scenario_with_tick(
                       0.1, "starts: 23:00\nattributes: [Day]\n"
                            "rules: [Day = time_of_day >= 6 * 3600 and time_of_day < 18 * 3600]\n"),
                   NULL);
    s.hero = spawn_one(&s, NULL, NULL);
    for (uint64_t turns = 0, ticks = 0; turns < 20; ticks++) {
        assert_in_range(ticks, 0, 200);
        assert_ok(throng_skip_to(s.world, UINT64_MAX, NULL, NULL));
        run_ticks(&s, 1);
        if (hero_attribute(&s, "Day") != (float)(turns % 2))
            assert_int_equal(s.events.tick, (7 + 12 * turns++) * 36000);
    }
    close_stage(&s);
}

TEST(the_deepest_formula_runs_on_a_whole_block) {
    text sum = {"Own"};
    for (int i = 0; i < 45; i++)
        sum = text_format("Own * 1 + (%s)", sum.chars);
    text yaml = text_format("attributes: [{name: Own, starts: 1..2}, Sum]\n"
                            "actions: [{name: Go, do: Sum = %s}]\n",
                            sum.chars);
    stage s = open_stage(scenario_from(yaml.chars), NULL);
    throng_agent agents[100];
    float own[COUNT_OF(agents)], sums[COUNT_OF(agents)];
    for (size_t i = 0; i < COUNT_OF(agents); i++)
        agents[i] = spawn_one(&s, "Go", NULL);
    run_ticks(&s, 2);
    get_attribute(&s, agents, COUNT_OF(agents), "Own", own);
    get_attribute(&s, agents, COUNT_OF(agents), "Sum", sums);
    for (size_t i = 0; i < COUNT_OF(agents); i++)
        assert_true(own[i] >= 1 && fabsf(sums[i] - 46 * own[i]) < 1e-3F);
    close_stage(&s);
}

TEST(mistakes_are_refused_where_they_are_written) {
    assert_action_refused("do: ^A = 1", "change it under `gives`");
    assert_action_refused("do: ^Open = 1", "is a global");
    assert_action_refused("takes: 60 / ^Skil", "no attribute, fact or global is named 'Skil'");
    assert_action_refused("takes: A * ^dt", "only rules, senses and desires can read 'dt'");
    assert_action_refused("takes: ^5 mins or so", "is not a duration");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_apply_in_order_on_completing_and_not_on_interruption),
        cmocka_unit_test(rules_and_desires_see_what_an_action_has_changed),
        cmocka_unit_test(a_loop_that_counts_in_an_attribute_is_not_endless),
        cmocka_unit_test(a_crowd_matches_plain_arithmetic),
        cmocka_unit_test(a_formula_is_read_when_service_starts),
        cmocka_unit_test(odd_durations_are_kept_within_the_limits),
        cmocka_unit_test(an_agent_sleeps_until_its_own_hour_on_every_day),
        cmocka_unit_test(a_rule_on_the_time_of_day_costs_few_ticks),
        cmocka_unit_test(the_deepest_formula_runs_on_a_whole_block),
        cmocka_unit_test(mistakes_are_refused_where_they_are_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
