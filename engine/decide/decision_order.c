/* Decisions are placed from the last to the first. One can come last if nothing that only the
 * others know has a bearing on the utilities that it affects. Of several that can, the last by name
 * does. */
#include "base/bits.h"
#include "decide/inference.h"

#include <stdlib.h>
#include <string.h>

/* Each uint64_t pointer is a set of nodes, but for `sources`. */
typedef struct sorter {
    const throng_diagram *diagram;
    const uint32_t *evidence;
    size_t words;
    /* A set for each node: its parents or, for an open decision, all that it knows. */
    uint64_t *sources;
    uint64_t *unplaced, *chance;
    uint64_t *given, *withheld, *relevant, *reached;
    /* For each node, how many of its children are, or lead to, a decision that is not placed. */
    uint32_t *waiting;
} sorter;

static bool is_open(const throng_diagram *diagram, const uint32_t *evidence, uint32_t node) {
    return diagram->nodes[node].kind == THRONG_DECISION_NODE && evidence[node] == THRONG_NONE;
}

static uint64_t *sources_of(const sorter *s, uint32_t node) {
    return s->sources + node * s->words;
}

static void unite(const sorter *s, uint64_t *set, const uint64_t *more) {
    for (size_t i = 0; i < s->words; i++)
        set[i] |= more[i];
}

static bool meet(const sorter *s, const uint64_t *a, const uint64_t *b) {
    uint64_t common = 0;
    for (size_t i = 0; i < s->words; i++)
        common |= a[i] & b[i];
    return common != 0;
}

/* A decision knows its parents, each open decision that has a path to it, and what those knew. */
static bool find_sources(sorter *s, arena *arena) {
    const throng_diagram *diagram = s->diagram;
    uint64_t *passed_on = ARENA_NEW(arena, uint64_t, diagram->node_count * s->words);
    for (uint32_t i = 0; passed_on && i < diagram->node_count; i++) {
        uint32_t node = diagram->order[i];
        uint64_t *own = passed_on + node * s->words;
        for (size_t j = 0; j < diagram->nodes[node].parent_count; j++) {
            uint32_t parent = diagram->families[node].variables[j];
            unite(s, own, passed_on + parent * s->words);
            bit_set(sources_of(s, node), parent);
        }
        if (is_open(diagram, s->evidence, node)) {
            unite(s, sources_of(s, node), own);
            unite(s, own, sources_of(s, node));
            bit_set(own, node);
            bit_set(s->unplaced, node);
        } else if (diagram->nodes[node].kind == THRONG_DECISION_NODE) {
            memset(sources_of(s, node), 0, s->words * sizeof *s->sources);
        } else if (s->evidence[node] == THRONG_NONE) {
            bit_set(s->chance, node);
        }
    }
    return passed_on;
}

static bool knows_only_what_is_given(const sorter *s, uint32_t decision) {
    uint64_t more = 0;
    for (size_t i = 0; i < s->words; i++)
        more |= sources_of(s, decision)[i] & s->chance[i] & ~s->given[i];
    return more == 0;
}

/* A decision that knows no more than this one does is as good as known to it. */
static void divide_knowledge(sorter *s, uint32_t decision) {
    memcpy(s->given, sources_of(s, decision), s->words * sizeof *s->given);
    memset(s->withheld, 0, s->words * sizeof *s->withheld);
    for (uint32_t node = 0; node < s->diagram->node_count; node++) {
        bool is_unplaced = bit_get(s->unplaced, node);
        if (is_unplaced && !knows_only_what_is_given(s, node)) {
            unite(s, s->withheld, sources_of(s, node));
            bit_set(s->withheld, node);
        } else if (is_unplaced || s->evidence[node] != THRONG_NONE) {
            bit_set(s->given, node);
        }
    }
    for (size_t i = 0; i < s->words; i++)
        s->withheld[i] &= ~s->given[i];
}

/* Starts `reached` with the utilities that the decision affects, and `relevant` with all that leads
 * to them or to what any unplaced decision knows. */
static void find_relevant(sorter *s, uint32_t decision) {
    const throng_diagram *diagram = s->diagram;
    uint64_t *affected = memset(s->relevant, 0, s->words * sizeof *s->relevant);
    memset(s->reached, 0, s->words * sizeof *s->reached);
    bit_set(affected, decision);
    FOR_ARRAY(node, diagram->order, diagram->node_count)
        if (meet(s, sources_of(s, *node), affected))
            bit_set(diagram->nodes[*node].kind == THRONG_UTILITY_NODE ? s->reached : affected,
                    *node);
    for (size_t i = 0; i < s->words; i++)
        s->relevant[i] = s->reached[i] | s->given[i] | s->withheld[i];
    for (uint32_t i = diagram->node_count; i-- > 0;)
        if (bit_get(s->relevant, diagram->order[i]))
            unite(s, s->relevant, sources_of(s, diagram->order[i]));
}

