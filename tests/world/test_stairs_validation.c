/* The RiMEA and IMO cases for stairs. Each prints the figures that docs/validation.md gives. */
#include "support/two_storeys.h"

#include <stdio.h>

TEST(rimea_and_imo_2_and_3_one_person_keeps_its_speed_up_and_down) {
    for (int climbs = 0; climbs < 2; climbs++) {
        stage s = open_timed(0.1, two_storeys(climbs, !climbs, "speed: 1",
                                              "stairs: [{" ENDS ", width: 2, length: 10, "
                                              "up_factor: 1, down_factor: 1}]")
                                      .chars);
        run_until_empty(&s, 60);
        printf("RiMEA %d: %.1f s\n", climbs ? 2 : 3, stairs_stats(&s, 0).mean_ride);
        assert_between(stairs_stats(&s, 0).mean_ride, 9.9, 10.1);
        close_stage(&s);
    }
}

TEST(a_crowd_fills_stairs_to_the_flows_of_imo) {
    for (int climbs = 0; climbs < 2; climbs++) {
        stage s = open_timed(0.5, two_storeys(150 * climbs, 150 * !climbs, "speed: 1.1..1.6",
                                              "stairs: [{" ENDS ", width: 2, length: 10}]")
                                      .chars);
        double flow = boarding_flow(&s, 30, 120) / 2, expected = climbs ? 0.88 : 1.1;
        throng_link_stats stats = stairs_stats(&s, 0);
        printf("Stairs %s: %.2f people a metre a second, at %.2f m/s and %.1f a square metre\n",
               climbs ? "up" : "down", flow, 10 / stats.mean_ride, stats.aboard / 20.0);
        assert_between(flow, 0.95 * expected, 1.02 * expected);
        close_stage(&s);
    }
}

/* 150 people leave a room of 8 by 5 m by a corridor of 12 by 2 m, which ends at stairs as wide. */
TEST(imo_11_and_rimea_13_a_jam_forms_at_the_exit_and_grows_at_the_stairs) {
    stage s = open_timed(
        0.5, "floor:\n  parts: [{at: [0..5, 0..8]}, {at: [5..17, 3..5]}, {level: 1, at: [20..26, "
             "3..5]}]\n  stairs: [{from: [16.5..17, 3..5], to: [20..21, 3..5], width: 2}]\n"
             "actions: [{name: Leave}]\n"
             "areas: [{name: Exit, action: Leave, level: 1, at: [25..26, 3..5]}]\n"
             "entries: [{name: Room, at: [0..5, 0..8], agents: 150, goals: Leave, speed: "
             "1.1..1.6}]\n");
    const rectangle exit = {3, 3, 5, 5}, foot = {14, 3, 17, 5};
    run_ticks(&s, 2 * 15);
    double at_exit = (double)count_strollers_in(&s, exit, 0) / 4;
    double early = (double)count_strollers_in(&s, foot, 0) / 6;
    run_ticks(&s, 2 * 45);
    double late = (double)count_strollers_in(&s, foot, 0) / 6;
    printf("IMO 11: %.1f a square metre at the exit; %.1f and then %.1f at the stairs; %.0f s\n",
           at_exit, early, late, run_until_empty(&s, 150));
    assert_true(at_exit > 2 && late > 1.2 * early);
    close_stage(&s);
}

/* The stairs are the bottleneck, so the time is that of everyone through the lowest flight. */
TEST(a_building_empties_at_the_flow_of_its_lowest_flight) {
    stage s = open_timed(
        0.25,
        "floor:\n  parts: [{for: l in 0..6, level: <l>, at: [0..10, 0..8]},\n"
        "          {for: l in 0..6, level: <l>, at: [10..11, 1..2]},\n"
        "          {for: l in 0..6, level: <l>, at: [11..13.4, 0..3]}]\n"
        "  stairs: [{for: l in 1..6, from: [12.2..13.4, 1.5..3], from_level: <l>,\n"
        "            to: [12.2..13.4, 0..1.5], to_level: <l-1>, width: 1.2, rise: 3.5}]\n"
        "actions: [{name: Leave}]\nareas: [{name: Exit, action: Leave, at: [11..12, 0..1]}]\n"
        "entries: [{for: l in 1..6, name: Storey<l>, level: <l>, at: [0..10, 0..8], agents: 40,\n"
        "           goals: Leave, speed: 1.1..1.6}]\n");
    double seconds = run_until_empty(&s, 400), least = 240 / (1.1 * 1.2) + 7 / (0.65 * 1.34);
    printf("Six storeys: %.0f s, against %.0f s\n", seconds, least);
    assert_between(seconds, least, 1.15 * least);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rimea_and_imo_2_and_3_one_person_keeps_its_speed_up_and_down),
        cmocka_unit_test(a_crowd_fills_stairs_to_the_flows_of_imo),
        cmocka_unit_test(imo_11_and_rimea_13_a_jam_forms_at_the_exit_and_grows_at_the_stairs),
        cmocka_unit_test(a_building_empties_at_the_flow_of_its_lowest_flight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
