#include "reading.h"
#include "support/plans.h"

TEST(a_global_lost_to_a_comment_is_refused) {
    assert_action_refused("needs: A ^#Open", "comment");
    assert_action_refused("needs: A, ^#Open", "comment");
    assert_action_refused("needs: ^#Open", "comment");
    assert_action_refused("needs: 'A' ^#Open", "comment");
    assert_action_refused("needs: [A] ^#Open", "comment");
    assert_action_refused("needs: [A,\n      ^#Open\n      ]", "comment");
    assert_action_refused("needs: [ ^#Open,\n      A]", "comment");
    assert_action_refused("needs:\n      - A\n      - ^#Open", "comment");
    assert_action_refused("needs: ^#Open\n      - A", "comment");
    assert_entry_refused("states: 1, A ^#B", "comment");
    assert_refused("actions:\n  - name: Gate ^#1", "comment");
    assert_refused("tasks:\n  - name: T\n    methods:\n      - do: ^#Open", "comment");
}

TEST(ordinary_comments_are_left_alone) {
    assert_plan("actions:  #all of them\n"
                "  - name: Enter  # first\n"
                "    gives: Inside\n"
                "    #gives: Outside\n"
                "    takes: 3 #seconds\n"
                "  - name: Sit\n"
                "    needs: Inside  # must be in\n"
                "    gives:\n"
                "      - Seated\n"
                "      #- Happy\n",
                "Seated", NULL, "Enter, Sit");
}

TEST(a_quoted_global_keeps_its_hash) {
    const char *yaml = "globals: [{name: Open}]\n"
                       "actions: [{name: Enter, needs: '#Open', gives: Inside}]\n";
    assert_plan(yaml, "Inside", "Open", "Enter");
    assert_plan(yaml, "Inside", NULL, "no plan");
}

TEST(an_exclamation_mark_is_not_negation) {
    assert_action_refused("needs: ^!A", "-Name");
    assert_action_refused("needs: ^!A, B", "-Name");
    assert_action_refused("needs: ^! A", "-Name");
    assert_action_refused("needs: [B, ^!A]", "-Name");
    assert_action_refused("needs: B, ^!A", "-Name");
}

TEST(an_anchor_that_swallows_a_name_is_refused) {
    assert_entry_refused("goals: ^&A B", "anchor");
    assert_entry_refused("goals: [A, ^&B]", "anchor");
    assert_action_refused("needs: ^A &B", "commas");
    assert_action_refused("needs: ^*A", "no &A");
    assert_action_refused("needs: &loop [A, ^*loop]", "its own anchor");
}

TEST(aliases_repeat_text_lists_and_keys) {
    assert_plan("actions:\n"
                "  - &step {name: Dress, gives: &dressed Dressed, needs: &basics [Awake]}\n"
                "  - {name: Eat, <<: *step, gives: Fed}\n"
                "  - {name: Wake, gives: *basics}\n"
                "  - {name: Leave, needs: [*basics, *dressed, Fed], gives: Out}\n",
                "Out", NULL, "Wake, Dress, Eat, Leave");
}

TEST(lines_that_fold_into_one_name_are_refused) {
    assert_action_refused("needs: A\n      ^B", "joins this line");
    assert_action_refused("needs:\n      -A\n      ^-B", "joins this line");
    assert_action_refused("needs: >\n      A\n      ^B", "joins this line");
    assert_action_refused("needs: |\n      A\n      ^B", "joins this line");
    assert_action_refused("needs: \"C, A\n      ^B\"", "joins this line");
    assert_refused("actions:\n  - name: Act\n      ^needs A", "joins this line");
}

TEST(a_list_may_break_after_a_comma) {
    assert_names("facts: A,\n  B C,\n  D\n", THRONG_FACT, "A B C D");
    assert_names("facts: >\n  A,\n  B\n", THRONG_FACT, "A B");
}

TEST(a_comma_inside_braces_is_explained) {
    assert_refused("actions: [{name: Act, needs: A, ^B}]", "a comma ends a value");
}

TEST(empty_values_and_items_are_refused) {
    assert_action_refused("^needs:", "has no value");
    assert_action_refused("^needs: ~", "has no value");
    assert_action_refused("needs: A,^, B", "empty");
    assert_action_refused("needs: A,^", "empty");
    assert_action_refused("needs:\n      - A\n      -^", "empty");
    assert_action_refused("needs: [A, '^']", "empty");
    assert_refused("actions:\n  -^\n  - name: Act", "empty");
    assert_refused("^actions:", "has no value");
}

TEST(a_space_after_a_minus_is_explained) {
    assert_action_refused("needs: ^- A", "no space");
    assert_action_refused("needs:\n      - ^- A", "no space");
}

