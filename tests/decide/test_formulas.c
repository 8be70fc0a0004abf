/* Attributes and rules. Random formulas are checked against plain C, on every instruction set. */
#include "support/dice.h"
#include "support/minds.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { AGENTS = 330, INPUTS = 3 };

typedef struct sample {
    text written;
    int binding; /* How tightly its outermost operator holds, from 1; 9 if it has none. */
    float values[AGENTS];
} sample;

static float inputs[INPUTS][AGENTS];

static const struct {
    const char *sign;
    int binding;
} infixes[] = {{"or", 1}, {"and", 2}, {"<", 4}, {"<=", 4}, {">", 4}, {">=", 4},
               {"=", 4},  {"!=", 4},  {"+", 5}, {"-", 5},  {"*", 6}, {"/", 6}};

static float infix_value(size_t which, float a, float b) {
    const bool truths[] = {a != 0 || b != 0, a != 0 && b != 0, a<b, a <= b, a> b,
                           a >= b,           a == b,           a != b};
    const float sums[] = {a + b, a - b, a * b, a / b};
    return which < COUNT_OF(truths) ? (float)truths[which] : sums[which - COUNT_OF(truths)];
}

static const char *const calls[] = {"abs(%s)",         "sqrt(%s)",       "floor(%s)",
                                    "(not (%s))",      "(-(%s))",        "min(%s, %s)",
                                    "max(%s, %s, %s)", "if(%s, %s, %s)", "clamp(%s, %s, %s)"};

static float call_value(size_t which, float a, float b, float c) {
    float higher = a < b ? b : a;
    const float values[] = {
        fabsf(a),      sqrtf(a < 0 ? 0 : a),    floorf(a) + 0,  (float)(a == 0),        -a,
        b < a ? b : a, higher < c ? c : higher, a != 0 ? b : c, c < higher ? c : higher};
    return values[which];
}

static text bracketed(const sample *part, bool is_needed) {
    return text_format(is_needed ? "(%s)" : "%s", part->written.chars);
}

static void make_leaf(dice *d, sample *made) {
    int input = roll(d, INPUTS + 1), quarters = roll(d, 12);
    made->written =
        input < INPUTS ? text_format("%c", 'A' + input) : text_format("%de-2", quarters * 25);
    for (size_t i = 0; i < AGENTS; i++)
        made->values[i] = input < INPUTS ? inputs[input][i] : (float)quarters / 4;
}

static void make_sample(dice *d, int depth, sample *made) {
    made->binding = 9;
    if (depth == 0) {
        make_leaf(d, made);
        return;
    }
    sample parts[3];
    for (int i = 0; i < 3; i++)
        make_sample(d, i == 0 ? depth - 1 : roll(d, depth), &parts[i]);
    bool is_call = one_in(d, 3);
    size_t which = (size_t)roll(d, is_call ? COUNT_OF(calls) : COUNT_OF(infixes));
    for (size_t i = 0; i < AGENTS; i++)
        made->values[i] =
            is_call ? call_value(which, parts[0].values[i], parts[1].values[i], parts[2].values[i])
                    : infix_value(which, parts[0].values[i], parts[1].values[i]);
    if (is_call) {
        made->written = text_format(calls[which], parts[0].written.chars, parts[1].written.chars,
                                    parts[2].written.chars);
        return;
    }
    int binding = made->binding = infixes[which].binding;
    made->written = text_format(
        "%s %s %s", bracketed(&parts[0], parts[0].binding < binding + (binding == 4)).chars,
        infixes[which].sign, bracketed(&parts[1], parts[1].binding <= binding).chars);
}

static void check_sample(const sample *expected, const char *simd) {
    throng_world_def def = throng_default_world();
    def.simd = simd;
    def.threads = 1;
    text yaml = text_format("attributes: [A, B, C, Result]\nrules: ['Result = (%s)']\n",
                            expected->written.chars);
    stage s = open_stage(scenario_from(yaml.chars), &def);
    throng_agent *agents = spawn_idle(&s, AGENTS);
    for (int input = 0; input < INPUTS; input++)
        set_attribute(&s, agents, AGENTS, text_format("%c", 'A' + input).chars, inputs[input]);
    run_ticks(&s, 1);
    float results[AGENTS];
    get_attribute(&s, agents, AGENTS, "Result", results);
    for (size_t i = 0; i < AGENTS; i++) {
        float wanted = expected->values[i];
        wanted = fabsf(wanted) > 1e-30F ? fmaxf(-FLT_MAX, fminf(wanted, FLT_MAX)) : 0;
        if (results[i] != wanted)
            fail_msg("%s on %s: %g, not %g", expected->written.chars, simd, results[i], wanted);
    }
    free(agents);
    close_stage(&s);
}

