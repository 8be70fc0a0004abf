#include "reading.h"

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

/* The actions made from this table, or else the error. */
static text outcome_of(const char *csv) {
    char folder[] = "/tmp/throng-tables-XXXXXX";
    assert_non_null(mkdtemp(folder));
    text path = text_format("%s/hall.yaml", folder), table = text_format("%s/gates.csv", folder);
    text opened = {""};
    if (csv) {
        FILE *file = fopen(table.chars, "wb");
        assert_true(file && fputs(csv, file) >= 0 && fclose(file) == 0);
    }
    throng_load_def def = load_of(scenario_with_csv, strlen(scenario_with_csv));
    def.path = path.chars;
    def.on_file = note_file;
    def.context = &opened;
    throng_scenario *scenario = NULL;
    throng_error error = try_load(&def, &scenario);
    (void)remove(table.chars);
    assert_int_equal(rmdir(folder), 0);
    assert_string_equal(opened.chars, table.chars);
    return error.status == THRONG_OK ? names_in(scenario, THRONG_ACTION)
                                     : text_format("%s", error.message);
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
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_string_equal(outcome_of(files[i]).chars, "A1 at 3 B2 at 40");
}

TEST(a_bad_table_is_refused_with_its_line) {
    static const char *const files[][2] = {
        {NULL, "gates.csv: cannot read the file"},
        {"", "needs a header"},
        {"gate,x\n", "needs a header"},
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_bad_table_is_refused_with_its_line),
        cmocka_unit_test(text_with_no_path_opens_no_file),
        cmocka_unit_test(rows_may_be_written_inline_and_mixed_with_other_variables),
        cmocka_unit_test(malformed_inline_tables_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
