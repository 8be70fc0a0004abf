/* Random venues under a random host that also edits them, with an auditor watching every tick. */
#include "support/auditor.h"
#include "support/heap.h"

typedef struct trial {
    int seed, scale, ticks;
    throng_world_def world;
    /* Edits between the host's own, which should change nothing. */
    bool reloads, makes_bad_edits;
} trial;

typedef struct host {
    const trial *trial;
    dice dice;
    random_venue venue;
    auditor books;
} host;

static trial trial_of(int seed) {
    trial made = {.seed = seed, .scale = 1, .ticks = 80, .world = throng_default_world()};
    made.world.seed = (uint64_t)seed;
    made.world.threads = 1;
    made.world.times_journeys = true;
    return made;
}

static uint32_t index_named(const host *self, throng_kind kind, const char *name) {
    uint32_t index = THRONG_NONE;
    const throng_scenario *scenario = throng_world_scenario(self->books.world);
    assert_ok_on_retry(throng_find(scenario, kind, name, &index, NULL));
    return index;
}

static void steer_agent(host *self, tracked_agent *agent) {
    throng_world *world = self->books.world;
    const throng_agent *id = &agent->id;
    throng_agent_info info = info_of(&(stage){.world = world}, *id);
    uint32_t goal = index_named(self, THRONG_GOAL, venue_goals[roll(&self->dice, 4)]);
    throng_then then = (throng_then)roll(&self->dice, 3);
    bool has_areas = throng_count(throng_world_scenario(world), THRONG_AREA) > 0;
    int call = roll(&self->dice, has_areas ? 7 : 4);
    agent->singled_out = true;
    if (call == 0) {
        assert_ok_on_retry(throng_remove(world, id, 1, NULL, NULL));
        agent->id = 0;
        self->books.removed++;
    } else if (call == 1) {
        assert_ok_on_retry(throng_set_goal(world, id, 1, goal, then, NULL, NULL));
    } else if (call == 2 && info.activity == THRONG_ACTING) {
        assert_ok_on_retry(throng_fail(world, id, &info.serial, 1, NULL, NULL));
    } else if (call == 3 && info.activity == THRONG_ACTING) {
        assert_ok_on_retry(throng_complete(world, id, &info.serial, 1, NULL, NULL));
    } else if (call == 4) {
        assert_ok_on_retry(throng_release(world, id, 1, NULL, NULL));
        agent->seat = NOTHING;
    } else if (call == 5) {
        assert_ok_on_retry(throng_set_speed(world, id, 1, 0.5, NULL, NULL));
    } else if (call == 6) {
        assert_ok_on_retry(throng_set_positions(world, id, (const double[]){9, 2}, 1, NULL, NULL));
    }
}

static void steer_area(host *self) {
    throng_world *world = self->books.world;
    uint32_t count = throng_count(throng_world_scenario(world), THRONG_AREA);
    uint32_t area = (uint32_t)roll(&self->dice, (int)count);
    uint32_t capacity = draw_capacity(&self->venue, &self->dice);
    int call = roll(&self->dice, 4);
    if (count > 0 && call == 0)
        assert_ok_on_retry(throng_set_capacity(world, area, capacity, NULL));
    else if (count > 0)
        assert_ok_on_retry(throng_set_open(world, THRONG_AREA, area, call > 1, NULL));
}

static uint64_t hash_of_facts(const host *self) {
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(venue_facts); i++) {
        uint32_t fact = index_named(self, THRONG_FACT, venue_facts[i]), value = 0;
        for (uint32_t number = 0; number < self->books.spawned; number++) {
            const throng_agent *id = &self->books.agents[number].id;
            assert_ok(throng_get_fact(self->books.world, id, 1, fact, &value, NULL));
            hash = hash * 31 + value;
        }
    }
    return hash;
}

static void reload(host *self) {
    uint64_t facts = hash_of_facts(self);
    throng_builder *builder = build_venue(&self->venue, &self->trial->world.allocator);
    assert_ok_on_retry(throng_edit(self->books.world, builder, NULL));
    throng_builder_destroy(builder);
    AUDIT(&self->books, hash_of_facts(self) == facts, 0);
}

static void make_bad_edit(host *self) {
    random_venue other = draw_venue(&(dice){self->books.tick}, 1);
    scene s = {.builder = build_venue(&other, NULL)};
    AREA(&s, "Nowhere", .actions = "Nothing");
    assert_int_equal(throng_edit(self->books.world, s.builder, NULL), THRONG_BAD_INPUT);
    close_scene(&s);
}

