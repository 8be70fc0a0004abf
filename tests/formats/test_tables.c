#include "reading.h"
#include "support/dice.h"
#include "support/heap.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *const scenario_with_csv =
    "throng: 1\n"
    "tables: {gates: gates.csv}\n"
    "actions: [{name: <gate> at <x * 2>, for: rows of gates, cost: <x>}]\n";

static void note_file(void *notes, const char *path) {
    text_join(notes, " ", path);
}

/* The actions made from this table and then any warning, or else the error. */
static text outcome_in(heap *memory, const char *yaml, const char *csv) {
    char folder[] = "/tmp/throng-tables-XXXXXX";
    assert_non_null(mkdtemp(folder));
    text path = text_format("%s/hall.yaml", folder), table = text_format("%s/gates.csv", folder);
    text opened = {""};
    if (csv) {
        FILE *file = fopen(table.chars, "wb");
        assert_true(file && fputs(csv, file) >= 0 && fclose(file) == 0);
    }
    throng_load_def def = load_of(yaml, strlen(yaml));
    def.allocator = allocator_of(memory);
    def.path = path.chars;
    def.on_file = note_file;
    def.context = &opened;
    throng_scenario *scenario = NULL;
    throng_error error = try_load(&def, &scenario);
    (void)remove(table.chars);
    assert_int_equal(rmdir(folder), 0);
    if (error.status != THRONG_NO_MEMORY)
        assert_string_equal(opened.chars, table.chars);
    if (error.status != THRONG_OK)
        return text_format("%s", error.message);
    bool is_warned = throng_warning(scenario, 0, &error);
    text outcome = names_in(scenario, THRONG_ACTION);
    if (is_warned)
        text_join(&outcome, "; warning: ", error.message);
    return outcome;
}

static text outcome_with(const char *yaml, const char *csv) {
    return outcome_in(&(heap){0}, yaml, csv);
}

static text outcome_of(const char *csv) {
    return outcome_with(scenario_with_csv, csv);
}

/* An `expected` that starts with "..." need only be part of the outcome. */
static void assert_outcome(const char *yaml, const char *csv, const char *expected) {
    text outcome = outcome_with(yaml, csv);
    if (strncmp(expected, "...", 3) == 0 ? !strstr(outcome.chars, expected + 3)
                                         : strcmp(outcome.chars, expected) != 0)
        fail_msg("%s\nexpected \"%s\", but got: %s", csv, expected, outcome.chars);
}

