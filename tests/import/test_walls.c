/* Which of the spaces between a drawing's lines are floor. */
#include "importing.h"

#include <math.h>
#include <string.h>

static void start_plan(void) {
    start_drawing(6);
    start_section("ENTITIES");
}

static const char *finish_and_import(void) {
    finish_drawing();
    return import(0, "plan.dxf")->err;
}

/* Loose lines around a rectangle, with an opening in its south side. */
static void put_sides(double x1, double y1, double x2, double y2, double from, double to) {
    put_line("0", x1, y1, from, y1);
    put_line("0", to, y1, x2, y1);
    put_line("0", x2, y2, x2, y1);
    put_line("0", x2, y2, x1, y2);
    put_line("0", x1, y1, x1, y2);
}

TEST(outlines_inside_others_are_holes_and_then_islands) {
    start_plan();
    put_rectangle("0", 0, 0, 40, 30);
    put_rectangle("0", 0, 0, 40, 30);
    put_rectangle("0", 10, 10, 20, 20);
    put_rectangle("0", 13, 13, 17, 17);
    put_rectangle("0", 25, 5, 29, 9);
    put_rectangle("0", 27, 7, 31, 11);
    put_rectangle("0", 0, 0, 5, 4);
    put_rectangle("COLUMNS", 39, 14, 41, 16);
    assert_contains(finish_and_import(), "parts that nobody can walk between");
    assert_area(1200 - 100 + 16 - 28 - 20 - 2, 1e-9);
}

TEST(outlines_that_touch_or_overlap_are_one_floor_unless_they_are_walls) {
    static const char *const layers[] = {"0", "WALLS"};
    for (int i = 0; i < 2; i++) {
        start_plan();
        put_rectangle(layers[i], 0, 0, 10, 10);
        put_rectangle(layers[i], 10, 0, 15, 10);
        put_rectangle("0", 30, 0, 40, 10);
        put_rectangle("0", 39.8, 4, 49.8, 14);
        finish_and_import();
        assert_area(150 + 200 - 1.2 - i * 0.2, 1e-9);
        assert_int_equal(count_parts(), 2 + i);
    }
}

TEST(the_floor_lies_inside_a_double_wall) {
    start_plan();
    put_rectangle("0", -0.3, -0.3, 20.3, 10.3);
    put_rectangle("0", 0, 0, 20, 10);
    put_rectangle("0", 3, 3, 4, 4);
    put_line("0", 10, 0, 10, 7);
    put_line("0", 10.2, 0, 10.2, 7);
    put_rectangle("0", 14, 3, 17, 6);
    put_rectangle("0", 14.2, 3.2, 16.8, 5.8);
    assert_null(strstr(finish_and_import(), "warning"));
    assert_area(200 - 1 - 1.4 - 9, 1e-9);
}

TEST(a_wall_that_is_too_thick_gets_a_warning) {
    start_plan();
    put_rectangle("0", -1, -1, 21, 11);
    put_rectangle("0", 0, 0, 20, 10);
    assert_contains(finish_and_import(), "raise --wall");
    import(0, "plan.dxf --wall 1");
    assert_area(200, 1e-9);
}

TEST(slips_of_the_pen_do_not_matter_at_any_angle) {
    static const double lines[][4] = {{0.02, 0, 20.03, 0}, {20, -0.2, 20, 9.97},
                                      {19.98, 10, 8, 10},  {12, 10, -0.04, 10},
                                      {0, 9.99, 0, 0.03},  {0.02, 0, 20.03, 0}};
    for (int degrees = 0; degrees < 90; degrees += 17) {
        double c = cos(degrees * M_PI / 180), s = sin(degrees * M_PI / 180);
        start_plan();
        for (size_t i = 0; i < COUNT_OF(lines); i++) {
            const double *p = lines[i];
            put_line("0", 5e5 + c * p[0] - s * p[1], s * p[0] + c * p[1], 5e5 + c * p[2] - s * p[3],
                     s * p[2] + c * p[3]);
        }
        const char *said = finish_and_import();
        assert_contains(said, "closed small gaps");
        assert_null(strstr(said, "warning"));
        assert_area(200, 0.03);
    }
}

