#include "support/check.h"
#include "support/text.h"
#include "throng/formats.h"

#include <string.h>

static throng_status read_floor(const char *text, throng_walk_stats *stats, throng_error *error) {
    throng_load_def def = throng_default_load();
    def.text = text;
    def.text_bytes = strlen(text);
    throng_walk *walk;
    throng_status status = throng_read_floor(&def, NULL, &walk, error);
    if (status == THRONG_OK) {
        throng_walk_get_stats(walk, stats);
        throng_walk_destroy(walk);
    }
    return status;
}

TEST(floors_have_the_area_that_was_drawn) {
    static const struct {
        const char *text;
        float square_metres;
    } floors[] = {
        {"POLYGON ((0 0, 10 0, 10 5, 0 5, 0 0))", 50},
        {"\xEF\xBB\xBFpolygon(\r\n(0 0,0 5,\t1e1 5,+10.0 0))\r\n", 50},
        {"SRID=25832;POLYGON Z ((500000 6500000 3, 500010 6500000 3, 500010 6500005 3))", 25},
        {"\"POLYGONZM ((0 0 1 2, 10 0 1 2, 10 5 1 2, 0 0 1 2))\"", 25},
        {"POLYGON ((0 0, 10 0, 10 5, 0 5, 0 0), (1 1, 2 1, 2 2, 1 2, 1 1))", 49},
        {"POLYGON ((0 0, 10 0, 10 5, 0 5, 0 0), (1 0, 2 0, 2 2, 1 2, 1 0))", 48},
        {"MULTIPOLYGON (((0 0, 4 0, 4 4, 0 4, 0 0)), ((4 1, 8 1, 8 2, 4 2, 4 1)))", 20},
        {"POLYGON ((0 0, 4 0, 4 4, 0 4, 0 0))\nPOLYGON ((2 0, 6 0, 6 4, 2 4, 2 0))", 24},
        {"MULTIPOLYGON (((0 0, 4 0, 4 4, 0 4, 0 0)), ((4 0, 6 2, 4 4, 2 2, 4 0)))", 20},
        {"GEOMETRYCOLLECTION (POINT (1 1), POLYGON EMPTY, MULTIPOINT (1 1, (2 2)),"
         " GEOMETRYCOLLECTION (POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0)), LINESTRING EMPTY))",
         81},
        {"POLYGON Z ((0 0 0, 9 0 0, 9 1 3, 0 1 3)) POLYGON Z ((0 1 3.2, 9 1 3.2, 9 2 3.2, 0 2 "
         "3.2))",
         18},
        {"MULTIPOLYGON Z (((0 0 10, 9 0 10.4, 9 1 10.4, 0 1 10)), ((9 0 10.4, 18 0 10.8, 18 1 "
         "10.8, 9 1 10.4)),"
         " ((18 0 10.8, 27 0 11.2, 27 1 11.2, 18 1 10.8)), ((27 0 11.2, 36 0 11.6, 36 1 11.6, 27 1 "
         "11.2)))",
         36},
        {"POLYGON Z ((0 0 80, 9 0 80, 9 2 80, 0 2 80)) POLYGON ((8 0, 12 0, 12 2, 8 2))", 24},
        {"POLYGON Z ((0 0 0, 9 0 0, 9 9 0, 0 9 0), (1 1 0, 8 1 0, 8 8 0, 1 8 0)) POLYGON Z ((3 3 "
         "2, 6 3 2, 6 6 2, 3 6 2))",
         41},
        {"MULTIPOLYGON M (((0 0 0, 2 0 0, 2 2 0)), ((0 0 9, 2 2 9, 0 2 9)))", 4},
        {"SRID=3857;POLYGON ((0 0, 10 0, 10 5, 0 5))", 50},
        {"type octile\nheight 3\nwidth 4\nmap\n....\n.@T.\nG.SW\n", 9},
        {"type octile\rheight 1\rwidth 2\rmap\r..\r", 2},
        {"TYPE octile\r\nwidth 2\r\nheight\t2\r\n\r\nmap\r\n.@ \r\n@.", 2},
    };
    for (size_t i = 0; i < COUNT_OF(floors); i++) {
        throng_walk_stats stats = {0};
        throng_error error;
        if (read_floor(floors[i].text, &stats, &error) != THRONG_OK)
            fail_msg("%s: %s", floors[i].text, error.message);
        assert_float_equal(stats.square_metres, floors[i].square_metres, 0.001);
    }
}

