/* Searches with different strategies take turns, measured in work so that the plan is the same on
 * every machine. The first to find a plan, or to run out of options, settles the problem. */
#include "hddl/decompose.h"
#include "hddl/search.h"

enum { TURN = 1 << 17, HEAD_START = 64 * TURN, BREADTH = 2048 };

decomposer *decomposer_create(workspace *space, const pddl_model *model) {
    decomposer *d = NEW(space, decomposer, 1);
    grammar_build(&d->grammar, space, model);
    situation_open(&d->situation, &d->grammar);
    d->programs.situation = &d->situation;
    return d;
}

static void begin(decomposer *d, search *searches, strategy kind, uint64_t seed) {
    search_open(&searches[kind], &d->programs, &d->traces, guide_for(&d->situation, kind, seed));
}

/* Depth first gets half of all work. The shuffled search keeps starting over, each time with a new
 * seed and a little more time. */
static search *take_turns(decomposer *d, search *searches, uint64_t most_work) {
    for (strategy kind = DEPTH_FIRST + 1; kind < STRATEGY_COUNT; kind++)
        begin(d, searches, kind, 1);
    for (uint64_t round = 0, seed = 1, next_restart = 0; d->grammar.space->work < most_work;
         round++) {
        for (strategy kind = 0; kind < STRATEGY_COUNT; kind++) {
            uint64_t turns = kind == DEPTH_FIRST ? STRATEGY_COUNT - 1 : 1;
            if (!search_advance(&searches[kind], turns * TURN, &d->expanded))
                return &searches[kind];
        }
        if (round == next_restart) {
            next_restart += 1 + ++seed / 8;
            search_close(&searches[SHUFFLED]);
            begin(d, searches, SHUFFLED, seed);
        }
    }
    return NULL;
}

/* Most problems are settled in the head start, which can afford to look for short ways round. */
static search *search_all(decomposer *d, search *searches, uint64_t most_work) {
    search *first = &searches[DEPTH_FIRST];
    begin(d, searches, DEPTH_FIRST, 0);
    first->breadth = BREADTH;
    if (!search_advance(first, HEAD_START, &d->expanded))
        return first;
    first->breadth = 0;
    return take_turns(d, searches, most_work);
}

throng_status decomposer_solve(decomposer *d, uint64_t most_work) {
    search *searches = NEW(d->grammar.space, search, STRATEGY_COUNT);
    const search *settled = search_all(d, searches, most_work);
    uint32_t solution = settled ? settled->solution : 0;
    for (strategy kind = 0; kind < STRATEGY_COUNT && searches[kind].grammar; kind++)
        search_close(&searches[kind]);
    d->plan = trace_to_tree(&d->grammar, &d->traces, solution);
    return solution != 0 ? THRONG_OK : settled ? THRONG_NO_PLAN : THRONG_LIMIT;
}
