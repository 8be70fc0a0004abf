/* Random diagrams, against a solver that walks the whole decision tree. */
#include "support/check.h"
#include "support/dice.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { NODES = 9, PARENTS = 3, STATES = 3, CELLS = 81, UNKNOWN = -1 };

static const char *const node_names[NODES] = {"a", "b", "c", "d", "e", "f", "g", "h", "i"};
static const char *const state_names[STATES] = {"x", "y", "z"};

/* Parents come before their children. */
typedef struct model {
    throng_node nodes[NODES];
    int parents[NODES][PARENTS];
    const char *parent_names[NODES][PARENTS];
    double tables[NODES][CELLS];
    int states[NODES];
    int order[NODES], unknown_count; /* In which the unknown nodes come to be known. */
} model;

/* A decision always has the one before it as a parent, which leaves them a single order. */
static size_t add_parents(model *m, dice *d, int child) {
    throng_node *node = &m->nodes[child];
    size_t rows = 1, owed = node->kind == THRONG_DECISION_NODE;
    for (int parent = child; parent-- > 0;) {
        if (owed && m->nodes[parent].kind == THRONG_DECISION_NODE)
            owed = 0;
        else if (m->nodes[parent].kind == THRONG_UTILITY_NODE ||
                 node->parent_count + owed == PARENTS || one_in(d, 2))
            continue;
        m->parents[child][node->parent_count] = parent;
        m->parent_names[child][node->parent_count++] = node_names[parent];
        rows *= m->nodes[parent].state_count;
    }
    return rows;
}

static void add_node(model *m, dice *d, int index, throng_node_kind kind) {
    throng_node *node = &m->nodes[index];
    int least = one_in(d, 4) ? 1 : 2;
    size_t width = kind == THRONG_UTILITY_NODE ? 1 : (size_t)roll_between(d, least, STATES);
    *node = (throng_node){kind,  node_names[index],      state_names,
                          width, m->parent_names[index], .table = m->tables[index]};
    node->table_count = add_parents(m, d, index) * width;
    for (size_t row = 0; row < node->table_count; row += width) {
        double *cells = m->tables[index] + row, sum = 0;
        while (sum == 0)
            for (size_t i = 0; i < width; i++)
                sum += cells[i] = one_in(d, 3) ? 0 : roll(d, 100);
        for (size_t i = 0; i < width; i++)
            cells[i] = kind == THRONG_UTILITY_NODE ? cells[i] - 50 : cells[i] / sum;
    }
}

static void make_model(model *m, dice *d) {
    int sure_decision = roll(d, NODES - 2);
    for (int i = 0; i < NODES; i++)
        add_node(m, d, i,
                 i == sure_decision || one_in(d, 6) ? THRONG_DECISION_NODE
                 : i == NODES - 1 || one_in(d, 5)   ? THRONG_UTILITY_NODE
                                                    : THRONG_CHANCE_NODE);
}

/* Knows some of the nodes that no open decision affects, and leaves a decision open. */
static size_t make_evidence(model *m, dice *d, throng_evidence *evidence) {
    bool is_later[NODES] = {false};
    int last_decision = NODES - 1;
    while (m->nodes[last_decision].kind != THRONG_DECISION_NODE)
        last_decision--;
    size_t count = 0;
    for (int i = 0; i < NODES; i++) {
        const throng_node *node = &m->nodes[i];
        for (size_t j = 0; node->kind == THRONG_CHANCE_NODE && j < node->parent_count; j++)
            is_later[i] |= is_later[m->parents[i][j]];
        m->states[i] = UNKNOWN;
        if (node->kind != THRONG_UTILITY_NODE && i != last_decision && !is_later[i] &&
            one_in(d, 3)) {
            m->states[i] = roll(d, (int)node->state_count);
            evidence[count++] = (throng_evidence){node->name, state_names[m->states[i]]};
        }
        is_later[i] |= node->kind == THRONG_DECISION_NODE && m->states[i] == UNKNOWN;
    }
    return count;
}

static void learn(model *m, int node) {
    for (int i = 0; i < m->unknown_count; i++)
        if (m->order[i] == node)
            return;
    if (m->states[node] == UNKNOWN && m->nodes[node].kind != THRONG_UTILITY_NODE)
        m->order[m->unknown_count++] = node;
}

