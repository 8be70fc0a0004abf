#include "pddl/reading.h"
#include "support/heap.h"
#include "support/text.h"

#include <stdio.h>

static const char ferry[] =
    "(define (domain ferry) (:types car place)\n"
    "(:predicates (at ?c - car ?p - place) (ferry ?p - place) (on ?c - car) (empty))\n"
    "(:action Sail :parameters (?a ?b - place) :precondition (ferry ?a)\n"
    " :effect (and (not (ferry ?a)) (ferry ?b)))\n"
    "(:action board :parameters (?c - car ?p - place)\n"
    " :precondition (and (at ?c ?p) (ferry ?p) (empty))\n"
    " :effect (and (on ?c) (not (at ?c ?p)) (not (empty))))\n"
    "(:action land :parameters (?c - car ?p - place) :precondition (and (on ?c) (ferry ?p))\n"
    " :effect (and (at ?c ?p) (empty) (not (on ?c)))))";
static const char crossing[] =
    "(define (problem p) (:domain ferry)\n"
    "(:objects Mini - car west east - place)\n"
    "(:init (at mini west) (FERRY West) (empty)) (:goal (at MINI east)))";

static void assert_plan(const char *domain, const char *problem, const char *expected) {
    throng_pddl *pddl = read_pddl(domain, problem);
    throng_pddl_plan plan;
    assert_ok(solve_by(pddl, (throng_strategy){.method = THRONG_A_STAR}, &plan));
    assert_string_equal(plan.text, expected);
    throng_pddl_destroy(pddl);
}

TEST(names_print_as_they_were_declared) {
    assert_plan(ferry, crossing,
                "(board Mini west)\n(Sail west east)\n(land Mini east)\n; cost = 3\n");
}

TEST(files_are_read_as_people_write_them) {
    assert_plan("\xEF\xBB\xBF; a (comment in caf\xE9\r\n(DEFINE (domain d)\r\n"
                "(:requirements :strips)\r\n"
                "(:predicates (aircraft?a) (in ?obj ?obj) (done ?x - (either jet boat)))\r\n"
                "(:types jet -flyer jet - vehicle flyer vehicle boat) (:constants 747 - jet)\r\n"
                "(:action idle :parameters () :effect ())\r\n"
                "(:action fuel :parameters (?x - flyer) :effect (aircraft?x))\r\n"
                "(:action fly :parameters (?x - vehicle ?y - (either boat jet))\r\n"
                " :precondition (and (and (aircraft ?x)) (and) (in ?y ?y)) :effect (done ?y)))\r\n"
                "; no newline )",
                "(define (problem p) (:objects 747 - jet ark - boat) (:init (in ark ark)\n"
                "(not (in 747 ark))) (:goal (done ark)))",
                "(fuel 747)\n(fly 747 ark)\n; cost = 2\n");
}

TEST(costs_count_only_under_a_metric) {
    static const char roads[] =
        "(define (domain d) (:predicates (at ?p)) (:functions (total-cost) (toll ?a ?b) - number)"
        "(:action go :parameters (?a ?b) :precondition (at ?a) :effect (and (not (at ?a)) (at ?b)"
        " (increase (total-cost) (toll ?a ?b)) (increase (total-cost) 0.25))))";
    static const char trip[] = "(define (problem p) (:objects a b c) (:goal (at c)) (:init (at a)"
                               "(= (toll a c) 9) (= (toll a b) 1) (= (toll b c) 2)) %s)";
    assert_plan(roads, text_format(trip, "(:metric minimize (total-cost))").chars,
                "(go a b)\n(go b c)\n; cost = 3.5\n");
    assert_plan(roads, text_format(trip, "").chars, "(go a c)\n; cost = 1\n");
}

/* Multiplied out, the goal would have 2^40 cases. */
TEST(a_quantified_disjunction_is_not_multiplied_out) {
    text objects = {""};
    for (int i = 0; i < 40; i++)
        text_join(&objects, " ", text_format("o%d", i).chars);
    throng_pddl *pddl = read_pddl(
        "(define (domain d) (:predicates (red ?x) (blue ?x))"
        "(:action redden :parameters (?x) :effect (red ?x))"
        "(:action dye :parameters (?x) :effect (blue ?x)))",
        text_format(
            "(define (problem p) (:objects %s) (:goal (forall (?x) (or (red ?x) (blue ?x)))))",
            objects.chars)
            .chars);
    throng_pddl_plan plan;
    assert_ok(solve_by(pddl, (throng_strategy){0}, &plan));
    assert_int_equal(plan.count, 40);
    throng_pddl_destroy(pddl);
}

static void assert_refused(const char *domain, const char *problem, const char *expected) {
    throng_load_def domain_def = load_of(domain), problem_def = load_of(problem ? problem : "");
    const throng_load_def *blamed;
    throng_pddl *pddl;
    throng_error error;
    assert_int_equal(
        throng_pddl_read(&domain_def, problem ? &problem_def : NULL, &pddl, &blamed, &error),
        THRONG_BAD_INPUT);
    assert_ptr_equal(blamed, problem ? &problem_def : &domain_def);
    text said = text_format("%u:%u: %s", error.line, error.column, error.message);
    if (strncmp(said.chars, expected, strlen(expected)) != 0)
        fail_msg("'%s' does not start with '%s'", said.chars, expected);
}