TEST(a_bad_floor_is_refused_with_its_cause_and_place) {
    static const struct {
        const char *text, *cause;
        uint32_t line, column;
    } floors[] = {
        {"", "expected a polygon", 1, 1},
        {"POLYGON ((0 0, 10 0,\n 10 5, 0 5)", "the shape ends here", 2, 12},
        {"POLYGON ((0 0, 10 0 10 5, 0 5))", "is a comma missing?", 1, 16},
        {"POLYGON ((0,5 0, 10 0, 10 5))", "with a dot for decimals", 1, 11},
        {"POLYGON ((0 0, 1O 0, 10 5))", "expected a number, not '1O'", 1, 16},
        {"POLYGON (0 0, 10 0, 10 5)", "expected '('", 1, 10},
        {"POLYGON ((0 0, 10 0))", "at least three points", 1, 10},
        {"CIRCLE (0 0, 5)", "expected POLYGON", 1, 1},
        {"LINESTRING (0 0, 5 5)", "made of polygons", 1, 1},
        {"POLYGON ((0 0, 9 0, 9 9))\nLINESTRING (5 0, 5 5)", "a line among polygons", 2, 13},
        {"GEOMETRYCOLLECTION (MULTILINESTRING ((5 0, 5 5)), POLYGON ((0 0, 9 0, 9 9)))",
         "a line among polygons", 1, 39},
        {"MULTIPOLYGON Z (((0 0 0, 9 0 0, 9 9 0)),\n((0 0 3.5, 9 0 3.5, 9 9 3.5)))",
         "heights (Z) 0 and 3.5", 2, 2},
        {"POLYGON ((0 0 4, 9 0 4, 9 9 4))\nPOLYGON ((0 0 0, 9 0 4, 9 9 4))\nPOLYGON ((0 0 0, 9 0 "
         "0, 9 9 0))",
         "heights (Z) 0 and 4", 2, 10},
        {"POLYGON ((0 0, 9 0, 9 9))\nPOLYGON Z ((0 0 3, 9 0 3, 9 9 3))",
         "no height (Z) and one at 3", 2, 12},
        {"POLYGON Z ((0 4 0, 9 4 0, 9 5 0, 0 5 0))\nPOLYGON Z ((1 0 3, 2 0 3, 2 9 3, 1 9 3))",
         "heights (Z) 0 and 3", 2, 12},
        {"SRID=2263;POLYGON ((0 0, 90 0, 90 90))", "'SRID=2263' is feet", 1, 1},
        {"SRID=102718;POLYGON ((0 0, 90 0, 90 90))", "feet", 1, 1},
        {"SRID=4326;POLYGON ((0 0, 9 0, 9 9))", "degrees", 1, 1},
        {"SRID=3857;POLYGON ((0 6894000, 9 6894000, 9 6894009))", "not true metres", 1, 21},
        {"POLYGON ((0 0, 30ft 0, 30ft 30ft))", "not '30ft'", 1, 16},
        {"POLYGON ((0 0, 10 10, 10 0, 0 10, 0 0))", "crosses itself at (5.00 5.00)", 0, 0},
        {"POLYGON ((8.1 50.1, 8.1005 50.1, 8.1005 50.1005))", "not degrees", 0, 0},
        {"POLYGON ((0 0, 30000 0, 30000 20000))", "in metres?", 0, 0},
        {"type octile\nheight 2\nwidth 2\nmap\n..\n.x\n", "a cell must be", 6, 2},
        {"type octile\nheight 2\nwidth 2\nmap\n..\n.\n", "has 1 cells", 6, 1},
        {"type octile\nheight 2\nwidth 2\nmap\n..", "after 1 of its 2 rows", 5, 1},
        {"type octile\nheight 1\nwidth 2\nmap\n..\n..", "more than its height", 6, 1},
        {"type octile\nheight 99999\n", "from 1 to 8000", 2, 1},
    };
    for (size_t i = 0; i < COUNT_OF(floors); i++) {
        throng_walk_stats stats;
        throng_error error;
        assert_int_equal(read_floor(floors[i].text, &stats, &error), THRONG_BAD_INPUT);
        if (!strstr(error.message, floors[i].cause) || error.line != floors[i].line ||
            error.column != floors[i].column)
            fail_msg("%s: %u:%u: %s", floors[i].text, error.line, error.column, error.message);
    }
}

TEST(a_shape_takes_measures_from_its_collection_and_not_from_its_neighbour) {
#define STOREYS "POLYGON ((0 0 0, 9 0 0, 9 9 0)), POLYGON ((0 0 4, 9 0 4, 9 9 4)))"
    throng_walk_stats stats;
    throng_error error;
    assert_ok(read_floor("GEOMETRYCOLLECTION M (" STOREYS, &stats, &error));
    assert_int_equal(
        read_floor("GEOMETRYCOLLECTION (POLYGON M ((20 0 0, 29 0 0, 29 9 0)), " STOREYS, &stats,
                   &error),
        THRONG_BAD_INPUT);
}

TEST(storeys_that_come_in_separate_shapes_need_separate_levels) {
    static const char *const uppers[] = {"parts: [{", "ground: [{", "parts: [{level: 1, "};
    for (size_t i = 0; i < COUNT_OF(uppers); i++) {
        text yaml =
            text_format("throng: 1\nfloor:\n  shape: POLYGON Z ((0 0 0, 9 0 0, 9 9 0))\n  %s%s}]",
                        uppers[i], "shape: 'POLYGON Z ((0 0 4, 9 0 4, 9 9 4))'");
        throng_load_def def = throng_default_load();
        def.text = yaml.chars;
        def.text_bytes = strlen(yaml.chars);
        throng_builder *builder = NULL;
        throng_error error = {0};
        assert_int_equal(throng_read(&def, &builder, &error), i < 2 ? THRONG_BAD_INPUT : THRONG_OK);
        assert_true(i == 2 || (error.line == 4 && strstr(error.message, "'level'")));
        throng_builder_destroy(builder);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floors_have_the_area_that_was_drawn),
        cmocka_unit_test(a_bad_floor_is_refused_with_its_cause_and_place),
        cmocka_unit_test(a_shape_takes_measures_from_its_collection_and_not_from_its_neighbour),
        cmocka_unit_test(storeys_that_come_in_separate_shapes_need_separate_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
