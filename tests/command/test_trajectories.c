#include "harness.h"

#include <math.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>

#include "support/check.h"

/* Agent 0 leaves at once, so agent 1 takes its row. It walks east at a metre a second. */
static const char CORRIDOR[] =
    "throng: 1\nfloor: corridor.wkt\nactions: [{name: Leave}, {name: Vanish}]\n"
    "areas: [{name: Exit, action: Leave, at: [500019..500020, -6200002..-6200000]}]\n"
    "entries:\n- {name: Early, agents: 1, goals: Vanish}\n"
    "- {name: Late, at: [500001, -6200001], timetable: {1: 1}, speed: 1, goals: Leave}\n";

static void write_corridor(void) {
    write_file("corridor.yaml", CORRIDOR);
    write_file("corridor.wkt",
               "POLYGON ((500000 -6200002, 500020 -6200002, 500020 -6200000, 500000 -6200000))");
}

TEST(text_has_the_floors_coordinates_and_the_traces_numbers) {
    static const char header[] = "# framerate: 10\n# id frame x/m y/m z/m\n";
    write_corridor();
    throng(0, "run corridor.yaml --trajectories walk.txt");
    char *text = read_file("walk.txt"), *at = text + strlen(header);
    assert_memory_equal(text, header, strlen(header));
    double row[5], first_x = 0, rows = 0;
    while (at[1] != '\0') {
        for (size_t i = 0; i < COUNT_OF(row); i++)
            row[i] = strtod(at, &at);
        assert_true(row[0] == (row[1] >= 10) && fabs(row[3] + 6200001) < 0.81 && row[4] == 0);
        first_x = row[1] == 10 ? row[2] : first_x;
        rows += row[0];
        assert_true(row[0] == 0 || row[2] > 500018 ||
                    fabs(row[2] - first_x - (row[1] - 10) / 10) < 0.02);
    }
    assert_true(fabs(first_x - 500001) < 0.6 && rows > 170 && rows < 195);
    free(text);
}

static void assert_answer(const char *query, const char *expected) {
    sqlite3 *database;
    sqlite3_stmt *statement;
    assert_int_equal(sqlite3_open("walk.sqlite", &database), SQLITE_OK);
    assert_int_equal(sqlite3_prepare_v2(database, query, -1, &statement, NULL), SQLITE_OK);
    assert_int_equal(sqlite3_step(statement), SQLITE_ROW);
    assert_string_equal(sqlite3_column_text(statement, 0), expected);
    sqlite3_finalize(statement);
    sqlite3_close(database);
}

TEST(a_database_replaces_an_earlier_one) {
    write_corridor();
    throng(0, "run corridor.yaml --trajectories walk.sqlite");
    assert_answer("SELECT value FROM metadata WHERE key = 'fps'", "10");
    throng(0, "run corridor.yaml --trajectories walk.sqlite --frame-every 0.5 --seconds 10");
    assert_answer("SELECT group_concat(value) FROM (SELECT value FROM metadata ORDER BY key)",
                  "2,2,500020,500000,-6200000,-6200002");
    assert_answer("SELECT wkt FROM geometry",
                  "GEOMETRYCOLLECTION (POLYGON ((500000 -6200002, 500000 -6200000, 500020 "
                  "-6200000, 500020 -6200002, 500000 -6200002)))");
    assert_answer("SELECT count(*) FROM frame_data JOIN geometry ON hash = geometry_hash", "20");
    assert_answer("SELECT printf('%d %s %.1f %.1f', min(frame), typeof(id), max(pos_x) - "
                  "min(pos_x), avg(ori_x)) FROM trajectory_data WHERE id = 1",
                  "2 integer 8.5 1.0");
}

TEST(each_frame_has_the_floor_that_its_doors_leave) {
    write_file("doors.yaml",
               "throng: 1\nactions: [{name: Rest, takes: 60}]\n"
               "floor: {at: [0..9, 0..2], ground: [{name: Door, at: [6..7, 0..2], closed: true}]}\n"
               "entries: [{name: In, at: [0..2, 0..2], agents: 1, goals: Rest}]\n"
               "events: [{at: 1, open: Door}, {at: 2, close: Door}]\n");
    throng(0, "run doors.yaml --trajectories walk.sqlite --frame-every 1 --seconds 3");
    assert_answer("SELECT group_concat(geometry_hash) FROM frame_data", "1,2,1");
    assert_answer(
        "SELECT group_concat(hash) FROM geometry WHERE wkt LIKE '%6 2%' AND wkt NOT LIKE '%9%'",
        "1");
    assert_answer("SELECT group_concat(hash) FROM geometry WHERE wkt LIKE '%9 2%'", "2");
}

