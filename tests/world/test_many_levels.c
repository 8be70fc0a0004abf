/* Floors whose levels are too many to lie in one column. */
#include "support/restaging.h"
#include "support/strollers.h"

/* Small storeys on a podium. The area and the closed ground reach far past their levels. */
static text tower(int top) {
    return text_format(
        "floor:\n  parts: [{at: [1000..1200, 0..200]},\n"
        "          {for: l in 1..%d, level: <l>, at: [1000..1012, 0..8]}]\n"
        "  ground: [{level: 2, at: [900..1100, 6..7], closed: true}]\n"
        "  stairs: [{for: l in 0..2, from: [1010..1012, 0..2], from_level: <l+1>,\n"
        "            to: [1000..1002, 0..2], to_level: <l>, takes: 2}]\n"
        "actions: [{name: Leave}]\n"
        "areas: [{name: Exit, action: Leave, level: 1, at: [1006..1100, 0..8]}]\n"
        "entries: [{name: In, level: 3, at: [1001..1011, 1..8], agents: 20, goals: Leave}]\n",
        top);
}

static void assert_view_agrees(const stage *s, bool is_column) {
    throng_walker_view view;
    assert_ok(throng_view_walkers(s->world, &view, NULL));
    assert_true(view.level_depth == (is_column ? 208 : 0) && view.rows.count >= 10);
    for (size_t i = 0; i < view.rows.count; i++) {
        double xy[] = {((const float *)view.x.data)[i], ((const float *)view.y.data)[i]};
        throng_position at;
        assert_ok(throng_positions_in_view(s->world, xy, 1, &at, NULL));
        assert_int_equal(at.level == THRONG_NONE, xy[1] < 0);
        if (xy[1] < 0)
            continue;
        throng_agent agent = throng_agent_at(s->world, ((const uint32_t *)view.rows.data)[i]);
        assert_true(at.level == position_of(s, agent).level);
        assert_true(metres_between(at, position_of(s, agent)) == 0);
        assert_true(is_within(at, (rectangle){1000, 0, 1012, 8}));
    }
}

TEST(people_walk_down_a_tower_as_down_a_low_building) {
    double seconds[2];
    size_t bytes[2];
    for (int is_tall = 0; is_tall < 2; is_tall++) {
        stage s = open_timed(0.5, tower(is_tall ? 300 : 30).chars);
        run_ticks(&s, 20);
        assert_view_agrees(&s, !is_tall);
        assert_int_equal(stats_of(&s).finished, 0);
        bytes[is_tall] = stats_of(&s).memory_bytes;
        seconds[is_tall] = run_until_empty(&s, 100);
        close_stage(&s);
    }
    assert_between(seconds[1] - seconds[0], -4, 4);
    assert_true(bytes[1] < 2 * bytes[0]);
}

TEST(walkers_keep_their_places_when_the_levels_are_laid_out_anew) {
    static const int tops[] = {300, 300, 120, 30};
    stage s = open_stage(scenario_from(tower(30).chars), NULL);
    for (size_t i = 0; i < COUNT_OF(tops); i++) {
        run_ticks(&s, 4);
        throng_walker before[20], after[20];
        assert_int_equal(throng_list_walkers(s.world, before, 20), 20);
        save_and_restore(&s, tower(tops[i]).chars);
        assert_int_equal(throng_list_walkers(s.world, after, 20), 20);
        for (size_t k = 0; k < 20; k++) {
            assert_int_equal(after[k].at.level, before[k].at.level);
            assert_between(metres_between(after[k].at, before[k].at), 0, 0.001);
        }
    }
    run_until_empty(&s, 100);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(people_walk_down_a_tower_as_down_a_low_building),
        cmocka_unit_test(walkers_keep_their_places_when_the_levels_are_laid_out_anew),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
