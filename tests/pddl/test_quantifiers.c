/* Quantifiers over several variables, and objects of several types. */
#include "pddl/reading.h"
#include "support/dice.h"

#include <stdio.h>
#include <stdlib.h>

#define SAY(buffer, ...) (void)sprintf((buffer) + strlen(buffer), __VA_ARGS__)

static throng_status solved(const char *domain, const char *problem, size_t *steps) {
    throng_pddl *pddl = read_pddl(domain, problem);
    throng_pddl_solve_def def = throng_default_pddl_solve();
    def.time_limit = 60;
    throng_pddl_plan plan = {0};
    throng_status status = throng_pddl_solve(pddl, &def, &plan, NULL);
    *steps = plan.count;
    throng_pddl_destroy(pddl);
    return status;
}

/* Type tN has the first N objects, so t0 has none. */
enum { OBJECTS = 3, MOST_BOUND = 3, MOST_VARIABLES = 16 };
typedef enum connective { ATOM, EQUAL, NOT, AND, OR, FORALL, EXISTS } connective;

typedef struct formula {
    connective kind;
    int relation, terms[2]; /* A term below OBJECTS is an object, and otherwise a variable. */
    int count, first, types[MOST_BOUND];
    const struct formula *parts[MOST_BOUND];
} formula;

typedef struct sample {
    dice dice;
    int relations[2], used;
    formula pool[256];
    char text[16384];
} sample;

static const formula *add_formula(sample *s, connective kind, int depth, int variables) {
    static const char *const words[] = {"r", "=", "not", "and", "or", "forall (", "exists ("};
    formula *f = &s->pool[s->used++];
    *f = (formula){kind, roll(&s->dice, 2), .first = variables,
                   .count = kind == NOT ? 1 : roll_between(&s->dice, 1, MOST_BOUND)};
    SAY(s->text, "(%s%s", words[kind], kind != ATOM ? "" : f->relation ? "1" : "0");
    for (int i = 0; kind <= EQUAL && i < 2; i++) {
        f->terms[i] =
            one_in(&s->dice, 6) ? roll(&s->dice, OBJECTS) : OBJECTS + roll(&s->dice, variables);
        SAY(s->text, " %s%d", f->terms[i] < OBJECTS ? "o" : "?v", f->terms[i]);
    }
    for (int i = 0; kind >= FORALL && i < f->count; i++) {
        f->types[i] = one_in(&s->dice, 4) ? roll(&s->dice, OBJECTS) : OBJECTS;
        SAY(s->text, " ?v%d - t%d%s", OBJECTS + variables++, f->types[i],
            i + 1 < f->count ? "" : ")");
    }
    for (int i = 0; kind >= NOT && i < (kind >= FORALL ? 1 : f->count); i++) {
        connective next =
            depth == 0 || one_in(&s->dice, 5) ? ATOM : (connective)roll(&s->dice, EXISTS + 1);
        f->parts[i] = add_formula(s, next, depth - 1, variables);
    }
    SAY(s->text, ")");
    return f;
}

/* `done` counts the variables of a quantifier that are bound already. */
static bool holds(const sample *s, const formula *f, int *values, int done) {
    int a = values[f->terms[0]], b = values[f->terms[1]], true_count = 0;
    if (f->kind <= EQUAL)
        return f->kind == EQUAL ? a == b : s->relations[f->relation] >> (a * OBJECTS + b) & 1;
    if (f->kind >= FORALL && done == f->count)
        return holds(s, f->parts[0], values, 0);
    int count = f->kind >= FORALL ? f->types[done] : f->count;
    for (int i = 0; i < count; i++) {
        if (f->kind >= FORALL)
            values[OBJECTS + f->first + done] = i;
        true_count +=
            f->kind >= FORALL ? holds(s, f, values, done + 1) : holds(s, f->parts[i], values, 0);
    }
    return f->kind == NOT                        ? true_count == 0
           : f->kind == AND || f->kind == FORALL ? true_count == count
                                                 : true_count > 0;
}

/* `change` can never be done, but keeps the grounder from taking the relation r1 as fixed. */
static void check_sample(const sample *s, const char *action, bool expected) {
    static char domain[sizeof s->text + 1024];
    char problem[1024] = "";
    (void)sprintf(
        domain,
        "(define (domain d) (:types t0 t1 - t2 t2 - t3) (:constants o0 - t1 o1 - t2 o2 - t3)"
        " (:predicates (r0 ?x ?y) (r1 ?x ?y) (done) (never))"
        " (:action change :parameters (?x ?y) :precondition (never)"
        "  :effect (and (not (r1 ?x ?y)) (r1 ?y ?x))) (:action try %s))",
        action);
    for (int hierarchical = 0; hierarchical <= 1; hierarchical++) {
        (void)sprintf(problem, "(define (problem p) (:domain d) (:goal (done)) %s (:init",
                      hierarchical ? "(:htn :tasks (try))" : "");
        for (int bit = 0; bit < 2 * OBJECTS * OBJECTS; bit++)
            if (s->relations[bit % 2] >> bit / 2 & 1)
                SAY(problem, " (r%d o%d o%d)", bit % 2, bit / 2 / OBJECTS, bit / 2 % OBJECTS);
        SAY(problem, "))");
        size_t steps;
        if (solved(domain, problem, &steps) != (expected ? THRONG_OK : THRONG_NO_PLAN))
            fail_msg("%s\n%s", domain, problem);
    }
}

