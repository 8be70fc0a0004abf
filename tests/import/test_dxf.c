/* Units, layers, blocks, curves and the ways in which a DXF file can be saved. */
#include "importing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* 20 by 10, with a hole of 2 by 3. */
static void draw_hall(int units, double metre) {
    start_drawing(units);
    start_section("ENTITIES");
    put_rectangle("0", 0, 0, 20 * metre, 10 * metre);
    put_rectangle("0", 4 * metre, 4 * metre, 6 * metre, 7 * metre);
    finish_drawing();
}

TEST(every_unit_comes_out_as_metres) {
    static const double metres[] = {
        0.0254,       0.3048,       1609.344,   1e-3,        1e-2,       1,
        1e3,          2.54e-8,      2.54e-5,    0.9144,      1e-10,      1e-9,
        1e-6,         0.1,          10,         100,         1e9,        1.495978707e11,
        9.4607305e15, 3.0856776e16, 0.30480061, 0.025400051, 0.91440183, 1609.3472};
    for (size_t i = 0; i < COUNT_OF(metres); i++) {
        draw_hall((int)i + 1, 1 / metres[i]);
        import(0, "plan.dxf");
        assert_area(194, 1e-9);
    }
    assert_contains(throng(0, "check floor.wkt")->out, "194 square metres");
}

TEST(a_missing_or_false_unit_is_never_passed_over) {
    draw_hall(0, 1);
    assert_contains(import(0, "plan.dxf")->err,
                    "does not give its units ($INSUNITS). It was read as metres");
    draw_hall(0, 1000);
    assert_contains(import(0, "plan.dxf")->err, "It was read as millimetres");
    assert_area(194, 1e-9);
    draw_hall(0, 100);
    assert_import_refused("plan.dxf", "--units");
    import(0, "plan.dxf --units cm");
    assert_area(194, 1e-9);
    draw_hall(4, 1);
    assert_import_refused("plan.dxf", "says that it is in millimetres");
    draw_hall(6, 1000);
    assert_import_refused("plan.dxf", "--units");
    assert_import_refused("plan.dxf --units cubits", "cubits");
}