TEST(a_gap_is_reported_in_the_drawings_units) {
    static const double gaps[] = {300, 2000, 6000};
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        start_drawing(4);
        start_section("ENTITIES");
        put_sides(0, 0, 20000, 10000, 7000, 7000 + gaps[i]);
        put_rectangle("0", 2000, 2000, 4000, 4000);
        finish_drawing();
        const char *said = import(gaps[i] < 4000 ? 0 : 2, "plan.dxf")->err;
        static const char *const sizes[] = {"gap of 300 mm", "gap of 2000 mm", "gap of 6000 mm"};
        assert_contains(said, sizes[i]);
        assert_contains(said, "(7000, 0)");
        import(0, "plan.dxf --opening 6");
        assert_area(196, 1e-9);
    }
}

TEST(the_floor_ends_at_the_doorways_of_a_double_wall) {
    for (int has_caps = 0; has_caps < 2; has_caps++) {
        start_plan();
        put_sides(0, 0, 20, 10, 7, 9);
        put_sides(-0.25, -0.25, 20.25, 10.25, 7, 9);
        for (int x = 7; has_caps && x <= 9; x += 2)
            put_line("0", x, 0, x, -0.25);
        put_rectangle("0", 3, 3, 4, 4);
        assert_contains(finish_and_import(), "a gap of 2 m");
        assert_area(200 + 0.5 - 1, 1e-9);
    }
}

TEST(piers_between_doors_are_part_of_the_wall) {
    start_plan();
    put_rectangle("0", -0.3, -0.3, 0, 10.3);
    put_rectangle("0", 20, -0.3, 20.3, 10.3);
    put_rectangle("0", 0, 10, 20, 10.3);
    put_rectangle("0", 0, -0.3, 5, 0);
    put_rectangle("0", 7, -0.3, 7.3, 0);
    put_rectangle("0", 9.3, -0.3, 9.6, 0);
    put_rectangle("0", 11.6, -0.3, 20, 0);
    finish_and_import();
    assert_area(200 + 3 * 2 * 0.3, 1e-9);
}

TEST(the_floor_ends_where_a_passage_is_left_open) {
    start_plan();
    put_tags("0 LWPOLYLINE|90 8|10 15|20 4|10 10|20 4|10 10|20 0|10 0|20 0|10 0|20 10|10 10|20 10|"
             "10 10|20 6|10 15|20 6");
    assert_contains(finish_and_import(), "a gap of 2 m");
    assert_area(110, 1e-9);
}

TEST(a_hole_is_not_taken_for_the_floor_around_it) {
    start_plan();
    put_sides(0, 0, 20, 10, 5, 15);
    put_rectangle("0", 2, 1, 18, 9);
    finish_drawing();
    assert_import_refused("plan.dxf", "the outer outline does not close");
}

TEST(an_obstacle_that_stays_open_is_reported) {
    start_plan();
    put_rectangle("0", 0, 0, 20, 10);
    put_sides(2, 2, 6, 6, 3, 4);
    assert_contains(finish_and_import(), "a gap of 1 m");
    assert_area(200 - 15 * 0.02, 0.001);
}

TEST(a_room_that_stays_open_is_reported) {
    start_plan();
    put_rectangle("0", 0, 0, 20, 10);
    put_tags("0 LWPOLYLINE|90 3|10 20|20 0|10 28|20 0|10 28|20 2");
    put_tags("0 LWPOLYLINE|90 3|10 20|20 10|10 28|20 10|10 28|20 8");
    assert_contains(finish_and_import(), "a gap of 6 m");
    assert_area(200, 1e-9);
}

TEST(single_lines_are_walls_and_doors_let_people_through) {
    for (int has_opening = 0; has_opening < 2; has_opening++) {
        start_plan();
        put_rectangle("0", 0, 0, 20, 10);
        put_line("0", 10, 0, 10, 4);
        put_line("0", 10, has_opening ? 5 : 4, 10, 10);
        put_line("0", 10, 4, 11, 4);
        put_tags("0 ARC|10 10|20 4|40 1|50 0|51 90");
        assert_contains(finish_and_import(), "door swings");
        assert_area(200 - 9 * 0.02, 0.001);
        assert_true(count_parts() == 1 && is_on_floor(10, 4.5) && !is_on_floor(10, 3));
    }
}

