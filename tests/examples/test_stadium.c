#include "venue.h"

enum { STANDS = 6, WAVE = 17 * MINUTES + 30, HALF_TIME = 20 * MINUTES, WHISTLE = 30 * MINUTES };

static throng_area_stats stand(const stage *s, int index) {
    return area_named(s, text_format("Stand%c", 'A' + index).chars);
}

static void check_ingress(stage *s, uint32_t seated[STANDS]) {
    run_to(s, WAVE - 1);
    uint64_t total = 0;
    for (int i = 0; i < STANDS; i++) {
        total += seated[i] = stand(s, i).in_use;
        assert_in_range(seated[i], 300, 400);
    }
    assert_int_equal(total, stats_of(s).spawned);
}

static void check_wave(stage *s, const uint32_t seated[STANDS]) {
    uint32_t cheer = index_of(s->scenario, THRONG_ACTION, "Cheer");
    for (int step = 0; step < 2 * STANDS; step++) {
        run_to(s, WAVE + 5 * step);
        uint32_t reached = index_of(s->scenario, THRONG_AREA, "StandA") + (uint32_t)step % STANDS;
        uint32_t cheering = 0;
        for (size_t i = 0; i < s->events.count; i++) {
            if (s->events.begun[i] == cheer) {
                assert_int_equal(s->events.areas[i], reached);
                cheering++;
            }
        }
        assert_in_range(100 * cheering / seated[step % STANDS], 65, 95);
    }
}

static void check_half_time(stage *s, const uint32_t seated[STANDS]) {
    run_to(s, HALF_TIME + 30);
    assert_in_range(times_begun(s, "BuySnack"), 120, 300);
    for (int i = 0; i < STANDS; i++)
        assert_int_equal(stand(s, i).in_use, seated[i]);
    run_to(s, WHISTLE - 1);
    for (int i = 0; i < STANDS; i++) {
        assert_int_equal(stand(s, i).travelling, 0);
        assert_int_equal(stand(s, i).most_in_use, seated[i]);
    }
}

static void check_egress(stage *s) {
    uint64_t everyone = stats_of(s).spawned;
    run_to(s, WHISTLE + 30);
    assert_in_range(100 * times_begun(s, "GoHome") / everyone, 43, 57);
    run_to(s, WHISTLE + 61);
    assert_int_equal(times_begun(s, "GoHome"), everyone);
    run_to_end(s, WHISTLE + 6 * MINUTES);
}

TEST(fans_take_seats_make_a_wave_keep_their_seats_and_go_home) {
    stage s = open_example("stadium.yaml", NULL);
    uint32_t seated[STANDS];
    check_ingress(&s, seated);
    check_wave(&s, seated);
    check_half_time(&s, seated);
    check_egress(&s);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fans_take_seats_make_a_wave_keep_their_seats_and_go_home),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
