/* The washing-machine company: the paper's tables, and a crowd against one diagram at a time. */
#include "support/dice.h"
#include "support/minds.h"
#include "throng/formats.h"

#include <stdlib.h>
#include <string.h>

static stage open_company(const char *traversal) {
    text setting = text_format("traversal=%s", traversal);
    throng_load_def def = throng_default_load();
    def.path = THRONG_EXAMPLES "/washing/washing.yaml";
    def.settings = (const char *[]){setting.chars};
    def.setting_count = 1;
    throng_builder *builder = NULL;
    assert_ok(throng_read(&def, &builder, NULL));
    throng_world_def world = throng_default_world();
    world.agents = 0;
    world.threads = 1;
    return open_stage(compile_and_destroy(builder), &world);
}

static const struct {
    const char *name, *file;
    int layer;
    const char *options[2]; /* That lead to the deciders in the rows below. */
    int children[2];
} deciders[] = {
    {"Board", "board", 1, {"research", "marketing"}, {1, 2}},
    {"ChiefEngineer", "chief-engineer", 2, {"programs", "environment"}, {3, 4}},
    {"ChiefMarketer", "chief-marketer", 2, {"fictitious", "informative"}, {5, 6}},
    {"Engineer1", "engineer1", .layer = 3},
    {"Engineer2", "engineer2", .layer = 3},
    {"Producer1", "producer", .layer = 3},
    {"Producer2", "producer", .layer = 3},
};

/* Something learnt before a decision, the layer that it then starts at, its leaf and its choice. */
typedef struct table_row {
    const char *fact;
    uint32_t value;
    const char *history;
} table_row;

static void check_table(const char *traversal, const table_row *rows, size_t count) {
    stage s = open_company(traversal);
    throng_spawn_def def = throng_default_spawn();
    def.entry = 0;
    assert_ok(throng_spawn(s.world, &def, &s.hero, NULL));
    uint64_t before[COUNT_OF(deciders)] = {0};
    for (const table_row *row = rows; row < rows + count; row++) {
        if (row->fact)
            set_hero_fact(&s, row->fact, row->value);
        run_ticks(&s, 1);
        int start = 0;
        const char *leaf = "";
        for (size_t i = 0; i < COUNT_OF(deciders); i++) {
            if (decider_stats(&s, deciders[i].name).evaluations == before[i])
                continue;
            before[i]++;
            start = start ? start : deciders[i].layer;
            leaf = deciders[i].name;
        }
        const char *action =
            throng_name(s.scenario, THRONG_ACTION, info_of(&s, s.hero).step.action);
        assert_string_equal(text_format("%d %s %s", start, leaf, action).chars, row->history);
    }
    close_stage(&s);
}

TEST(events_give_table_4_1) {
    static const table_row rows[] = {
        {NULL, 0, "1 Engineer1 AddWoolProgram"},
        {NULL, 0, "3 Engineer1 AddWoolProgram"},
        {NULL, 0, "3 Engineer1 AddWoolProgram"},
        {"PriceAds", 0, "3 Engineer1 AddWoolProgram"}, /* Off the path, so it is no event. */
        {"Attitude", 0, "1 Producer2 AdvertiseFeatures"},
        {NULL, 0, "3 Producer2 AdvertiseFeatures"},
        {NULL, 0, "3 Producer2 AdvertiseFeatures"},
        {NULL, 0, "3 Producer2 AdvertiseFeatures"},
        {NULL, 0, "3 Producer2 AdvertiseFeatures"},
        {"FeatureAds", 2, "3 Producer2 AdvertisePrice"},
        {NULL, 0, "3 Producer2 AdvertisePrice"},
        {NULL, 0, "3 Producer2 AdvertisePrice"},
        {NULL, 0, "3 Producer2 AdvertisePrice"},
    };
    check_table("events", rows, COUNT_OF(rows));
}

TEST(time_slots_give_table_4_3) {
    static const table_row rows[] = {
        {NULL, 0, "1 Engineer1 AddWoolProgram"},
        {NULL, 0, "3 Engineer1 AddWoolProgram"},
        {"Wool", 0, "3 Engineer1 AddColourProgram"},
        {"Wool", 2, "3 Engineer1 AddWoolProgram"},
        {"Wool", 0, "2 Engineer1 AddColourProgram"},
        {"Standard", 2, "3 Engineer1 AddColourProgram"}, /* Its layer hears of it in slot 9, */
        {"Attitude", 0, "3 Engineer1 AddColourProgram"}, /* and this one's in slot 13. */
        {"Wool", 2, "3 Engineer1 AddWoolProgram"},
        {NULL, 0, "2 Engineer2 UseLessWater"},
        {"Brand", 2, "3 Engineer2 UseLessWater"},
        {"PriceAds", 2, "3 Engineer2 UseLessWater"},
        {"Water", 2, "3 Engineer2 UseLessPower"},
        {NULL, 0, "1 Producer1 AdvertiseFeatures"},
    };
    check_table("slots", rows, COUNT_OF(rows));
}