TEST(mistakes_in_a_domain_are_named_with_their_place) {
    static const char *const cases[][2] = {
        {"(:durative-action a)", "2:2: durative actions (':durative-action') are not supported"},
        {"(:derived (p ?x) (q))", "2:2: derived predicates"},
        {"(:action a :precondition (> (f) 1))", "2:27: numeric fluents"},
        {"(:action a :effect (decrease (f) 1))", "2:21: numeric fluents"},
        {"(:action a :effect (increase (total-cost) -1))", "2:43: a cost must be"},
        {"(:action a :effect (qq))", "2:21: the predicate 'qq' is not declared; did you mean 'q'?"},
        {"(:action a :effect (p))", "2:20: 'p' takes 1 argument, not 0"},
        {"(:action a :effect (p ?y))", "2:23: the variable '?y' is not declared"},
        {"(:action a :effects (q))", "2:12: unknown key ':effects'; did you mean ':effect'?"},
        {"(:action a :effect (q) (q))", "2:24: expected a key"},
        {"(:action a :parameters (?x ?X))", "2:28: the parameter '?X' is declared twice"},
        {"(:action a :parameters (?x - thing))", "2:30: the type 'thing' is not declared"},
        {"(:action a) (:action A)", "2:22: the action 'A' is declared twice"},
        {"(:constants a, b)", "2:13: a name cannot hold ','"},
        {"(:action\xC2\xA0z)", "2:9: this is a no-break space"},
        {"(:action a", "1:1: this '(' is never closed"},
        {"(:action a))", "2:13: this ')' closes nothing"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(
            text_format("(define (domain d) (:predicates (p ?x) (q))\n%s)", cases[i][0]).chars,
            NULL, cases[i][1]);
    assert_refused("", NULL, "1:1: expected '(define (domain NAME) ...)'");
    assert_refused(crossing, NULL, "1:9: expected '(domain NAME)'");
    char deep[1000] = "";
    assert_refused(memset(deep, '(', sizeof deep - 1), NULL, "1:129: lists nest deeper");
}

TEST(mistakes_in_a_problem_are_named_with_their_place) {
    static const char *const cases[][2] = {
        {"(:init (at w c)) (:goal ())", "2:12: 'w' is not of the type 'car'"},
        {"(:goal (on cc))", "2:12: the object 'cc' is not declared"},
        {"(:goal (on c) (empty))", "2:1: a problem has one goal"},
        {"(:init (at 10 (empty)))", "2:8: timed initial literals"},
        {"(:goal ()) (:metric maximize (total-cost))", "2:12: only the metric"},
        {"(:init)", "1:9: this problem has no ':goal'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(
            ferry,
            text_format("(define (problem p) (:objects c - car w - place)\n%s)", cases[i][0]).chars,
            cases[i][1]);
}

TEST(running_out_of_memory_anywhere_is_an_error_and_leaks_nothing) {
    for (size_t failing_at = 1, made = 1; failing_at <= made; failing_at++) {
        heap h = {.failing_at = failing_at};
        throng_load_def domain = load_of(ferry), problem = load_of(crossing);
        domain.allocator = allocator_of(&h);
        throng_pddl *pddl = NULL;
        throng_pddl_plan plan = {0};
        throng_status status = throng_pddl_read(&domain, &problem, &pddl, NULL, NULL);
        if (status == THRONG_OK)
            status = solve_by(pddl, (throng_strategy){0}, &plan);
        throng_pddl_destroy(pddl);
        assert_true(status == THRONG_NO_MEMORY || (status == THRONG_OK && plan.count == 3));
        made = h.allocations + (status != THRONG_OK);
        assert_int_equal(h.bytes_held, 0);
    }
}

TEST(a_comment_may_hold_a_zero_byte) {
    static const char domain[] = "; a\0b\n(define (domain d))";
    throng_load_def file = throng_default_load();
    file.text = domain;
    file.text_bytes = sizeof domain - 1;
    throng_pddl *pddl;
    assert_ok(throng_pddl_read(&file, NULL, &pddl, NULL, NULL));
    throng_pddl_destroy(pddl);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_comment_may_hold_a_zero_byte),
        cmocka_unit_test(names_print_as_they_were_declared),
        cmocka_unit_test(files_are_read_as_people_write_them),
        cmocka_unit_test(costs_count_only_under_a_metric),
        cmocka_unit_test(a_quantified_disjunction_is_not_multiplied_out),
        cmocka_unit_test(mistakes_in_a_domain_are_named_with_their_place),
        cmocka_unit_test(mistakes_in_a_problem_are_named_with_their_place),
        cmocka_unit_test(running_out_of_memory_anywhere_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