static void put_in_time(model *m) {
    m->unknown_count = 0;
    for (int i = 0; i < NODES; i++) {
        if (m->nodes[i].kind != THRONG_DECISION_NODE || m->states[i] != UNKNOWN)
            continue;
        for (size_t j = 0; m->unknown_count > 0 && j < m->nodes[i].parent_count; j++)
            learn(m, m->parents[i][j]);
        learn(m, i);
    }
    for (int i = 0; i < NODES; i++)
        learn(m, i);
}

typedef struct branch {
    double probability, utility;
    double parts[NODES]; /* Of the utility, by node. */
    bool has_tie;        /* A decision on the way had two best options, whose parts may differ. */
} branch;

static branch leaf_of(const model *m) {
    branch leaf = {.probability = 1};
    for (int i = 0; i < NODES; i++) {
        size_t row = 0;
        for (size_t j = 0; j < m->nodes[i].parent_count; j++)
            row = row * m->nodes[m->parents[i][j]].state_count + m->states[m->parents[i][j]];
        if (m->nodes[i].kind == THRONG_UTILITY_NODE)
            leaf.utility += leaf.parts[i] = m->tables[i][row];
        if (m->nodes[i].kind == THRONG_CHANCE_NODE)
            leaf.probability *= m->tables[i][row * m->nodes[i].state_count + m->states[i]];
    }
    return leaf;
}

static branch roll_back(model *m, int depth) {
    if (depth == m->unknown_count)
        return leaf_of(m);
    int node = m->order[depth];
    branch sum = {0}, best = {.utility = -INFINITY};
    bool is_tied = false;
    for (m->states[node] = 0; m->states[node] < (int)m->nodes[node].state_count;
         m->states[node]++) {
        branch each = roll_back(m, depth + 1);
        sum.probability += each.probability;
        sum.utility += each.probability * each.utility;
        for (int i = 0; i < NODES; i++)
            sum.parts[i] += each.probability * each.parts[i];
        sum.has_tie |= each.has_tie;
        is_tied |= each.probability > 0 && fabs(each.utility - best.utility) < 1e-9;
        best = each.utility > best.utility ? each : best;
    }
    best.has_tie |= is_tied;
    if (m->nodes[node].kind == THRONG_DECISION_NODE)
        return best;
    double scale = sum.probability > 0 ? 1 / sum.probability : 0;
    sum.utility *= scale;
    for (int i = 0; i < NODES; i++)
        sum.parts[i] *= scale;
    return sum;
}

static throng_diagram *diagram_of(const throng_node *nodes, size_t count) {
    throng_diagram_def def = throng_default_diagram();
    def.nodes = nodes;
    def.node_count = count;
    throng_diagram *diagram;
    assert_ok(throng_diagram_create(&def, &diagram, NULL));
    return diagram;
}

static void check_parts(const throng_utility_part *parts, size_t count, size_t option,
                        const branch *expected) {
    double sum = 0;
    for (const throng_utility_part *part = parts; part < parts + count; part++) {
        if (part->option != option)
            continue;
        sum += part->utility;
        assert_true(expected->has_tie || fabs(part->utility - expected->parts[part->node]) < 1e-9);
    }
    assert_true(fabs(sum - expected->utility) < 1e-9);
}

/* Returns whether the evidence was possible. */
static bool check_model(int seed) {
    dice d = dice_from(seed);
    model m;
    make_model(&m, &d);
    throng_evidence evidence[NODES];
    size_t count = make_evidence(&m, &d, evidence);
    put_in_time(&m);

    throng_diagram *diagram = diagram_of(m.nodes, NODES);
    throng_decision decision = {0};
    double utilities[STATES] = {0};
    throng_status status = throng_decide(diagram, evidence, count, &decision, utilities, NULL);
    throng_utility_part parts[STATES * NODES];
    size_t part_count;
    assert_int_equal(
        throng_split_utilities(diagram, evidence, count, parts, COUNT_OF(parts), &part_count, NULL),
        status);
    throng_diagram_release(diagram);

    int first = m.order[0];
    for (size_t option = 0; option < m.nodes[first].state_count; option++) {
        m.states[first] = (int)option;
        branch expected = roll_back(&m, 1);
        assert_int_equal(status, expected.probability > 0 ? THRONG_OK : THRONG_BAD_INPUT);
        if (status != THRONG_OK)
            return false;
        assert_int_equal(decision.node, first);
        if (fabs(utilities[option] - expected.utility) > 1e-9)
            fail_msg("seed %d: %g, not %g", seed, utilities[option], expected.utility);
        assert_true(utilities[decision.best] >= expected.utility - 1e-9);
        check_parts(parts, part_count, option, &expected);
    }
    return true;
}

