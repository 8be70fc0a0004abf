/* Settings that must not show in a run: the planner, the cache, threads and instruction set. */
#include <inttypes.h>

#include "support/model_scenario.h"
#include "support/model_text.h"
#include "support/mountain.h"
#include "support/random_model.h"
#include "support/stage.h"
#include "support/threads.h"

enum { PARALLEL_CROWD = 40000, TINY_CACHE = 4096, GROUPS = 40 };

/* Plays out one variant of a script under the given settings, and returns the digest. */
typedef uint64_t script(throng_world_def def, int variant);

static uint64_t close_with_digest(stage *s) {
    uint64_t digest = stats_of(s).digest;
    close_stage(s);
    return digest;
}

static uint64_t example_crowd(throng_world_def def, const char *file, int agents, int ticks) {
    def.agents = (uint64_t)agents;
    stage s = open_stage(example_scenario(file), &def);
    run_ticks(&s, ticks);
    assert_true(stats_of(&s).finished > 0);
    return close_with_digest(&s);
}

static uint64_t station(throng_world_def def, int agents) {
    return example_crowd(def, "station.yaml", agents, 150);
}

static uint64_t errands(throng_world_def def, int agents) {
    return example_crowd(def, "errands.yaml", agents, 16);
}

static void meddle_with_hero(stage *s, const model *m, dice *d) {
    throng_activity activity = info_of(s, s->hero).activity;
    if (activity == THRONG_GONE)
        return;
    if (activity == THRONG_ACTING && one_in(d, 4))
        (one_in(d, 2) ? fail_hero_action : complete_hero_action)(s);
    if (one_in(d, 4)) {
        text fact = variable_text(roll(d, FIRST_GLOBAL));
        set_hero_fact(s, fact.chars, one_in(d, 2));
    }
    if (one_in(d, 8)) {
        text goal = task_text(random_goal(d, m));
        set_hero_goal(s, goal.chars, (throng_then)roll(d, THRONG_RESUME + 1));
    }
}

/* Unlike a comparison with the reference, this follows agents through searches and draws too. */
static uint64_t random_crowd(throng_world_def def, int seed, size_t group_size) {
    model m = random_model(seed);
    dice d = dice_from(-seed);
    m.by_weight = seed % 3 == 0;
    def.bar_seconds = 3;
    def.work_budget = THRONG_MAX_WORK_LIMIT;
    stage s = open_stage(scenario_of_model(&m), &def);

    throng_agent leaders[GROUPS];
    for (int i = 0; i < GROUPS; i++) {
        situation start = random_situation(&d);
        text facts = situation_text(&start, FIRST_GLOBAL);
        text goal = task_text(random_goal(&d, &m));
        leaders[i] = spawn_one(&s, goal.chars, facts.chars);
        spawn_many(&s, group_size - 1, goal.chars, facts.chars);
    }
    for (int tick = 0; tick < 20; tick++) {
        run_ticks(&s, 1);
        text global = variable_text(roll_between(&d, FIRST_GLOBAL, VARIABLES - 1));
        set_global(&s, global.chars, one_in(&d, 2));
        for (int i = 0; i < GROUPS; i++) {
            s.hero = leaders[i];
            meddle_with_hero(&s, &m, &d);
        }
    }
    return close_with_digest(&s);
}

static uint64_t small_random_crowd(throng_world_def def, int seed) {
    return random_crowd(def, seed, 2);
}

static uint64_t large_random_crowd(throng_world_def def, int seed) {
    return random_crowd(def, seed, PARALLEL_CROWD / GROUPS);
}