TEST(a_file_holds_exactly_one_document) {
    assert_file_refused("throng: 1\n^---\nthrong: 1\n", "one scenario");
    assert_file_refused("^# nothing\n", "empty");
}

TEST(syntax_errors_point_at_their_cause) {
    assert_refused("actions:\n^\t- name: Act", "spaces");
    assert_refused("name:^\u00A0Station\ntick: 1\n", "no-break space");
    assert_refused("^\u00A0tick: 1\n", "no-break space");
    assert_file_refused("^```yaml\nthrong: 1\n```\n", "Markdown");
    assert_refused("name: ^\"Station\ntick: 1\n", "close this quote");
    assert_refused("facts: ^[A, B\ntick: 1\n", "close this list");
    assert_refused("name: Caf^\xE9 society\n", "UTF-8");
    assert_refused("name: A^\x01\n", "UTF-8");
    assert_refused("name: ^\"A\\0B\"\n", "null character");
}

TEST(errors_point_at_the_very_tag) {
    assert_action_refused("needs: A,   ^Nowhere, B", "Nowhere");
    assert_action_refused("needs: \"A, #Open, ^Nowhere\"", "Nowhere");
    assert_action_refused("needs: [A, ^Nowhere]", "Nowhere");
    assert_action_refused("needs: A,\r\n      B, ^Nowhere", "Nowhere");
    assert_action_refused("needs: >- # a, b\n      A,\n      ^Nowhere", "Nowhere");
    assert_action_refused("needs: &both ^Nowhere, A\n    while: *both", "Nowhere");
    assert_action_refused("needs: A, ^-B -C", "comma");
    assert_refused("facts: 駅, é\nactions: [{name: 歩く, needs: \"駅, \\u00e9, ^Nowhere\"}]",
                   "Nowhere");
    assert_refused("facts: F<1..9>\nactions: [{name: Act, needs: 'F<1..9>, ^F<8..10>'}]", "F10");
}

TEST(warnings_point_at_the_very_tag) {
    throng_scenario *scenario =
        scenario_from("actions:\n"
                      "  - name: Act\n"
                      "    gives: Wanted, Spare\n"
                      "entries: [{name: Door, goals: Wanted, agents: 1}]\n");
    throng_error warning;
    assert_true(throng_warning(scenario, 0, &warning));
    assert_says(&warning, "Spare");
    assert_int_equal(warning.column, 20);
    throng_scenario_release(scenario);
}

TEST(json_is_read) {
    static const char json[] = "{\n\t\"throng\":1,\n\t\"actions\":[{\"name\":\"Caf\\u00e9\"}]\n}";
    throng_load_def def = load_of(json, strlen(json));
    throng_scenario *scenario = NULL;
    assert_ok(try_load(&def, &scenario).status);
    assert_string_equal(names_in(scenario, THRONG_ACTION).chars, "Café");
}

TEST(places_hold_after_a_byte_order_mark_and_in_utf16) {
    static const char marked[] = "\xEF\xBB\xBFthrong: 1\r\nfacts: A #B\r\n";
    static const uint_least16_t wide[] = u"\uFEFFthrong: 1\r\nfacts: \U0001F686 #B\r\n";
    throng_error errors[] = {refusal_of(marked, strlen(marked)),
                             refusal_of((const char *)wide, sizeof wide - sizeof wide[0])};
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        assert_says(&errors[i], "comment");
        assert_int_equal(errors[i].line, 2);
        assert_int_equal(errors[i].column, 10);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_global_lost_to_a_comment_is_refused),
        cmocka_unit_test(ordinary_comments_are_left_alone),
        cmocka_unit_test(a_quoted_global_keeps_its_hash),
        cmocka_unit_test(an_exclamation_mark_is_not_negation),
        cmocka_unit_test(an_anchor_that_swallows_a_name_is_refused),
        cmocka_unit_test(aliases_repeat_text_lists_and_keys),
        cmocka_unit_test(lines_that_fold_into_one_name_are_refused),
        cmocka_unit_test(a_list_may_break_after_a_comma),
        cmocka_unit_test(a_comma_inside_braces_is_explained),
        cmocka_unit_test(empty_values_and_items_are_refused),
        cmocka_unit_test(a_space_after_a_minus_is_explained),
        cmocka_unit_test(a_file_holds_exactly_one_document),
        cmocka_unit_test(syntax_errors_point_at_their_cause),
        cmocka_unit_test(errors_point_at_the_very_tag),
        cmocka_unit_test(warnings_point_at_the_very_tag),
        cmocka_unit_test(json_is_read),
        cmocka_unit_test(places_hold_after_a_byte_order_mark_and_in_utf16),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
