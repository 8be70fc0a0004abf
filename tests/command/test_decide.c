#include "harness.h"

static void the_first_decision_counts_on_the_best_later_ones(void **state) {
    (void)state;
    /* Under a grey sky it is dry half the time: 0.5 (90 + 5) + 0.5 (0 + 48) - 5 against 55. */
    const json_t *result = throng(0, "decide examples/picnic.net --evidence Sky=grey --json")->json;
    assert_json(result, "{'decision': 'Call', 'best': 'yes',"
                        " 'utilities': {'yes': 66.5, 'no': 55.0}}");
}

static void a_decision_given_as_evidence_opens_the_next(void **state) {
    (void)state;
    const outcome *result = throng(0, "decide examples/picnic.net --evidence call=NO");
    assert_string_equal(result->out, "Venue: park\n\n"
                                     "Expected utility  Option\n"
                                     "              75  park (best)\n"
                                     "            52.5  hall\n");
}

static void an_options_parts_add_up_to_its_utility(void **state) {
    (void)state;
    assert_json(throng(0, "decide examples/picnic.net --evidence Sky=grey --parts --json")->json,
                "{'decision': 'Call', 'best': 'yes', 'utilities': {'yes': 66.5, 'no': 55.0},"
                " 'parts': {'yes': {'Fee': -5.0, 'Fun': 71.5}, 'no': {'Fee': 0.0, 'Fun': 55.0}}}");
    assert_contains(throng(0, "decide examples/picnic.net --evidence Sky=grey --parts")->out,
                    "            66.5  yes (best)\n"
                    "              -5    from Fee\n"
                    "            71.5    from Fun\n");
}

static void bad_evidence_is_refused(void **state) {
    (void)state;
#define PICNIC "decide examples/picnic.net --evidence "
    assert_refused(PICNIC "Sky", "takes NODE=STATE");
    assert_refused(PICNIC "Skye=grey", "did you mean 'Sky'?");
    assert_refused(PICNIC "Sky=red", "it has 'blue', 'grey'");
    assert_refused(PICNIC "Fun=1", "is a utility");
    assert_refused(PICNIC "Sky=grey --evidence Sky=blue", "cannot be both");
    assert_refused(PICNIC "Forecast=wet", "cannot be known until 'Call' is decided");
    assert_refused(PICNIC "Call=no --evidence Forecast=wet", "the evidence is impossible");
    assert_refused(PICNIC "Call=no --evidence Venue=park", "leaves no decision");
}

static void check_reads_diagrams_and_doubts_an_odd_row(void **state) {
    (void)state;
    assert_string_equal(throng(0, "check examples/picnic.net")->out,
                        "examples/picnic.net: ok (7 nodes, 2 decisions, 2 utilities)\n");
    write_file("ODD.NET", "decision D { states = (\"a\" \"b\"); }\n"
                          "node A { states = (\"a\" \"b\"); }\n"
                          "potential (A | D) { data = (0.9 0.8 0.1 0.2); }\n");
    assert_contains(throng(0, "check ODD.NET")->err, "ODD.NET:3:1: warning: row 1 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_decision_counts_on_the_best_later_ones),
        cmocka_unit_test(a_decision_given_as_evidence_opens_the_next),
        cmocka_unit_test(an_options_parts_add_up_to_its_utility),
        cmocka_unit_test(bad_evidence_is_refused),
        cmocka_unit_test(check_reads_diagrams_and_doubts_an_odd_row),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