TEST(random_formulas_agree_with_c_to_the_bit) {
    dice d = dice_from(1);
    for (int input = 0; input < INPUTS; input++)
        for (size_t i = 0; i < AGENTS; i++)
            inputs[input][i] = (float)roll_between(&d, -6, 6) * (one_in(&d, 9) ? 3.3e9F : 0.5F);
    for (int round = 0; round < 300; round++) {
        sample made;
        make_sample(&d, 1 + round % 4, &made);
        for (size_t set = 0; throng_simd_name(set); set++)
            check_sample(&made, throng_simd_name(set));
    }
}

TEST(rules_run_in_order_and_keep_values_in_range) {
    stage s = open_story("facts: [Has Ticket, Rich, {name: Coins, range: 0..5}]\n"
                         "globals: [{name: Sale}]\n"
                         "attributes: [{name: Pay, starts: 1, range: 0..7}, Then, Once]\n"
                         "rules:\n"
                         "  - Pay *= 2; Coins = Pay + 0.9\n"
                         "  - Rich = Coins > 4 and not Has Ticket\n"
                         "  - {when: Sale, do: [Then = time + dt, Coins -= 9]}\n"
                         "  - {when: Once, do: [Once = 0, Then += 100]}\n",
                         NULL, NULL);
    assert_true(hero_attribute(&s, "Pay") == 1);
    run_ticks(&s, 2);
    assert_true(hero_attribute(&s, "Pay") == 4);
    assert_int_equal(hero_fact(&s, "Coins"), 4);
    assert_false(hero_fact(&s, "Rich"));
    set_global(&s, "Sale", true);
    set_hero_attribute(&s, "Once", 1);
    run_ticks(&s, 1);
    assert_true(hero_attribute(&s, "Pay") == 7 && hero_attribute(&s, "Then") == 103);
    assert_true(hero_fact(&s, "Rich"));
    assert_int_equal(hero_fact(&s, "Coins"), 0);
    close_stage(&s);
}

TEST(comparisons_need_no_spaces) {
    stage s = open_story("attributes: [A, B, {name: C, starts: 1}]\n"
                         "rules:\n"
                         "  - A = B<1 and C>0\n"
                         "  - {for: n in 2..2, do: B = (A<<n>) + (C<2) + (C>0) * <(n + 1) * 2>}\n",
                         NULL, NULL);
    run_ticks(&s, 1);
    assert_true(hero_attribute(&s, "A") == 1 && hero_attribute(&s, "B") == 8);
    close_stage(&s);
}

TEST(a_rule_interrupts_and_wakes_in_its_own_tick) {
    stage s = open_story("facts: Fit\n"
                         "rules: [Fit = time < 2 or time > 4]\n"
                         "actions: [{name: Run, while: Fit, takes: 3}]\n",
                         "Run", NULL);
    assert_story(&s, 9, "0 Run; 2 broken, stuck; 5 Run; 8 left");
    close_stage(&s);
}

TEST(a_newcomer_does_not_inherit_the_mind_of_its_row) {
    stage s = open_story("cycle: 2\nattributes: [{name: Age, starts: 10}]\nrules: [Age += dt]\n",
                         NULL, NULL);
    run_ticks(&s, 3);
    assert_true(hero_attribute(&s, "Age") == 14);
    throng_agent old = s.hero;
    assert_ok(throng_remove(s.world, &old, 1, NULL, NULL));
    s.hero = spawn_one(&s, NULL, NULL);
    assert_true(hero_attribute(&s, "Age") == 10);
    assert_int_equal(throng_set_attribute(s.world, &old, 1, 0, &(float){1}, NULL, NULL),
                     THRONG_STALE);
    assert_int_equal(throng_set_attribute(s.world, &s.hero, 1, 0, &(float){NAN}, NULL, NULL),
                     THRONG_BAD_INPUT);
    run_ticks(&s, 2);
    assert_true(hero_attribute(&s, "Age") == 12);
    close_stage(&s);
}

enum { DRAWS = 10000 };

static void draw_values(const char *more_rules, float *values) {
    text yaml = text_format("attributes: [{name: A, starts: 2..4}, B]\n"
                            "rules: [%s A += random() - random()]\n",
                            more_rules);
    stage s = open_stage(scenario_from(yaml.chars), NULL);
    throng_agent *agents = spawn_idle(&s, DRAWS);
    run_ticks(&s, 2);
    get_attribute(&s, agents, DRAWS, "A", values);
    free(agents);
    close_stage(&s);
}

TEST(draws_are_independent_and_another_rule_moves_none) {
    static float alone[DRAWS], beside[DRAWS];
    draw_values("", alone);
    draw_values("B = random(),", beside);
    assert_memory_equal(alone, beside, sizeof alone);
    double mean = 0, variance = 0;
    for (size_t i = 0; i < DRAWS; i++) {
        mean += alone[i] / DRAWS;
        variance += (alone[i] - 3) * (alone[i] - 3) / DRAWS;
    }
    assert_true(fabs(mean - 3) < 0.03 && fabs(variance - 8.0 / 12) < 0.03);
}

