/* Warnings, and the fixes that errors suggest. */
#include "reading.h"

TEST(tags_written_in_words_or_code_get_the_real_fix) {
    static const char *const slips[][2] = {
        {"not A", "-Name"},      {"NOT Open", "-Name"},     {"no A", "-Name"},
        {"~A", "-Name"},         {"not Paid", "-Name"},     {"A is false", "-Name"},
        {"A = false", "-Name"},  {"A == true", "as Name"},  {"A != 1", "no '!='"},
        {"A == 1", "one '='"},   {"A => 1", "'=' last"},    {"A and B", "commas"},
        {"A or B", "each case"}, {"A ≥ 1", "as a keyboard"}};
    for (size_t i = 0; i < COUNT_OF(slips); i++)
        assert_action_refused(text_format("needs: ^%s", slips[i][0]).chars, slips[i][1]);
    assert_entry_refused("goals: ^A and B", "'&'");
    assert_warned_once("facts: Paid\nactions: [{name: Act, needs: Paid, gives: not Paid}]",
                       "-Name");
}

TEST(slips_in_times_get_the_real_fix) {
    static const char *const slips[][2] = {{"1m", "'min'"},
                                           {"1h30m", "'min'"},
                                           {"2..5 m", "'min'"},
                                           {"exponential 4m", "'min'"},
                                           {"30..1 min", "'30 s'"},
                                           {"triangular 30, 45, 2 min", "'45 s'"},
                                           {"30 s..2", "last number a unit"},
                                           {"2-6", "two dots"},
                                           {"2 to 6 min", "two dots"},
                                           {"2\u20136", "two dots"},
                                           {"1,5 min", "decimal point"},
                                           {"1 min 30", "last number a unit"},
                                           {"6..2", "smallest first"}};
    for (size_t i = 0; i < COUNT_OF(slips); i++)
        assert_action_refused(text_format("takes: ^%s", slips[i][0]).chars, slips[i][1]);
    assert_action_refused("patience: ^5m", "'min'");
    assert_entry_refused("rate: ^30/m", "'min'");
    assert_refused("events: [{at: ^5m}]", "'min'");
    assert_refused("events: [{at: ^8h05}]", "with a colon");
}

static text with_global(const char *keys, const char *needs, const char *rest) {
    return text_format("globals: [{name: Open, %s}]\nactions: [{name: Act, needs: %s}]\n%s", keys,
                       needs, rest);
}

TEST(a_global_that_nothing_sets_is_warned_of) {
    assert_warned_once(with_global("starts: false", "Open", "").chars, "'Open', so it stays false");
    assert_warned_once(with_global("starts: true", "-Open", "").chars, "'Open', so it stays true");
    assert_warned_once("globals: [{name: G<i>, for: i in 1..9}]", "'G1'");
    assert_warned_once(with_global("starts: false", "Open", "events: [{at: 60, set: -Open}]").chars,
                       "nothing changes the global 'Open', so it stays false");
    assert_warned_once(with_global("starts: true", "-Open", "events: [{at: 60, set: Open}]").chars,
                       "so it stays true");
    assert_quiet(with_global("starts: true", "Open", "events: [{at: 60, set: -Open}]").chars);
    assert_quiet(with_global("starts: true", "Open", "").chars);
    assert_quiet(with_global("host: true", "Open", "").chars);
    assert_quiet(with_global("timer: [5, 5]", "Open", "").chars);
    assert_quiet(with_global("starts: false", "Open", "events: [{at: 60, set: Open}]").chars);
}

TEST(a_fact_named_as_a_negation_is_warned_of) {
    const char *actions =
        "actions: [{name: Refund, needs: Paid, gives: not Paid}, {name: Enter, needs: not Paid}]";
    assert_warned_once(text_format("facts: Paid\n%s", actions).chars, "-Name");
    assert_quiet(text_format("facts: Paid, not Paid\n%s", actions).chars);
}

static text with_kinds(const char *rest) {
    return text_format("kinds: [{name: Staff}, {name: Guest}]\n%s", rest);
}

TEST(a_need_of_two_kinds_is_warned_of) {
    static const char *const needs[] = {
        "actions: [{name: A, needs: [Staff, Guest]}]",
        "actions: [{name: A, needs: Staff, while: Guest}]",
        "actions: [{name: A, needs: B, effects: [{when: [Staff, Guest], gives: B}]}]",
        "tasks: [{name: T, methods: [{do: [], needs: [Staff, Guest]}]}]"};
    for (size_t i = 0; i < COUNT_OF(needs); i++)
        assert_warned_once(with_kinds(needs[i]).chars, "both the kinds 'Staff' and 'Guest'");
    assert_quiet(with_kinds("actions: [{name: A, needs: [Staff, -Guest], while: Staff}]").chars);
    assert_quiet(
        with_kinds("actions: [{name: A, needs: [Staff, Guest]}, {name: Hire, gives: Staff}]")
            .chars);
}

