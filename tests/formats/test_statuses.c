/* Statuses that tell a missing file from a wrong one, and a stale agent from a failure. */
#include "formats/reading.h"
#include "throng/pddl.h"

#define ABSENT THRONG_EXAMPLES "/absent"

TEST(a_path_that_cannot_be_read_is_a_file_error) {
    static const char *const paths[] = {ABSENT, THRONG_EXAMPLES};
    throng_builder *builder;
    assert_ok(throng_builder_create(NULL, &builder, NULL));
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        throng_load_def def = throng_default_load();
        def.path = paths[i];
        throng_scenario *scenario = NULL;
        throng_diagram *diagram;
        throng_walk *walk;
        throng_pddl *pddl;
        throng_world *world;
        throng_error error;
        assert_int_equal(throng_load(def.path, &scenario, &error), THRONG_FILE_ERROR);
        assert_says(&error, "cannot read");
        assert_null(scenario);
        assert_int_equal(throng_read_diagram(&def, &diagram, NULL), THRONG_FILE_ERROR);
        assert_int_equal(throng_read_floor(&def, NULL, &walk, NULL), THRONG_FILE_ERROR);
        assert_int_equal(throng_pddl_read(&def, NULL, &pddl, NULL, NULL), THRONG_FILE_ERROR);
        assert_int_equal(throng_restore_file(builder, NULL, def.path, &world, NULL),
                         THRONG_FILE_ERROR);
    }
    throng_builder_destroy(builder);
}

TEST(a_missing_file_that_a_scenario_names_is_a_file_error_at_its_name) {
    static const char *const sections[] = {"tables: {gates: absent}", "floor: absent",
                                           "deciders: [{name: B, diagram: absent}]",
                                           "import: {domain: absent, problem: absent}"};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        text file = text_format("throng: 1\n%s\n", sections[i]);
        throng_load_def def = load_of(file.chars, strlen(file.chars));
        def.path = THRONG_EXAMPLES "/scenario.yaml";
        throng_scenario *scenario;
        throng_error error = try_load(&def, &scenario);
        assert_int_equal(error.status, THRONG_FILE_ERROR);
        assert_int_equal(error.line, 2);
        assert_int_equal(error.column, strstr(sections[i], "absent") - sections[i] + 1);
        assert_says(&error, "absent: cannot read the file");
    }
}

TEST(only_success_and_stale_agents_are_not_failures) {
    for (throng_status status = THRONG_OK; status <= THRONG_FILE_ERROR; status++)
        assert_int_equal(throng_failed(status), status != THRONG_OK && status != THRONG_STALE);
}

TEST(a_stale_agent_has_an_empty_plan_that_is_safe_to_read) {
    throng_scenario *scenario = example_scenario("toll.yaml");
    throng_world *world;
    assert_ok(throng_world_create(scenario, NULL, &world, NULL));
    throng_agent_plan plan;
    memset(&plan, 0xFF, sizeof plan);
    assert_int_equal(throng_get_plan(world, 0, &plan, NULL), THRONG_STALE);
    assert_true(plan.step_count == 0 && plan.reason_count == 0 && !plan.is_whole);
    assert_string_equal(plan.obstacle, "");
    throng_world_destroy(world);
    throng_scenario_release(scenario);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_that_cannot_be_read_is_a_file_error),
        cmocka_unit_test(a_missing_file_that_a_scenario_names_is_a_file_error_at_its_name),
        cmocka_unit_test(only_success_and_stale_agents_are_not_failures),
        cmocka_unit_test(a_stale_agent_has_an_empty_plan_that_is_safe_to_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