TEST(only_what_is_built_and_visible_shapes_the_floor) {
    start_drawing(6);
    start_section("TABLES");
    put_tags("0 LAYER|2 Old|70 0|62 -7|0 LAYER|2 Later|70 1|62 7");
    start_section("ENTITIES");
    put_rectangle("Hall", 0, 0, 20, 10);
    put_rectangle("old", 1, 1, 2, 2);
    put_rectangle("Later", 3, 1, 5, 2);
    put_rectangle("Desks", 6, 1, 10, 2);
    put_rectangle("A-ANNO-TTLB", -5, -5, 30, 20);
    put_rectangle("Hall", 11, 1, 12, 2);
    put_tags("67 1");
    put_line("Hall", -1, 5, 21, 5);
    put_tags("6 CENTER2");
    put_tags("0 DIMENSION|8 Hall|10 0|20 8|11 9|21 8|13 0|23 0|14 20|24 0");
    put_tags("0 SOLID|8 Hall|10 13|20 1|11 15|21 1|12 13|22 3|13 15|23 3");
    put_tags("0 3DSOLID|8 Hall");
    put_label("Hall", 10, 8);
    finish_drawing();
    const char *said = import(0, "plan.dxf")->err;
    assert_area(196, 1e-9);
    const char *parts[] = {
        "off or frozen", "1 on Old, 1 on Later", "paper space",      "dimensions",
        "hatches",       "centre lines",         "1 on A-ANNO-TTLB", "warning: left out 3DSOLID"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        assert_contains(said, parts[i]);
    import(0, "plan.dxf --with old,Later --without 'D*'");
    assert_area(197, 1e-9);
    import(0, "plan.dxf --layers 'H*'");
    assert_area(200, 1e-9);
    import(0, "plan.dxf --clip 5,0,11,3");
    assert_area(4, 1e-9);
    assert_import_refused("plan.dxf --without Dsks", "no layer is called \"Dsks\"");
}

TEST(blocks_are_nested_scaled_turned_mirrored_and_repeated) {
    start_drawing(6);
    start_section("BLOCKS");
    put_tags("0 BLOCK|2 Pair|10 0|20 0|0 INSERT|2 desk|10 1|20 0|41 2|70 2|44 6|0 ENDBLK");
    put_tags("0 BLOCK|2 Desk|10 100|20 100");
    put_rectangle("0", 100, 100, 102, 101);
    put_tags("0 ENDBLK|0 BLOCK|2 Site|70 4|0 ENDBLK");
    start_section("ENTITIES");
    put_rectangle("0", -30, -30, 30, 30);
    put_tags("0 INSERT|8 Turned|2 Pair|10 5|20 5|50 90");
    put_tags("0 INSERT|2 Pair|10 0|20 -10|41 -1|42 3");
    put_tags("0 INSERT|2 Desk|10 20|20 20|230 -1|0 INSERT|2 Site");
    finish_drawing();
    assert_contains(import(0, "plan.dxf")->err, "block Site, which is not in the file");
    assert_area(3600 - 8 - 24 - 2, 1e-9);
    assert_false(is_on_floor(4.5, 9.9) || is_on_floor(4.5, 15.9) || is_on_floor(-10.9, -7.1) ||
                 is_on_floor(-21.9, 20.5));
    import(0, "plan.dxf --without Turned");
    assert_area(3600 - 24 - 2, 1e-9);
}

TEST(endless_blocks_are_refused_at_once) {
    static const char *const inner[] = {"0 INSERT|2 A", "0 INSERT|2 B|70 30000|71 30000"};
    for (int i = 0; i < 2; i++) {
        start_drawing(6);
        start_section("BLOCKS");
        put_tags("0 BLOCK|2 A|%s|0 ENDBLK|0 BLOCK|2 B|0 ENDBLK", inner[i]);
        start_section("ENTITIES");
        put_tags("0 INSERT|2 A");
        finish_drawing();
        assert_contains(import(2 + i, "plan.dxf")->err, i ? "the limit" : "holds itself");
    }
}

TEST(curves_enclose_their_true_areas) {
    static const struct {
        const char *tags;
        double area;
    } curves[] = {
        {"0 CIRCLE|10 0|20 0|40 10", 100 * M_PI},
        {"0 ELLIPSE|10 0|20 0|11 6|21 8|40 0.5|41 0|42 6.283185307179586", 50 * M_PI},
        {"0 ARC|10 0|20 0|40 10|50 270|51 90|0 LINE|10 0|20 -10|11 0|21 10", 50 * M_PI},
        {"0 LWPOLYLINE|90 4|70 1|10 0|20 0|10 20|20 0|42 1|10 20|20 10|10 0|20 10|42 -1", 200},
        {"0 POLYLINE|70 1|0 VERTEX|10 0|20 0|42 1|0 VERTEX|10 20|20 0|42 1|0 SEQEND", 100 * M_PI},
        /* A parabola cuts off two thirds of its triangle. */
        {"0 SPLINE|71 2|40 0|40 0|40 0|40 1|40 1|40 1|10 0|20 0|10 15|20 20|10 30|20 0|"
         "0 LINE|10 0|20 0|11 30|21 0",
         200},
        /* These weights make a quarter of a circle. */
        {"0 SPLINE|71 2|10 10|20 0|41 1|10 10|20 10|41 0.70710678|10 0|20 10|41 1|"
         "0 LWPOLYLINE|90 3|10 0|20 10|10 0|20 0|10 10|20 0",
         25 * M_PI},
        /* The periodic cubic spline of a square covers 61/90 of it. */
        {"0 SPLINE|70 3|71 3|40 0|40 1|40 2|40 3|40 4|40 5|40 6|40 7|40 8|40 9|40 10|10 0|20 0|"
         "10 30|20 0|10 30|20 30|10 0|20 30|10 0|20 0|10 30|20 0|10 30|20 30",
         610},
        /* The same curve, by the points that it passes through. */
        {"0 SPLINE|70 1|71 3|11 5|21 5|11 25|21 5|11 25|21 25|11 5|21 25", 610},
        /* A file that has nothing but a hatch, as GIS programs write polygons. */
        {"0 HATCH|70 1|91 1|92 2|72 0|73 1|93 3|10 0|20 0|10 20|20 0|10 0|20 10|97 0", 100},
        {"0 LWPOLYLINE|90 4|70 1|43 0.4|10 0|20 0|10 20|20 0|10 20|20 10|10 0|20 10", 19.6 * 9.6},
    };
    for (size_t i = 0; i < COUNT_OF(curves); i++) {
        start_drawing(6);
        start_section("ENTITIES");
        put_tags("%s", curves[i].tags);
        finish_drawing();
        import(0, "plan.dxf");
        assert_area(curves[i].area, curves[i].area * 5e-4);
    }
}

static void save_as_binary(FILE *file, char *text, size_t code_bytes) {
    fwrite("AutoCAD Binary DXF\r\n\x1A", 22, 1, file);
    for (char *rest, *line = strtok_r(text, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        int code = atoi(line);
        const char *value = strtok_r(NULL, "\n", &rest);
        fwrite(&code, code_bytes, 1, file);
        if (code < 10)
            fwrite(value, strlen(value) + 1, 1, file);
        else if (code < 60)
            fwrite(&(double){atof(value)}, 8, 1, file);
        else
            fwrite(&(int){atoi(value)}, code < 90 ? 2 : 4, 1, file);
    }
}

TEST(every_way_of_saving_gives_the_same_floor) {
    draw_hall(4, 1000);
    static const char *const endings[] = {"\r\n", "\r", " \r\r\n"};
    for (size_t way = 0; way < COUNT_OF(endings) + 2; way++) {
        char *text = read_file("plan.dxf");
        FILE *file = fopen("saved", "wb");
        if (way < COUNT_OF(endings)) {
            fputs("\xEF\xBB\xBF", file);
            for (char *rest, *line = strtok_r(text, "\n", &rest); line;
                 line = strtok_r(NULL, "\n", &rest))
                fprintf(file, "  %s%s", line, endings[way]);
        } else {
            save_as_binary(file, text, way - COUNT_OF(endings) + 1);
        }
        fclose(file);
        free(text);
        assert_string_equal(import(0, "saved")->out,
                            "POLYGON ((0 0, 0 10, 20 10, 20 0, 0 0), (4 4, 6 4, 6 7, 4 7, 4 4))\n");
    }
}

TEST(names_are_read_in_the_drawings_code_page) {
    start_drawing(6);
    put_tags("9 $DWGCODEPAGE|3 ANSI_1251");
    start_section("ENTITIES");
    put_rectangle("\xC7\xE0\xEB", 0, 0, 20, 10);
    put_rectangle("Caf\\U+00E9", 1, 1, 3, 3);
    finish_drawing();
    assert_contains(import(0, "plan.dxf --without Café")->err, "1 on Зал");
    assert_area(200, 1e-9);
}

TEST(storeys_at_different_heights_are_told_apart) {
    start_drawing(6);
    start_section("ENTITIES");
    put_rectangle("0", 0, 0, 20, 10);
    put_rectangle("0", 2, 2, 8, 8);
    put_tags("38 4.5");
    finish_drawing();
    assert_contains(import(0, "plan.dxf")->err, "warning: lines at heights from 0 to 4.5 m");
    import(0, "plan.dxf --level 4.5");
    assert_area(36, 1e-9);
}

TEST(damaged_files_are_refused) {
    draw_hall(6, 1);
    char *text = read_file("plan.dxf");
    *strstr(text, "10\n6\n") = '\0';
    write_file("short.dxf", text);
    free(text);
    assert_import_refused("short.dxf", "cut short");
    write_file("bad.dxf", "0\nSECTION\n2\nENTITIES\n0\nLINE\n10\nnan\n0\nENDSEC\n0\nEOF\n");
    assert_import_refused("bad.dxf", "group 10 of the LINE that ends at line 8 is not a number");
    write_file("bad.dxf", "0\nSECTION\n2\nENTITIES\nLINE\n10\n");
    assert_import_refused("bad.dxf", "bad.dxf:5:");
    write_file("renamed.dxf", "AC1032");
    assert_import_refused("renamed.dxf", "Save it as DXF");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_unit_comes_out_as_metres),
        cmocka_unit_test(a_missing_or_false_unit_is_never_passed_over),
        cmocka_unit_test(only_what_is_built_and_visible_shapes_the_floor),
        cmocka_unit_test(blocks_are_nested_scaled_turned_mirrored_and_repeated),
        cmocka_unit_test(endless_blocks_are_refused_at_once),
        cmocka_unit_test(curves_enclose_their_true_areas),
        cmocka_unit_test(every_way_of_saving_gives_the_same_floor),
        cmocka_unit_test(names_are_read_in_the_drawings_code_page),
        cmocka_unit_test(storeys_at_different_heights_are_told_apart),
        cmocka_unit_test(damaged_files_are_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
