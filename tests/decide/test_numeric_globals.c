/* Globals that are numbers: in formulas, in conditions, and through events, edits and snapshots. */
#include "formats/reading.h"
#include "support/dice.h"
#include "support/minds.h"
#include "support/restaging.h"

#include <math.h>

static uint32_t global_of(const stage *s, const char *name) {
    return index_of(throng_world_scenario(s->world), THRONG_GLOBAL, name);
}

static void set_price(stage *s, float value) {
    assert_ok(throng_set_number(s->world, global_of(s, "Price"), value, NULL));
}

static float price_of(const stage *s) {
    return throng_get_number(s->world, global_of(s, "Price"));
}

TEST(every_formula_reads_the_number_from_the_next_tick) {
    stage s = open_story("globals: [{name: Price, value: 3.5}]\nattributes: [Seen, Spent]\n"
                         "rules: [Seen = -Price]\n"
                         "actions: [{name: Buy, takes: 2 * Price, do: Spent += Price}]\n"
                         "tasks: [{name: Shop, methods: [{do: [Buy, Buy]}]}]\n",
                         "Shop", NULL);
    assert_story(&s, 5, "0 Buy");
    assert_true(hero_attribute(&s, "Seen") == -3.5F);
    set_price(&s, 1.5F);
    assert_int_equal(throng_next_busy_tick(s.world), 5);
    assert_story(&s, 1, "");
    assert_true(hero_attribute(&s, "Seen") == -1.5F);
    assert_story(&s, 5, "7 Buy; 10 left");
    assert_true(hero_attribute(&s, "Spent") == 3);
    close_stage(&s);
}

TEST(comparisons_plan_interrupt_and_trigger_events) {
    stage s = open_story("globals: [{name: Price, value: 6}, {name: Sales, value: 0}]\n"
                         "actions:\n"
                         "  - {name: Haggle, takes: 50, awaits: price<4.50}\n"
                         "  - {name: Buy, while: Price < 4.5, takes: 5, gives: Fed}\n"
                         "events:\n"
                         "  - {at: 2, every: 2, set: Price -= 1}\n"
                         "  - {at: 5, set: Price = 7}\n"
                         "  - {when: Price <= -1, set: Sales += 0.25}\n",
                         "Fed", NULL);
    assert_story(&s, 20, "0 Haggle; 4 Buy; 5 broken, Haggle; 10 Buy; 15 left");
    assert_int_equal(throng_count(s.scenario, THRONG_GLOBAL), 4);
    assert_true(price_of(&s) == 0);
    run_ticks(&s, 10);
    assert_true(throng_get_number(s.world, global_of(&s, "Sales")) == 0.25F);
    close_stage(&s);
}

TEST(each_comparison_agrees_with_c) {
    static const char yaml[] = "globals: [{name: Price, value: 0}]\nactions:\n"
                               "  - {name: Go, needs: [Price < 0.1, Price <= 0.1, Price = 0.1, "
                               "Price >= -2, Price > 1e6]}\n";
    static const float prices[] = {-3, -2, 0, 0.1F, 0.100000009F, 1e6F, 2e6F};
    stage s = open_stage(scenario_from(yaml), NULL);
    dice d = dice_from(1);
    for (int i = 0; i < 60; i++) {
        float price = prices[roll(&d, COUNT_OF(prices))];
        set_price(&s, price);
        if (one_in(&d, 4))
            save_and_restore(&s, yaml);
        run_ticks(&s, roll(&d, 2));
        const struct {
            const char *name;
            bool holds;
        } expected[] = {{"Price", price != 0},           {"Price < 0.1", price < 0.1F},
                        {"Price <= 0.1", price <= 0.1F}, {"Price = 0.1", price == 0.1F},
                        {"Price >= -2", price >= -2},    {"Price > 1e+06", price > 1e6F}};
        for (size_t j = 0; j < COUNT_OF(expected); j++)
            assert_int_equal(throng_get_global(s.world, global_of(&s, expected[j].name)),
                             expected[j].holds);
        assert_true(price_of(&s) == price);
    }
    close_stage(&s);
}

static void edit_to(stage *s, const char *yaml) {
    throng_builder *builder = builder_from(yaml);
    assert_ok(throng_edit(s->world, builder, NULL));
    throng_builder_destroy(builder);
}

