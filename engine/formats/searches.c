#include "formats/items.h"
#include "formats/sections.h"
#include "formats/values.h"

static bool read_search_method(reader *r, const node *value, void *target) {
    static const char *const words[] = {THRONG_SEARCH_METHOD_WORDS, NULL};
    size_t index = 0;
    bool ok = choose_word(r, value, words, "'greedy', 'astar', 'dfs' or 'hdfs'", &index);
    *(throng_search_method *)target = (throng_search_method)index;
    return ok;
}

static bool read_heuristic(reader *r, const node *value, void *target) {
    static const char *const words[] = {THRONG_HEURISTIC_WORDS, NULL};
    size_t index = 0;
    bool ok = choose_word(r, value, words, "'blind', 'goal-count', 'ff' or 'lmcut'", &index);
    *(throng_heuristic *)target = (throng_heuristic)index;
    return ok;
}

static bool read_depth(reader *r, const node *value, void *target) {
    uint64_t depth = 0;
    if (!read_count(r, value, &depth))
        return false;
    *(uint32_t *)target = (uint32_t)depth;
    return (depth >= 1 && depth <= THRONG_MAX_DEPTH_LIMIT) ||
           REJECT(r, value->location, "a depth limit is from 1 to %d actions",
                  THRONG_MAX_DEPTH_LIMIT);
}

static const field search_fields[] = {
    {"name", read_name, offsetof(throng_search_def, name), 0},
    {"for", NULL, 0, 0},
    {"goal", read_tags, offsetof(throng_search_def, goal), 0},
    {"search", read_search_method, offsetof(throng_search_def, strategy.method), 0},
    {"heuristic", read_heuristic, offsetof(throng_search_def, strategy.heuristic), 0},
    {"depth", read_depth, offsetof(throng_search_def, strategy.depth_limit), 0},
    {"order", read_tags, offsetof(throng_search_def, strategy.order), 0},
    {"unpruned", read_flag, offsetof(throng_search_def, strategy.unpruned), 0},
    {NULL, NULL, 0, 0},
};

static bool define_search(reader *r, const item *repeat) {
    static const form search_form = {"a search", search_fields};
    throng_search_def def = throng_default_search();
    return read_item(r, repeat, &search_form, &def) &&
           throng_add_search(r->builder, &def, &r->error) == THRONG_OK;
}

bool read_searches(reader *r, const node *value, void *unused) {
    (void)unused;
    return define_items(r, value, define_search);
}
