/* The table of named shapes, and scenarios that use what was imported. */
#include "importing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void assert_table_has(const char *part) {
    char *table = read_file("zones.csv");
    assert_contains(table, part);
    free(table);
}

static void run_crowd(const char *entry) {
    char scenario[600];
    snprintf(scenario, sizeof scenario,
             "throng: 1\n"
             "tables: {zones: zones.csv}\n"
             "floor: floor.wkt\n"
             "actions: [{name: Visit}]\n"
             "areas: [{for: rows of zones, name: <name>, shape: <shape>, action: Visit}]\n"
             "entries: [{name: Start, agents: 10, goals: Visit, at: %s}]\n",
             entry);
    write_file("crowd.yaml", scenario);
    assert_json(throng(0, "run crowd.yaml --threads 1 --json")->json, "{'finished': 10}");
}

TEST(names_come_from_text_then_blocks_then_layers) {
    start_drawing(6);
    start_section("BLOCKS");
    put_tags("0 BLOCK|2 Till");
    put_rectangle("0", 0, 0, 1, 1);
    put_tags("0 ENDBLK");
    start_section("ENTITIES");
    put_rectangle("0", 0, 0, 40, 10);
    put_rectangle("Zones", 1, 1, 5, 5);
    put_label("=SUM(A1, \"<b>\") & Café", 2, 2);
    put_rectangle("Zones", 6, 1, 8, 3);
    put_tags("0 MTEXT|10 7|20 2|40 0.3|1 {\\fArial;West\\PGate}");
    put_rectangle("-Exits", 9, 1, 10, 3);
    put_tags("0 INSERT|8 Zones|2 Till|10 12|20 1|70 2|44 3");
    put_rectangle("Zones", 90, 1, 95, 3);
    finish_drawing();
    assert_contains(import(0, "plan.dxf --areas zones.csv")->err, "off the floor: 1 on Zones");
    assert_area(400, 1e-9);
    assert_table_has(
        "number,name,layer,x,y,square_metres,shape\n"
        "1,\"SUM A1 b Café\",\"Zones\",3,3,16,\"POLYGON ((1 1, 1 5, 5 5, 5 1, 1 1))\"\n");
    assert_table_has("\"West Gate\"");
    assert_table_has("\"Exits\",\"'-Exits\"");
    assert_table_has("\"Till 2\",\"Zones\",15.5,1.5,1,");
    run_crowd("[20..30, 1..9]");
    assert_import_refused("plan.dxf --areas plan.dxf", "would overwrite");
}

TEST(a_labelled_obstacle_is_reached_from_beside_it) {
    start_drawing(6);
    start_section("ENTITIES");
    put_rectangle("0", 0, 0, 40, 10);
    put_rectangle("Shops", 4, 4, 8, 7);
    put_label("Kiosk", 5, 5);
    put_line("Counters", 12, 0, 12, 4);
    finish_drawing();
    import(0, "plan.dxf --areas zones.csv --without Counters");
    assert_area(388, 1e-9);
    assert_table_has("\"Kiosk\"");
    run_crowd("[20..30, 1..9]");
    import(0, "plan.dxf --areas zones.csv --area-layers Shops,Counters");
    assert_area(400, 1e-9);
    assert_table_has("\"LINESTRING (12 0, 12 4)\"");
}

TEST(a_maps_shapes_are_named_by_an_attribute) {
    write_file(
        "map.geojson",
        "{\"type\": \"FeatureCollection\", \"features\": ["
        "{\"type\": \"Feature\", \"properties\": {}, \"geometry\": {\"type\": \"Polygon\","
        "\"coordinates\": [[[0,0],[40,0],[40,10],[0,10],[0,0]]]}},"
        "{\"type\": \"Feature\", \"properties\": {\"type\": \"exit\", \"Code\": \"@A; 1\"},"
        "\"geometry\": {\"type\": \"Polygon\", \"coordinates\": [[[1,1],[4,1],[1,4],[1,1]]]}},"
        "{\"type\": \"Feature\", \"properties\": {\"Code\": 7},"
        "\"geometry\": {\"type\": \"Point\", \"coordinates\": [9,5]}}]}");
    import(0, "map.geojson --units m --areas zones.csv --name code");
    assert_area(400, 1e-9);
    assert_table_has("\"A 1\",\"exit\"");
    assert_table_has("\"7\",\"map\",9,5,0,\"POINT (9 5)\"");
    run_crowd("[20..30, 1..9]");
    assert_import_refused("map.geojson --units m --areas zones.csv --name id", "no shape has");
}

TEST(the_example_hall_has_two_designs) {
    assert_null(
        strstr(import(0, "examples/hall/hall.dxf --without WALLS-EXIT-WIDE")->err, "warning"));
    assert_true(count_parts() == 1 && is_on_floor(40.15, 9.3) && !is_on_floor(40.15, 9.1));
    import(0, "examples/hall/hall.dxf --without WALLS-EXIT-NARROW --areas zones.csv");
    assert_true(is_on_floor(40.15, 8.5) && !is_on_floor(40.15, 8.3));
    assert_table_has("\"Stalls\",\"ZONES\",17,10,396,");
    run_crowd("[31..34, 4..16]");
}

TEST(it_has_help_and_a_version) {
    assert_contains(import(0, "--help")->out, "throng-import FILE");
    assert_contains(import(0, "--version")->out, "throng-import " THRONG_VERSION);
    assert_import_refused("--unit m", "see \"throng-import --help\"");
}

TEST(an_exit_beside_the_floor_is_not_reached_through_a_wall) {
    start_drawing(6);
    start_section("ENTITIES");
    put_rectangle("WALLS", 0, 0, 20, 10);
    put_line("WALLS", 10, 10, 10, 1.5);
    put_rectangle("EXIT", 10, 10, 12, 11);
    put_line("EXIT", 20, 4, 20, 6);
    finish_drawing();
    assert_contains(import(0, "plan.dxf --areas zones.csv")->err, "counting lines): 1 on EXIT");
    /* 1.99 m of the north wall, and a quarter circle in four steps. */
    assert_table_has(",2.76,\"POLYGON ((10.01 9, 10.01 10, 13 10,");
    run_crowd("[1..9, 1..9]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_come_from_text_then_blocks_then_layers),
        cmocka_unit_test(a_labelled_obstacle_is_reached_from_beside_it),
        cmocka_unit_test(a_maps_shapes_are_named_by_an_attribute),
        cmocka_unit_test(the_example_hall_has_two_designs),
        cmocka_unit_test(it_has_help_and_a_version),
        cmocka_unit_test(an_exit_beside_the_floor_is_not_reached_through_a_wall),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