TEST(an_edit_keeps_the_number_unless_its_value_is_changed) {
    static const char yaml[] =
        "globals: [%s{name: Price, value: %d}]\nactions: [{name: Buy, needs: Price < %d}]\n";
    stage s = open_story(text_format(yaml, "", 9, 4).chars, "Buy", NULL);
    set_price(&s, 5);
    assert_story(&s, 2, "0 stuck");
    edit_to(&s, text_format(yaml, "{name: Tax, value: 1}, ", 9, 6).chars);
    assert_true(price_of(&s) == 5);
    run_ticks(&s, 3);
    assert_int_equal(stats_of(&s).left, 1);
    edit_to(&s, text_format(yaml, "", 8, 6).chars);
    assert_true(price_of(&s) == 8 && !throng_get_global(s.world, global_of(&s, "Price < 6")));
    close_stage(&s);
}

TEST(the_forecast_follows_events_that_change_a_number) {
    static const struct {
        const char *needs, *change;
        throng_ending ending;
    } cases[] = {{"Price < 4", "-= 1", THRONG_OVER}, {"Price < 4", "+= 1", THRONG_AT_REST},
                 {"Price = 4", "-= 1", THRONG_OVER}, {"Price < 4", "= 5", THRONG_AT_REST},
                 {"Cheap", "-= 1", THRONG_OVER},     {"Cheap", "+= 1", THRONG_AT_REST}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        text yaml = text_format("facts: Cheap\nglobals: [{name: Price, value: 20}]\n"
                                "rules: [Cheap = Price < 4]\nactions: [{name: Buy, needs: %s}]\n"
                                "events: [{at: 1, every: 5, set: Price %s}]\n",
                                cases[i].needs, cases[i].change);
        stage s = open_story(yaml.chars, "Buy", NULL);
        assert_int_equal(run_to_ending(&s, 200), cases[i].ending);
        close_stage(&s);
    }
}

TEST(bad_calls_change_nothing) {
    stage s = open_stage(scenario_from("globals: [{name: Price, value: 2}, {name: Open}]\n"
                                       "actions: [{name: Buy, needs: Price < 4}]\n"),
                         NULL);
    throng_error error;
    assert_int_equal(throng_set_number(s.world, 0, NAN, &error), THRONG_BAD_INPUT);
    assert_says(&error, "must be a finite number");
    for (uint32_t global = 1; global < 4; global++)
        assert_int_equal(throng_set_number(s.world, global, 1, NULL), THRONG_BAD_INPUT);
    assert_int_equal(throng_set_global(s.world, 0, false, NULL), THRONG_BAD_INPUT);
    assert_int_equal(throng_set_global(s.world, 2, false, &error), THRONG_BAD_INPUT);
    assert_says(&error, "'Price < 4' follows a number");
    assert_true(price_of(&s) == 2 && throng_get_global(s.world, 2));
    assert_true(throng_is_number(s.scenario, 0) && !throng_is_number(s.scenario, 2));
    close_stage(&s);
}

#define PRICE "globals: [{name: Price, value: 1}]\n"

TEST(mistakes_are_refused_where_they_are_written) {
    assert_refused(PRICE "actions: [{name: A, gives: ^Price = 2}]\n", "only an event or the host");
    assert_refused(PRICE "events: [{at: 1, set: ^Price}]\n", "is a number, so set it with '='");
    assert_refused(PRICE "events: [{at: 1, set: [Price = 0.5, ^Price = 0.6]}]\n", "two values");
    assert_refused("globals: [{name: Price, value: ^1, timer: '1, 2'}]\n", "is a number");
    assert_refused("globals: [{name: Price, value: ^1e39}]\n", "a global's value must be");
    assert_action_refused("needs: ^Open < 4", "only if it is declared with a `value`");
    assert_refused(
        "facts: [{name: Coins, range: 0..9}]\nactions: [{name: A, needs: ^Coins < 1.5}]\n",
        "a whole number");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_formula_reads_the_number_from_the_next_tick),
        cmocka_unit_test(comparisons_plan_interrupt_and_trigger_events),
        cmocka_unit_test(each_comparison_agrees_with_c),
        cmocka_unit_test(an_edit_keeps_the_number_unless_its_value_is_changed),
        cmocka_unit_test(the_forecast_follows_events_that_change_a_number),
        cmocka_unit_test(bad_calls_change_nothing),
        cmocka_unit_test(mistakes_are_refused_where_they_are_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
