/* Choosing the order of elimination: what is learnt last goes first, and among equals, whichever
 * variable makes the smallest table. */
#include "base/bits.h"
#include "decide/inference.h"

#include <string.h>

/* This many multiplications take a few seconds. */
static const double most_multiplications = 2e9;

typedef struct scheduler {
    schedule *schedule;
    const throng_diagram *diagram;
    const uint32_t *evidence;
    arena *arena;
    size_t words;
    uint64_t *neighbours; /* For each variable, those it shares a table with, itself included. */
    double *sizes;        /* The size of the table that eliminating each would make now. */
    uint32_t *times;   /* When each is learnt, from 1; 0 if it is known or has been eliminated. */
    uint32_t *step_of; /* The step that eliminates each, or THRONG_NONE. */
} scheduler;

static uint64_t *neighbours_of(const scheduler *s, uint32_t variable) {
    return s->neighbours + variable * s->words;
}

static void measure(scheduler *s, uint32_t variable) {
    double size = 1;
    for (size_t word = 0; word < s->words && size <= THRONG_MAX_DIAGRAM_CELLS; word++)
        FOR_BITS(node, word * 64, neighbours_of(s, variable)[word])
            size *= (double)s->diagram->nodes[node].state_count;
    s->sizes[variable] = size;
}

/* The first open decision comes at time 1, with no more known than the evidence. */
static void find_times(scheduler *s, decision_order order) {
    const throng_diagram *diagram = s->diagram;
    for (uint32_t node = 0; node < diagram->node_count; node++)
        if (diagram->nodes[node].kind != THRONG_UTILITY_NODE && s->evidence[node] == THRONG_NONE)
            s->times[node] = UINT32_MAX;
    for (uint32_t i = 0, now = 0; i < order.count; i++) {
        uint32_t node = order.nodes[i];
        const family *observed = &diagram->families[node];
        for (uint32_t j = 0; now > 0 && j < observed->count; j++)
            s->times[observed->variables[j]] = MIN(s->times[observed->variables[j]], now);
        if (now == 0)
            s->schedule->decision = node;
        /* A later decision with one option takes no step, but passes on what it observed. */
        s->times[node] = now > 0 && diagram->nodes[node].state_count == 1 ? 0 : now + 1;
        now += 2;
    }
}

static void join_families(scheduler *s) {
    for (uint32_t node = 0; node < s->diagram->node_count; node++) {
        const family *family = &s->diagram->families[node];
        bit_set(neighbours_of(s, node), node);
        for (uint32_t i = 0; family->table && i < family->count; i++)
            for (uint32_t j = 0; s->times[family->variables[i]] != 0 && j < family->count; j++)
                if (s->times[family->variables[j]] != 0)
                    bit_set(neighbours_of(s, family->variables[i]), family->variables[j]);
    }
    for (uint32_t node = 0; node < s->diagram->node_count; node++)
        measure(s, node);
}

static uint32_t next_variable(const scheduler *s) {
    uint32_t best = s->schedule->decision;
    for (uint32_t node = 0; node < s->diagram->node_count; node++)
        if (s->times[node] > s->times[best] ||
            (s->times[node] == s->times[best] && s->sizes[node] < s->sizes[best]))
            best = node;
    return best;
}

static bool eliminate(scheduler *s, uint32_t variable, size_t offset) {
    uint32_t *scope = ARENA_NEW(s->arena, uint32_t, WIDEST_SCOPE), width = 0;
    if (!scope)
        return false;
    uint64_t *around = neighbours_of(s, variable);
    bit_clear(around, variable);
    FOR_MARKED(index, around, s->words)
        scope[width++] = (uint32_t)index;
    for (uint32_t i = 0; i < width; i++) {
        uint64_t *theirs = neighbours_of(s, scope[i]);
        for (size_t word = 0; word < s->words; word++)
            theirs[word] |= around[word];
        bit_clear(theirs, variable);
        measure(s, scope[i]);
    }
    scope[width++] = variable;
    s->times[variable] = 0;
    s->step_of[variable] = s->schedule->step_count;
    s->schedule->steps[s->schedule->step_count++] =
        (elimination){scope, width, THRONG_NONE, offset};
    return true;
}

