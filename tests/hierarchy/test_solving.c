#include "solving.h"
#include "support/heap.h"
#include "support/text.h"

static const char routes[] =
    "(define (domain routes) (:types place)"
    " (:predicates (at ?p - place) (road ?a ?b - place))"
    " (:task Reach :parameters (?to - place)) (:task Wander :parameters (?to - place))"
    " (:method Via :parameters (?via ?to - place) :task (reach ?to)"
    "  :ordered-subtasks (and (reach ?via) (go ?via ?to)))"
    " (:method There :parameters (?to - place) :task (reach ?to) :precondition (at ?to))"
    " (:method Onward :parameters (?from ?next ?to - place) :task (wander ?to)"
    "  :ordered-subtasks (and (go ?from ?next) (wander ?to)))"
    " (:method Arrived :parameters (?to - place) :task (wander ?to) :precondition (at ?to))"
    " (:action Go :parameters (?a ?b - place) :precondition (and (at ?a) (road ?a ?b))"
    "  :effect (and (not (at ?a)) (at ?b))))";

/* A ring with a short cut from A to D, and an island. */
static text trip(const char *tasks, const char *goal) {
    return text_format(
        "(define (problem trip) (:domain routes) (:objects A B C D E Island - place)"
        " (:htn :parameters (?any - place) :ordered-subtasks (and %s))"
        " (:init (at a) (road a b) (road b c) (road c d) (road d e) (road e a) (road a d))"
        " %s)",
        tasks, goal);
}

TEST(a_plan_is_written_with_names_as_they_were_declared) {
    assert_string_equal(solve(routes, trip("(REACH b)", "").chars).text, "==>\n"
                                                                         "0 Go A B\n"
                                                                         "root 1\n"
                                                                         "1 Reach B -> Via 2 0\n"
                                                                         "2 Reach A -> There\n"
                                                                         "<==\n");
}

TEST(left_and_tail_recursion_take_the_short_way) {
    assert_string_equal(solve(routes, trip("(reach e)", "").chars).steps, "Go A D, Go D E");
    assert_string_equal(solve(routes, trip("(wander e)", "").chars).steps, "Go A D, Go D E");
}

TEST(recursion_without_a_way_out_has_no_plan) {
    assert_int_equal(solve(routes, trip("(reach island)", "").chars).error.status, THRONG_NO_PLAN);
    assert_int_equal(solve(routes, trip("(wander island)", "").chars).error.status, THRONG_NO_PLAN);
}

TEST(the_goal_decides_a_parameter_of_the_network) {
    assert_string_equal(solve(routes, trip("(reach ?any)", "(:goal (at c))").chars).steps,
                        "Go A B, Go B C");
    assert_int_equal(solve(routes, trip("(reach b)", "(:goal (at c))").chars).error.status,
                     THRONG_NO_PLAN);
}

TEST(an_empty_network_has_an_empty_plan) {
    assert_string_equal(solve(routes, trip("", "").chars).text, "==>\nroot\n<==\n");
}

/* Count(n) does Count(n - 1) twice; Flip is free to set any lamp, or none. */
static const char lamps[] =
    "(define (domain lamps) (:predicates (on ?l) (after ?l ?m) (last ?l))"
    " (:task count :parameters (?l)) (:task flip :parameters ())"
    " (:method one :parameters (?l) :task (count ?l) :precondition (last ?l) :subtasks (rest))"
    " (:method two :parameters (?l ?m) :task (count ?l) :precondition (after ?l ?m)"
    "  :ordered-subtasks (and (count ?m) (count ?m)))"
    " (:method more :parameters (?l) :task (flip) :ordered-subtasks (and (light ?l) (flip)))"
    " (:method enough :task (flip))"
    " (:action rest) (:action light :parameters (?l) :effect (on ?l)))";

static text lamp_problem(int count, const char *tasks, const char *goal) {
    text objects = {""}, facts = text_format("(last l%d)", count);
    for (int i = 0; i <= count; i++)
        text_join(&objects, " ", text_format("l%d", i).chars);
    for (int i = 0; i < count; i++)
        text_join(&facts, " ", text_format("(after l%d l%d)", i, i + 1).chars);
    return text_format("(define (problem p) (:domain lamps) (:objects %s)"
                       " (:htn :ordered-subtasks (and %s)) (:init %s) %s)",
                       objects.chars, tasks, facts.chars, goal);
}

static const char both_and_neither[] = "(:goal (exists (?l) (and (on ?l) (not (on ?l)))))";

TEST(a_task_that_is_worked_out_once_is_written_each_time) {
    assert_int_equal(solve(lamps, lamp_problem(10, "(count l0)", "").chars).count, 1024);
}

TEST(a_large_space_is_exhausted_before_no_plan_is_claimed) {
    outcome result = solve(lamps, lamp_problem(14, "(flip)", both_and_neither).chars);
    assert_int_equal(result.error.status, THRONG_NO_PLAN);
}

TEST(the_goal_guides_a_search_that_depth_first_cannot_finish) {
    text goal = {""};
    for (int i = 0; i <= 60; i++)
        text_join(&goal, " ", text_format(i % 2 ? "(on l%d)" : "(not (on l%d))", i).chars);
    goal = text_format("(:goal (and %s))", goal.chars);
    assert_ok(solve(lamps, lamp_problem(60, "(flip)", goal.chars).chars).error.status);
}

