#include "solving.h"
#include "support/text.h"

/* The method's body is on line 2. */
static outcome solve_method(const char *body) {
    text domain = text_format("(define (domain d) (:types big - thing) (:predicates (p ?x - thing))"
                              " (:task top) (:action a) (:action b) (:action c)"
                              " (:action use :parameters (?x - thing))"
                              " (:method m :parameters (?x ?y - thing)\n%s))",
                              body);
    return solve(domain.chars, "(define (problem p) (:domain d) (:objects ant - thing whale - big)"
                               " (:htn :tasks (top)) (:init))");
}

TEST(subtasks_are_done_in_the_one_order_that_is_allowed) {
    static const char *const bodies[] = {
        ":task (top) :ordered-subtasks (and (a) (b) (c))",
        ":ordered-tasks (and (t1 (a)) (b) (t3 (c))) :task (top)",
        ":task (top) :subtasks (and (z (c)) (x (a)) (y (b))) :ordering (and (< y z) (< x y))",
        ":task (top) :tasks (and (z (c)) (y (b)) (x (a))) :ordering (and (< x z) (< x y) (< y z))",
        ":task (top) :tasks (and (x (a)) (y (b)) (z (c))) :ordering (and (< x y) (< x y) (< y z))",
        ":task (top) :ordered-tasks (and (x (a)) (b) (z (c))) :ordering (< x z) :constraints ()",
    };
    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        assert_string_equal(solve_method(bodies[i]).steps, "a, b, c");
}

TEST(constraints_restrict_the_parameters) {
    assert_string_equal(
        solve_method(":task (top) :tasks (use ?x) :constraints (sortof ?x - big)").steps,
        "use whale");
    assert_string_equal(solve_method(":task (top) :ordered-tasks (and (use ?x) (use ?y))"
                                     " :constraints (and (not (= ?x ?y)) (sortof ?x - big))")
                            .steps,
                        "use whale, use ant");
}

TEST(what_is_not_supported_is_refused_by_name_and_place) {
    static const struct {
        const char *body, *words;
        uint32_t column;
    } cases[] = {
        {":task (top) :subtasks (and (a) (b))", "partial order is not supported", 32},
        {":task (top) :tasks (and (x (a)) (y (b)) (z (c))) :ordering (and (< x y) (< x z))",
         "nothing orders 'z' and 'y'", 33},
        {":task (top) :tasks (and (x (a)) (y (b))) :ordering (and (< x y) (< y x))", "cycle", 52},
        {":task (top) :tasks (x (a)) :ordering (< x w)", "label 'w' is not declared", 43},
        {":task (top) :tasks (x (a)) :ordering (before x x)", "expected '(< LABEL LABEL)'", 38},
        {":task (top) :ordered-tasks (and (x (a)) (x (b)))", "label 'x' is declared twice", 42},
        {":task (top) :tasks (a) :subtasks (b)", "not both", 34},
        {":task (top) :tasks (tpo)", "task or action 'tpo' is not declared", 21},
        {":task (top) :tasks (use)", "takes 1 argument", 20},
        {":task (top) :tasks (and a)", "in parentheses", 25},
        {":task (top) :effect (p ?x)", "effects of methods are not supported", 21},
        {":task (top) :constraints (p ?x)", "state constraints are not supported", 26},
        {":task (top) :constraints (sortof ant - big)", "expected '(sortof", 26},
        {":task (a)", "'a' is an action", 7},
        {":task (top)) (:task a", "both a task and an action", 21},
        {":task (top)) (:task t :effect (p ?x)", "effects of compound tasks", 31},
        {":task (top)) (:method n", "has no ':task'", 23},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        throng_error error = solve_method(cases[i].body).error;
        if (error.status != THRONG_BAD_INPUT || !strstr(error.message, cases[i].words) ||
            error.line != 2 || error.column != cases[i].column)
            fail_msg("%s\n%u:%u: %s", cases[i].body, error.line, error.column, error.message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(subtasks_are_done_in_the_one_order_that_is_allowed),
        cmocka_unit_test(constraints_restrict_the_parameters),
        cmocka_unit_test(what_is_not_supported_is_refused_by_name_and_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