static const char *descend_slowly(const stage *s, throng_diagram *const *diagrams, int at) {
    size_t node_count, count = 0;
    const throng_node *nodes = throng_diagram_nodes(diagrams[at], &node_count);
    throng_evidence evidence[8];
    for (size_t i = 0; i < node_count; i++) {
        uint32_t fact;
        if (throng_find(s->scenario, THRONG_FACT, nodes[i].name, &fact, NULL) == THRONG_OK &&
            hero_fact(s, nodes[i].name) < 3)
            evidence[count++] =
                (throng_evidence){nodes[i].name, nodes[i].states[hero_fact(s, nodes[i].name)]};
    }
    throng_decision decision;
    assert_ok(throng_decide(diagrams[at], evidence, count, &decision, NULL, NULL));
    const char *best = nodes[decision.node].states[decision.best];
    if (deciders[at].layer == 3)
        return best;
    return descend_slowly(s, diagrams,
                          deciders[at].children[strcmp(best, deciders[at].options[0]) != 0]);
}

static void check_crowd(const char *traversal, throng_diagram *const *diagrams) {
    enum { AGENTS = 600, TICKS = 5 };
    stage s = open_company(traversal);
    throng_agent *agents = spawn_idle(&s, AGENTS);
    dice d = dice_from(7);
    for (int tick = 0; tick < TICKS; tick++) {
        for (int change = 0; change < 4 * AGENTS; change++) {
            const throng_agent *agent = &agents[roll(&d, AGENTS)];
            uint32_t fact = (uint32_t)roll(&d, (int)throng_count(s.scenario, THRONG_FACT));
            assert_ok(throng_set_fact(s.world, agent, 1, fact, (uint32_t)roll(&d, 4), NULL, NULL));
        }
        run_ticks(&s, 1);
        for (size_t i = 0; i < AGENTS; i++) {
            s.hero = agents[i];
            const char *expected = descend_slowly(&s, diagrams, 0);
            assert_string_equal(choice_of(&s, s.hero), expected);
            assert_int_equal(info_of(&s, s.hero).step.action,
                             index_of(s.scenario, THRONG_ACTION, expected));
        }
    }
    throng_decider_stats board = decider_stats(&s, "Board");
    assert_int_equal(board.solved, 4 * 4);
    assert_true((board.evaluations == AGENTS * TICKS) == (strcmp(traversal, "full") == 0));
    free(agents);
    close_stage(&s);
}

TEST(a_crowd_decides_as_each_diagram_would_and_solves_each_evidence_once) {
    throng_diagram *diagrams[COUNT_OF(deciders)];
    for (size_t i = 0; i < COUNT_OF(deciders); i++) {
        text path = text_format(THRONG_EXAMPLES "/washing/%s.net", deciders[i].file);
        throng_load_def def = throng_default_load();
        def.path = path.chars;
        assert_ok(throng_read_diagram(&def, &diagrams[i], NULL));
    }
    check_crowd("full", diagrams);
    check_crowd("events", diagrams);
    for (size_t i = 0; i < COUNT_OF(deciders); i++)
        throng_diagram_release(diagrams[i]);
}

static stage open_washing(const char *yaml, const char *facts) {
    throng_scenario *scenario = NULL;
    assert_ok(try_washing_scenario(yaml, &scenario, NULL));
    stage s = open_stage(scenario, NULL);
    s.hero = spawn_one(&s, NULL, facts);
    return s;
}

TEST(desires_and_diagrams_stand_in_for_each_other) {
    stage s = open_washing(
        "facts: [{name: Water, range: 0..2}]\n"
        "actions: [{for: 'a in UseLessWater, Dim, Unplug, Rest', name: <a>, takes: 99}]\n"
        "deciders:\n"
        "  - {name: Day, desires: [{goal: Saver}, {goal: Rest, when: time = 3, priority: 1}]}\n"
        "  - {name: Saver, diagram: engineer2.net}\n"
        "  - {name: UseLessPower, desires: [{goal: Dim, when: time < 2}, {goal: Unplug}]}\n",
        NULL);
    assert_story(&s, 1, "0 UseLessWater");
    set_hero_fact(&s, "Water", 2);
    assert_story(
        &s, 4, "1 redirected, Dim; 2 redirected, Unplug; 3 redirected, Rest; 4 redirected, Unplug");
    close_stage(&s);
}

