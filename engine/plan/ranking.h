/* The order in which one agent tries the methods of a task that does not go by file order.
 *
 * Methods that plainly cannot work for the agent are left out. Among many methods, the next is
 * mostly found by a few draws, or by the scorer's own index, and not by looking at them all. */
#ifndef PLAN_RANKING_H
#define PLAN_RANKING_H

#include "base/sort.h"
#include "domain/domain.h"

/* A task with up to FEW_METHODS has them all compared. One with more draws up to MOST_DRAWS times
 * among equals, before it compares those. */
enum { FEW_METHODS = 16, MOST_DRAWS = 64 };

struct method_search;

typedef struct method_scorer {
    /* Says how far, how crowded or how poor a method is for an agent; the lowest goes first. */
    double (*score)(void *context, uint32_t agent, throng_method_rule rule, uint32_t method);
    /* Offers a search the likely methods among many. Returns false if it has no index of them. */
    bool (*offer)(void *context, struct method_search *search);
    void *context;
} method_scorer;

/* All that one agent's order of methods depends on, in one decision. */
typedef struct method_order {
    uint64_t random_bits;
    const method_scorer *method_scorer; /* With no `score`, all methods tie. */
    uint64_t *const *columns;           /* Each word of facts, by agent. */
    const uint64_t *globals;            /* A state, of which only the globals are read. */
    const uint64_t *closed;             /* Actions that are barred for everyone; may be null. */
    uint32_t agent, worker;
    uint32_t ending; /* The action whose effects the facts may yet lack, or THRONG_NONE. */
    bool is_greedy;  /* Only a method's own needs can rule it out. */
} method_order;

static inline uint64_t word_of_agent(const domain *domain, const method_order *order,
                                     uint32_t word) {
    return word >= domain->fact_words && word < domain->state_words
               ? order->globals[word]
               : order->columns[word][order->agent];
}

/* Asks for a task's next method, after `turn` others of which the last was `previous`. */
typedef struct method_turn {
    uint32_t task, turn, previous;
} method_turn;

/* Gives THRONG_NONE once no method is left. By weight, the first that leads to a plan is picked
 * with odds in proportion to its weight among those that do. Ties in distance or crowding are
 * broken at random. */
uint32_t pick_method(const domain *domain, method_turn asked, const method_order *order);

/* The rest is for a scorer's `offer`. */

typedef struct method_rank {
    double score;
    uint64_t tie_break;
} method_rank;

typedef struct method_search {
    const domain *domain;
    const method_order *order;
    const goal *task;
    method_turn asked;
    uint64_t random_bits;
    uint32_t passed; /* How many of the earlier turns' methods have been accounted for. */
    uint32_t draw_count, drawn_count, drawn[2 * MOST_DRAWS]; /* These were passed by drawing. */
    method_rank after, best;
    uint32_t found;
} method_search;

/* Methods are offered from the lowest score up, each in the `row` of an item. These two return true
 * once the search is over. The first only draws a few times for those of them that have this score.
 * The second takes in all that have it. */
bool offer_draws(method_search *search, const keyed *methods, uint32_t count, double score,
                 uint32_t draws);
bool offer_ties(method_search *search, const keyed *methods, uint32_t count, double score);

/* After those, the others may come in any order. None that scores above `best` need be offered. */
void begin_scored_offers(method_search *search);
void offer_scored(method_search *search, uint32_t method, double score);

double score_in_search(const method_search *search, uint32_t method);
/* Whether the globals, or a closed action, rule the method out for every agent. */
bool is_ruled_out_for_all(const method_search *search, uint32_t method);

#endif
