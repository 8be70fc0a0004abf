/* Random ADL problems, small enough to solve by visiting every state: as text, and as an oracle. */
#ifndef TESTS_PDDL_RANDOM_ADL_H
#define TESTS_PDDL_RANDOM_ADL_H

#include "support/check.h"
#include "support/dice.h"

#include <stdio.h>
#include <string.h>

/* Predicates take one object. Actions have the parameter ?v0, and quantifiers bind ?v1 and on. */
enum { OBJECTS = 3, PREDICATES = 3, STATES = 1 << OBJECTS * PREDICATES };
enum { ACTIONS = 5, EFFECTS = 3, MOST_VARIABLES = 8, UNSOLVED = 1 << 20 };

typedef enum connective { ATOM, EQUAL, NOT, AND, OR, IMPLY, FORALL, EXISTS } connective;

/* A term below OBJECTS is an object, and otherwise a variable. */
typedef struct formula {
    connective kind;
    int predicate, term, other;
    const struct formula *left, *right;
} formula;

typedef struct adl_effect {
    bool for_all, deletes;
    const formula *when, *atom;
} adl_effect;

typedef struct adl {
    dice dice;
    bool strips; /* Conditions are conjunctions of literals, and effects have none. */
    formula pool[1024];
    int used;
    struct {
        const formula *needs;
        adl_effect effects[EFFECTS];
        int half_cost;
    } actions[ACTIONS];
    unsigned start;
    const formula *goal;
    char domain[16384], problem[4096];
} adl;

#define SAY(buffer, ...) (void)sprintf((buffer) + strlen(buffer), __VA_ARGS__)

static inline int random_term(adl *a, int variables) {
    return variables > 0 && !one_in(&a->dice, 4)
               ? OBJECTS + variables - 1 - one_in(&a->dice, 3) * (variables > 1)
               : roll(&a->dice, OBJECTS);
}

static inline const formula *random_formula(adl *a, int depth, int variables) {
    formula *f = &a->pool[a->used++];
    f->kind = depth == 0 ? ATOM : (connective)roll(&a->dice, EXISTS + 1);
    if (a->strips && depth > 0)
        f->kind = depth > 1 ? AND : one_in(&a->dice, 3) ? NOT : ATOM;
    f->predicate = roll(&a->dice, PREDICATES);
    f->term = random_term(a, variables);
    f->other = f->kind >= FORALL ? variables : random_term(a, variables);
    if (f->kind >= NOT)
        f->left = random_formula(a, depth - 1, variables + (f->kind >= FORALL));
    if (f->kind >= AND && f->kind <= IMPLY)
        f->right = random_formula(a, depth - 1, variables);
    return f;
}

static inline void say_term(char *out, int term) {
    SAY(out, term < OBJECTS ? " o%d" : " ?v%d", term < OBJECTS ? term : term - OBJECTS);
}

static inline void say_formula(char *out, const formula *f) {
    static const char *const words[] = {"p", "=", "not", "and", "or", "imply", "forall", "exists"};
    SAY(out, "(%s", words[f->kind]);
    if (f->kind == ATOM)
        SAY(out, "%d", f->predicate);
    if (f->kind <= EQUAL)
        say_term(out, f->term);
    if (f->kind == EQUAL)
        say_term(out, f->other);
    if (f->kind >= FORALL)
        SAY(out, " (?v%d)", f->other);
    if (f->left)
        say_formula(out, f->left);
    if (f->right)
        say_formula(out, f->right);
    SAY(out, ")");
}

static inline void add_random_effect(adl *a, adl_effect *effect) {
    effect->for_all = one_in(&a->dice, 5);
    effect->deletes = one_in(&a->dice, 3);
    effect->when =
        !a->strips && one_in(&a->dice, 3) ? random_formula(a, 2, 1 + effect->for_all) : NULL;
    effect->atom = random_formula(a, 0, 1 + effect->for_all);
    SAY(a->domain, "%s%s", effect->for_all ? "(forall (?v1)" : "(and ",
        effect->when ? "(when" : "(and");
    if (effect->when)
        say_formula(a->domain, effect->when);
    SAY(a->domain, effect->deletes ? "(not" : "(and");
    say_formula(a->domain, effect->atom);
    SAY(a->domain, ")))");
}

