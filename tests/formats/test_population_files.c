/* Populations from CSV files, as people, spreadsheets and data frames save them. */
#include "reading.h"
#include "support/heap.h"
#include "support/stage.h"

#include <stdio.h>
#include <unistd.h>

static const char *const town =
    "throng: 1\ntick: 1\nstarts: 08:00\nglobals: [{name: Rain, host: true}]\n"
    "facts: [{name: Coins, range: 0..5000}]\nattributes: [{name: Mood, starts: 9}]\n"
    "kinds: [{name: Adult}, {name: Bébé}]\n"
    "actions: [{name: Work, takes: 9000, gives: Paid}, {name: Drive, needs: Car, takes: 9000},\n"
    "          {name: Rest, takes: 9000, gives: Fit}]\n"
    "targets: Home\nareas: [{name: '<i>', for: i in 7..9, action: Rest, holds: 1}]\n"
    "entries: [{name: Town, goals: Work, population: people.csv}]\n";

static void note_file(void *notes, const char *path) {
    text_join(notes, " ", path);
}

static throng_error load_with(heap *memory, const char *csv, size_t bytes,
                              throng_scenario **scenario) {
    char folder[] = "/tmp/throng-people-XXXXXX";
    assert_non_null(mkdtemp(folder));
    text path = text_format("%s/town.yaml", folder), table = text_format("%s/people.csv", folder);
    text opened = {""};
    FILE *file = fopen(table.chars, "wb");
    assert_true(file && fwrite(csv, 1, bytes, file) == bytes && fclose(file) == 0);
    throng_load_def def = load_of(town, strlen(town));
    def.allocator = allocator_of(memory);
    def.path = path.chars;
    def.on_file = note_file;
    def.context = &opened;
    throng_error error = try_load(&def, scenario);
    assert_true(remove(table.chars) == 0 && rmdir(folder) == 0);
    if (error.status != THRONG_NO_MEMORY)
        assert_string_equal(opened.chars, table.chars);
    return error;
}

static text describe_newcomer(stage *s, throng_agent agent) {
    float mood;
    uint8_t kind;
    uint64_t home;
    assert_ok(throng_get_targets(s->world, &agent, 1, 0, &kind, &home, NULL));
    s->hero = agent;
    assert_ok(throng_get_attribute(s->world, &agent, 1, 0, &mood, NULL));
    return text_format(
        "%d: %s %u %g%s%s%s", (int)s->events.tick,
        throng_name(s->scenario, THRONG_GOAL, info_of(s, agent).goal), hero_fact(s, "Coins"),
        (double)mood, hero_fact(s, "Car") ? " Car" : "", hero_fact(s, "Bébé") ? " Bébé" : "",
        kind == THRONG_NO_TARGET
            ? ""
            : text_format(" at %s", throng_name(s->scenario, THRONG_AREA, (uint32_t)home)).chars);
}

/* Who comes in which tick, with what goal, coins, mood and facts; or else the error. */
static text outcome_of(const char *csv) {
    heap memory = {0};
    throng_scenario *scenario = NULL;
    throng_error error = load_with(&memory, csv, strlen(csv), &scenario);
    if (error.status != THRONG_OK)
        return text_format("%s", error.message);
    stage s = open_stage(scenario, NULL);
    text outcome = {""};
    for (size_t tick = 0, seen = 0; tick < 100; tick++)
        for (run_ticks(&s, 1); seen < stats_of(&s).spawned; seen++)
            text_join(&outcome, "; ", describe_newcomer(&s, throng_agent_at(s.world, seen)).chars);
    close_stage(&s);
    assert_int_equal(memory.bytes_held, 0);
    return outcome;
}

static void assert_outcome(const char *csv, const char *phrase) {
    text outcome = outcome_of(csv);
    if (!strstr(outcome.chars, phrase))
        fail_msg("%s\nexpected: %s\nbut got:  %s", csv, phrase, outcome.chars);
}

