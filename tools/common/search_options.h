/* The options that choose a search, which plan and run share. */
#ifndef COMMON_SEARCH_OPTIONS_H
#define COMMON_SEARCH_OPTIONS_H

#include "options.h"
#include "throng/builder.h"

/* All zeros is none given. */
typedef struct search_options {
    unsigned method, heuristic;
    uint64_t depth;
    const char *order;
    bool optimal, unpruned;
} search_options;

/* Whether the method and the heuristic can go with --optimal. */
bool allows_optimal(const search_options *given);

extern const char *const search_method_words[], *const heuristic_words[];

/* Rows for a table of options. */
// clang-format off
#define SEARCH_OPTIONS(given)                                                                      \
    {"optimal", NULL, "Search for a cheapest plan", .flag = &(given)->optimal},                    \
    {"search", "NAME", "Search by greedy (the default), astar, dfs or hdfs",                       \
     .choice = &(given)->method, .words = search_method_words},                                    \
    {"heuristic", "NAME", "Guide the search by ff, lmcut, goal-count or blind",                    \
     .choice = &(given)->heuristic, .words = heuristic_words},                                     \
    {"depth", "N", "Search only for plans of at most N actions", .whole = &(given)->depth,         \
     .least = 1, .most = THRONG_MAX_DEPTH_LIMIT},                                                  \
    {"order", "ACTIONS", "Try these actions first, such as \"hunt, buy\"",                         \
     .text = &(given)->order},                                                                     \
    {"unpruned", NULL, "Search even through actions that cannot matter",                           \
     .flag = &(given)->unpruned}
// clang-format on

throng_status strategy_from(const search_options *given, throng_strategy *strategy,
                            throng_error *error);

/* If any was given, they override the search for all of the scenario's goals of facts. */
throng_status apply_search_options(const search_options *given, throng_builder *builder,
                                   throng_error *error);

#endif
