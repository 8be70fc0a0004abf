/* Areas with no room, weights, and the results that limits give. Ticks last a second. */
#include "support/strollers.h"

static uint64_t served_at_main(const char *choose) {
    stage s = open_timed(1, text_format("actions: [{name: Go%s}]\n"
                                        "areas: [{name: Main, action: Go, weight: 9}, "
                                        "{name: Side, action: Go}]\n"
                                        "entries: [{name: In, goals: Go, agents: 2000}]\n",
                                        choose)
                                .chars);
    run_until_empty(&s, 10);
    uint64_t served = served_at(&s, "Main");
    close_stage(&s);
    return served;
}

TEST(weights_count_unless_the_draw_is_to_be_even) {
    assert_in_range(served_at_main(""), 1750, 1850);
    assert_in_range(served_at_main(", choose: nearest"), 1750, 1850);
    assert_in_range(served_at_main(", choose: random"), 920, 1080);
}

/* Erlang's B formula gives 0.346 for three lines and a load of three. */
TEST(with_no_waiting_room_calls_are_lost_as_erlang_says) {
    stage s = open_timed(1, "actions: [{name: Talk, takes: exponential 100}]\n"
                            "tasks: [{name: Call, methods: [{do: Talk}, {do: []}]}]\n"
                            "areas: [{name: Lines, action: Talk, capacity: 3, longest_queue: 0}]\n"
                            "entries: [{name: Town, goals: Call, rate: 0.03}]\n");
    run_ticks(&s, 400000);
    throng_area_stats lines = stats_at(&s, "Lines");
    assert_between((double)lines.turned_away / (double)stats_of(&s).spawned, 0.325, 0.367);
    assert_int_equal(lines.longest_queue, 0);
    close_stage(&s);
}

#define TWO_DESKS                                                                                  \
    "actions: [{name: Pay, takes: 10, choose: nearest}]\n"                                         \
    "entries: [{name: In, goals: Pay, agents: 4, at: [0, 0]}]\n"                                   \
    "areas:\n  - {name: Near, action: Pay, at: [0, 0], capacity: 1}\n"

TEST(a_line_leaves_a_desk_with_no_places_for_one_that_can_serve) {
    stage s = open_timed(1, TWO_DESKS "  - {name: Far, action: Pay, at: [6, 0], capacity: 1}\n");
    run_ticks(&s, 3);
    assert_ok(throng_set_capacity(s.world, 0, THRONG_NO_ROOM, NULL));
    run_until_empty(&s, 60);
    assert_int_equal(served_at(&s, "Near"), 1);
    assert_int_equal(served_at(&s, "Far"), 3);
    close_stage(&s);
}

TEST(a_line_waits_at_the_only_desk_until_it_has_places_again) {
    stage s = open_timed(1, TWO_DESKS "events: [{at: 3, capacity: {Near: 0}}, "
                                      "{at: 100, capacity: {Near: 3}}]\n");
    run_ticks(&s, 50);
    throng_area_stats near = stats_at(&s, "Near");
    assert_true(near.served == 1 && near.unserved == 3 && near.longest_wait == 50);
    assert_true(run_until_empty(&s, 200) == 110);
    assert_true(journeys_to(&s, "Pay").mean_delay == 75);
    close_stage(&s);
}

TEST(time_stuck_after_giving_up_or_before_a_closed_exit_is_delay) {
    static const char *const limits[] = {"capacity: 1, longest_queue: 0", "closed: true"};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        stage s = open_timed(1, text_format("actions: [{name: Out, takes: 20}]\n"
                                            "areas: [{name: Door, action: Out, %s}]\n"
                                            "entries: [{name: In, goals: Out, agents: 5}]\n"
                                            "events: [{at: 100, open: Door}]\n",
                                            limits[i])
                                    .chars);
        run_until_empty(&s, 300);
        throng_journey_stats out = journeys_to(&s, "Out");
        assert_between(out.mean_delay, 0.9 * (out.mean - 20), out.mean - 20);
        close_stage(&s);
    }
}

TEST(use_is_over_the_time_that_an_area_was_open) {
    stage s = open_timed(1, "actions: [{name: Pay, takes: 10}]\n"
                            "areas: [{name: Desk, action: Pay, capacity: 1, when_closed: wait}]\n"
                            "entries: [{name: In, goals: Pay, agents: 10}]\n"
                            "events: [{at: 50, close: Desk}, {at: 150, open: Desk}]\n");
    run_until_empty(&s, 300);
    assert_between(stats_at(&s, "Desk").use, 0.99, 1);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weights_count_unless_the_draw_is_to_be_even),
        cmocka_unit_test(with_no_waiting_room_calls_are_lost_as_erlang_says),
        cmocka_unit_test(a_line_leaves_a_desk_with_no_places_for_one_that_can_serve),
        cmocka_unit_test(a_line_waits_at_the_only_desk_until_it_has_places_again),
        cmocka_unit_test(time_stuck_after_giving_up_or_before_a_closed_exit_is_delay),
        cmocka_unit_test(use_is_over_the_time_that_an_area_was_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
