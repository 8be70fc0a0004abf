/* One diagram in each format, and the ways in which such files go wrong. */
#include "support/check.h"
#include "support/heap.h"
#include "support/text.h"
#include "throng/formats.h"

#include <math.h>
#include <string.h>

/* Wet is the same as Rain. The utility is lopsided, so that a transposed table shows. */
static const char hugin[] =
    "\xEF\xBB\xBF"
    "class coat {\r\n inputs = ();\r\n"
    " discrete node Rain { label = \"pluie \xE9 \\\"%\"; states = (\"no\" \"yes\"); }\r\n"
    " node Wet { states = (\"\" \"\"); }\r\n"
    " decision Wear { states = (\"shirt\" \"coat\" \"boots\"); } utility Joy { }\r\n"
    " potential (Rain) { data = (75 25); } % in percent\r\n"
    " potential (Wet|Rain) { model_data = (if (Rain == \"no\", 0, 1)); data = ((1 0)(0 1)); }\r\n"
    " potential (Joy | Wet Wear) { data = ((8 4 0)(-8 1.2e1 4)); } }% the end";

static const char genie[] =
    "<?xml version='1.0' encoding='ISO-8859-1'?><smile id='\xE9'><nodes>"
    "<cpt id='Rain'><state id='no'/><state id='yes'/>"
    "<probabilities>0.75 0.25</probabilities></cpt>"
    "<deterministic id='Wet'><state id='b'/><state id='a'/><parents>Rain</parents>"
    "<resultingstates>a b</resultingstates></deterministic>"
    "<decision id='Wear'><state id='shirt'/><state id='coat'/><state id='boots'/></decision>"
    "<utility id='Joy'><parents>Wet Wear</parents><utilities>-2 3 1 2 1 0</utilities></utility>"
    "<mau id='Some'><parents>Joy</parents><weights>0.5</weights></mau>"
    "<mau id='All'><parents>Some Joy</parents><weights>6 1</weights></mau></nodes></smile>";

static const char bifxml[] =
    "<!DOCTYPE BIF [<!ELEMENT BIF (NETWORK)*>]><BIF><NETWORK><NAME>coat</NAME>"
    "<DEFINITION><FOR>Rain</FOR><TABLE>0.749999925 0.249999975</TABLE></DEFINITION>"
    "<VARIABLE><NAME> Rain </NAME><OUTCOME>no</OUTCOME><OUTCOME>yes</OUTCOME></VARIABLE>"
    "<VARIABLE TYPE='decision'><NAME>Wear</NAME><OUTCOME>shirt</OUTCOME><OUTCOME>coat</OUTCOME>"
    "<OUTCOME>boots</OUTCOME></VARIABLE>"
    "<VARIABLE TYPE='utility'><NAME>Joy</NAME><OUTCOME>0</OUTCOME></VARIABLE>"
    "<DEFINITION><FOR>Joy</FOR><GIVEN>Wear</GIVEN><GIVEN>Rain</GIVEN>"
    "<TABLE>8 -8 <!-- coat --> 4 12\n0 4</TABLE></DEFINITION></NETWORK></BIF>";

static const char *const coats[] = {hugin, genie, bifxml};

static throng_load_def load_of(const char *contents) {
    throng_load_def def = throng_default_load();
    def.text = contents;
    def.text_bytes = strlen(contents);
    return def;
}

static void assert_coat(const throng_load_def *def) {
    throng_diagram *diagram = NULL;
    assert_ok_on_retry(throng_read_diagram(def, &diagram, NULL));
    throng_decision decision;
    double worth[3];
    assert_ok_on_retry(throng_decide(diagram, NULL, 0, &decision, worth, NULL));
    assert_true(fabs(worth[0] - 4) + fabs(worth[1] - 6) + fabs(worth[2] - 1) < 1e-9);
    assert_string_equal(throng_diagram_nodes(diagram, NULL)[decision.node].states[decision.best],
                        "coat");
    assert_false(throng_diagram_warning(diagram, 0, &(throng_error){0}));
    throng_diagram_release(diagram);
}

TEST(each_format_gives_the_same_answer_whichever_allocation_fails) {
    for (size_t i = 0; i < COUNT_OF(coats); i++) {
        heap h = {0};
        for (size_t failing = 0; failing <= h.allocations; failing++) {
            h = (heap){.failing_at = failing};
            throng_load_def def = load_of(coats[i]);
            def.allocator = allocator_of(&h);
            assert_coat(&def);
            assert_int_equal(h.bytes_held, 0);
        }
    }
}