TEST(a_table_reads_the_same_however_it_was_saved) {
    static const char *const files[] = {
        "gate,x\nA1,1.5\nB2,20\n",
        "\xEF\xBB\xBFgate,x\r\nA1,1.5\r\nB2,20",
        "gate,x\rA1,1.5\rB2,20\r",
        "gate;x\nA1;1,5\nB2;20\n",
        "sep=;\ngate;x\nA1;1,500\nB2;20\n",
        "gate;x\nA1;1.500\nB2;20.0\n",
        "gate\tx\nA1\t1,5\nB2\t20\n",
        "\"Gate\" , \"X\"\n \" A1\",\"1.5\"\n B2 , 20 \n",
        "Gates of pier A,,\n,,\ngate,x,\nA1,1.5,\n\n,,\nB2,20,\n\n",
        "Gates; summer\n\nx,note,gate\n1.5,\"far,\nsay \"\"5 min\"\"\",A1\n20,,B2\n",
        ",gate,x,note\n,A1,1.5\n,B2,20\n",
        "gate,x,note\nA1,1.5,\"north; fast\"\nB2,20,\"south; slow\"\n",
        "gate,x,note\nA1,1.5,north; fast\nB2,20,a 5\" step\n",
        "Gates,Valid from,2027\ngate,x\nA1,1.5\nB2,20\n",
        "Gate\n\"Summer\" plan\nsee;below\ngate,x\nA1,1.5\nB2,20\n",
        "gate,x,note\nA1,1.5\ngate,x\nB2,20\n",
        "gate|x|note|note\nA1|1.5\ngate|x|note|note\nB2|20\n",
        "gate\u00A0;x\nA1\u00A0;1,5E+00\nB2;2,0E+01\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_string_equal(outcome_of(files[i]).chars, "A1 at 3 B2 at 40");
}

TEST(a_bad_table_is_refused_with_its_line) {
    static const char *const files[][2] = {
        {"", "needs a header"},
        {"gate,x\n", "needs a header"},
        {"gate,x\nA1,1\nB2,2\nTotal,3\n", "line 4: this row is the total"},
        {"gate,x\nA1,1\n\ngate,x,note\nB2,2,new\n",
         "line 4: this header differs from the one on line 1"},
        {"gate,x\nA1,1\nB2,1,5\nC3,2\n", "gates.csv, line 3: the row has 3 cells"},
        {"gate,x\n\nA1,\"1\nB2,2\n", "line 3: a quote"},
        {"gate,x,X\nA1,1,2\n", "line 1: two columns are named 'X'"},
        {"gate,x\nA1,1\nZ\xFCrich,2\n", "line 3: this is not UTF-8"},
        {"gates,x\nA1,1\n", "did you mean <gates>"},
        {"A1,1\nB2,2\n", "no column <gate> in the header that starts 'A1'"},
        {"gate,x\nA1,1\n,2\n", "<gate> is empty; fill it in (with the row of gates.csv on line 3)"},
        {"gate;x\nA1;5\nB2;1.200\n", "line 3: 1.200 could be 1.200 or 1200"},
        {"gate\tx\nA1\t1,200\n", "line 2: 1,200 could be 1200 or 1.200"},
        {"gate,x\nA1,1\n\nB2,-1\n", "(with the row of gates.csv on line 4)"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        text outcome = outcome_of(files[i][0]);
        if (!strstr(outcome.chars, files[i][1]))
            fail_msg("expected \"%s\" in: %s", files[i][1], outcome.chars);
    }
}

TEST(a_mark_is_decimal_or_between_thousands_as_the_other_cells_show) {
    static const char *const files[][2] = {
        {"gate;x;width\n1.1;2.000;1,5\n", "1.1 at 4000"},
        {"gate;x\nA;1.234,5\nB;1.000\n", "A at 2469 B at 2000"},
        {"gate;x\nA;1 500\nB;1\u202F500,5\nC;1'500\n", "A at 3000 B at 3001 C at 3000"},
        {"gate;x\nA;1,500\nB;1,234.5\n", "A at 3000 B at 2469"},
        {"gate\tx\nA\t2.000\nB\t0,5\n", "A at 4000 B at 1"},
        {"gate\tx\nA\t2.000\n", "A at 4"},
        {"gate,x\nA,\"1,500\"\nB,0.5\n", "A at 3000 B at 1"},
        {"gate,x\nA,\"1,500\"\nB,\"0,5\"\n", "A at 3 B at 1"},
        {"gate,x\n91 234,2.000\n", "91 234 at 4"},
        {"gate;x;unused\nA;1;2.000\n", "A at 2"},
        {"gate;x\n1.1;2.000\n", "...2.000 could be 2.000 or 2000"},
        {"gate;x\nA;1,5\nB;1.5\nC;1,500\n", "...1,500 could be 1500 or 1.500"},
        {"gate,x\nA,\"1,500\"\nB,5\n", "...1,500 could be 1500 or 1.500"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_outcome(scenario_with_csv, files[i][0], files[i][1]);
}

TEST(an_unused_column_casts_doubt_on_a_fraction_but_does_not_change_it) {
    static const char *const files[] = {
        "gate\tx\tnote\nA\t1.500\t3,4\n", "gate,x,position\nA,1.500,\"3,4\"\n",
        "gate;x;fare\nA;1.500;2.50\n", "gate;x;day\nA;1,500;31.01\n"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_outcome(scenario_with_csv, files[i], "...A at 3; warning: gates.csv, line 2:");
        assert_outcome(scenario_with_csv, files[i], "...read as 1.500, but could be 1500");
    }
    assert_outcome("throng: 1\ntables: {t: gates.csv}\nactions: [{name: A, for: rows of t, cost: "
                   "<x>, takes: <y>}]",
                   "x\ty\n1.500\t3,4\n", "...1.500 could be 1.500 or 1500");
}

/* An action named after the cell shows how it was read. */
TEST(a_count_has_no_fraction) {
    const char *yaml =
        "throng: 1\ntables: {t: gates.csv}\nactions: [{name: N<n>, for: rows of t}]\n"
        "entries: [{name: E, timetable: [{for: rows of t, at: <due>, agents: <n>}]}]";
    assert_outcome(yaml, "due,n\n60,\"1,200\"\n90,\"12,000\"\n", "N1200 N12000");
    assert_outcome(yaml, "due;n\n60;1.200\n", "N1200");
    assert_outcome(yaml, "due,n\n60,12.000\n", "...not a count");
}

TEST(a_list_or_a_position_is_not_joined_into_one_number) {
    static const char *const uses[][2] = {
        {"actions: [{name: A, for: rows of t, takes: lognormal <x>, cost: <c>}]",
         "x,c\n\"90,120\",0.5\n"},
        {"actions: [{name: A, for: rows of t, takes: lognormal <x>}]", "x\tc\n90,12\n"},
        {"actions: [{name: A}]\nareas: [{name: D, for: rows of t, action: A, shape: POINT (<x>)}]",
         "x\n10 200\n"},
        {"actions: [{name: A}]\nareas: [{name: D, for: rows of t, action: A, at: <x>}]",
         "x;c\n10,200;1\n"},
    };
    const char *start = "throng: 1\ntables: {t: gates.csv}\n";
    for (size_t i = 0; i < COUNT_OF(uses); i++)
        assert_outcome(text_format("%s%s", start, uses[i][0]).chars, uses[i][1], "A");
    assert_outcome(
        text_format("%stick: 1000\nactions: [{name: A<c>, for: rows of t, takes: empirical <x>}]",
                    start)
            .chars,
        "x,c\n\"90,120\",0.5\n6000,1\n", "...'A0.5' takes 105 s");
}

TEST(a_coordinate_is_one_number) {
    assert_outcome("throng: 1\ntables: {t: gates.csv}\nactions: [{name: <x> by <y>, for: rows of "
                   "t}, {name: A}]\n"
                   "areas: [{name: D, for: rows of t, action: A, shape: POINT (<x> <y>)}]",
                   "x;y\n1 500;2 000,5\n", "1500 by 2000.5 A");
}

TEST(a_total_is_known_by_its_sum) {
    static const char *const files[][2] = {
        {"gate,x\nA,3\nB,4\nTotal visitors,7\n", "...line 4: this row is the total"},
        {"gate;x\nA;0,1\nB;0,2\nGesamtergebnis;0,3\nStand Mai\n",
         "...line 4: this row is the total"},
        {"gate,x\nA,3\nB,4\nSubtotal,7\nC,1\n", "...line 4: this row is the total"},
        {"gate,x\nA,3\nB,4\nAll,7\n",
         "...All at 14; warning: gates.csv, line 4: this row has the sum"},
        {"gate,x\nA,3\nB,4\nSummer,7\n", "...Summer at 14; warning"},
        {"gate,x\nA,3\nTotal,3\n", "...Total at 6; warning"},
        {"gate,x\nA,3\nB,3\nTotal,4\n", "A at 6 B at 6 Total at 8"},
        {"gate,x\nA,5\nSum,3\n", "A at 10 Sum at 6"},
        {"gate,x\nA,1\nB,2\nC,3\nD,1\n", "A at 2 B at 4 C at 6 D at 2"},
        {"gate,x\n1,1\n2,2\n3,3\n", "1 at 2 2 at 4 3 at 6"},
        {"gate,x\nA,0\nB,0\nC,0\n", "A at 0 B at 0 C at 0"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_outcome(scenario_with_csv, files[i][0], files[i][1]);
}

TEST(a_quoted_cell_may_be_a_list_but_not_the_end_of_a_range) {
    const char *start =
        "throng: 1\ntables: {t: gates.csv}\nactions:\n- name: A<n>\n  for: rows of t, n in ";
    assert_string_equal(outcome_with(text_format("%s<x>", start).chars, "x\n\"10,200\"\n").chars,
                        "A10 A200");
    assert_non_null(
        strstr(outcome_with(text_format("%s1..<x>", start).chars, "x\n\"1,200\"\n").chars,
               "nothing between thousands"));
}

TEST(a_column_is_found_however_its_accents_were_saved) {
    assert_string_equal(outcome_with("throng: 1\ntables: {t: gates.csv}\n"
                                     "actions: [{name: <arr\u00EAt>, for: rows of t}]",
                                     "Line 4;a;b\narre\u0302t\nCafe\u0301\n")
                            .chars,
                        "Caf\u00E9");
}

/* Writes so many halves as a spreadsheet with these marks would. */
static text spelt_halves(unsigned halves, const char *thousands, const char *decimal) {
    unsigned whole = halves / 2;
    text digits = whole < 1000 ? text_format("%u", whole)
                               : text_format("%u%s%03u", whole / 1000, thousands, whole % 1000);
    return text_format("%s%s%s", digits.chars, halves % 2 ? decimal : "", halves % 2 ? "5" : "");
}

TEST(random_tables_give_the_numbers_that_were_written) {
    static const char *const separators[] = {",", ";", "\t"}, *const ends[] = {"\n", "\r\n", "\r"};
    static const char *const marks[][2] = {{"", "."}, {",", "."}, {" ", "."},
                                           {"", ","}, {".", ","}, {"\u00A0", ","}};
    static const char *const titles[] = {"", "Gate", "a,b,c,d,e", "a;b;c;d;e", "\"x\ny\"", "x\t1"};
    static const char *const notes[] = {"", "\"a;b;c\"", "\"a,\"\"b\"\"\tc\"", "\"gate\nx\"",
                                        "1.1"};
    for (int seed = 0; seed < 300; seed++) {
        dice d = dice_from(seed);
        unsigned kind = roll(&d, 3);
        const char *between = separators[kind], *end = ends[roll(&d, 3)];
        const char *const *mark = marks[roll(&d, kind == 0 ? 3 : 6)];
        text csv = text_format("%s%snote%sx%sgate", titles[roll(&d, 6)], end, between, between);
        text expected = {""};
        for (unsigned row = 0, rows = 1 + roll(&d, 6); row < rows; row++) {
            unsigned halves = row == 0 ? 3 : roll(&d, 9000); /* The first shows the decimal mark. */
            text_join(&csv, end,
                      text_format("%s%s\"%s\"%sG%u", notes[roll(&d, 5)], between,
                                  spelt_halves(halves, mark[0], mark[1]).chars, between, row)
                          .chars);
            text_join(&expected, " ", text_format("G%u at %u", row, halves).chars);
        }
        text outcome = outcome_of(csv.chars);
        outcome.chars[strcspn(outcome.chars, ";")] = '\0'; /* A row may be a sum by chance. */
        assert_string_equal(outcome.chars, expected.chars);
    }
}

TEST(lack_of_memory_is_reported_and_leaks_nothing) {
    text outcome = {"out of memory"};
    for (size_t failing = 1; strcmp(outcome.chars, "out of memory") == 0; failing++) {
        heap memory = {.failing_at = failing};
        outcome = outcome_in(&memory, scenario_with_csv, "gate;x\nCafe\u0301;1,5\n");
        assert_int_equal(memory.bytes_held, 0);
    }
    assert_string_equal(outcome.chars, "Caf\u00E9 at 3");
}

TEST(text_with_no_path_opens_no_file) {
    assert_refused("tables: {gates: ^gates.csv}", "no path");
}

TEST(rows_may_be_written_inline_and_mixed_with_other_variables) {
    assert_names("parameters: {most: 2}\n"
                 "tables:\n"
                 "  piers: [{pier name: A, gates: <most>}, {gates: 1, pier name: B}]\n"
                 "actions: [{name: <way><pier name><g>,\n"
                 "           for: 'way in In, Out, rows of piers, g in 1..<gates>'}]\n",
                 THRONG_ACTION, "InA1 InA2 InB1 OutA1 OutA2 OutB1");
}

TEST(malformed_inline_tables_are_refused) {
    assert_refused("tables: {t: ^[]}", "list of rows");
    assert_refused("tables: {t: [^a]}", "each cell");
    assert_refused("tables: {t: [{a: 1, b: 2}, ^{a: 1}]}", "lacks 'b'");
    assert_refused("tables: {t: [{a: 1}, ^{a: 1, b: 2}]}", "first row lacks");
    assert_refused("tables: {gates: [{a: 1}]}\nactions: [{name: A, for: ^rows of gate}]",
                   "did you mean 'gates'");
    assert_refused("tables: {t: [{a: 1}]}\nactions: [{name: A, for: ^rows of t}]",
                   "uses a column of t");
}

static text picked_by(const char *clause, const char *csv) {
    heap memory = {0};
    return outcome_in(
        &memory,
        text_format("throng: 1\nparameters: {own: North}\ntables: {gates: gates.csv}\n"
                    "actions: [{name: At <x>, for: '%s'}]\n",
                    clause)
            .chars,
        csv);
}

TEST(one_row_can_be_picked_by_its_name) {
    static const char csv[] =
        "x,name\n1,North\n2,Hall of Fame\n3,Cafe\xCC\x81\n4,Twin\n5,Twin\n6,\n";
    static const char *const cases[][2] = {
        {"row North of gates", "At 1"},
        {"row <own> of gates", "At 1"},
        {"row Hall of Fame of gates", "At 2"},
        {"row Caf\xC3\xA9 of gates", "At 3"},
        {"row Twin of gates", "gates.csv has two rows named 'Twin'"},
        {"row Nort of gates", "gates.csv has no row named 'Nort'; did you mean 'North'?"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(picked_by(cases[i][0], csv).chars, cases[i][1]);
    assert_non_null(strstr(picked_by("row A of gates", "x,y\n1,2\n").chars, "no such column"));
    assert_names("actions: [{name: <p>, for: 'p in box, row 1 of stalls'}]", THRONG_ACTION,
                 "box row 1 of stalls");
    assert_names("actions: [{name: <row>, for: row in out of doors}]", THRONG_ACTION,
                 "out of doors");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_row_can_be_picked_by_its_name),
        cmocka_unit_test(a_table_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_bad_table_is_refused_with_its_line),
        cmocka_unit_test(a_mark_is_decimal_or_between_thousands_as_the_other_cells_show),
        cmocka_unit_test(a_quoted_cell_may_be_a_list_but_not_the_end_of_a_range),
        cmocka_unit_test(a_column_is_found_however_its_accents_were_saved),
        cmocka_unit_test(random_tables_give_the_numbers_that_were_written),
        cmocka_unit_test(lack_of_memory_is_reported_and_leaks_nothing),
        cmocka_unit_test(text_with_no_path_opens_no_file),
        cmocka_unit_test(rows_may_be_written_inline_and_mixed_with_other_variables),
        cmocka_unit_test(malformed_inline_tables_are_refused),
        cmocka_unit_test(an_unused_column_casts_doubt_on_a_fraction_but_does_not_change_it),
        cmocka_unit_test(a_count_has_no_fraction),
        cmocka_unit_test(a_list_or_a_position_is_not_joined_into_one_number),
        cmocka_unit_test(a_coordinate_is_one_number),
        cmocka_unit_test(a_total_is_known_by_its_sum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