/* The left room has a pillar, which a scan of the rows meets after the right room. */
TEST(a_hole_in_a_map_is_stored_with_its_own_room) {
    write_file("rooms.map", "height 3\nwidth 5\nmap\n...@.\n.@.@.\n...@.\n");
    write_file("rooms.yaml", "throng: 1\nfloor: rooms.map\nactions: [{name: Rest}]\n"
                             "entries: [{name: In, at: [0.5, 0.5], agents: 1, goals: Rest}]\n");
    throng(0, "run rooms.yaml --trajectories walk.sqlite");
    assert_answer("SELECT count(*) FROM geometry WHERE wkt GLOB '*POLYGON ((? ?, ? ?, ? ?, ? ?, ? "
                  "?), ([12] [12], *'"
                  " AND wkt GLOB '*POLYGON (([45] ?, ? ?, ? ?, ? ?, ? ?))*'",
                  "1");
}

TEST(a_room_that_was_entered_between_two_frames_is_stored) {
    write_file("doors.yaml",
               "throng: 1\nactions: [{name: Rest, takes: 60}]\n"
               "floor: {at: [0..9, 0..2], ground: [{name: Door, at: [3..4, 0..2], closed: true}]}\n"
               "areas: [{name: Bed, action: Rest, at: [8..9, 0..2]}]\n"
               "entries: [{name: In, at: [1..2, 0..2], agents: 1, goals: Rest}]\n"
               "events: [{at: 1, open: Door}, {at: 9, close: Door}]\n");
    throng(0, "run doors.yaml --trajectories walk.sqlite --frame-every 10 --seconds 11");
    assert_answer("SELECT pos_x > 4 AND wkt LIKE '%9 2%' FROM trajectory_data JOIN frame_data "
                  "USING (frame) JOIN geometry ON hash = geometry_hash WHERE frame = 1",
                  "1");
}

TEST(a_scenario_with_no_floor_is_refused) {
    assert_refused("run examples/toll.yaml --trajectories walk.txt",
                   "needs a scenario with a 'floor'");
}

TEST(a_fault_in_a_floor_file_is_placed_in_both_files_and_the_file_is_safe) {
    write_corridor();
    assert_refused("run corridor.yaml --trajectories corridor.wkt", "would overwrite");
    write_file("corridor.wkt", "POLYGON ((0 0,\n  9 0, 9 five))");
    assert_refused("run corridor.yaml", "corridor.yaml:2:8: corridor.wkt, line 2, column 10");
}

TEST(a_grid_map_is_a_floor) {
    write_file("maze.map", "type octile\nheight 3\nwidth 5\nmap\n..@..\n..@..\n.....\n");
    write_file("maze.yaml", "throng: 1\nfloor: maze.map\nactions: [{name: Leave}]\n"
                            "areas: [{name: Exit, action: Leave, at: [4.5, 0.5]}]\n"
                            "entries: [{name: In, at: [0..2, 0..2], agents: 5, goals: Leave}]\n");
    assert_int_equal(integer_at(throng(0, "run maze.yaml --seconds 20 --json")->json, "finished"),
                     5);
}

static void type_in_hall(const char *yaml) {
    write_file("hall.yaml", yaml);
}

TEST(the_manual_does_what_it_says) {
    follow_page("walking.md", &(page_reader){.type_in = type_in_hall});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_has_the_floors_coordinates_and_the_traces_numbers),
        cmocka_unit_test(a_database_replaces_an_earlier_one),
        cmocka_unit_test(each_frame_has_the_floor_that_its_doors_leave),
        cmocka_unit_test(a_hole_in_a_map_is_stored_with_its_own_room),
        cmocka_unit_test(a_room_that_was_entered_between_two_frames_is_stored),
        cmocka_unit_test(a_scenario_with_no_floor_is_refused),
        cmocka_unit_test(a_fault_in_a_floor_file_is_placed_in_both_files_and_the_file_is_safe),
        cmocka_unit_test(a_grid_map_is_a_floor),
        cmocka_unit_test(the_manual_does_what_it_says),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
