/* Large crowds at many areas, where choosers are dealt out at once and visitors are searched for.
 */
#include "support/dice.h"
#include "support/seeds.h"
#include "support/stage.h"
#include "support/threads.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_AREAS = 300 };

static throng_area_stats area_stats(const stage *s, uint32_t area) {
    throng_area_stats stats;
    assert_ok(throng_get_area_stats(s->world, area, &stats, NULL));
    return stats;
}

static int heads_at(const stage *s, uint32_t area) {
    throng_area_stats stats = area_stats(s, area);
    return (int)(stats.travelling + stats.queue + stats.in_use);
}

static double load_of(bool by_queue, int heads, int capacity) {
    return !by_queue ? (double)heads / capacity : heads < capacity ? 0 : heads + 1 - capacity;
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The loads that the choosers met, one by one, must be those of always taking the least. */
static int deal_trial(int seed, const void *context) {
    (void)context;
    dice d = dice_from(seed);
    bool by_queue = one_in(&d, 2);
    uint32_t areas = (uint32_t)roll_between(&d, 2, one_in(&d, 2) ? 9 : MOST_AREAS);
    throng_world_def def = throng_default_world();
    def.threads = (uint32_t)roll_between(&d, 1, 3);
    def.simd = throng_simd_name((size_t)roll(&d, 4));
    text yaml =
        text_format("actions: [{name: Pay, gives: Paid, takes: 1000, choose: %s}]\n"
                    "areas: [{name: T<i>, for: i in 1..%u, action: Pay, when_closed: wait}]\n",
                    by_queue ? "shortest queue" : "least crowded", areas);
    stage s = open_stage(scenario_from(yaml.chars), &def);
    for (int tick = 0; tick < 12; tick++) {
        int capacities[MOST_AREAS] = {0}, before[MOST_AREAS], greedy[MOST_AREAS] = {0};
        bool open[MOST_AREAS];
        for (uint32_t area = 0; area < areas; area++) {
            capacities[area] = roll_between(&d, 1, 4);
            open[area] = area == 0 || !one_in(&d, 5);
            before[area] = greedy[area] = heads_at(&s, area);
            assert_ok(throng_set_capacity(s.world, area, (uint32_t)capacities[area], NULL));
            assert_ok(throng_set_open(s.world, THRONG_AREA, area, open[area], NULL));
        }
        double expected[1024], met[1024];
        size_t choosers = (size_t)roll_between(&d, 1, 1 << roll(&d, 11)), count = 0;
        for (size_t i = 0; i < choosers; i++) {
            uint32_t best = 0;
            for (uint32_t area = 1; area < areas; area++)
                if (open[area] && load_of(by_queue, greedy[area], capacities[area]) <
                                      load_of(by_queue, greedy[best], capacities[best]))
                    best = area;
            expected[i] = load_of(by_queue, greedy[best]++, capacities[best]);
        }
        spawn_many(&s, choosers, "Paid", "");
        run_ticks(&s, 1);
        for (uint32_t area = 0; area < areas; area++)
            for (int heads = before[area]; heads < heads_at(&s, area); heads++) {
                assert_true(open[area] && count < choosers);
                met[count++] = load_of(by_queue, heads, capacities[area]);
            }
        assert_int_equal(count, choosers);
        qsort(met, count, sizeof *met, by_value);
        assert_memory_equal(met, expected, count * sizeof *met);
    }
    close_stage(&s);
    return 0;
}

TEST(choosers_meet_the_loads_that_they_would_by_choosing_in_turn) {
    try_seeds(40, deal_trial, NULL);
}

TEST(each_chooser_is_as_likely_to_pick_any_of_the_areas_that_tie) {
    enum { AREAS = 70, CHOOSERS = 3, TICKS = 7000, EXPECTED = TICKS / AREAS };
    stage s = open_stage(
        scenario_from("actions: [{name: Pay, takes: 1, choose: shortest queue}]\n"
                      "tasks: [{name: Shop, methods: [{do: [Pay, Shop]}]}]\n"
                      "areas: [{name: T<i>, for: i in 1..70, action: Pay, capacity: 1}]\n"),
        NULL);
    spawn_many(&s, CHOOSERS, "Shop", "");
    int picks[CHOOSERS][AREAS] = {{0}};
    for (int tick = 0; tick < TICKS; tick++) {
        run_ticks(&s, 1);
        assert_int_equal(s.events.count, CHOOSERS);
        for (int i = 0; i < CHOOSERS; i++)
            picks[i][s.events.areas[i]]++;
    }
    for (int i = 0; i < CHOOSERS; i++) {
        double chi_squared = 0;
        for (int area = 0; area < AREAS; area++)
            chi_squared += (picks[i][area] - EXPECTED) * (picks[i][area] - EXPECTED);
        assert_true(chi_squared / EXPECTED < 112); /* One in a thousand, for 69 degrees. */
    }
    close_stage(&s);
}

/* Exactly those at a closing area are displaced, as a look at every agent tells. */
static int closing_trial(int seed, const void *context) {
    enum { CROWD = 9000, AREAS = 200 };
    (void)context;
    dice d = dice_from(seed);
    throng_world_def def = throng_default_world();
    def.threads = (uint32_t)roll_between(&d, 1, 3);
    stage s = open_stage(
        scenario_from("actions: [{name: Eat, takes: 1..9}]\n"
                      "tasks: [{name: Graze, methods: [{do: [Eat, Graze]}]}]\n"
                      "areas: [{name: T<i>, for: i in 1..200, action: Eat, at: [<i/20>, 0],\n"
                      "         capacity: 20, weight: <1/(i*i)>}]\n"),
        &def);
    spawn_many(&s, CROWD, "Graze", "");
    size_t displaced = 0;
    for (int round = 0; round < 12; round++) {
        run_ticks(&s, roll_between(&d, 1, 3));
        bool closes[AREAS] = {false};
        for (int i = 1 << roll(&d, 7); i > 0; i--)
            closes[roll(&d, 1 + roll(&d, AREAS - 1))] = true;
        static bool expected[CROWD];
        size_t count = 0;
        for (size_t row = 0; row < CROWD; row++)
            count += expected[row] = closes[info_of(&s, throng_agent_at(s.world, row)).area];
        for (uint32_t area = 0; area < AREAS; area++)
            assert_ok(throng_set_open(s.world, THRONG_AREA, area, !closes[area], NULL));
        run_ticks(&s, 1);
        displaced += count;
        for (size_t i = 0; i < s.events.count; i++) {
            bool is_displaced = s.events.flags[i] & THRONG_DISPLACED;
            assert_int_equal(is_displaced, expected[s.events.agents[i] >> 32]);
            count -= is_displaced;
        }
        assert_int_equal(count, 0);
    }
    close_stage(&s);
    return displaced > 0;
}

TEST(a_closure_finds_all_the_visitors_of_its_areas_and_no_others) {
    assert_true(try_seeds(8, closing_trial, NULL) == 1);
}

TEST(an_event_in_an_area_reaches_and_times_just_those_who_are_in_it) {
    stage s =
        open_stage(scenario_from("actions: [{name: Sit, takes: 99}, {name: Cheer, takes: 4}]\n"
                                 "areas: [{name: S<i>, for: i in 1..3, action: Sit}]\n"
                                 "entries: [{name: In, goals: Sit, agents: 5000}]\n"
                                 "events: [{at: 5, in: S2, goal: Cheer}]\n"),
                   NULL);
    run_ticks(&s, 5);
    uint64_t inside = area_stats(&s, 1).in_use;
    run_ticks(&s, 10);
    throng_event_time timed;
    assert_ok(throng_get_event_time(s.world, 0, &timed, NULL));
    assert_true(inside > 1000 && stats_of(&s).left == inside && area_stats(&s, 1).in_use == 0);
    assert_true(timed.agents == inside && timed.unfinished == 0 && timed.seconds == 4);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        seeded_test(choosers_meet_the_loads_that_they_would_by_choosing_in_turn),
        cmocka_unit_test(each_chooser_is_as_likely_to_pick_any_of_the_areas_that_tie),
        seeded_test(a_closure_finds_all_the_visitors_of_its_areas_and_no_others),
        cmocka_unit_test(an_event_in_an_area_reaches_and_times_just_those_who_are_in_it),
    };
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