/* Sun and Rain are bit 0 of different words, and cannot both hold. */
TEST(facts_and_globals_are_evidence_and_impossible_evidence_chooses_nothing) {
    static const char net[] =
        "node Sun { states = (\"yes\" \"no\"); } node Rain { states = (\"false\" \"true\"); }"
        "decision D { states = (\"Read\" \"Swim\" \"Shelter\"); } utility U { }"
        "potential (Sun) { data = (1 1); } potential (Rain | Sun) { data = (1 0 1 1); }"
        "potential (U | Sun Rain D) { data = (0 1 0  0 0 0  1 0 0  0 0 1); }";
    throng_load_def load = throng_default_load();
    load.text = "{throng: 1, facts: Sun, globals: [{name: Rain, host: true}],"
                " actions: [{for: 'a in Read, Swim, Shelter', name: <a>, takes: 99}]}";
    load.text_bytes = strlen(load.text);
    throng_builder *builder = NULL;
    assert_ok(throng_read(&load, &builder, NULL));
    throng_decider_def def = throng_default_decider();
    def.name = "Outing";
    load.text = net;
    load.text_bytes = strlen(net);
    assert_ok(throng_read_diagram(&load, &def.diagram, NULL));
    assert_ok(throng_add_decider(builder, &def, NULL));
    throng_diagram_release(def.diagram);

    stage s = open_stage(compile_and_destroy(builder), NULL);
    assert_false(throng_warning(s.scenario, 0, &(throng_error){0}));
    s.hero = spawn_one(&s, NULL, NULL);
    const char *const expected[] = {"Read", "Swim", "Shelter", ""};
    for (uint32_t i = 0; i < COUNT_OF(expected); i++) {
        set_hero_fact(&s, "Sun", i % 2);
        set_global(&s, "Rain", i / 2);
        run_ticks(&s, 1);
        assert_string_equal(choice_of(&s, s.hero), expected[i]);
    }
    assert_int_equal(decider_stats(&s, "Outing").impossible, 1);
    close_stage(&s);
}

TEST(mistakes_in_hierarchies_are_named) {
#define BOARD "deciders: [{name: B, diagram: board.net, "
#define AT_EASE "options: [{name: research, goal: none}, {name: marketing, goal: none}]}]\n"
    static const char *const cases[][2] = {
        {BOARD "}]", "1:19: no goal or decider is named 'research'"},
        {BOARD "options: [{name: reserch}]}]", "'Spend' has no state 'reserch'; it has 'research'"},
        {BOARD AT_EASE "facts: [{name: Brand, range: 0..5}]", "its counter needs 'range: 0..2'"},
        {BOARD AT_EASE "facts: [{name: Sales, range: 0..2}]", "follows from the decision"},
        {BOARD AT_EASE "attributes: [Brand]", "cannot observe the attribute 'Brand'"},
        {BOARD "traversal: slots, " AT_EASE, "'slots' needs a number for each layer"},
        {BOARD "slots: 1, " AT_EASE, "is read only with 'traversal: slots'"},
        {BOARD "margin: 1, " AT_EASE, "a decider has 'desires' and a 'margin', or"},
        {"deciders: [{name: B, diagram: ../picnic.net}]", "has 2 decisions"},
        {"deciders: [{name: B, diagram: washing.yaml}]", "1:31: washing.yaml:1:1: expected net"},
        {"deciders: [{name: B}]", "needs a diagram or some desires"},
        {"deciders: [{name: A, desires: [{goal: B}]}, {name: B, desires: [{goal: A}]}]",
         "form a cycle"},
        {"deciders: [{for: 'd in A, B, C', name: <d>, desires: [{goal: C}]}]", "is a tree"},
        {"deciders: [{name: A, desires: [{goal: B}]}, {name: B, when: 1, desires: [{goal: none}]}]",
         "only a root has 'when'"},
        {"facts: Interest\ndeciders: [{name: P, diagram: producer.net}]\n"
         "actions: [{name: AdvertiseFeatures}, {name: AdvertisePrice}]",
         "which state of 'Interest' means true?"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_mind_refused(cases[i][0], cases[i][1]);

    stage s = open_washing(BOARD AT_EASE, NULL);
    throng_error warning;
    assert_true(throng_warning(s.scenario, 0, &warning));
    assert_non_null(strstr(warning.message, "Attitude is never observed"));
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_give_table_4_1),
        cmocka_unit_test(time_slots_give_table_4_3),
        cmocka_unit_test(a_crowd_decides_as_each_diagram_would_and_solves_each_evidence_once),
        cmocka_unit_test(desires_and_diagrams_stand_in_for_each_other),
        cmocka_unit_test(facts_and_globals_are_evidence_and_impossible_evidence_chooses_nothing),
        cmocka_unit_test(mistakes_in_hierarchies_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