TEST(random_diagrams_agree_with_their_decision_trees) {
    int possible = 0;
    for (int seed = 0; seed < 3000; seed++)
        possible += check_model(seed);
    assert_in_range(possible, 2000, 2900);
}

static throng_node coin_node(const char *name, const char *const *parent, const double *table) {
    return (throng_node){
        THRONG_CHANCE_NODE,           name, state_names, 2, parent, parent != NULL, table,
        .table_count = parent ? 4 : 2};
}

static throng_node pair_utility(const char *name, const char *const *pair, const double *table) {
    return (throng_node){THRONG_UTILITY_NODE, name, NULL, 0, pair, 2, table, .table_count = 4};
}

static const throng_node guess = {THRONG_DECISION_NODE, "guess", state_names, .state_count = 2};

TEST(a_long_run_of_unlikely_evidence_is_still_possible) {
    enum { CLUES = 1000 };
    static throng_node nodes[CLUES + 3];
    static throng_evidence evidence[CLUES];
    static char names[CLUES][16];
    const char *const pair[] = {"truth", "guess"};
    const double half[] = {0.5, 0.5}, match[] = {1, 0, 0, 1};
    const double idle[] = {0.01, 0.99, 0.01, 0.99}, telling[] = {0.01, 0.99, 0.03, 0.97};
    for (int i = 0; i < CLUES; i++) {
        (void)snprintf(names[i], sizeof names[i], "c%d", i);
        nodes[i] = coin_node(names[i], pair, i ? idle : telling);
        evidence[i] = (throng_evidence){names[i], "x"};
    }
    nodes[CLUES] = coin_node("truth", NULL, half);
    nodes[CLUES + 1] = guess;
    nodes[CLUES + 2] = pair_utility("score", pair, match);
    throng_diagram *diagram = diagram_of(nodes, COUNT_OF(nodes));
    throng_decision decision;
    double utilities[2];
    assert_ok(throng_decide(diagram, evidence, CLUES, &decision, utilities, NULL));
    assert_true(fabs(utilities[1] - 0.75) < 1e-12);
    throng_diagram_release(diagram);
}

/* A utility on every pair of causes ties them all into one table. */
TEST(a_diagram_too_large_to_solve_says_so_and_evidence_can_save_it) {
    enum { CAUSES = 30, PAIRS = CAUSES * (CAUSES - 1) / 2 };
    static throng_node nodes[CAUSES + PAIRS + 1];
    static char names[CAUSES + PAIRS][16];
    static const char *parents[PAIRS][2];
    const double ones[] = {1, 1, 1, 1};
    throng_evidence evidence[CAUSES];
    for (int i = 0; i < CAUSES + PAIRS; i++)
        (void)snprintf(names[i], sizeof names[i], "n%d", i);
    for (int i = 0, pair = 0; i < CAUSES; i++) {
        nodes[i] = coin_node(names[i], NULL, ones);
        evidence[i] = (throng_evidence){names[i], "y"};
        for (int j = 0; j < i; j++, pair++) {
            parents[pair][0] = names[i];
            parents[pair][1] = names[j];
            nodes[CAUSES + pair] = pair_utility(names[CAUSES + pair], parents[pair], ones);
        }
    }
    nodes[CAUSES + PAIRS] = guess;
    throng_diagram *diagram = diagram_of(nodes, COUNT_OF(nodes));
    throng_decision decision;
    double utilities[2];
    throng_error error;
    assert_int_equal(throng_decide(diagram, NULL, 0, &decision, utilities, &error), THRONG_LIMIT);
    assert_non_null(strstr(error.message, "too large to solve"));
    assert_ok(throng_decide(diagram, evidence, 22, &decision, utilities, NULL));
    assert_true(fabs(utilities[0] - PAIRS) < 1e-9);
    assert_int_equal(decision.best, 0);
    throng_diagram_release(diagram);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_diagrams_agree_with_their_decision_trees),
        cmocka_unit_test(a_long_run_of_unlikely_evidence_is_still_possible),
        cmocka_unit_test(a_diagram_too_large_to_solve_says_so_and_evidence_can_save_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
