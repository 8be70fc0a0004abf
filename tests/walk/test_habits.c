/* A host with plans of its own gives walkers their habits. */
#include "support/walking.h"

static double seconds_to_cross(bool step_free) {
    walking *w =
        walking_open("MULTIPOLYGON (((0 0, 10 0, 10 30, 0 30)), ((20 0, 30 0, 30 30, 20 30)))", 1);
    w->unchecked = true; /* Riders are not bodies. */
    throng_link_def link = throng_default_link();
    link.takes = 15;
    for (int is_ramp = 0; is_ramp < 2; is_ramp++) {
        link.kind = is_ramp ? THRONG_RAMP : THRONG_STAIRS;
        link.from = add_site(w, (rectangle){8, 28.0 * is_ramp, 10, 28.0 * is_ramp + 2});
        link.to = add_site(w, (rectangle){20, 28.0 * is_ramp, 22, 28.0 * is_ramp + 2});
        assert_ok(throng_walk_add_link(w->walk, &link, NULL));
    }
    uint32_t walker = put_one(w, 1, 1, 1, add_site(w, (rectangle){28, 0, 30, 2})), absent = 7;
    assert_int_equal(throng_walk_set_habits(w->walk, &absent, 1, true, true, NULL),
                     THRONG_BAD_INPUT);
    assert_ok(throng_walk_set_habits(w->walk, &walker, 1, step_free, false, NULL));
    double seconds = walk_until_all_arrive(w, 200);
    walking_close(w);
    return seconds;
}

/* The way by the ramp is 2 x 27 m, and that by the stairs 2 x 6.5 m. */
TEST(a_step_free_walker_goes_round_by_the_ramp) {
    assert_between(seconds_to_cross(true) - seconds_to_cross(false), 37, 46);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_step_free_walker_goes_round_by_the_ramp)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
