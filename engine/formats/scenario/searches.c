/* The `searches` section. */
#include "formats/scenario/sections.h"

static const char *const search_methods[] = {THRONG_SEARCH_METHOD_WORDS, NULL};

static const char *const heuristics[] = {THRONG_HEURISTIC_WORDS, NULL};

static bool term_to_depth(reader *r, term written, double *depth) {
    return term_to_count(r, written, depth) &&
           ((*depth >= 1 && *depth <= THRONG_MAX_DEPTH_LIMIT) ||
            REJECT(r, written.location, "a depth limit is from 1 to %d actions",
                   THRONG_MAX_DEPTH_LIMIT));
}

static const form_key search_keys[] = {
    {"name", read_name, INTO(throng_search_def, name)},
    {.name = "for"},
    {"goal", read_tags, INTO(throng_search_def, goal)},
    {"search", .words = search_methods, INTO(throng_search_def, strategy.method)},
    {"heuristic", .words = heuristics, INTO(throng_search_def, strategy.heuristic)},
    {"depth", .convert = term_to_depth, INTO(throng_search_def, strategy.depth_limit)},
    {"order", read_tags, INTO(throng_search_def, strategy.order)},
    {"unpruned", read_flag, INTO(throng_search_def, strategy.unpruned)},
};

bool define_search(reader *r, const item *repeat) {
    throng_search_def def = throng_default_search();
    return read_item(r, repeat, FORM("a search", search_keys), &def) &&
           throng_add_search(r->builder, &def, &r->error) == THRONG_OK;
}
