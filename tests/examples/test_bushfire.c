#include "bushfire/region.h"
#include "support/check.h"

static toll run_with(const char *change, size_t residents, uint32_t threads) {
    model model;
    throng_scenario *scenario =
        load_model(&model, THRONG_EXAMPLES "/bushfire/bushfire.yaml", &change, change != NULL);
    toll toll = run_region(&model, scenario, residents, 1, threads);
    throng_scenario_release(scenario);
    return toll;
}

static uint64_t dead_of(const toll *toll) {
    uint64_t dead = 0;
    for (int state = 0; state < STATES; state++)
        dead += toll->deaths[state];
    return dead;
}

TEST(residents_pass_through_all_six_states_and_none_is_lost) {
    toll toll = run_with("last_tick=60", 4550, 1);
    for (int state = 0; state < STATES; state++) {
        assert_true(toll.entered[state] > 0);
        assert_in_range(toll.deaths[state], state != UNAWARE, toll.entered[state]);
    }
    assert_true(toll.entered[SHELTERED] > 0 && toll.outlasted > 0);
    assert_int_equal(dead_of(&toll) + toll.entered[SHELTERED] + toll.outlasted, 4550);
    assert_int_equal(run_with("last_tick=60", 4550, 3).digest, toll.digest);
}

TEST(those_who_never_notice_or_never_decide_die_passive) {
    toll blind = run_with("detection=0", 100, 1), dithering = run_with("decide_chance=0", 100, 1);
    assert_true(dead_of(&blind) > 50 && dead_of(&dithering) > 50);
    assert_int_equal(blind.deaths[UNAWARE], dead_of(&blind));
    assert_int_equal(dithering.deaths[UNAWARE] + dithering.deaths[INDECISIVE], dead_of(&dithering));
}

TEST(deciding_sooner_and_fighting_harder_save_lives) {
    toll usual = run_with(NULL, 1000, 1), prompt = run_with("decide_chance=1", 1000, 1);
    toll feeble = run_with("fighting=0", 1000, 1);
    assert_true(dead_of(&prompt) < dead_of(&usual) && dead_of(&usual) < dead_of(&feeble));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(residents_pass_through_all_six_states_and_none_is_lost),
        cmocka_unit_test(those_who_never_notice_or_never_decide_die_passive),
        cmocka_unit_test(deciding_sooner_and_fighting_harder_save_lives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
