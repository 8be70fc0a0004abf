/* Random draws have the odds that the scenario states. Seeds are fixed, and each bound is five
 * standard deviations wide. */
#include <math.h>

#include "support/stage.h"

enum { CROWD = 40000 };

static void assert_near(double found, double expected, double deviation) {
    if (fabs(found - expected) > 5 * deviation)
        fail_msg("%g is not within %g of %g", found, 5 * deviation, expected);
}

static void assert_share(const stage *s, const char *action, double share) {
    assert_near((double)times_begun(s, action) / CROWD, share, sqrt(share * (1 - share) / CROWD));
}

static double mean_ticks_of(const char *takes) {
    text yaml = text_format("actions: [{name: Act, takes: %s}]\n", takes);
    stage s = open_stage(scenario_from(yaml.chars), NULL);
    spawn_many(&s, CROWD, "Act", NULL);
    run_ticks(&s, 1);
    double total = 0;
    while (!throng_is_over(s.world)) {
        run_ticks(&s, 1);
        total += (double)(s.events.tick * s.events.count);
    }
    close_stage(&s);
    return total / CROWD;
}

TEST(a_fixed_duration_is_rounded_to_ticks_without_bias) {
    assert_near(mean_ticks_of("2.25"), 2.25, 0.44 / sqrt(CROWD));
}

TEST(a_uniform_duration_keeps_its_mean) {
    assert_near(mean_ticks_of("1.5..4"), 2.75, 0.84 / sqrt(CROWD));
}

TEST(an_exponential_duration_keeps_its_mean_but_for_the_one_tick_minimum) {
    assert_near(mean_ticks_of("exponential 8"), 1 + 8 * exp(-1.0 / 8), 8 / sqrt(CROWD));
}

/* A Poisson count's variance equals its mean. */
static void assert_poisson_arrivals(double rate) {
    enum { TICKS = 4000 };
    text yaml = text_format("actions: [{name: Pass}]\n"
                            "entries: [{name: Door, goals: Pass, rate: %g}]\n",
                            rate);
    stage s = open_stage(scenario_from(yaml.chars), NULL);
    run_ticks(&s, 1); /* Tick 0 has the starting crowd alone. */
    double sum = 0;
    double squares = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        run_ticks(&s, 1);
        double count = s.events.arrival_count ? s.events.arrivals[0].count : 0;
        sum += count;
        squares += (count - rate) * (count - rate);
    }
    assert_near(sum / TICKS, rate, sqrt(rate / TICKS));
    assert_near(squares / TICKS, rate, sqrt((rate + 2 * rate * rate) / TICKS));
    close_stage(&s);
}

TEST(arrivals_are_poisson_at_low_and_high_rates) {
    assert_poisson_arrivals(0.1);
    assert_poisson_arrivals(3);
    assert_poisson_arrivals(900);
}

static stage open_crowd(const char *yaml) {
    throng_world_def def = throng_default_world();
    def.agents = CROWD;
    stage s = open_stage(scenario_from(yaml), &def);
    run_ticks(&s, 1);
    return s;
}

TEST(a_repeated_goal_is_drawn_more_often) {
    stage s = open_crowd("actions: [{name: Eat}, {name: Shop}]\n"
                         "entries: [{name: Door, goals: [Eat, Shop, Eat], agents: 1}]\n");
    assert_share(&s, "Eat", 2.0 / 3);
    close_stage(&s);
}

TEST(start_states_and_chances_are_drawn_independently) {
    stage s = open_crowd("actions: [{name: Feast, needs: [Rich, Hungry, Free]}]\n"
                         "entries:\n"
                         "- name: Door\n"
                         "  goals: Feast\n"
                         "  states: 3, Rich | 1, Poor\n"
                         "  chances: {Hungry: 0.5, Free: 0.4}\n"
                         "  agents: 1\n");
    assert_share(&s, "Feast", 0.75 * 0.5 * 0.4);
    close_stage(&s);
}

TEST(weights_share_agents_among_the_methods_that_lead_to_a_plan) {
    stage s = open_crowd("facts: HasKey\n"
                         "actions:\n"
                         "- {name: Walk}\n"
                         "- {name: Cycle}\n"
                         "- {name: FindCar}\n"
                         "- {name: Drive, needs: HasKey}\n"
                         "tasks:\n"
                         "- name: Travel\n"
                         "  choose: weight\n"
                         "  methods:\n"
                         "  - {do: Walk, weight: 1}\n"
                         "  - {do: [FindCar, Drive], weight: 6}\n"
                         "  - {do: Cycle, weight: 3}\n"
                         "entries: [{name: Home, goals: Travel, agents: 1}]\n");
    assert_share(&s, "Walk", 0.25);
    assert_share(&s, "Cycle", 0.75);
    assert_int_equal(times_begun(&s, "FindCar"), 0);
    close_stage(&s);
}

TEST(nested_weighted_choices_are_independent) {
    stage s = open_crowd("actions: [{name: Tea}, {name: Coffee}, {name: Cake}]\n"
                         "tasks:\n"
                         "- {name: Drink, choose: weight, methods: [do: Tea, do: Coffee]}\n"
                         "- {name: Order, choose: weight, methods: [do: Drink, do: Cake]}\n"
                         "entries: [{name: Door, goals: Order, agents: 1}]\n");
    assert_share(&s, "Tea", 0.25);
    assert_share(&s, "Coffee", 0.25);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fixed_duration_is_rounded_to_ticks_without_bias),
        cmocka_unit_test(a_uniform_duration_keeps_its_mean),
        cmocka_unit_test(an_exponential_duration_keeps_its_mean_but_for_the_one_tick_minimum),
        cmocka_unit_test(arrivals_are_poisson_at_low_and_high_rates),
        cmocka_unit_test(a_repeated_goal_is_drawn_more_often),
        cmocka_unit_test(start_states_and_chances_are_drawn_independently),
        cmocka_unit_test(weights_share_agents_among_the_methods_that_lead_to_a_plan),
        cmocka_unit_test(nested_weighted_choices_are_independent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
