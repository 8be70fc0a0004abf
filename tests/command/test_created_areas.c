/* The command's outputs, for a saved world whose host has created and destroyed areas. */
#include "harness.h"
#include "support/stage.h"
#include "throng/formats.h"

#include <stdlib.h>

static const char mines[] = "throng: 1\ntick: 1\n"
                            "actions: [{name: Dig, consumes: {Ore: 1}, takes: 2}]\n"
                            "areas: [{name: Old, action: Dig, at: [0, 0], stock: {Ore: 9}}]\n";

static uint32_t create_mine(const stage *s, const char *name, double x, double ore) {
    throng_area_def def = throng_default_area();
    def.name = name;
    def.actions = "Dig";
    def.shape = (throng_shape){(const double[]){x, 0}, 1};
    def.stock = &(throng_amount){"Ore", ore};
    def.stock_count = 1;
    uint32_t id;
    assert_ok(throng_create_area(s->world, &def, &id, NULL));
    return id;
}

static void assert_file_has(const char *path, const char *part) {
    char *content = read_file(path);
    assert_contains(content, part);
    assert_null(strstr(content, "\"Old\""));
    free(content);
}

TEST(every_output_has_the_areas_that_the_world_has) {
    write_file("mines.yaml", mines);
    throng_scenario *scenario;
    assert_ok(throng_load("mines.yaml", &scenario, NULL));
    stage s = open_stage(scenario, NULL);
    assert_ok(throng_destroy_area(s.world, 0, NULL));
    create_mine(&s, "New", 5, 1);
    text unnamed = text_format("#%u", create_mine(&s, NULL, 900, 2));
    spawn_many(&s, 3, "Dig", NULL);
    assert_ok(throng_save_file(s.world, "built", NULL));
    close_stage(&s);

    const json_t *areas = json_object_get(
        throng(0, "run mines.yaml --resume built --json --trace trace --series series "
                  "--report report --per-agent agents")
            ->json,
        "areas");
    assert_int_equal(json_object_size(areas), 2);
    assert_json(json_object_get(areas, "New"), "{'served': 1, 'stock': {'Ore': 0}}");
    assert_json(json_object_get(areas, unnamed.chars), "{'served': 2}");
    assert_file_has("trace",
                    text_format("\"action\":\"Dig\",\"area\":\"%s\"}", unnamed.chars).chars);
    assert_file_has(
        "trace", "{\"tick\":0,\"event\":\"stock\",\"area\":\"New\",\"good\":\"Ore\",\"amount\":1}");
    assert_file_has("trace", "\"area\":\"New\",\"good\":\"Ore\",\"amount\":0}");
    assert_file_has("series", ",\"New\",");
    assert_file_has("report",
                    text_format("{\"name\":\"%s\",\"ring\":[900.0,0.0]", unnamed.chars).chars);
    assert_contains(throng(0, "run mines.yaml --resume built")->out, unnamed.chars);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_output_has_the_areas_that_the_world_has)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