TEST(a_random_quantifier_holds_just_when_trying_every_binding_says_so) {
    static sample s;
    static char action[sizeof s.text + 256];
    int true_count = 0;
    for (int seed = 0; seed < 2000; seed++) {
        s = (sample){dice_from(seed), .used = 0};
        s.relations[0] = roll(&s.dice, 1 << OBJECTS * OBJECTS);
        s.relations[1] = roll(&s.dice, 1 << OBJECTS * OBJECTS);
        const formula *f = add_formula(&s, seed % 2 ? FORALL : EXISTS, 3, 0);
        bool expected = holds(&s, f, (int[OBJECTS + MOST_VARIABLES]){0, 1, 2}, 0);
        true_count += expected;
        (void)sprintf(action, ":precondition %s :effect (done)", s.text);
        check_sample(&s, action, expected);
        if (f->kind == FORALL)
            continue;
        /* "(exists VARIABLES BODY)" is also "(forall VARIABLES (when BODY (done)))" as an effect.
         */
        const char *variables = s.text + strlen("(exists "), *body = strchr(variables, ')') + 1;
        (void)sprintf(action, ":effect (forall %.*s (when %.*s (done)))", (int)(body - variables),
                      variables, (int)strlen(body) - 1, body);
        check_sample(&s, action, expected);
    }
    assert_in_range(true_count, 600, 1400);
}

/* Each node is linked to the next `width`. The caller frees the text. */
static char *chain_problem(int nodes, int width, const char *rest) {
    char *text = NULL;
    size_t length;
    FILE *file = open_memstream(&text, &length);
    fputs("(define (problem p) (:domain d) (:objects", file);
    for (int i = 0; i < nodes; i++)
        fprintf(file, " n%d", i);
    fputs(") (:init", file);
    for (int i = 0; i < nodes; i++)
        for (int next = i + 1; next <= i + width && next < nodes; next++)
            fprintf(file, " (link n%d n%d)", i, next);
    fprintf(file, ") %s)", rest);
    assert_int_equal(fclose(file), 0);
    return text;
}

static size_t steps_along_chain(const char *action, int nodes, int width, const char *rest) {
    char domain[1024], *problem = chain_problem(nodes, width, rest);
    (void)sprintf(domain,
                  "(define (domain d) (:predicates (link ?a ?b) (up ?a) (done ?a))"
                  " (:action boot :parameters (?a) :effect (up ?a))"
                  " (:action serve :parameters (?a) %s))",
                  action);
    size_t steps;
    assert_ok(solved(domain, problem, &steps));
    free(problem);
    return steps;
}

#define VARIABLES "(?f ?d ?b ?e ?c)"
#define PATH "(and (link ?e ?f) (link ?c ?d) (link ?a ?b) (link ?d ?e) (link ?b ?c))"

TEST(a_chain_of_variables_costs_no_more_than_its_links) {
    const char *some = ":precondition (exists " VARIABLES " (and " PATH
                       " (up ?b) (up ?c) (up ?d) (up ?e) (up ?f))) :effect (done ?a)";
    const char *all =
        ":precondition (forall " VARIABLES " (imply " PATH " (up ?f))) :effect (done ?a)";
    const char *each = ":effect (forall " VARIABLES " (when " PATH " (done ?f)))";
    assert_int_equal(steps_along_chain(some, 500, 1, "(:goal (done n0))"), 6);
    assert_int_equal(steps_along_chain(some, 60, 25, "(:goal (done n0))"), 6);
    assert_int_equal(steps_along_chain(all, 500, 1, "(:goal (done n0))"), 2);
    assert_int_equal(steps_along_chain(each, 500, 1, "(:goal (done n9))"), 1);
    const char *network = "(:htn :ordered-subtasks (and (boot n5) (serve n0)))";
    assert_int_equal(steps_along_chain(all, 500, 1, network), 2);
    assert_int_equal(steps_along_chain(each, 500, 1, network), 2);
}

TEST(an_object_of_either_type_is_of_both) {
    const char *domain = "(define (domain d) (:types a b c) (:constants k - (either b c))"
                         " (:predicates (as-a ?x - a) (as-b ?x - b) (as-c ?x))"
                         " (:action x :parameters (?v - a) :effect (as-a ?v))"
                         " (:action y :parameters (?v - b) :effect (as-b ?v))"
                         " (:action z :parameters (?v - c) :effect (as-c ?v)))";
    size_t steps;
    assert_ok(solved(domain,
                     "(define (problem p) (:domain d) (:objects o - (either a b))"
                     " (:goal (and (as-a o) (as-b o) (as-b k) (as-c k))))",
                     &steps));
    assert_int_equal(steps, 4);
    assert_int_equal(solved(domain,
                            "(define (problem p) (:domain d) (:objects o - (either a b))"
                            " (:goal (as-c o)))",
                            &steps),
                     THRONG_NO_PLAN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_random_quantifier_holds_just_when_trying_every_binding_says_so),
        cmocka_unit_test(a_chain_of_variables_costs_no_more_than_its_links),
        cmocka_unit_test(an_object_of_either_type_is_of_both),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
