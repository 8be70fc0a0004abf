/* How a goal of facts is searched for: in a scenario (builder.h), or in a PDDL problem (pddl.h). */
#ifndef THRONG_SEARCH_H
#define THRONG_SEARCH_H

#include "throng/base.h"

typedef enum throng_search_method {
    THRONG_DEFAULT_SEARCH, /* The scenario's; failing that, greedy. */
    THRONG_GREEDY,         /* Best first by the heuristic, favouring helpful actions. */
    THRONG_A_STAR,         /* Finds a cheapest plan, unless with goal count or FF. */
    THRONG_DEPTH_FIRST,
    THRONG_HEURISTIC_DEPTH_FIRST /* Tries the most promising action first. */
} throng_search_method;

typedef enum throng_heuristic {
    THRONG_DEFAULT_HEURISTIC, /* The scenario's; failing that, LM-cut for A* and FF otherwise. */
    THRONG_BLIND,
    THRONG_GOAL_COUNT,
    THRONG_FF,
    THRONG_LM_CUT
} throng_heuristic;

/* The words for these in files and on the command line, in order. */
#define THRONG_SEARCH_METHOD_WORDS "default", "greedy", "astar", "dfs", "hdfs"
#define THRONG_HEURISTIC_WORDS "default", "blind", "goal-count", "ff", "lmcut"

enum { THRONG_MAX_DEPTH_LIMIT = 60000 };

/* All zeros is the default. */
typedef struct throng_strategy {
    throng_search_method method;
    throng_heuristic heuristic;
    uint32_t depth_limit; /* The most actions in a plan; 0 for no limit. */
    /* Actions to try first, in this order, with commas between. One word also stands for every
     * action whose name starts with it, such as "get" for "get armory sword". */
    const char *order;
    bool unpruned; /* Tries even actions that cannot matter, and each of several alike ones. */
} throng_strategy;

#endif