TEST(a_time_that_the_tick_stretches_is_warned_of) {
    assert_warned_once("actions: [{name: Scan<i>, for: i in 1..3, takes: 0.5}]", "0.5 s");
    assert_warned_once("actions: [{name: Scan, takes: exponential 1}]",
                       "often takes less than a tick");
    assert_warned_once("actions: [{name: Scan, patience: 0.2}]", "patience");
    assert_quiet("actions: [{name: A}, {name: B, takes: 1}, {name: C, takes: 0..10}, {name: D, "
                 "takes: host}, {name: E, takes: exponential 5}]");
}

static text with_speed(const char *speed, const char *rest) {
    return text_format(
        "floor: {at: [0..9, 0..9]}\nentries: [{name: Door, at: [1..2, 1..2], speed: '%s'}]\n%s",
        speed, rest);
}

TEST(a_speed_past_the_limit_is_warned_of) {
    assert_warned_once(with_speed("6", "").chars, "5 m/s");
    assert_warned_once(with_speed("4..8", "").chars, "5 m/s");
    assert_warned_once(with_speed("lognormal 4.9, 3", "").chars, "5 m/s");
    assert_warned_once(with_speed("3", "events: [{at: 60, speed_factor: 2}]").chars,
                       "speed_factor");
    assert_quiet(with_speed("5", "").chars);
    assert_quiet(with_speed("lognormal 1.3, 0.3", "events: [{at: 60, speed_factor: 2}]").chars);
    assert_quiet("entries: [{name: Road, speed: 30}]");
}

static bool warns_of_blindness(const char *facts) {
    static const char net[] =
        "node Sun { states = (\"yes\" \"no\"); } decision D { states = (\"A\" \"B\"); }"
        "utility U { } potential (Sun) { data = (1 1); } potential (U | Sun D) { data = (1 0 0 2); "
        "}";
    throng_builder *builder =
        builder_from(text_format("facts: %s\nactions: [{name: A}, {name: B}]\n", facts).chars);
    throng_load_def load = load_of(net, strlen(net));
    throng_decider_def def = throng_default_decider();
    def.name = "Outing";
    assert_ok(throng_read_diagram(&load, &def.diagram, NULL));
    assert_ok(throng_add_decider(builder, &def, NULL));
    throng_diagram_release(def.diagram);
    throng_scenario *scenario = compile_and_destroy(builder);
    throng_error warning;
    bool found = false;
    for (size_t i = 0; throng_warning(scenario, i, &warning); i++)
        found |= strstr(warning.message, "'Outing' observes nothing") != NULL;
    throng_scenario_release(scenario);
    return found;
}

TEST(a_diagram_that_observes_nothing_is_warned_of) {
    assert_true(warns_of_blindness("Sunny"));
    assert_false(warns_of_blindness("Sun"));
}

TEST(an_amount_in_the_name_of_a_good_gets_the_real_spelling) {
    assert_action_refused("consumes: ^Ore = 2", "as '{Ore: 2}'");
    assert_action_refused("consumes: ^2 Ore", "as '{Ore: 2}'");
    assert_action_refused("produces: [Wood, ^Iron ore 2]", "as '{Iron ore: 2}'");
    assert_refused("actions: [{name: Dig}]\nareas: [{name: Mine, action: Dig, stock: ^50}]",
                   "'{Ore: 50}'");
    assert_names("actions: [{name: Dig, consumes: [Ore2, Iron ore], produces: {Grade 2: 1}}]",
                 THRONG_GOOD, "Ore2 Iron ore Grade 2");
}

static text with_mine(const char *action, const char *area, const char *other) {
    return text_format("targets: Pit\nactions: [{name: Dig, %s}, {name: Other, %s}]\n"
                       "areas: [{name: Mine, action: Dig, %s}]\n",
                       action, other, area);
}

TEST(a_good_that_is_likely_a_slip_is_warned_of) {
    assert_warned_once(with_mine("consumes: Wod", "stock: Wood", "").chars,
                       "the good 'Wod'; did you mean 'Wood'?");
    assert_warned_once(with_mine("consumes: Ore", "", "").chars, "'stock: {Ore: 0}'");
    assert_warned_once(with_mine("consumes: Ore", "stock: [Ore, Ores]", "").chars,
                       "no action uses the good 'Ores'; did you mean 'Ore'?");
    assert_warned_once(text_format("facts: [{name: Money, range: 0..9}]\n%s",
                                   with_mine("consumes: Money", "", "needs: Money").chars)
                           .chars,
                       "counter, which changes under `gives`");
    assert_warned_once(
        text_format("attributes: [Money]\n%s", with_mine("produces: Money", "", "").chars).chars,
        "attribute, which changes under `do`");
    assert_quiet(with_mine("consumes: Ore", "stock: {Ore: 0}", "").chars);
    assert_quiet(
        with_mine("consumes: Ore1, produces: Slag", "stock: [Ore1, Ore2, Gold]", "").chars);
}

