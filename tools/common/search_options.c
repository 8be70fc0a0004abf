#include "search_options.h"

const char *const search_method_words[] = {THRONG_SEARCH_METHOD_WORDS, NULL};
const char *const heuristic_words[] = {THRONG_HEURISTIC_WORDS, NULL};

bool allows_optimal(const search_options *given) {
    bool overestimates = given->heuristic == THRONG_GOAL_COUNT || given->heuristic == THRONG_FF;
    bool is_a_star = given->method == THRONG_DEFAULT_SEARCH || given->method == THRONG_A_STAR;
    return is_a_star && !overestimates;
}

throng_status strategy_from(const search_options *given, throng_strategy *strategy,
                            throng_error *error) {
    *strategy = (throng_strategy){given->optimal ? THRONG_A_STAR : given->method, given->heuristic,
                                  (uint32_t)given->depth, given->order, given->unpruned};
    if (!given->optimal || allows_optimal(given))
        return THRONG_OK;
    *error =
        (throng_error){THRONG_BAD_INPUT, .message = "--optimal needs astar with lmcut or blind; "
                                                    "the others may miss the cheapest plan"};
    return error->status;
}

throng_status apply_search_options(const search_options *given, throng_builder *builder,
                                   throng_error *error) {
    throng_search_def search = throng_default_search();
    if (!given->optimal && !given->method && !given->heuristic && !given->depth && !given->order &&
        !given->unpruned)
        return THRONG_OK;
    search.overrides = true;
    throng_status status = strategy_from(given, &search.strategy, error);
    return status == THRONG_OK ? throng_add_search(builder, &search, error) : status;
}
