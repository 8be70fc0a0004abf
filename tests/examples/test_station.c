#include "venue.h"

static void assert_boarding_only_at_standing_trains(const stage *s) {
    for (int p = 1; p <= 12; p++) {
        uint32_t board = index_of(s->scenario, THRONG_ACTION, text_format("BoardTrain%d", p).chars);
        uint32_t here = index_of(s->scenario, THRONG_GLOBAL, text_format("Train%dHere", p).chars);
        uint32_t platform = index_of(s->scenario, THRONG_AREA, text_format("Platform%d", p).chars);
        for (size_t i = 0; i < s->events.count; i++)
            if (s->events.begun[i] == board)
                assert_true(throng_get_global(s->world, here) && s->events.areas[i] == platform);
    }
}

/* An agent that waits on stays where it is, which is no choice. */
static void count_choices_of_hall(const stage *s, uint64_t chosen[6]) {
    uint32_t first = index_of(s->scenario, THRONG_AREA, "Hall1");
    for (size_t i = 0; i < s->events.count; i++)
        if (s->events.areas[i] - first < 6 && s->events.ended[i] != s->events.begun[i])
            chosen[s->events.areas[i] - first]++;
}

TEST(passengers_buy_a_ticket_pass_the_gate_wait_and_board) {
    stage s = open_example("station-full.yaml", NULL);
    assert_int_equal(throng_count(s.scenario, THRONG_AREA), 2 + 1 + 6 + 12 + 1);
    uint64_t chosen[6] = {0};
    while (seconds_of(&s) < 10 * MINUTES) {
        run_ticks(&s, 1);
        assert_boarding_only_at_standing_trains(&s);
        count_choices_of_hall(&s, chosen);
    }
    uint64_t tickets = area_named(&s, "Booth1").served + area_named(&s, "Booth2").served;
    assert_in_range(100 * tickets / area_named(&s, "Gate").served, 45, 56);
    assert_int_equal(area_named(&s, "Booth1").most_in_use, 4);
    uint64_t choices = 0;
    for (size_t h = 0; h < COUNT_OF(chosen); h++)
        choices += chosen[h];
    assert_true(choices > 500);
    for (size_t h = 0; h < COUNT_OF(chosen); h++)
        assert_in_range(chosen[h], choices / 8, choices * 2 / 9);
    for (int p = 1; p <= 12; p++) {
        assert_in_range(times_begun(&s, text_format("BoardTrain%d", p).chars), 70, 170);
        assert_in_range(times_begun(&s, text_format("LeaveStation%d", p).chars), 100, 190);
    }
    assert_int_equal(stats_of(&s).stuck, 0);
    close_stage(&s);
}

static double booth_wait_with(const char *setting, uint64_t crowd) {
    stage s = open_example("station-full.yaml", setting);
    run_ticks(&s, 1);
    assert_int_equal(stats_of(&s).spawned, crowd);
    run_to(&s, 2 * MINUTES);
    double wait = area_named(&s, "Booth1").mean_wait;
    close_stage(&s);
    return wait;
}

TEST(a_larger_crowd_waits_no_longer) {
    assert_true(booth_wait_with("crowd=20000", 20000) < 1.2 * booth_wait_with(NULL, 600));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(passengers_buy_a_ticket_pass_the_gate_wait_and_board),
        cmocka_unit_test(a_larger_crowd_waits_no_longer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