static void act_between_ticks(host *self) {
    while (one_in(&self->dice, 2)) {
        int call = roll(&self->dice, 8), number = roll(&self->dice, (int)self->books.spawned);
        if (call == 0) {
            venue_change change = change_venue(&self->venue, &self->dice);
            reload(self);
            enter_edit(&self->books, change);
        } else if (call == 1) {
            steer_area(self);
        } else if (self->books.agents[number].id) {
            steer_agent(self, &self->books.agents[number]);
        }
    }
    if (self->trial->reloads)
        reload(self);
    if (self->trial->makes_bad_edits)
        make_bad_edit(self);
}

static uint64_t digest_of(trial plan) {
    host self = {&plan, dice_from(plan.seed), .books = {.seed = plan.seed, .venue = &self.venue}};
    self.venue = draw_venue(&self.dice, plan.scale);
    throng_builder *builder = build_venue(&self.venue, &plan.world.allocator);
    throng_scenario *scenario = NULL;
    assert_ok_on_retry(throng_compile(builder, &scenario, NULL));
    assert_ok_on_retry(throng_world_create(scenario, &plan.world, &self.books.world, NULL));
    throng_builder_destroy(builder);
    throng_scenario_release(scenario);

    for (int tick = 0; tick < plan.ticks; tick++) {
        throng_events events;
        assert_ok_on_retry(throng_tick(self.books.world, &events, NULL));
        audit_tick(&self.books, &events);
        act_between_ticks(&self);
    }
    uint64_t digest = stats_of(&(stage){.world = self.books.world}).digest;
    throng_world_destroy(self.books.world);
    free(self.books.agents);
    return digest;
}

static void assert_same_run(trial varied, uint64_t expected, const char *variation) {
    if (digest_of(varied) != expected)
        fail_msg("seed %d runs otherwise with %s", varied.seed, variation);
}

TEST(every_rule_holds_under_random_calls_and_edits) {
    for (int seed = 1; seed <= 700; seed++)
        digest_of(trial_of(seed));
}

TEST(an_edit_that_changes_nothing_changes_no_event) {
    for (int seed = 1; seed <= 60; seed++) {
        trial reloading = trial_of(seed);
        reloading.reloads = true;
        assert_same_run(reloading, digest_of(trial_of(seed)), "reloads");
    }
}

TEST(a_refused_edit_changes_nothing) {
    for (int seed = 1; seed <= 20; seed++) {
        trial erring = trial_of(seed);
        erring.makes_bad_edits = true;
        assert_same_run(erring, digest_of(trial_of(seed)), "refused edits");
    }
}

TEST(neither_the_cache_nor_the_planner_changes_the_run) {
    for (int seed = 1; seed <= 60; seed++) {
        trial uncached = trial_of(seed), cramped = uncached, whole = uncached;
        uint64_t expected = digest_of(uncached);
        uncached.world.cache_bytes = 0;
        cramped.world.cache_bytes = 8192;
        whole.world.planner = THRONG_MAX_HORIZON;
        assert_same_run(uncached, expected, "no cache");
        assert_same_run(cramped, expected, "a small cache");
        assert_same_run(whole, expected, "max-horizon");
    }
}

/* The crowd is large enough that its passes are shared among threads. */
TEST(neither_threads_nor_instruction_sets_change_the_run) {
    for (int seed = 1; seed <= 4; seed++) {
        trial large = trial_of(seed);
        large.scale = 1500;
        large.ticks = 20;
        uint64_t expected = digest_of(large);
        for (uint32_t i = 0; (large.world.simd = throng_simd_name(i)); i++) {
            large.world.threads = 2 + i;
            assert_same_run(large, expected, large.world.simd);
        }
    }
}

TEST(any_allocation_may_fail_in_a_tick_or_an_edit) {
    for (int seed = 1; seed <= 3; seed++) {
        heap flaky = {0};
        trial plan = trial_of(seed);
        plan.ticks = 20;
        plan.world.allocator = allocator_of(&flaky);
        uint64_t expected = digest_of(plan);
        for (size_t nth = flaky.allocations; nth > 0; nth--) {
            flaky = (heap){.failing_at = nth};
            assert_same_run(plan, expected, text_format("allocation %zu failing", nth).chars);
            assert_int_equal(flaky.bytes_held, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rule_holds_under_random_calls_and_edits),
        cmocka_unit_test(an_edit_that_changes_nothing_changes_no_event),
        cmocka_unit_test(a_refused_edit_changes_nothing),
        cmocka_unit_test(neither_the_cache_nor_the_planner_changes_the_run),
        cmocka_unit_test(neither_threads_nor_instruction_sets_change_the_run),
        cmocka_unit_test(any_allocation_may_fail_in_a_tick_or_an_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
