/* Among many methods the engine draws, or uses an index; these tests look at every method. */
#include "support/stage.h"
#include "support/threads.h"

#include <math.h>

enum { CROWD = 40000, SHOPS = 60 };

static uint64_t visits_to(const stage *s, int shop) {
    return times_begun(s, text_format("Visit%d", shop).chars);
}

static void assert_about(uint64_t count, double expected) {
    assert_true(fabs((double)count - expected) <= 5 * sqrt(expected));
}

/* Shop i weighs i, and those from `first_open` on are open. The others fail as `steps` has it. */
static void assert_shares_by_weight(const char *steps, int first_open) {
    text yaml = text_format(
        "facts: Key\n"
        "actions: [{name: Visit<i>, for: i in 1..60}, {name: Unlock, needs: Key}]\n"
        "tasks:\n"
        "- {name: Try, methods: [do: Unlock, do: [Unlock, Unlock]]}\n"
        "- {name: Shop, choose: weight, methods: [{for: i in 1..%d, weight: <i>, do: [%s]},\n"
        "                                 {for: i in %d..60, weight: <i>, do: Visit<i>}]}\n",
        first_open - 1, steps, first_open);
    stage s = open_stage(scenario_from(yaml.chars), NULL);
    spawn_many(&s, CROWD / 4, "Shop", NULL);
    run_ticks(&s, 1);
    double total = (first_open + SHOPS) * (SHOPS - first_open + 1) / 2.0;
    for (int shop = 1; shop <= SHOPS; shop++)
        assert_about(visits_to(&s, shop), shop < first_open ? 0 : CROWD / 4.0 * shop / total);
    close_stage(&s);
}

TEST(weights_hold_among_the_methods_that_work_however_the_others_fail) {
    for (int first_open = 2; first_open < SHOPS; first_open += 28) {
        assert_shares_by_weight("Visit<i>, Unlock", first_open);
        assert_shares_by_weight("Visit<i>, Try", first_open);
    }
}

TEST(a_round_of_draws_learns_a_profile_for_each_method_and_not_for_each_pair) {
    const char *yaml = "actions: [{name: Visit<i>, for: i in 1..60}]\n"
                       "tasks: [{name: Shop, choose: weight,\n"
                       "         methods: [{for: i in 1..60, do: [Visit<i>, Shop]}]}]\n";
    throng_world_def def = throng_default_world();
    def.threads = 1;
    stage s = open_stage(scenario_from(yaml), &def);
    spawn_many(&s, CROWD, "Shop", NULL);
    run_ticks(&s, 3);
    assert_in_range(stats_of(&s).profile_misses, SHOPS, 4 * SHOPS);
    assert_about(visits_to(&s, 7), 3.0 * CROWD / SHOPS);
    close_stage(&s);
}

/* Shop i is at (i, i * i % 17). Every third needs a key, and shop 20 is closed. */
static stage open_street(const char *rule, const char *rest, uint32_t threads) {
    text yaml = text_format(
        "facts: Key\n"
        "actions:\n"
        "- {name: Visit<3 * i>, for: i in 1..20, needs: Key, takes: 1000}\n"
        "- {name: Visit<3 * i - j>, for: [i in 1..20, j in 1..2], takes: 1000}\n"
        "tasks: [{name: Shop, choose: %s, methods: [{for: i in 1..60, do: Visit<i>}]}]\n"
        "areas: [{name: At<i>, for: i in 1..60, action: Visit<i>, at: [<i>, <i * i - 17 * floor(i "
        "* i / 17)>]}]\n"
        "events: [{at: 0, close: At20}]\n%s",
        rule, rest);
    throng_world_def def = throng_default_world();
    def.threads = threads;
    return open_stage(scenario_from(yaml.chars), &def);
}

static bool is_usable(int shop) {
    return shop % 3 != 0 && shop != 20;
}

static double metres_to(int shop, double x, double y) {
    return hypot(shop - x, shop * shop % 17 - y);
}

TEST(each_agent_takes_the_nearest_method_that_works) {
    for (int door = 0; door < 25; door++) {
        double x = 2.53 * door, y = 0.71 * (door * 7 % 25);
        text entry =
            text_format("entries: [{name: E, goals: Shop, agents: 3, at: [%g, %g]}]\n", x, y);
        stage s = open_street("distance", entry.chars, 1);
        run_ticks(&s, 1);
        int nearest = 1;
        for (int shop = 2; shop <= SHOPS; shop++)
            if (is_usable(shop) && metres_to(shop, x, y) < metres_to(nearest, x, y))
                nearest = shop;
        assert_int_equal(visits_to(&s, nearest), 3);
        close_stage(&s);
    }
}

TEST(agents_that_are_nowhere_spread_evenly) {
    stage s = open_street("distance", "", 1);
    spawn_many(&s, CROWD, "Shop", NULL);
    run_ticks(&s, 1);
    for (int shop = 1; shop <= SHOPS; shop++)
        assert_about(visits_to(&s, shop), is_usable(shop) ? CROWD / 39.0 : 0);
    close_stage(&s);
}

static uint64_t digest_of_filling_the_least_crowded(uint32_t threads) {
    stage s = open_street("crowding", "", threads);
    uint64_t before[SHOPS + 1] = {0};
    for (int tick = 0; tick < 60; tick++) {
        uint64_t least = UINT64_MAX;
        for (int shop = 1; shop <= SHOPS; shop++)
            if (is_usable(shop) && (before[shop] = visits_to(&s, shop)) < least)
                least = before[shop];
        spawn_many(&s, tick == 50 ? 9000 : 7, "Shop", NULL);
        run_ticks(&s, 1);
        for (int shop = 1; shop <= SHOPS; shop++)
            if (!is_usable(shop) || before[shop] > least)
                assert_int_equal(visits_to(&s, shop), before[shop]);
    }
    assert_int_equal(stats_of(&s).steps, 9000 + 59 * 7);
    uint64_t digest = stats_of(&s).digest;
    close_stage(&s);
    return digest;
}

TEST(each_agent_takes_a_least_crowded_method_that_works_on_any_number_of_threads) {
    assert_int_equal(digest_of_filling_the_least_crowded(1),
                     digest_of_filling_the_least_crowded(3));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weights_hold_among_the_methods_that_work_however_the_others_fail),
        cmocka_unit_test(a_round_of_draws_learns_a_profile_for_each_method_and_not_for_each_pair),
        cmocka_unit_test(each_agent_takes_the_nearest_method_that_works),
        cmocka_unit_test(agents_that_are_nowhere_spread_evenly),
        cmocka_unit_test(
            each_agent_takes_a_least_crowded_method_that_works_on_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
