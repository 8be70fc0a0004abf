#include "harness.h"

static const char misspelt[] = "throng: 1\n"
                               "actions:\n"
                               "  - name: Eat\n"
                               "    givs: Fed\n";

static const char unread_fact[] = "throng: 1\n"
                                  "actions:\n"
                                  "  - name: Eat\n"
                                  "    gives: Fed, Messy\n"
                                  "entries:\n"
                                  "  - {name: Door, goals: Fed, agents: 1}\n";

static void the_examples_pass(void **state) {
    (void)state;
    const outcome *result = throng(0, "check examples/*.yaml");
    assert_contains(result->out,
                    "examples/toll.yaml: ok (5 facts, 1 global, 6 actions, 0 tasks, 1 entry)\n");
    assert_string_equal(result->err, "");
}

static void an_error_has_its_place_and_later_files_are_still_checked(void **state) {
    (void)state;
    write_file("bad.yaml", misspelt);
    const outcome *result = throng(2, "check bad.yaml examples/toll.yaml");
    assert_contains(result->err, "bad.yaml:4:5: ");
    assert_contains(result->out, "examples/toll.yaml: ok");
}

static void a_file_that_cannot_be_read_is_named(void **state) {
    (void)state;
    assert_refused("check missing.yaml", "missing.yaml: ");
    assert_refused("check examples", "examples: ");
}

static void a_warning_is_not_a_failure(void **state) {
    (void)state;
    write_file("doubtful.yaml", unread_fact);
    const outcome *result = throng(0, "check doubtful.yaml");
    assert_contains(result->err, "doubtful.yaml:4:17: warning: ");
    assert_contains(result->out, "ok with 1 warning ");
}

static void json_has_a_verdict_for_each_file(void **state) {
    (void)state;
    write_file("bad.yaml", misspelt);
    write_file("doubtful.yaml", unread_fact);
    const json_t *result = throng(2, "check --json bad.yaml doubtful.yaml")->json;
    assert_json(result, "{'ok': false}");
    const json_t *files = json_object_get(result, "files");
    assert_json(json_array_get(files, 0),
                "{'path': 'bad.yaml', 'ok': false, 'error': {'line': 4, 'column': 5}}");
    const json_t *doubtful = json_array_get(files, 1);
    assert_json(doubtful, "{'ok': true, 'facts': 2, 'actions': 1, 'entries': 1}");
    const json_t *warning = json_array_get(json_object_get(doubtful, "warnings"), 0);
    assert_contains(text_at(warning, "message"), "Messy");
}

static void json_is_printed_whatever_goes_wrong(void **state) {
    (void)state;
    static const char *const mistakes[][2] = {{"--json", "needs a file"},
                                              {"--jsno --json a.yaml", "--jsno"},
                                              {"a.yaml --json --set", "--set"}};
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        const json_t *result = throng(2, "check %s", mistakes[i][0])->json;
        assert_json(result, "{'ok': false, 'files': []}");
        assert_contains(text_at(json_object_get(result, "error"), "message"), mistakes[i][1]);
    }
    const json_t *files = json_object_get(throng(2, "check --json 'caf\xE9.yaml'")->json, "files");
    assert_string_equal(text_at(json_array_get(files, 0), "path"), "caf\uFFFD.yaml");
    assert_json(throng(2, "check --json examples/toll.yaml --set '\xE9=1'")->json, "{'ok': false}");
}

static void typed_names_are_normalised_and_paths_are_not(void **state) {
    (void)state;
    write_file("e\u0301.csv", "drink\nCaf\u00E9\n");
    write_file("accents.yaml",
               "throng: 1\nparameters: {donn\u00E9es: none}\ntables: {t: <donn\u00E9es>}\n"
               "facts: Pay\u00E9\nactions: [{name: Buy, for: rows of t, needs: Pay\u00E9, gives: "
               "<drink>}]\n");
    assert_contains(throng(0, "plan accents.yaml --set donne\u0301es=e\u0301.csv --goal Cafe\u0301 "
                              "--state Paye\u0301")
                        ->out,
                    "Buy");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_examples_pass),
        cmocka_unit_test(an_error_has_its_place_and_later_files_are_still_checked),
        cmocka_unit_test(a_file_that_cannot_be_read_is_named),
        cmocka_unit_test(a_warning_is_not_a_failure),
        cmocka_unit_test(json_has_a_verdict_for_each_file),
        cmocka_unit_test(json_is_printed_whatever_goes_wrong),
        cmocka_unit_test(typed_names_are_normalised_and_paths_are_not),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