TEST(xml_may_be_utf16) {
    char wide[2 * sizeof bifxml] = {'\xFF', '\xFE'};
    for (size_t i = 0; bifxml[i]; i++)
        wide[2 + 2 * i] = bifxml[i];
    throng_load_def def = load_of(wide);
    def.text_bytes = sizeof wide;
    assert_coat(&def);
}

TEST(a_file_cut_short_is_refused) {
    for (size_t i = 0; i < COUNT_OF(coats); i++) {
        throng_load_def def = load_of(coats[i]);
        def.text_bytes -= sizeof "% the end";
        for (throng_diagram *diagram; def.text_bytes > 0; def.text_bytes--)
            assert_int_equal(throng_read_diagram(&def, &diagram, NULL), THRONG_BAD_INPUT);
    }
}

/* "Go: wait 5, run 0", or the message of a refusal. */
static text decided(const char *contents, const char *node, const char *state) {
    throng_load_def def = load_of(contents);
    throng_diagram *diagram = NULL;
    throng_decision decision;
    throng_error error;
    double worth[3];
    text told = {""};
    if (throng_read_diagram(&def, &diagram, &error) != THRONG_OK ||
        throng_decide(diagram, &(throng_evidence){node, state}, node != NULL, &decision, worth,
                      &error) != THRONG_OK) {
        told = text_format("%s", error.message);
    } else {
        const throng_node *open = &throng_diagram_nodes(diagram, NULL)[decision.node];
        for (size_t i = 0; i < open->state_count; i++)
            text_join(&told, ", ", text_format("%s %g", open->states[i], worth[i]).chars);
        told = text_format("%s: %s", open->name, told.chars);
    }
    throng_diagram_release(diagram);
    return told;
}

#define GO_BY_EXITS                                                                                \
    "potential (U | Exits Go) { data = (5 0 0 9); } potential (Exits) { data = (1 1); }"           \
    "decision Go { states = (\"wait\" \"run\"); } utility U { } node Exits "