TEST(an_action_with_nowhere_to_happen_is_warned_of) {
    assert_warned_once(with_mine("", "", "crew: 2").chars,
                       "'Other' has a crew, so it needs an area");
    assert_warned_once(with_mine("", "", "produces: Ore").chars, "'Other' uses goods");
    assert_warned_once(with_mine("", "", "target: Pit").chars, "'needs: Pit'");
    assert_warned_once(with_mine("target: Pit, crew: 2", "holds: 1", "").chars,
                       "never gather at 'Mine'");
    assert_warned_once(with_mine("target: Pit", "holds: 2", "target: Pit, crew: 3").chars,
                       "'Other' can never gather");
    assert_quiet(with_mine("target: Pit, crew: 2", "holds: 2", "target: Pit").chars);
    assert_quiet(with_mine("crew: 2", "holds: 1", "target: Pit, needs: Pit").chars);
}

TEST(a_scenario_with_no_areas_is_left_to_its_host) {
    const char *yaml =
        "targets: Pit\nactions: [{name: Dig, target: Pit, crew: 2, consumes: Ore}, {name: Rest}]";
    assert_quiet(yaml);
    throng_scenario *scenario = scenario_of(yaml);
    assert_true(throng_lacks_area(scenario, 0));
    assert_false(throng_lacks_area(scenario, 1) || throng_lacks_area(scenario, 2));
    throng_scenario_release(scenario);
}

TEST(an_attribute_or_a_good_in_the_wrong_place_is_called_what_it_is) {
    static const char *const slips[][2] = {{"needs: ^Hunger > 0.5", "set it by a rule"},
                                           {"gives: ^Hunger -= 0.5", "an action's `do`"},
                                           {"needs: ^Ore >= 1", "`consumes`"},
                                           {"gives: ^Ore += 1", "`produces`"},
                                           {"choose: score, score: ^Ore", "'stock(Ore)'"},
                                           {"do: ^Ore += 1", "is a good"}};
    for (size_t i = 0; i < COUNT_OF(slips); i++)
        assert_refused(text_format("attributes: [Hunger]\nactions: [{name: Dig, %s}]\n"
                                   "areas: [{name: Mine, action: Dig, stock: Ore}]",
                                   slips[i][0])
                           .chars,
                       slips[i][1]);
    assert_refused("actions: [{name: Dig, consumes: Ore}]\nevents: [{at: 5, set: ^Ore += 5}]",
                   "is a good");
    assert_refused("globals: [{name: Price, value: 3}]\nevents: [{at: 5, set: ^Price *= 2}]",
                   "only '=', '+=' and '-='");
}

TEST(arithmetic_in_a_duration_is_told_of_formulas) {
    assert_action_refused("takes: ^10 min / A", "'600 / Skill'");
    assert_action_refused("takes: ^8 h * A", "plain seconds");
    assert_action_refused("takes: ^2 * 30", "'<2 * 30>'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tags_written_in_words_or_code_get_the_real_fix),
        cmocka_unit_test(slips_in_times_get_the_real_fix),
        cmocka_unit_test(a_global_that_nothing_sets_is_warned_of),
        cmocka_unit_test(a_time_that_the_tick_stretches_is_warned_of),
        cmocka_unit_test(a_speed_past_the_limit_is_warned_of),
        cmocka_unit_test(a_diagram_that_observes_nothing_is_warned_of),
        cmocka_unit_test(a_fact_named_as_a_negation_is_warned_of),
        cmocka_unit_test(a_need_of_two_kinds_is_warned_of),
        cmocka_unit_test(an_amount_in_the_name_of_a_good_gets_the_real_spelling),
        cmocka_unit_test(a_good_that_is_likely_a_slip_is_warned_of),
        cmocka_unit_test(an_action_with_nowhere_to_happen_is_warned_of),
        cmocka_unit_test(a_scenario_with_no_areas_is_left_to_its_host),
        cmocka_unit_test(an_attribute_or_a_good_in_the_wrong_place_is_called_what_it_is),
        cmocka_unit_test(arithmetic_in_a_duration_is_told_of_formulas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