static const char *const plain = "Car,Coins,Mood,kind,goal,arrives\n"
                                 "1,1200,0.5,Bébé,Drive,08:01\n"
                                 "0,,,,,\n"
                                 "0,3,-1.25,Adult,Paid & Fit,30\n";

TEST(every_spelling_of_a_file_gives_the_same_agents) {
    const char *const files[] = {
        plain,
        "\xEF\xBB\xBF"
        "car;COINS;Mood;Kind;Goal;Arrives\r\nTRUE;1.200;0,5;Be\xCC\x81"
        "be\xCC\x81;drive;8:01 am\r\nFALSE;NA;nan;;;NA\r\n;;;;;\r\nno;3;-1,25;Adult;Paid & Fit;0,5 "
        "min",
        "The town\n\n\tCar\tCoins\tMood\tkind\tgoal\tarrives\n"
        "0\tyes\t1\xC2\xA0"
        "200\t5e-1\t\"Bébé\"\tDrive\xC2\xA0\t08:01:00\n1\t0\t\xC2\xA0\n"
        "\tCar\tCoins\tMood\tkind\tgoal\tarrives\n2\t0.0\t3.0\t-1.250\tAdult\tPaid & Fit\t30 s\n"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_string_equal(outcome_of(files[i]).chars,
                            "0: Work 0 9; 30: Paid & Fit 3 -1.25; 60: Drive 1200 0.5 Car Bébé");
}

TEST(later_cells_settle_what_a_mark_means) {
    assert_outcome("Car;Mood\n0;1.500\n0;2.5\n", "0: Work 0 1.5; 0: Work 0 2.5");
    assert_outcome("Car;Mood\n0;1.500\n0;2,5\n", "0: Work 0 1500; 0: Work 0 2.5");
    assert_outcome("Car;Mood\n0;1\n0;1.500\n", "line 3: 1.500 could be 1.500 or 1500");
    assert_outcome("Car\n1\n\n\"\"\n", "0: Work 0 9 Car; 0: Work 0 9");
}

TEST(targets_go_by_name_even_if_that_is_a_number) {
    assert_outcome("Home,Car\n9,0\n,0\n7,0\n", "0: Work 0 9 at 9; 0: Work 0 9; 0: Work 0 9 at 7");
    assert_outcome("Home,Car\n9,0\n\n1,0\n", "line 4: under 'Home', '1' is not an area");
    assert_outcome("Home,Car\n9,0\n8,0\n9,0\n",
                   "line 4: '9' holds 1, and this row is one too many");
}

TEST(a_fault_is_refused_with_its_line) {
    const char *const cases[][2] = {
        {"Car,Coins\n1,2\n\n\n1,5001\n",
         "people.csv, line 5: 'Coins' must be a whole number from 0 to 5000, not 5001"},
        {"Car\n1\n2\n", "line 3: 'Car' must be a whole number from 0 to 1, not 2"},
        {"Car\n1\nperhaps\n",
         "line 3: 'Car' must be a number, true, false or empty, not 'perhaps'"},
        {"Car\nperhaps\n1\n",
         "line 2: 'Car' must be true or false, yes or no, 1 or 0, or empty, not 'perhaps'"},
        {"Title\nCar,Mod\n1,calm\n", "line 2: the column 'Mod' is no fact, attribute or target"},
        {"Car,Work\n1,1\n", "line 1: the column 'Work' is no fact"},
        {"Car,Fit,fit\n1,1,1\n", "two columns are named 'fit'"},
        {"Car,kind\n1,Adult\n1,Adlt\n",
         "line 3: under 'kind', 'Adlt' is not a kind of agent; did you mean 'Adult'?"},
        {"Car,goal\n1,Sing\n", "line 2: under 'goal'"},
        {"Car,arrives\n1,07:00\n", "line 2: 07:00 is before the run starts"},
        {"Car,arrives\n1,soon\n", "line 2: 'soon' is not a time"},
        {"Car,arrives\n1,8.30\n1,9.15\n", "people.csv, line 2: 8.30 looks like a time of day"},
        {"Car,Rain\n1,1\n", "the column 'Rain' names a global"},
        {"Car\n1\n1,1\n", "line 3: the row has 2 cells"},
        {"Car,kind\n1,\"Adult\n", "line 2: a quote is stray"},
        {"Car,kind\n1,B\xE9z\n", "line 2: this is not UTF-8"},
        {"Car,kind\n", "needs a header that names its columns, and rows below"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_outcome(cases[i][0], cases[i][1]);
}

static uint32_t coins_in_row(int row) {
    return (uint32_t)row / 13;
}

/* The file is several windows long, and its columns outgrow their first types. */
TEST(a_long_file_is_read_in_less_memory_than_its_text) {
    enum { ROWS = 60000 };
    char *csv;
    size_t bytes;
    FILE *file = open_memstream(&csv, &bytes);
    assert_true(fputs("Car,Coins,Mood,goal\r\n", file) >= 0);
    for (int row = 0; row < ROWS; row++)
        assert_true(fprintf(file, "%d,%u,%d%s,\"%*s\"\r\n", row % 2, coins_in_row(row), 2 * row,
                            row > ROWS - 9 ? ".5" : "", 40 + row % 5, "Rest") > 0);
    assert_int_equal(fclose(file), 0);
    heap memory = {.most_bytes = bytes * 2 / 3};
    throng_scenario *scenario = NULL;
    assert_ok(load_with(&memory, csv, bytes, &scenario).status);
    memory.most_bytes = 0;
    stage s = open_stage(scenario, NULL);
    run_ticks(&s, 1);
    assert_int_equal(stats_of(&s).spawned, ROWS);
    for (int row = 0; row < ROWS; row++)
        assert_string_equal(describe_newcomer(&s, throng_agent_at(s.world, (size_t)row)).chars,
                            text_format("0: Rest %u %g%s", coins_in_row(row),
                                        2 * row + (row > ROWS - 9) * 0.5, row % 2 ? " Car" : "")
                                .chars);
    close_stage(&s);

    csv[bytes - 4] = '\0';
    throng_error error = load_with(&memory, csv, bytes, &scenario);
    assert_says(&error, "line 60001: ");
    memset(csv + bytes - 100000, ' ', 100000);
    error = load_with(&memory, csv, bytes, &scenario);
    assert_int_equal(error.status, THRONG_BAD_INPUT);
    free(csv);
}

TEST(lack_of_memory_is_survived) {
    for (size_t failing = 1;; failing++) {
        heap memory = {.failing_at = failing};
        throng_scenario *scenario = NULL;
        throng_status status = load_with(&memory, plain, strlen(plain), &scenario).status;
        throng_scenario_release(scenario);
        assert_int_equal(memory.bytes_held, 0);
        if (memory.allocations < failing)
            return;
        assert_int_equal(status, THRONG_NO_MEMORY);
    }
}

TEST(bad_weights_of_goals_are_refused) {
    assert_entry_refused("goals: {A: 1, B: ^-2}", "a goal's weight must be from 0");
    assert_entry_refused("goals: {A: ^0, B: 0}", "some goal must have a weight above 0");
    assert_entry_refused("goals: {A: 1, ^Z: 1}", "'Z'");
    assert_action_refused("takes: ^normal 4", "with its mean and deviation");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_of_a_file_gives_the_same_agents),
        cmocka_unit_test(later_cells_settle_what_a_mark_means),
        cmocka_unit_test(targets_go_by_name_even_if_that_is_a_number),
        cmocka_unit_test(a_fault_is_refused_with_its_line),
        cmocka_unit_test(a_long_file_is_read_in_less_memory_than_its_text),
        cmocka_unit_test(lack_of_memory_is_survived),
        cmocka_unit_test(bad_weights_of_goals_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
