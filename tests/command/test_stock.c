/* Stock in the summary, the series and a sweep. */
#include "support/check.h"
#include "sweeping.h"

static int enter_quarry(void **state) {
    int failed = enter_scratch_folder(state);
    write_file("quarry.yaml",
               "throng: 1\ntick: 1\nparameters: {diggers: 3}\n"
               "actions: [{name: Dig, consumes: Ore, produces: {Slag: 2}, takes: 2},\n"
               "          {name: Keep, consumes: Gold}]\n"
               "areas: [{name: Mine, action: Dig, stock: {Ore: 1000}, capacity: 1},\n"
               "        {name: Shed<i>, for: i in 1..3, action: Keep, stock: {Ore: <i>}}]\n"
               "entries: [{name: Gate, goals: Dig, agents: <diggers>}]\n");
    return failed;
}

TEST(the_summary_totals_each_good_and_names_the_areas_with_most) {
    const char *out = throng(0, "run quarry.yaml")->out;
    assert_contains(out,
                    "Stock        in all     areas\n"
                    "              1,003         4  Ore: 997 at Mine; 3 at Shed3; 2 at Shed2; ...\n"
                    "                  6         1  Slag: 6 at Mine\n"
                    "                  0         0  Gold\n");
    assert_null(strstr(throng(0, "run examples/station.yaml --seconds 1")->out, "Stock"));
}

TEST(the_series_has_a_column_for_each_good) {
    throng(0, "run quarry.yaml --series series.csv --series-every 2");
    char *series = read_file("series.csv");
    assert_contains(series, "mean_delay,\"stock.Ore\",\"stock.Slag\",\"stock.Gold\"\n"
                            "0,,3,0,3,0,,,,,,,,,,,\n");
    assert_contains(series, ",1000,0,0\n0,\"Shed1\"");
    assert_contains(series, ",999,2,0\n2,\"Shed1\"");
    assert_contains(series, ",997,6,0\n6,\"Shed1\"");
    free(series);
}

TEST(a_sweep_counts_each_good_at_each_area) {
    const json_t *points = json_object_get(
        throng(0,
               "sweep quarry.yaml --seeds 2 --set diggers=1,5 --show 'areas.Mine.stock.*' --json")
            ->json,
        "points");
    assert_json(json_object_get(json_array_get(points, 0), "measures"),
                "{'areas.Mine.stock.Ore': {'n': 2, 'mean': 999.0}}");
    assert_json(
        json_object_get(json_array_get(points, 1), "measures"),
        "{'areas.Mine.stock.Ore': {'mean': 995.0}, 'areas.Mine.stock.Slag': {'mean': 10.0}}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_summary_totals_each_good_and_names_the_areas_with_most),
        cmocka_unit_test(the_series_has_a_column_for_each_good),
        cmocka_unit_test(a_sweep_counts_each_good_at_each_area),
    };
    return cmocka_run_group_tests(tests, enter_quarry, leave_scratch_folder);
}