static inline void make_random_adl(adl *a, int seed) {
    *a = (adl){.dice = dice_from(seed), .strips = seed % 5 < 2};
    SAY(a->domain, "(define (domain d) (:constants o0 o1 o2) (:functions (total-cost))"
                   "(:predicates (p0 ?x) (p1 ?x) (p2 ?x))");
    for (int i = 0; i < ACTIONS; i++) {
        a->actions[i].needs = random_formula(a, roll(&a->dice, a->strips ? 3 : 5), 1);
        a->actions[i].half_cost = roll(&a->dice, 7);
        SAY(a->domain, "\n(:action a%d :parameters (?v0) :precondition ", i);
        say_formula(a->domain, a->actions[i].needs);
        SAY(a->domain, ":effect (and (increase (total-cost) %g)", a->actions[i].half_cost / 2.0);
        for (int j = 0; j < EFFECTS; j++)
            add_random_effect(a, &a->actions[i].effects[j]);
        SAY(a->domain, "))");
    }
    SAY(a->domain, ")");

    a->start = (unsigned)roll(&a->dice, STATES);
    a->start &= (unsigned)roll(&a->dice, STATES);
    SAY(a->problem, "(define (problem p) (:metric minimize (total-cost)) (:init");
    for (int bit = 0; bit < OBJECTS * PREDICATES; bit++)
        if (a->start >> bit & 1)
            SAY(a->problem, "(p%d o%d)", bit / OBJECTS, bit % OBJECTS);
    for (int parts = 0; parts < 3; parts++) {
        const formula *part = random_formula(a, roll(&a->dice, a->strips ? 3 : 5), 0);
        a->pool[a->used] = (formula){AND, .left = part, .right = a->goal ? a->goal : part};
        a->goal = &a->pool[a->used++];
    }
    SAY(a->problem, ") (:goal ");
    say_formula(a->problem, a->goal);
    SAY(a->problem, "))");
}

static inline int object_of(int term, const int *values) {
    return term < OBJECTS ? term : values[term - OBJECTS];
}

static inline unsigned bit_of(const formula *atom, const int *values) {
    return 1U << (atom->predicate * OBJECTS + object_of(atom->term, values));
}

static inline bool holds(const formula *f, unsigned state, int *values) {
    if (f->kind == ATOM)
        return state & bit_of(f, values);
    if (f->kind == EQUAL)
        return object_of(f->term, values) == object_of(f->other, values);
    if (f->kind == NOT)
        return !holds(f->left, state, values);
    if (f->kind == AND)
        return holds(f->left, state, values) && holds(f->right, state, values);
    if (f->kind == OR || f->kind == IMPLY)
        return holds(f->left, state, values) == (f->kind == OR) || holds(f->right, state, values);
    int count = 0;
    for (values[f->other] = 0; values[f->other] < OBJECTS; values[f->other]++)
        count += holds(f->left, state, values);
    return f->kind == FORALL ? count == OBJECTS : count > 0;
}

static inline bool is_goal(const adl *a, unsigned state) {
    return holds(a->goal, state, (int[MOST_VARIABLES]){0});
}

/* STATES if the action cannot be done. */
static inline unsigned state_after(const adl *a, unsigned state, int action, int object) {
    int values[MOST_VARIABLES] = {object};
    if (!holds(a->actions[action].needs, state, values))
        return STATES;
    unsigned added = 0, deleted = 0;
    for (const adl_effect *e = a->actions[action].effects; e < a->actions[action].effects + EFFECTS;
         e++)
        for (int each = 0; each < (e->for_all ? OBJECTS : 1); each++) {
            values[1] = each;
            if (!e->when || holds(e->when, state, values))
                *(e->deletes ? &deleted : &added) |= bit_of(e->atom, values);
        }
    return (state & ~deleted) | added;
}

/* Bellman and Ford's method: twice the least cost of a plan of at most `depth` actions. */
static inline int least_half_cost(const adl *a, int depth) {
    int costs[STATES + 1], before[STATES + 1] = {0}, best = UNSOLVED;
    for (unsigned state = 0; state <= STATES; state++)
        costs[state] = state == a->start ? 0 : UNSOLVED;
    for (; depth > 0 && memcmp(before, costs, sizeof costs) != 0; depth--) {
        memcpy(before, costs, sizeof costs);
        for (unsigned state = 0; state < STATES; state++)
            for (int i = 0; before[state] != UNSOLVED && i < ACTIONS * OBJECTS; i++) {
                int *cost = &costs[state_after(a, state, i / OBJECTS, i % OBJECTS)];
                int through = before[state] + a->actions[i / OBJECTS].half_cost;
                *cost = through < *cost ? through : *cost;
            }
    }
    for (unsigned state = 0; state < STATES; state++)
        best = costs[state] < best && is_goal(a, state) ? costs[state] : best;
    return best;
}

#endif