TEST(a_rounded_corner_is_no_door) {
    start_plan();
    put_tags("0 LWPOLYLINE|90 5|10 1|20 0|10 20|20 0|10 20|20 10|10 0|20 10|10 0|20 1");
    put_tags("0 ARC|10 1|20 1|40 1|50 180|51 270");
    finish_and_import();
    assert_area(199 + M_PI / 4, 0.002);
}

TEST(rooms_are_the_floor_if_nothing_else_outlines_it) {
    start_plan();
    put_rectangle("ROOM", 0, 0, 20, 10);
    put_rectangle("OBSTACLES", 2, 1, 18, 9);
    put_rectangle("EXIT", 0, 0, 1, 1);
    finish_and_import();
    assert_area(72, 1e-9);
}

TEST(a_room_outside_the_floor_is_added_and_a_zone_there_is_reported) {
    for (int east = 25; east <= 85; east += 30) {
        start_plan();
        put_rectangle("ROOM", 0, 0, 20, 10);
        put_rectangle("0", 9, 4, 11, 6);
        put_rectangle("CONCOURSE", 20, 0, east, 10);
        finish_and_import();
        assert_area(10 * east - 4, 1e-9);
        assert_int_equal(count_parts(), 1);
    }
    start_plan();
    put_rectangle("WAITING AREA", 0, 0, 20, 10);
    put_rectangle("CONCOURSE", 20, 0, 50, 10);
    put_rectangle("ROOM", 30, 2, 35, 6);
    assert_contains(finish_and_import(), "200 square metres on WAITING AREA");
    assert_area(300, 1e-9);
}

TEST(what_is_too_large_for_a_door_is_not_dropped_as_one_in_silence) {
    start_drawing(6);
    start_section("BLOCKS");
    put_tags("0 BLOCK|2 Door");
    put_rectangle("0", 0, 0, 1, 1);
    put_tags("0 ENDBLK|0 BLOCK|2 Hall with doors");
    put_rectangle("0", 0, 0, 20, 10);
    put_tags("0 INSERT|2 Door|10 2|20 2|70 2|71 2|44 8|45 6");
    put_tags("0 ENDBLK");
    start_section("ENTITIES");
    put_tags("0 INSERT|2 Hall with doors|10 0|20 0");
    put_rectangle("A-FLOR-OPENING", 14, 4, 17, 6);
    assert_contains(finish_and_import(), "one on A-FLOR-OPENING");
    assert_area(200, 1e-9);
    import(0, "plan.dxf --with A-FLOR-OPENING");
    assert_area(194, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outlines_inside_others_are_holes_and_then_islands),
        cmocka_unit_test(outlines_that_touch_or_overlap_are_one_floor_unless_they_are_walls),
        cmocka_unit_test(the_floor_lies_inside_a_double_wall),
        cmocka_unit_test(a_wall_that_is_too_thick_gets_a_warning),
        cmocka_unit_test(slips_of_the_pen_do_not_matter_at_any_angle),
        cmocka_unit_test(a_gap_is_reported_in_the_drawings_units),
        cmocka_unit_test(the_floor_ends_at_the_doorways_of_a_double_wall),
        cmocka_unit_test(piers_between_doors_are_part_of_the_wall),
        cmocka_unit_test(the_floor_ends_where_a_passage_is_left_open),
        cmocka_unit_test(a_hole_is_not_taken_for_the_floor_around_it),
        cmocka_unit_test(an_obstacle_that_stays_open_is_reported),
        cmocka_unit_test(a_room_that_stays_open_is_reported),
        cmocka_unit_test(single_lines_are_walls_and_doors_let_people_through),
        cmocka_unit_test(a_rounded_corner_is_no_door),
        cmocka_unit_test(rooms_are_the_floor_if_nothing_else_outlines_it),
        cmocka_unit_test(a_room_outside_the_floor_is_added_and_a_zone_there_is_reported),
        cmocka_unit_test(what_is_too_large_for_a_door_is_not_dropped_as_one_in_silence),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