/* Hands a table to the first step that eliminates one of its variables, and returns its cost. */
static double route(scheduler *s, uint32_t table, const uint32_t *variables, uint32_t count) {
    uint32_t first = s->schedule->step_count - 1;
    for (uint32_t i = 0; i < count; i++)
        first = MIN(first, s->step_of[variables[i]]);
    elimination *step = &s->schedule->steps[first];
    s->schedule->next_input[table] = step->first_input;
    step->first_input = table;
    return s->sizes[step->scope[step->width - 1]];
}

static double route_tables(scheduler *s) {
    uint32_t node_count = s->diagram->node_count;
    double cost = 0;
    for (uint32_t node = 0; node < node_count; node++) {
        const family *family = &s->diagram->families[node];
        if (family->table)
            cost += route(s, node, family->variables, family->count);
    }
    for (uint32_t i = 0; i + 1 < s->schedule->step_count; i++) {
        const elimination *step = &s->schedule->steps[i];
        cost += route(s, node_count + i, step->scope, step->width - 1);
    }
    return cost;
}

static throng_status choose_steps(scheduler *s, throng_error *error) {
    schedule *schedule = s->schedule;
    for (size_t offset = 0; s->times[schedule->decision] != 0;) {
        uint32_t variable = next_variable(s);
        const throng_node *node = &s->diagram->nodes[variable];
        if ((double)offset + s->sizes[variable] > THRONG_MAX_DIAGRAM_CELLS)
            return FAIL(error, THRONG_LIMIT,
                        "the diagram is too large to solve: at '%s' it passes the limit of %d "
                        "numbers; give more evidence, or split it into a hierarchy",
                        node->name, THRONG_MAX_DIAGRAM_CELLS);
        size_t size = (size_t)s->sizes[variable];
        TRY_MEMORY(error, eliminate(s, variable, offset));
        schedule->cell_count = MAX(schedule->cell_count, offset + size);
        offset += size / node->state_count;
    }
    if (route_tables(s) > most_multiplications)
        return FAIL(error, THRONG_LIMIT,
                    "the diagram is too large to solve: it needs over %.0f multiplications",
                    most_multiplications);
    return THRONG_OK;
}

static throng_status fill_schedule(scheduler *s, arena *scratch, throng_error *error) {
    size_t count = s->diagram->node_count;
    TRY_MEMORY(error, (s->schedule->steps = ARENA_NEW(s->arena, elimination, count)) &&
                          (s->schedule->next_input = ARENA_NEW(s->arena, uint32_t, 2 * count)) &&
                          (s->neighbours = ARENA_NEW(scratch, uint64_t, count * s->words)) &&
                          (s->sizes = ARENA_NEW(scratch, double, count)) &&
                          (s->times = ARENA_NEW(scratch, uint32_t, count)) &&
                          (s->step_of = ARENA_NEW(scratch, uint32_t, count)));
    memset(s->step_of, 0xFF, count * sizeof *s->step_of);
    decision_order order;
    TRY(order_decisions(s->diagram, s->evidence, scratch, &order, error));
    find_times(s, order);
    join_families(s);
    return choose_steps(s, error);
}

throng_status schedule_inference(const throng_diagram *diagram, const uint32_t *evidence,
                                 arena *arena, schedule *schedule, throng_error *error) {
    *schedule = (struct schedule){.diagram = diagram};
    struct arena scratch = {.memory = arena->memory};
    scheduler s = {schedule, diagram, evidence, arena, .words = words_for(diagram->node_count)};
    throng_status status = fill_schedule(&s, &scratch, error);
    arena_release(&scratch);
    return status;
}