TEST(states_with_no_labels_are_named_by_their_values) {
    static const char *const cases[][2] = {
        {GO_BY_EXITS "{ states = (\"\" \"\"); subtype = number; state_values = (1 0); }", "1"},
        {GO_BY_EXITS "{ state_values = (2.50 3); subtype = number; }", "2.5"},
        {GO_BY_EXITS "{ subtype = number; state_values = (1 2); states = (\"one\" \"\"); }", "one"},
        {GO_BY_EXITS
         "{ states = (\"\" \"\"); subtype = interval; state_values = (-infinity 1 9); }",
         "-infinity..1"},
        {GO_BY_EXITS "{ states = (\"\" \"\"); subtype = boolean; }", "false"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(decided(cases[i][0], "Exits", cases[i][1]).chars, "Go: wait 5, run 0");
    assert_string_equal(
        decided(GO_BY_EXITS "{ states = (\"\" \"\"); state_values = (1 2 3); }", NULL, NULL).chars,
        "'Exits' has 2 states, so it needs 2 'state_values'");
}

TEST(xml_is_read_in_the_encoding_that_it_declares_and_its_names_are_composed) {
    static const char *const cases[][3] = {
        {"windows-1252", "\x80 \x9C", "D: \xE2\x82\xAC \xC5\x93 3"},
        {"Windows-1251", "\xC4\xE0", "D: \xD0\x94\xD0\xB0 3"},
        {"Shift_JIS", "\x8F\x6F", "D: \xE5\x87\xBA 3"},
        {"UTF-8", "e\xCC\x81", "D: \xC3\xA9 3"},
        {"windows-1252", "\x81", "this text is not windows-1252; save the file as UTF-8"},
        {"runes", "x", "the encoding 'runes' is not known here; save the file as UTF-8"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        text file = text_format(
            "<?xml version='1.0' encoding='%s'?><smile><nodes><decision id='D'><state id='%s'/>"
            "</decision><utility "
            "id='U'><parents>D</parents><utilities>3</utilities></utility></nodes></smile>",
            cases[i][0], cases[i][1]);
        assert_string_equal(decided(file.chars, NULL, NULL).chars, cases[i][2]);
    }
}

TEST(a_row_of_zeros_is_read_just_when_its_case_cannot_occur) {
#define TWINS(table)                                                                               \
    "node A { states = (\"x\" \"y\"); } node B { states = (\"x\" \"y\"); } utility U { }"          \
    "node C { states = (\"x\" \"y\"); } decision D { states = (\"x\" \"y\"); }"                    \
    "potential (A) { data = (1 1); } potential (C | A B) { data = (1 0 0 0 0 0 1 3); }"            \
    "potential (U | D C) { data = (8 0 0 8); } potential (B | D A) { data = (" table "); }"
    assert_string_equal(decided(TWINS("1 0 0 1  1 0 0 1"), NULL, NULL).chars, "D: x 5, y 3");
    assert_string_equal(
        decided(TWINS("1 0 0 1  1 0 1 0"), NULL, NULL).chars,
        "row 3 in the table of 'C' gives no state any probability, and its case can occur");
}

#define NODES                                                                                      \
    "node A { states = (\"x\" \"y\"); } node B { states = (\"x\" \"y\"); }\n"                      \
    "decision D { states = (\"x\" \"y\"); } potential (B | A) { data = (1 0 0 1); }\n"

TEST(mistakes_are_named_and_placed) {
    static const char *const cases[][2] = {
        {NODES "potential (A | B) { data = (1 0 0 1); }", "the arcs form a cycle"},
        {NODES "potential (A | A) { data = (1 0 0 1); }", "3:1: the arcs form a cycle"},
        {NODES "potential (A) { data = (1 0 0); }",
         "3:1: the table of 'A' has 3 numbers but needs 2"},
        {NODES, "1:6: the table of 'A' has 0 numbers"},
        {NODES "potential (A) { data = (0,5 0,5); }", "3:25: '0,5' is not a number; write a"},
        {NODES "potential (A) { data = (2 -1); }", "3:1: number 2 in the table of 'A' is -1"},
        {NODES "potential (A) { data = (0 0); }", "3:1: row 1 in the table of 'A' gives no state"},
        {NODES "potential (A | DD) { data = (1); }",
         "3:1: no node is named 'DD'; did you mean 'D'?"},
        {NODES "potential (A | D D) { data = (1); }", "3:1: 'A' has 'D' as a parent twice"},
        {NODES "potential (A | U) { data = (1); } utility U { }", "3:1: 'U' is a utility"},
        {NODES "potential (B) { }", "3:1: 'B' has a table already"},
        {NODES "potential (A) { data = (1 0) }", "3:30: expected ';', not '}'"},
        {NODES "potential (A) { model_data = (1); }", "3:1: the potential of 'A' has no 'data'"},
        {NODES "node A { }", "3:6: two nodes are named 'A'"},
        {NODES "continuous node C { }", "3:1: continuous nodes are not supported"},
        {"node A { states = (\"x\" \"x\"); }", "1:6: 'A' has two states named 'x'"},
        {"node A { states = (\"\xE9\"); }", "1:20: this text is not UTF-8"},
        {"net { }", "has no decision node"},
        {"<smile><nodes>\n<noisymax id='N'/></nodes></smile>", "2:1: <noisymax> nodes are not"},
        {"<smile><nodes><cpt id='A'><probabilities>1\n 0.x</probabilities></cpt></nodes></smile>",
         "2:2: '0.x' is not a number"},
        {"<BIF>\n<NETWORK></BIF>", "2:12: this is not valid XML: mismatched tag"},
        {"<html/>", "1:1: expected GeNIe's <smile> or BIFXML's <BIF>"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        throng_load_def def = load_of(cases[i][0]);
        throng_diagram *diagram;
        throng_error error;
        assert_int_equal(throng_read_diagram(&def, &diagram, &error), THRONG_BAD_INPUT);
        text told = text_format("%u:%u: %s", error.line, error.column, error.message);
        if (!strstr(told.chars, cases[i][1]))
            fail_msg("\"%s\" lacks \"%s\"", told.chars, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_gives_the_same_answer_whichever_allocation_fails),
        cmocka_unit_test(xml_may_be_utf16),
        cmocka_unit_test(a_file_cut_short_is_refused),
        cmocka_unit_test(states_with_no_labels_are_named_by_their_values),
        cmocka_unit_test(xml_is_read_in_the_encoding_that_it_declares_and_its_names_are_composed),
        cmocka_unit_test(a_row_of_zeros_is_read_just_when_its_case_cannot_occur),
        cmocka_unit_test(mistakes_are_named_and_placed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
