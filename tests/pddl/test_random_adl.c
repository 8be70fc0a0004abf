#include "pddl/random_adl.h"
#include "pddl/reading.h"

enum { SEEDS = 600 };

static void assert_valid(const adl *a, const throng_pddl_plan *plan) {
    unsigned state = a->start;
    int half_cost = 0;
    for (size_t i = 0; i < plan->count; i++) {
        int action = plan->steps[i][1] - '0';
        state = state_after(a, state, action, plan->steps[i][strlen("a0 o")] - '0');
        assert_int_not_equal(state, STATES);
        half_cost += a->actions[action].half_cost;
    }
    assert_true(is_goal(a, state));
    assert_true(plan->cost * 2 == half_cost);
}

static void check_strategy(const adl *a, throng_pddl *pddl, throng_strategy strategy, int least) {
    throng_pddl_plan plan;
    assert_int_equal(solve_by(pddl, strategy, &plan),
                     least == UNSOLVED ? THRONG_NO_PLAN : THRONG_OK);
    if (least == UNSOLVED)
        return;
    assert_valid(a, &plan);
    if (strategy.method == THRONG_A_STAR && strategy.heuristic != THRONG_FF &&
        strategy.heuristic != THRONG_GOAL_COUNT)
        assert_true(plan.cost * 2 == least);
}

TEST(every_search_finds_a_valid_plan_just_when_one_exists) {
    static adl a;
    int solvable = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        make_random_adl(&a, seed);
        int least = least_half_cost(&a, STATES);
        solvable += least != UNSOLVED && least > 0;
        throng_pddl *pddl = read_pddl(a.domain, a.problem);
        for (unsigned method = THRONG_GREEDY; method <= THRONG_HEURISTIC_DEPTH_FIRST; method++)
            for (unsigned heuristic = 0; heuristic <= THRONG_LM_CUT; heuristic++)
                check_strategy(&a, pddl,
                               (throng_strategy){method, heuristic, 0, seed % 2 ? "a3, a1" : NULL,
                                                 seed % 3 == 0},
                               least);
        throng_pddl_destroy(pddl);
    }
    assert_in_range(solvable, SEEDS / 5, SEEDS);
}

TEST(a_depth_limit_gives_the_cheapest_plan_within_it) {
    static adl a;
    for (int seed = 0; seed < SEEDS; seed++) {
        make_random_adl(&a, seed);
        throng_pddl *pddl = read_pddl(a.domain, a.problem);
        uint32_t depth = 1 + (uint32_t)seed % 4;
        int least = least_half_cost(&a, (int)depth);
        for (unsigned method = THRONG_GREEDY; method <= THRONG_HEURISTIC_DEPTH_FIRST; method++) {
            throng_pddl_plan plan;
            throng_status status =
                solve_by(pddl, (throng_strategy){method, .depth_limit = depth}, &plan);
            assert_int_equal(status == THRONG_OK, least != UNSOLVED);
            if (status == THRONG_NO_PLAN)
                assert_int_equal(least_half_cost(&a, STATES), UNSOLVED);
            if (status != THRONG_OK)
                continue;
            assert_valid(&a, &plan);
            assert_in_range(plan.count, 0, depth);
            assert_true(method != THRONG_A_STAR || plan.cost * 2 == least);
        }
        throng_pddl_destroy(pddl);
    }
}

static throng_scenario *import(const adl *a) {
    throng_pddl *pddl = read_pddl(a->domain, a->problem);
    throng_import_def def = throng_default_import();
    throng_builder *builder;
    throng_scenario *scenario;
    def.facts = "p0, p1, p2";
    assert_ok(throng_builder_create(NULL, &builder, NULL));
    assert_ok(throng_pddl_import(pddl, &def, builder, NULL));
    assert_ok(throng_compile(builder, &scenario, NULL));
    throng_builder_destroy(builder);
    throng_pddl_destroy(pddl);
    return scenario;
}

static unsigned state_of(const throng_scenario *scenario, throng_world *world, throng_agent agent) {
    unsigned state = 0;
    for (int bit = 0; bit < OBJECTS * PREDICATES; bit++) {
        char name[32] = "";
        uint32_t fact, value;
        SAY(name, "p%d o%d", bit / OBJECTS, bit % OBJECTS);
        assert_ok(throng_find(scenario, THRONG_FACT, name, &fact, NULL));
        assert_ok(throng_get_fact(world, &agent, 1, fact, &value, NULL));
        state |= value << bit;
    }
    return state;
}

/* Follows one agent, whose facts must be the oracle's after every tick. Returns the last ones. */
static unsigned live(const adl *a, throng_scenario *scenario, const char *goal,
                     throng_planner planner) {
    throng_world_def def = throng_default_world();
    def.planner = planner;
    throng_spawn_def spawn = throng_default_spawn();
    spawn.then = THRONG_STAY;
    throng_world *world;
    throng_agent agent;
    assert_ok(throng_find(scenario, THRONG_GOAL, goal, &spawn.goal, NULL));
    assert_ok(throng_world_create(scenario, &def, &world, NULL));
    assert_ok(throng_spawn(world, &spawn, &agent, NULL));
    unsigned state = a->start;
    for (int tick = 0; tick < 60; tick++) {
        throng_events events;
        assert_ok(throng_tick(world, &events, NULL));
        const char *ended =
            events.count ? throng_name(scenario, THRONG_ACTION, events.ended[0]) : NULL;
        if (ended && ended[0] == 'a')
            state = state_after(a, state, ended[1] - '0', ended[strlen("a0 o")] - '0');
        assert_int_equal(state_of(scenario, world, agent), state);
    }
    throng_world_destroy(world);
    return state;
}

TEST(an_agent_on_an_imported_domain_reaches_any_goal_that_it_can) {
    static adl a;
    static const formula one_fact = {ATOM, .predicate = 1, .term = 2};
    for (int seed = 0; seed < SEEDS / 2; seed++) {
        make_random_adl(&a, seed);
        throng_scenario *scenario = import(&a);
        throng_planner planner = seed % 2 ? THRONG_PROFILES : THRONG_MAX_HORIZON;
        assert_int_equal(is_goal(&a, live(&a, scenario, "Goal", planner)),
                         least_half_cost(&a, STATES) != UNSOLVED);
        a.goal = &one_fact; /* This one goes through the generated tasks. */
        assert_int_equal(is_goal(&a, live(&a, scenario, "p1 o2", planner)),
                         least_half_cost(&a, STATES) != UNSOLVED);
        throng_scenario_release(scenario);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_search_finds_a_valid_plan_just_when_one_exists),
        cmocka_unit_test(a_depth_limit_gives_the_cheapest_plan_within_it),
        cmocka_unit_test(an_agent_on_an_imported_domain_reaches_any_goal_that_it_can),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
