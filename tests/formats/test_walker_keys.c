/* Mistakes in what makes walkers differ are reported at their place. */
#include "reading.h"

TEST(a_radius_out_of_range_or_an_unknown_area_is_refused) {
    assert_refused("kinds: [{name: A, radius: ^0.2..0.4}]", "from 0.1 to 0.3");
    assert_refused("kinds: [{name: A, radius: ^0.05}]", "from 0.1 to 0.3");
    assert_refused("kinds: [{name: A, radius: ^0}]", "a radius must be above 0");
    assert_refused("kinds: [{name: A, radius: ^wide}]", "is not a radius");
    assert_refused("kinds: [{name: A, knows: ^Exit}]", "Exit");
}

TEST(a_speed_factor_out_of_range_is_refused) {
    assert_refused("floor: {at: [0..9, 0..9], ground: [{at: [2..3, 0..9], speed_factor: ^0}]}",
                   "above 0");
    assert_refused("floor: {at: [0..9, 0..9], ground: [^{at: [2..3, 0..9], speed_factor: 9}]}",
                   "from 0.05 to 4");
}

TEST(an_unknown_calibration_or_a_time_gap_out_of_range_is_refused) {
    assert_refused("floor: {at: [0..9, 0..9], calibration: ^real}", "measured");
    assert_refused("floor: {at: [0..9, 0..9], time_gap: ^0}", "from 0.2 to 2 s");
    assert_refused("floor: {at: [0..9, 0..9], time_gap: ^1 min}", "from 0.2 to 2 s");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_radius_out_of_range_or_an_unknown_area_is_refused),
        cmocka_unit_test(a_speed_factor_out_of_range_is_refused),
        cmocka_unit_test(an_unknown_calibration_or_a_time_gap_out_of_range_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
