#include "reading.h"
#include "support/plans.h"

static text actions_for(const char *name, const char *variables) {
    text yaml = text_format("actions:\n  - name: %s\n    for: %s\n", name, variables);
    return names_in(scenario_from(yaml.chars), THRONG_ACTION);
}

#define assert_repeats(name, variables, expected)                                                  \
    assert_string_equal(actions_for(name, variables).chars, expected)

TEST(for_takes_ranges_and_words) {
    assert_repeats("Go<p>", "p in 1..3", "Go1 Go2 Go3");
    assert_repeats("Go<P>", "p IN north, south west", "Gonorth Gosouth west");
    assert_repeats("Go<p>", "p in 1..2, 7", "Go1 Go2 Go7");
    assert_repeats("Go<p>", "p in 08..10", "Go08 Go09 Go10");
}

TEST(several_variables_give_every_combination) {
    assert_repeats("<a><b>", "a in x, y, b in 1..2", "x1 x2 y1 y2");
    assert_repeats("<a><b>", "\n      - a in x, y\n      - b in 1..2", "x1 x2 y1 y2");
    assert_repeats("N<n>_<i>", "n in 1..3, i in <n>..3", "N1_1 N1_2 N1_3 N2_2 N2_3 N3_3");
}

TEST(a_variable_can_be_offset) {
    assert_plan("facts: At0\n"
                "actions: [{name: Step<i>, for: i in 1..3, needs: At<i-1>, gives: At<i>}]\n",
                "At3", "At0", "Step1, Step2, Step3");
    assert_repeats("Go<p+1>", "p in 08..09", "Go09 Go10");
}

TEST(ranges_in_a_tag_multiply) {
    assert_names("facts: R<1..2>C<1..3>\n", THRONG_FACT, "R1C1 R1C2 R1C3 R2C1 R2C2 R2C3");
}

TEST(a_range_may_end_at_a_variable) {
    assert_plan("actions: [{name: Do<i>, for: i in 1..4}]\n"
                "tasks: [{name: First<n>, for: n in 1..4, methods: [{do: Do<1..<n>>}]}]\n",
                "First3", NULL, "Do1, Do2, Do3");
}

TEST(methods_repeat_and_see_their_tasks_variable) {
    assert_plan("facts: Near<1..2>\n"
                "actions: [{name: Go<a><b>, for: 'a in x, y, b in 1..2'}]\n"
                "tasks:\n"
                "  - name: Visit<t>\n"
                "    for: t in x, y\n"
                "    methods: [{for: m in 1..2, needs: Near<m>, do: Go<t><m>}]\n",
                "Visity", "Near2", "Goy2");
}

TEST(comparisons_are_not_variables) {
    const char *yaml = "facts: [{name: Money<m>, for: m in 1..2, range: 0..9}]\n"
                       "actions:\n"
                       "  - name: Buy<p>\n"
                       "    for: p in 1..2\n"
                       "    needs: Money<p>>=<p>, Money<1..2> < 5, Money1<<p+3>, Money2 <= 8\n"
                       "    gives: Money<p> -= <p>, Has<p>\n"
                       "entries: [{name: Door, goals: Money1 < 3 & Money2 > 1}]\n";
    assert_plan(yaml, "Has2", "Money2 = 2", "Buy2");
    assert_plan(yaml, "Has2", "Money2 = 1", "no plan");
}

TEST(a_variable_must_be_both_given_and_used) {
    assert_action_refused("needs: A, ^B<p>", "for: p in");
    assert_action_refused("for: p in 1..2\n    needs: ^B<q>", "did you mean <p>");
    assert_action_refused("for: ^p in 1..2", "nothing in this item uses <p>");
    assert_action_refused("for: p in 1..2, ^p in 3..4", "already");
    assert_action_refused("for: p in x\n    needs: ^B<p+1>", "not a number");
}

TEST(malformed_repeats_are_refused) {
    assert_action_refused("for: ^1..3", "p in 1..12");
    assert_action_refused("for: ^p in 1-3", "p in 1..12");
    assert_action_refused("for: ^p in 1 to 3", "p in 1..12");
    assert_action_refused("for: ^p in [a, b]", "p in north, south");
    assert_action_refused("for: ^p in a..e", "not a range");
    assert_action_refused("for: ^p in 3..1", "backwards");
    assert_action_refused("for: p in a,^, b", "empty");
    assert_action_refused("^for:", "no value");
    assert_action_refused("needs: ^A<1...3>", "not a range");
    assert_refused("actions: [{name: ^Go<1..3>}]", "for: p in");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(for_takes_ranges_and_words),
        cmocka_unit_test(several_variables_give_every_combination),
        cmocka_unit_test(a_variable_can_be_offset),
        cmocka_unit_test(ranges_in_a_tag_multiply),
        cmocka_unit_test(a_range_may_end_at_a_variable),
        cmocka_unit_test(methods_repeat_and_see_their_tasks_variable),
        cmocka_unit_test(comparisons_are_not_variables),
        cmocka_unit_test(a_variable_must_be_both_given_and_used),
        cmocka_unit_test(malformed_repeats_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
