/* What the command says of a drawing or a map, which it cannot read itself. */
#include "harness.h"
#include "support/check.h"

TEST(check_names_the_command_that_imports_the_file) {
    assert_refused("check examples/hall/hall.dxf",
                   "throng-import examples/hall/hall.dxf > floor.wkt");
    write_file("my $plan.SHP", "");
    assert_refused("check 'my $plan.SHP'", "throng-import 'my $plan.SHP' >");
    write_file("it's.gpkg", "");
    assert_refused("check \"it's.gpkg\"", "throng-import FILE >");
    write_file("site.json", "{\"type\": \"FeatureCollection\", \"features\": []}");
    assert_refused("check site.json", "throng-import site.json");
    write_file("town.xml", "<?xml version='1.0'?><osm/>");
    assert_refused("check town.xml", "throng-import town.xml");
    write_file("plan.dwg", "AC1032");
    assert_refused("check plan.dwg", "save it as DXF");
}

TEST(so_does_a_scenario_whose_floor_names_one) {
    write_file("hall.json", "{\"throng\": 1, \"floor\": \"examples/hall/hall.dxf\"}");
    assert_refused("run hall.json", "throng-import examples/hall/hall.dxf");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(check_names_the_command_that_imports_the_file),
        cmocka_unit_test(so_does_a_scenario_whose_floor_names_one),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