/* A node and its sources bear on one another, except through what is given. */
static bool spread_through(sorter *s, uint32_t node) {
    const uint64_t *sources = sources_of(s, node);
    if (!bit_get(s->relevant, node) || !(bit_get(s->reached, node) || meet(s, sources, s->reached)))
        return false;
    uint64_t grew = 0;
    for (size_t i = 0; i < s->words; i++) {
        uint64_t more = (sources[i] | (i == node / 64 ? bit_mask(node) : 0)) & ~s->given[i];
        grew |= more & ~s->reached[i];
        s->reached[i] |= more;
    }
    return grew != 0;
}

static bool can_come_last(sorter *s, uint32_t decision) {
    divide_knowledge(s, decision);
    if (!meet(s, s->withheld, s->withheld))
        return true;
    find_relevant(s, decision);
    uint32_t count = s->diagram->node_count;
    for (bool backwards = true, grew = true; grew; backwards = !backwards) {
        grew = false;
        for (uint32_t i = 0; i < count; i++)
            grew |= spread_through(s, s->diagram->order[backwards ? count - 1 - i : i]);
    }
    return !meet(s, s->reached, s->withheld);
}

static void count_waiting(sorter *s) {
    const throng_diagram *diagram = s->diagram;
    for (uint32_t i = diagram->node_count; i-- > 0;) {
        uint32_t node = diagram->order[i];
        bool waits = s->waiting[node] > 0 || bit_get(s->unplaced, node);
        for (size_t j = 0; waits && j < diagram->nodes[node].parent_count; j++)
            s->waiting[diagram->families[node].variables[j]]++;
    }
}

/* `stack` has room for every node. */
static void order_decision(sorter *s, uint32_t decision, uint32_t *stack) {
    bit_clear(s->unplaced, decision);
    stack[0] = decision;
    for (size_t count = 1; count > 0;) {
        uint32_t node = stack[--count];
        for (size_t j = 0; j < s->diagram->nodes[node].parent_count; j++) {
            uint32_t parent = s->diagram->families[node].variables[j];
            if (--s->waiting[parent] == 0 && !bit_get(s->unplaced, parent))
                stack[count++] = parent;
        }
    }
}

typedef struct named {
    const char *name;
    uint32_t node;
} named;

static int by_name_descending(const void *a, const void *b) {
    return strcmp(((const named *)b)->name, ((const named *)a)->name);
}

/* At least two decisions are left that lead to no other, since a single one would know all. */
static throng_status refuse_unordered(const sorter *s, const named *all, throng_error *error) {
    const throng_node *pair[2];
    for (size_t found = 0; found < 2; all++)
        if (bit_get(s->unplaced, all->node) && s->waiting[all->node] == 0)
            pair[found++] = &s->diagram->nodes[all->node];
    return REFUSE_AT(error, location_of_node(pair[0]),
                     "the decisions '%s' and '%s' are unordered, and each could gain from what the "
                     "other knows; add an arc from the earlier to the later",
                     pair[1]->name, pair[0]->name);
}

static throng_status sort(sorter *s, arena *arena, decision_order *order, throng_error *error) {
    named *all = ARENA_NEW(arena, named, order->count);
    uint32_t *stack = ARENA_NEW(arena, uint32_t, s->diagram->node_count);
    TRY_MEMORY(error, all && stack && find_sources(s, arena));
    count_waiting(s);
    for (uint32_t i = 0; i < order->count; i++)
        all[i] = (named){s->diagram->nodes[order->nodes[i]].name, order->nodes[i]};
    qsort(all, order->count, sizeof *all, by_name_descending);
    for (uint32_t left = order->count, before = 0; left > 0;) {
        if (left == before)
            return refuse_unordered(s, all, error);
        before = left;
        FOR_ARRAY(each, all, order->count)
            if (bit_get(s->unplaced, each->node) && s->waiting[each->node] == 0 &&
                can_come_last(s, each->node))
                order_decision(s, order->nodes[--left] = each->node, stack);
    }
    return THRONG_OK;
}

throng_status order_decisions(const throng_diagram *diagram, const uint32_t *evidence, arena *arena,
                              decision_order *order, throng_error *error) {
    uint32_t count = diagram->node_count;
    *order = (decision_order){ARENA_NEW(arena, uint32_t, diagram->decision_count), 0};
    TRY_MEMORY(error, order->nodes);
    for (uint32_t node = 0; node < count; node++)
        if (is_open(diagram, evidence, node))
            order->nodes[order->count++] = node;
    if (order->count < 2)
        return THRONG_OK;

    sorter s = {diagram, evidence, .words = words_for(count)};
    uint64_t **sets[] = {&s.unplaced, &s.chance, &s.given, &s.withheld, &s.relevant, &s.reached};
    FOR_ARRAY(set, sets, LENGTH(sets))
        TRY_MEMORY(error, **set = ARENA_NEW(arena, uint64_t, s.words));
    TRY_MEMORY(error, (s.waiting = ARENA_NEW(arena, uint32_t, count)) &&
                          (s.sources = ARENA_NEW(arena, uint64_t, count * s.words)));
    return sort(&s, arena, order, error);
}