static uint64_t thinkers_among(throng_world_def def, int strollers) {
    def.work_budget = 5 * (uint64_t)SMALL_WORK_BUDGET;
    stage s = open_stage(scenario_from(MOUNTAIN), &def);
    bool some_thought = false;
    for (int tick = 0; tick < 30; tick++) {
        if (tick < 10) {
            spawn_many(&s, (size_t)strollers / 10, "Roam", NULL);
            spawn_many(&s, 2, "Famous", text_format("Height = %d", tick % 4).chars);
        }
        run_ticks(&s, 1);
        some_thought |= stats_of(&s).thinking > 0;
    }
    assert_true(some_thought && times_begun(&s, "Climb") > 0);
    return close_with_digest(&s);
}

static void assert_digest(script *play, int variant, throng_world_def def, uint64_t expected) {
    if (play(def, variant) != expected)
        fail_msg("variant %d differs with planner %d, cache %zu, %" PRIu32 " threads and simd %s",
                 variant, def.planner, def.cache_bytes, def.threads, def.simd ? def.simd : "auto");
}

static void assert_same_with_max_horizon(script *play, int variant) {
    throng_world_def def = throng_default_world();
    uint64_t expected = play(def, variant);
    def.planner = THRONG_MAX_HORIZON;
    assert_digest(play, variant, def, expected);
}

static void assert_same_with_any_cache(script *play, int variant) {
    throng_world_def def = throng_default_world();
    uint64_t expected = play(def, variant);
    def.cache_bytes = TINY_CACHE;
    assert_digest(play, variant, def, expected);
    def.cache_bytes = 0;
    assert_digest(play, variant, def, expected);
}

static void assert_same_on_any_machine(script *play, int variant) {
    throng_world_def def = throng_default_world();
    def.threads = 1;
    uint64_t expected = play(def, variant);
    def.threads = 2;
    for (size_t i = 0; (def.simd = throng_simd_name(i)); i++)
        assert_digest(play, variant, def, expected);
    def.threads = 7;
    assert_digest(play, variant, def, expected);
    def.cache_bytes = TINY_CACHE;
    assert_digest(play, variant, def, expected);
}

TEST(max_horizon_gives_the_run_that_profiles_gives) {
    assert_same_with_max_horizon(station, PARALLEL_CROWD);
    assert_same_with_max_horizon(errands, 1000);
    for (int seed = 1; seed <= 300; seed++)
        assert_same_with_max_horizon(small_random_crowd, seed);
}

TEST(the_size_of_the_cache_does_not_show) {
    assert_same_with_any_cache(station, PARALLEL_CROWD);
    assert_same_with_any_cache(errands, 1000);
    for (int seed = 1; seed <= 300; seed++)
        assert_same_with_any_cache(small_random_crowd, seed);
}

TEST(threads_and_instruction_sets_do_not_show) {
    assert_same_on_any_machine(station, PARALLEL_CROWD);
    assert_same_on_any_machine(errands, PARALLEL_CROWD);
    for (int seed = 1; seed <= 8; seed++)
        assert_same_on_any_machine(large_random_crowd, seed);
}

TEST(agents_think_equally_long_whatever_the_cache_and_machine) {
    assert_same_with_any_cache(thinkers_among, 100);
    assert_same_on_any_machine(thinkers_among, PARALLEL_CROWD);
}

TEST(the_seed_does_show) {
    throng_world_def other = throng_default_world();
    other.seed++;
    assert_int_not_equal(station(other, 600), station(throng_default_world(), 600));
}

/* A change here changes every user's runs, so make it on purpose. */
TEST(the_station_has_its_golden_digest) {
    assert_int_equal(example_crowd(throng_default_world(), "station.yaml", 600, 1200),
                     0x1ac0a6f81592c945U);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(max_horizon_gives_the_run_that_profiles_gives),
        cmocka_unit_test(the_size_of_the_cache_does_not_show),
        cmocka_unit_test(threads_and_instruction_sets_do_not_show),
        cmocka_unit_test(agents_think_equally_long_whatever_the_cache_and_machine),
        cmocka_unit_test(the_seed_does_show),
        cmocka_unit_test(the_station_has_its_golden_digest),
    };
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
