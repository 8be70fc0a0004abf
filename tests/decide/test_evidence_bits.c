/* Evidence of every width, from several words of facts and a global, on every instruction set. */
#include "support/dice.h"
#include "support/minds.h"
#include "throng/formats.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CLUES = 14, AGENTS = 500, FACTS_APART = 7 };

/* Clue 0 is the global. Option 1 is the better where `table` has a 1 for the clues' values. */
static throng_diagram *diagram_of(size_t clue_count, const bool *table) {
    static const char *const states[] = {"no", "yes"}, *const options[] = {"Stay", "Go"};
    static const double even[] = {1, 1};
    static double utilities[2 << MOST_CLUES];
    static text names[MOST_CLUES];
    const char *parents[MOST_CLUES + 1];
    throng_node nodes[MOST_CLUES + 2];
    for (size_t i = 0; i < clue_count; i++) {
        names[i] = i == 0 ? text_format("Rain") : text_format("F%zu", i * FACTS_APART);
        parents[i] = names[i].chars;
        nodes[i] = (throng_node){THRONG_CHANCE_NODE, parents[i],      states, 2,
                                 .table = even,      .table_count = 2};
    }
    for (size_t i = 0; i < (size_t)2 << clue_count; i++)
        utilities[i] = table[i / 2] == i % 2;
    parents[clue_count] = "Move";
    nodes[clue_count] = (throng_node){THRONG_DECISION_NODE, "Move", options, .state_count = 2};
    nodes[clue_count + 1] =
        (throng_node){THRONG_UTILITY_NODE, "Gain",
                      .parents = parents,  .parent_count = clue_count + 1,
                      .table = utilities,  .table_count = (size_t)2 << clue_count};
    throng_diagram_def def = throng_default_diagram();
    def.nodes = nodes;
    def.node_count = clue_count + 2;
    throng_diagram *diagram = NULL;
    assert_ok(throng_diagram_create(&def, &diagram, NULL));
    return diagram;
}

static throng_scenario *scenario_with(throng_diagram *diagram) {
    throng_load_def load = throng_default_load();
    load.text = "throng: 1\nfacts: F<1..100>\nglobals: [{name: Rain, starts: true}]\n"
                "actions: [{name: Stay, takes: host}, {name: Go, takes: host}]\n";
    load.text_bytes = strlen(load.text);
    throng_builder *builder = NULL;
    assert_ok(throng_read(&load, &builder, NULL));
    throng_decider_def def = throng_default_decider();
    def.name = "Chooser";
    def.diagram = diagram;
    assert_ok(throng_add_decider(builder, &def, NULL));
    throng_diagram_release(diagram);
    return compile_and_destroy(builder);
}

static void check_crowd(dice *d, size_t clue_count, const char *simd) {
    static bool table[1 << MOST_CLUES];
    for (size_t i = 0; i < (size_t)1 << clue_count; i++)
        table[i] = one_in(d, 2);
    throng_world_def def = throng_default_world();
    def.simd = simd;
    def.threads = 1;
    stage s = open_stage(scenario_with(diagram_of(clue_count, table)), &def);
    throng_agent *agents = spawn_idle(&s, AGENTS);
    size_t rows[AGENTS];
    for (size_t i = 0; i < AGENTS; i++)
        rows[i] = 1;
    for (size_t clue = 1; clue < clue_count; clue++) {
        uint32_t fact =
            index_of(s.scenario, THRONG_FACT, text_format("F%zu", clue * FACTS_APART).chars);
        for (size_t i = 0; i < AGENTS; i++) {
            rows[i] = 2 * rows[i] + one_in(d, 2);
            assert_ok(throng_set_fact(s.world, &agents[i], 1, fact, rows[i] % 2, NULL, NULL));
        }
    }
    /* The first tick solves, and the second recalls. */
    for (int tick = 0; tick < 2; tick++) {
        run_ticks(&s, 1);
        for (size_t i = 0; i < AGENTS; i++)
            assert_int_equal(info_of(&s, agents[i]).step.action, table[rows[i]]);
    }
    free(agents);
    close_stage(&s);
}

TEST(each_agent_gets_the_answer_to_its_own_evidence) {
    dice d = dice_from(1);
    for (size_t set = 0; throng_simd_name(set); set++)
        for (size_t clue_count = 1; clue_count <= MOST_CLUES; clue_count++)
            check_crowd(&d, clue_count, throng_simd_name(set));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_agent_gets_the_answer_to_its_own_evidence)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
