/* A host that was built before a definition grew passes only its first members. */
#include <stdlib.h>

#include "support/check.h"
#include "support/scenarios.h"

/* On the heap, where a sanitizer sees any read past the end. */
static void *cut_short(const void *def, size_t size) {
    size_t *older = memcpy(malloc(size), def, size);
    *older = size;
    return older;
}

TEST(missing_members_take_their_defaults) {
    throng_action_def def = throng_default_action();
    def.name = "Eat";
    def.gives = "Fed";
    def.cost = 7;
    throng_action_def *older = cut_short(&def, offsetof(throng_action_def, cost));
    throng_builder *builder;
    assert_ok(throng_builder_create(NULL, &builder, NULL));
    assert_ok(throng_add_action(builder, older, NULL));
    free(older);

    throng_scenario *scenario = compile_and_destroy(builder);
    throng_solver *solver;
    throng_plan plan;
    assert_ok(throng_solver_create(scenario, THRONG_DEFAULT_WORK_LIMIT, &solver, NULL));
    assert_ok(throng_solve(solver, index_of(scenario, THRONG_GOAL, "Fed"), &plan, NULL));
    assert_true(plan.count == 1 && plan.cost == throng_default_action().cost);
    throng_solver_destroy(solver);
    throng_scenario_release(scenario);
}

TEST(a_world_keeps_what_an_older_definition_says) {
    throng_scenario *scenario = example_scenario("toll.yaml");
    throng_world_def def = throng_default_world();
    def.agents = 17;
    throng_world_def *older = cut_short(&def, offsetof(throng_world_def, planner));
    throng_world *world;
    assert_ok(throng_world_create(scenario, older, &world, NULL));
    free(older);
    throng_events events;
    assert_ok(throng_tick(world, &events, NULL));
    assert_int_equal(events.count, 17);
    throng_world_destroy(world);
    throng_scenario_release(scenario);
}

TEST(a_marked_number_in_an_older_definition_keeps_its_place) {
    throng_action_def def = throng_default_action();
    def.name = "Eat";
    def.cost = -1;
    char *older = cut_short(&def, offsetof(throng_action_def, choose));
    throng_builder *builder;
    throng_error error;
    assert_ok(throng_builder_create(NULL, &builder, NULL));
    assert_ok(throng_mark(builder, NULL, 1, 1, NULL));
    assert_ok(throng_mark(builder, older + offsetof(throng_action_def, cost), 4, 9, NULL));
    assert_int_equal(throng_add_action(builder, (void *)older, &error), THRONG_BAD_INPUT);
    assert_true(error.line == 4 && error.column == 9);
    free(older);
    throng_builder_destroy(builder);
}

TEST(older_definitions_in_an_array_lie_closer_together) {
    enum { SIZE = offsetof(throng_choice_def, then) };
    throng_choice_def *choices = calloc(2, SIZE), choice = throng_default_choice();
    choice.size = SIZE;
    for (size_t i = 0; i < 2; i++) {
        choice.name = choice.goal = i == 0 ? "Eat" : "Nap";
        memcpy((char *)choices + i * SIZE, &choice, SIZE);
    }
    throng_decider_def def = throng_default_decider();
    def.name = "Mind";
    def.choices = choices;
    def.choice_count = 2;
    throng_builder *builder;
    assert_ok(throng_builder_create(NULL, &builder, NULL));
    assert_ok(throng_add_decider(builder, &def, NULL));
    free(choices);
    throng_action_def action = throng_default_action();
    for (size_t i = 0; i < 2; i++) {
        action.name = i == 0 ? "Eat" : "Nap";
        assert_ok(throng_add_action(builder, &action, NULL));
    }
    throng_scenario *scenario = compile_and_destroy(builder);
    assert_string_equal(throng_name(scenario, THRONG_CHOICE, 1), "Nap");
    throng_scenario_release(scenario);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(missing_members_take_their_defaults),
        cmocka_unit_test(a_world_keeps_what_an_older_definition_says),
        cmocka_unit_test(a_marked_number_in_an_older_definition_keeps_its_place),
        cmocka_unit_test(older_definitions_in_an_array_lie_closer_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