static void assert_limit(const char *problem, throng_pddl_solve_def def, const char *words) {
    heap counted = {0};
    outcome result = solve_with(lamps, problem, def, allocator_of(&counted));
    assert_int_equal(result.error.status, THRONG_LIMIT);
    assert_non_null(strstr(result.error.message, words));
    assert_int_equal(counted.bytes_held, 0);
}

TEST(a_limit_is_told_from_no_plan) {
    throng_pddl_solve_def brief = throng_default_pddl_solve(), small = brief;
    brief.time_limit = 0.001;
    small.memory_limit = 4 << 20;
    text endless = lamp_problem(60, "(flip)", both_and_neither);
    assert_limit(endless.chars, brief, "time limit");
    assert_limit(endless.chars, small, "memory limit");
    assert_limit(lamp_problem(60, "(count l0)", "").chars, small, "memory limit");
}

TEST(running_out_of_memory_anywhere_is_an_error_that_leaks_nothing) {
    text problem = trip("(reach c) (wander e)", "(:goal (at e))");
    for (size_t failing_at = 1;; failing_at++) {
        heap failing = {.failing_at = failing_at};
        outcome result =
            solve_with(routes, problem.chars, throng_default_pddl_solve(), allocator_of(&failing));
        assert_int_equal(failing.bytes_held, 0);
        assert_int_equal(result.error.status,
                         failing.allocations < failing_at ? THRONG_OK : THRONG_NO_MEMORY);
        if (result.error.status == THRONG_OK)
            break;
    }
}

/* The tests' verifier knows no conditional effects, so a second action observes this one. */
TEST(a_conditional_effect_reads_the_state_before_its_action) {
    throng_load_def domain =
        text_def("(define (domain d) (:predicates (on ?l)) (:constants a b)"
                 " (:action invert :effect (forall (?l) (and (when (on ?l) (not (on ?l)))"
                 "  (when (not (on ?l)) (on ?l)))))"
                 " (:action see :parameters (?l) :precondition (on ?l)))");
    throng_load_def problem =
        text_def("(define (problem p) (:domain d) (:init (on a))"
                 " (:htn :parameters (?l) :ordered-tasks (and (invert) (see ?l))))");
    throng_pddl *pddl;
    throng_pddl_plan plan;
    throng_pddl_solve_def def = throng_default_pddl_solve();
    assert_ok(throng_pddl_read(&domain, &problem, &pddl, NULL, NULL));
    assert_ok(throng_pddl_solve(pddl, &def, &plan, NULL));
    assert_string_equal(plan.steps[1], "see b");
    throng_pddl_destroy(pddl);
}

TEST(the_verifier_finds_what_is_wrong_with_a_plan) {
    static const char *const cases[][2] = {
        {"", "the plan's markers are missing"},
        {"==>\nroot 1\n1 reach b -> there\n<==", "a method's precondition fails"},
        {"==>\nroot 1\n1 reach a -> there\n<==", "a subtask is not the method's"},
        {"==>\nroot 1\n1 reach b -> arrived\n<==", "a method is not its task's"},
        {"==>\n0 go c b\nroot 1\n1 reach b -> via 2 0\n2 reach a -> there\n<==",
         "a subtask is not the method's"},
        {"==>\n3 go a d\n0 go a b\nroot 1\n1 reach b -> via 2 0\n2 reach a -> there\n<==",
         "the actions are out of order"},
        {"==>\n0 go a b\n3 go b c\nroot 1\n1 reach b -> via 2 0\n2 reach a -> there\n<==",
         "a line is not under the root"},
        {"==>\n3 go a c\n0 go c b\nroot 1\n1 reach b -> via 2 0\n2 reach c -> via 4 3\n"
         "4 reach a -> there\n<==",
         "an action's precondition fails"},
        {"==>\n0 go a b\nroot 1\n1 reach b -> via 2 0\n2 reach a -> there\n<==", "the goal fails"},
    };
    text problem = trip("(reach b)", "(:goal (at c))");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(hddl_fault(routes, problem.chars, cases[i][0]), cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plan_is_written_with_names_as_they_were_declared),
        cmocka_unit_test(left_and_tail_recursion_take_the_short_way),
        cmocka_unit_test(recursion_without_a_way_out_has_no_plan),
        cmocka_unit_test(the_goal_decides_a_parameter_of_the_network),
        cmocka_unit_test(an_empty_network_has_an_empty_plan),
        cmocka_unit_test(a_task_that_is_worked_out_once_is_written_each_time),
        cmocka_unit_test(a_large_space_is_exhausted_before_no_plan_is_claimed),
        cmocka_unit_test(the_goal_guides_a_search_that_depth_first_cannot_finish),
        cmocka_unit_test(a_limit_is_told_from_no_plan),
        cmocka_unit_test(running_out_of_memory_anywhere_is_an_error_that_leaks_nothing),
        cmocka_unit_test(a_conditional_effect_reads_the_state_before_its_action),
        cmocka_unit_test(the_verifier_finds_what_is_wrong_with_a_plan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
