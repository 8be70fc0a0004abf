/* Two decisions that no path joins, against a solver that tries every pair of policies. */
#include "support/check.h"
#include "support/dice.h"

#include <math.h>
#include <string.h>

/* Every node has two states, and a case is a bit for each. Enter is known to Left and Right. */
enum { SEEN = 4, ENTER = SEEN, LEFT, RIGHT, RESULT, VARIABLES, NODES = VARIABLES + 2, PARENTS = 3 };

static const char *const names[NODES] = {"a",    "b",     "c", "d", "Enter",
                                         "Left", "Right", "r", "U", "V"};
static const char *const states[] = {"x", "y"};

typedef struct model {
    throng_node nodes[NODES];
    int parents[NODES][PARENTS];
    const char *parent_names[NODES][PARENTS];
    double tables[NODES][2 << PARENTS];
} model;

static void add_parent(model *m, int child, int parent) {
    for (size_t i = 0; i < m->nodes[child].parent_count; i++)
        if (m->parents[child][i] == parent)
            return;
    m->parents[child][m->nodes[child].parent_count] = parent;
    m->parent_names[child][m->nodes[child].parent_count++] = names[parent];
}

static void add_node(model *m, dice *d, int index) {
    bool decides = index >= ENTER && index <= RIGHT;
    throng_node *node = &m->nodes[index];
    *node = (throng_node){decides             ? THRONG_DECISION_NODE
                          : index < VARIABLES ? THRONG_CHANCE_NODE
                                              : THRONG_UTILITY_NODE,
                          names[index],
                          states,
                          2,
                          m->parent_names[index],
                          .table = m->tables[index]};
    int among = index == ENTER ? 0 : decides ? SEEN : index < VARIABLES ? index : VARIABLES;
    for (int left = index < RESULT ? roll(d, PARENTS) : PARENTS; among > 0 && left > 0; left--)
        add_parent(m, index, roll(d, among));
    if (index == LEFT || index == RIGHT)
        add_parent(m, index, ENTER);
    node->table_count = (size_t)(index < VARIABLES ? 2 : 1) << node->parent_count;
    for (size_t i = 0; i < node->table_count; i++)
        m->tables[index][i] = index < VARIABLES && i % 2 ? 1 - m->tables[index][i - 1]
                                                         : roll_between(d, 1, 99) / 100.0;
}

static int row_of(const model *m, int node, int values) {
    int row = 0;
    for (size_t i = 0; i < m->nodes[node].parent_count; i++)
        row = 2 * row + (values >> m->parents[node][i] & 1);
    return row;
}

/* A policy has a bit for each case of the parents but Enter, which is the last. */
static double worth_of(const model *m, int entered, int left, int right, bool a_is_x) {
    double mass = 0, sum = 0;
    for (int values = 0; values < 1 << VARIABLES; values++) {
        if ((values >> ENTER & 1) != entered || (a_is_x && values & 1) ||
            (values >> LEFT & 1) != (left >> row_of(m, LEFT, values) / 2 & 1) ||
            (values >> RIGHT & 1) != (right >> row_of(m, RIGHT, values) / 2 & 1))
            continue;
        double probability = 1;
        for (int node = 0; node < VARIABLES; node++)
            if (m->nodes[node].kind == THRONG_CHANCE_NODE)
                probability *= m->tables[node][2 * row_of(m, node, values) + (values >> node & 1)];
        mass += probability;
        for (int node = VARIABLES; node < NODES; node++)
            sum += probability * m->tables[node][row_of(m, node, values)];
    }
    return sum / mass;
}

static throng_status decide_shuffled(const model *m, dice *d, bool a_is_x, double *utilities) {
    throng_node nodes[NODES];
    for (int i = 0; i < NODES; i++) {
        int other = roll(d, i + 1);
        nodes[i] = other < i ? nodes[other] : m->nodes[i];
        nodes[other] = m->nodes[i];
    }
    throng_diagram_def def = throng_default_diagram();
    def.nodes = nodes;
    def.node_count = NODES;
    throng_diagram *diagram;
    throng_decision decision;
    throng_error error;
    assert_ok(throng_diagram_create(&def, &diagram, NULL));
    throng_status status =
        throng_decide(diagram, &(throng_evidence){"a", "x"}, a_is_x, &decision, utilities, &error);
    throng_diagram_release(diagram);
    if (status == THRONG_OK)
        assert_string_equal(nodes[decision.node].name, "Enter");
    else
        assert_non_null(strstr(error.message, "'Left' and 'Right' are unordered"));
    return status;
}

TEST(no_decision_gains_from_what_it_cannot_know_in_any_order_of_the_nodes) {
    int solved = 0;
    for (int seed = 0; seed < 600; seed++) {
        dice d = dice_from(seed);
        model m;
        for (int i = 0; i < NODES; i++)
            add_node(&m, &d, i);
        bool a_is_x = one_in(&d, 3);
        double utilities[2][2];
        throng_status status = decide_shuffled(&m, &d, a_is_x, utilities[0]);
        assert_int_equal(decide_shuffled(&m, &d, a_is_x, utilities[1]), status);
        solved += status == THRONG_OK;
        for (int entered = 0; status == THRONG_OK && entered < 2; entered++) {
            double best = 0;
            for (int policies = 0; policies < 16 * 16; policies++)
                best = fmax(best, worth_of(&m, entered, policies / 16, policies % 16, a_is_x));
            if (fabs(utilities[0][entered] - best) + fabs(utilities[1][entered] - best) > 1e-9)
                fail_msg("seed %d: %g and %g, not %g", seed, utilities[0][entered],
                         utilities[1][entered], best);
        }
    }
    assert_in_range(solved, 450, 599);
}

TEST(of_decisions_that_could_come_first_the_first_by_name_does) {
    throng_node nodes[] = {{THRONG_DECISION_NODE, "Two", states, .state_count = 2},
                           {THRONG_DECISION_NODE, "One", states, .state_count = 2}};
    throng_diagram_def def = throng_default_diagram();
    def.nodes = nodes;
    def.node_count = COUNT_OF(nodes);
    throng_diagram *diagram;
    throng_decision decision;
    assert_ok(throng_diagram_create(&def, &diagram, NULL));
    assert_ok(throng_decide(diagram, NULL, 0, &decision, NULL, NULL));
    assert_int_equal(decision.node, 1);
    throng_diagram_release(diagram);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_decision_gains_from_what_it_cannot_know_in_any_order_of_the_nodes),
        cmocka_unit_test(of_decisions_that_could_come_first_the_first_by_name_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