static void values_after_rules(const char *rules, const char *name, float *values) {
    text yaml = text_format("attributes: [A, B, C]\nrules: [%s]\n", rules);
    stage s = open_stage(scenario_from(yaml.chars), NULL);
    throng_agent *agents = spawn_idle(&s, DRAWS);
    run_ticks(&s, 1);
    get_attribute(&s, agents, DRAWS, name, values);
    free(agents);
    close_stage(&s);
}

TEST(a_repeated_rule_draws_afresh_and_moves_no_earlier_one) {
    static float values[DRAWS], others[DRAWS];
    /* Three fair coins, tossed in the changes and then in the conditions. */
    static const char *const coins[] = {"A += random() < 0.5",
                                        "{when: random() < 0.5, do: A += 1}"};
    for (size_t i = 0; i < sizeof coins / sizeof *coins; i++) {
        const char *coin = coins[i];
        values_after_rules(text_format("%s, %s, %s", coin, coin, coin).chars, "A", values);
        for (int heads = 0; heads <= 3; heads++) {
            double share = 0;
            for (size_t agent = 0; agent < DRAWS; agent++)
                share += (values[agent] == (float)heads) / (double)DRAWS;
            assert_true(fabs(share - (heads % 3 == 0 ? 0.125 : 0.375)) < 0.02);
        }
        values_after_rules(
            text_format("B = random(), %s, %s, C = random(), %s", coin, coin, coin).chars, "A",
            others);
        assert_memory_equal(values, others, sizeof values);
    }
    values_after_rules("A = random()", "A", values);
    values_after_rules("A = random(), B = A, A = random()", "B", others);
    assert_memory_equal(values, others, sizeof values);
}

TEST(mistakes_in_formulas_are_named_and_placed) {
    static const char *const cases[][2] = {
        {"Hunger += Hungr", "2:13: no attribute, fact or global is named 'Hungr'; did you mean"},
        {"Hungr = 1", "2:3: no attribute"},
        {"Rain = 1", "2:3: 'Rain' is a global"},
        {"Hunger = 0,5", "2:13: expected an operator, or ';' and another change, not ','; join"},
        {"Hunger = (1", "2:14: expected ')', but the formula ends"},
        {"Wet = 0 < Hunger < 1", "2:20: comparisons do not chain"},
        {"Wet = -Wet", "2:10: in a formula, write 'not Wet'"},
        {"Wet = Wet && Rain", "write 'and', 'or' or 'not'"},
        {"Wet = Hunger ≥ 0.5", "as a keyboard"},
        {"Wet = Hunger ≤ 1", "as a keyboard"},
        {"Wet = Hunger => 0.5", "with '=' last"},
        {"Wet = Hunger =", "a change sets one name"},
        {"Hunger = 1 − Hunger", "as a keyboard"},
        {"Wet = Wet and #Rain", "YAML takes this '#' for a comment"},
        {"Hunger = exp(1)", "2:12: 'exp' is not a function"},
        {"Hunger = min(1)", "2:17: expected a comma"},
        {"Hunger = 1e39", "too large"},
        {"Wet = doing(Wet)", "2:15: 'Wet' is not an action"},
        {"Hunger", "expected '='"},
        {"Wet = Hunger = 0", "2:9: a change sets one name"},
        {"Wet = time > 10 min", "a plain number of seconds"},
        {"do:\n    - Wet = 1\n    - Wet = ?", "4:13: expected a value, not '?'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_mind_refused(text_format("rules:\n- %s\nattributes: [Hunger]\nfacts: Wet\n"
                                        "globals: [{name: Rain}]",
                                        cases[i][0])
                                .chars,
                            cases[i][1]);
    char brackets[THRONG_MAX_FORMULA_DEPTH + 1] = {0};
    memset(brackets, '(', THRONG_MAX_FORMULA_DEPTH);
    assert_mind_refused(text_format("rules: ['A = %s']", brackets).chars, "nest at most 100 deep");
    assert_mind_refused("facts: A\nattributes: [a]", "2:14: 'a' is already the name of a fact");
    assert_mind_refused("attributes: [Time]", "already the name of a part of formulas");
    assert_mind_refused("attributes: [{name: A, starts: 2, range: 0..1}]", "1:32: 'starts' must");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_formulas_agree_with_c_to_the_bit),
        cmocka_unit_test(rules_run_in_order_and_keep_values_in_range),
        cmocka_unit_test(comparisons_need_no_spaces),
        cmocka_unit_test(a_rule_interrupts_and_wakes_in_its_own_tick),
        cmocka_unit_test(a_newcomer_does_not_inherit_the_mind_of_its_row),
        cmocka_unit_test(draws_are_independent_and_another_rule_moves_none),
        cmocka_unit_test(a_repeated_rule_draws_afresh_and_moves_no_earlier_one),
        cmocka_unit_test(mistakes_in_formulas_are_named_and_placed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
