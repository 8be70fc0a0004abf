/* Networks imported into a scenario, and planned by the crowd's own decomposer. */
#include "solving.h"
#include "support/hddl_sample.h"
#include "support/stage.h"

#include <stdlib.h>

static throng_scenario *imported_with(const char *domain, const char *problem,
                                      throng_import_def def) {
    throng_load_def files[] = {text_def(domain), text_def(problem)};
    throng_pddl *pddl;
    throng_builder *builder;
    throng_scenario *scenario = NULL;
    throng_error error;
    assert_ok(throng_pddl_read(&files[0], &files[1], &pddl, NULL, NULL));
    assert_ok(throng_builder_create(NULL, &builder, NULL));
    if (throng_pddl_import(pddl, &def, builder, &error) != THRONG_OK ||
        throng_compile(builder, &scenario, &error) != THRONG_OK)
        fail_msg("%s\n%s\n%s", error.message, domain, problem);
    throng_builder_destroy(builder);
    throng_pddl_destroy(pddl);
    return scenario;
}

static throng_scenario *imported(const char *domain, const char *problem) {
    return imported_with(domain, problem, throng_default_import());
}

/* The steps of a plan, which must end; or "none". */
static text planned(throng_scenario *scenario, const char *goal_name, const char *state) {
    throng_solver *solver;
    throng_plan plan;
    uint32_t goal;
    text steps = {""};
    assert_ok(throng_find(scenario, THRONG_GOAL, goal_name, &goal, NULL));
    assert_ok(throng_solver_create(scenario, 100000, &solver, NULL));
    assert_ok(throng_solver_start(solver, state, NULL));
    if (throng_solve(solver, goal, &plan, NULL) == THRONG_OK) {
        assert_int_equal(plan.repeat_from, plan.count);
        for (size_t i = 0; i < plan.count; i++)
            text_join(&steps, ", ", throng_name(scenario, THRONG_ACTION, plan.steps[i].action));
    } else {
        steps = text_format("none");
    }
    throng_solver_destroy(solver);
    return steps;
}

TEST(an_agent_has_the_solver_s_plan_and_none_where_there_is_none) {
    for (int seed = 0; seed < 1000; seed++) {
        dice d = dice_from(seed);
        hddl_sample sample = hddl_random_sample(&d);
        char *domain = hddl_domain_text(&sample), *problem = hddl_problem_text(&sample);
        throng_scenario *scenario = imported(domain, problem);
        assert_string_equal(planned(scenario, "Goal", NULL).chars,
                            hddl_sample_has_plan(&sample) ? solve(domain, problem).steps : "none");
        throng_scenario_release(scenario);
        free(domain);
        free(problem);
    }
}

TEST(a_plan_is_not_given_to_an_agent_for_whom_its_methods_fail) {
    throng_scenario *scenario =
        imported("(define (domain d) (:predicates (wet) (warm) (dress)) (:task dress)"
                 " (:method light :task (dress) :precondition (not (wet)) :tasks (shirt))"
                 " (:method heavy :task (dress) :tasks (coat))"
                 " (:action shirt :precondition (or (warm) (not (wet)))) (:action coat)"
                 " (:action rain :effect (and (wet) (warm) (dress))))",
                 "(define (problem p) (:domain d) (:htn :tasks (dress)) (:init))");
    assert_string_equal(planned(scenario, "Goal", NULL).chars, "shirt (2)");
    assert_string_equal(planned(scenario, "Goal", "warm").chars, "shirt");
    assert_string_equal(planned(scenario, "Goal", "wet, warm").chars, "coat");
    assert_string_equal(planned(scenario, "dress (task)", "wet").chars, "coat");
    throng_scenario_release(scenario);
}

TEST(couriers_who_start_elsewhere_decompose_for_themselves_and_all_finish) {
    throng_scenario *scenario;
    assert_ok(throng_load(THRONG_EXAMPLES "/courier/couriers.yaml", &scenario, NULL));
    assert_string_equal(planned(scenario, "deliver Flowers Harbour", "-at Depot, at Harbour").chars,
                        "ride Harbour Market, collect Flowers Market, ride Market Harbour, "
                        "hand-over Flowers Harbour");
    throng_world_def def = throng_default_world();
    throng_world *world;
    throng_events events;
    throng_stats stats;
    assert_ok(throng_world_create(scenario, &def, &world, NULL));
    for (int tick = 0; tick < 4000 && !throng_is_over(world); tick++)
        assert_ok(throng_tick(world, &events, NULL));
    throng_get_stats(world, &stats);
    assert_int_equal(stats.finished, 1100);
    assert_int_equal(stats.steps, 1100 * 6);
    assert_in_range(stats.profile_misses, 1, 50);
    throng_world_destroy(world);
    throng_scenario_release(scenario);
}

enum { CHANGING_ATOMS = 6 };

static text atom_name(const hddl_sample *m, int bit) {
    int within = bit - m->objects;
    return within < 0 ? text_format("p o%d", bit)
           : m->predicate_arity[1] == 1
               ? text_format("q o%d", within)
               : text_format("q o%d o%d", within / m->objects, within % m->objects);
}

/* The tags that turn one state into another. */
static text differences(const hddl_sample *m, int from, int to) {
    text tags = {""};
    for (int bit = 0; bit < CHANGING_ATOMS; bit++)
        if ((from ^ to) >> bit & 1)
            text_join(&tags, ", ",
                      text_format("%s%s", to >> bit & 1 ? "" : "-", atom_name(m, bit).chars).chars);
    return tags;
}

/* An atom that is no fact of the scenario is as it started. */
static int state_of_hero(const stage *s, const hddl_sample *m) {
    int state = m->start;
    for (uint32_t bit = 0, fact; bit < CHANGING_ATOMS; bit++) {
        text name = atom_name(m, (int)bit);
        if (throng_find(s->scenario, THRONG_FACT, name.chars, &fact, NULL) == THRONG_OK)
            state = (state & ~(1 << bit)) | (int)hero_fact(s, name.chars) << bit;
    }
    return state;
}

/* Returns whether the agent reached its goal. */
static bool check_life(const hddl_sample *m, const char *domain, const char *problem,
                       const char *tags, throng_planner planner) {
    throng_import_def import = throng_default_import();
    import.starts = tags;
    throng_world_def def = throng_default_world();
    def.planner = planner;
    stage s = open_stage(imported_with(domain, problem, import), &def);
    s.hero = spawn_one(&s, NULL, tags);
    set_hero_goal(&s, "Goal", THRONG_STAY);
    for (int tick = 0; tick < 200 && stats_of(&s).finished + stats_of(&s).stuck == 0; tick++)
        run_ticks(&s, 1);
    uint64_t ends = hddl_sample_ends(m);
    if (ends ? stats_of(&s).finished != 1 || !(ends >> state_of_hero(&s, m) & 1)
             : stats_of(&s).stuck != 1 || stats_of(&s).steps != 0)
        fail_msg("from '%s':\n%s\n%s", tags, domain, problem);
    close_stage(&s);
    return ends != 0;
}

TEST(an_agent_ends_where_some_plan_does_from_any_start_that_has_one) {
    int finished = 0;
    for (int seed = 0; seed < 1500; seed++) {
        dice d = dice_from(seed);
        hddl_sample sample = hddl_random_sample(&d);
        char *domain = hddl_domain_text(&sample), *problem = hddl_problem_text(&sample);
        int first = sample.start;
        for (throng_planner planner = THRONG_PROFILES; planner <= THRONG_MAX_HORIZON; planner++) {
            sample.start = roll(&d, 1 << CHANGING_ATOMS);
            finished += check_life(&sample, domain, problem,
                                   differences(&sample, first, sample.start).chars, planner);
        }
        free(domain);
        free(problem);
    }
    assert_in_range(finished, 300, 2700);
}

static text items(int count, const char *before, const char *after) {
    text list = {""};
    for (int i = 0; i < count; i++)
        text_join(&list, " ", text_format("%si%d%s", before, i, after).chars);
    return list;
}

static const char basket[] =
    "(define (domain basket) (:predicates (in ?x)) (:task sort) (:task change)"
    " (:method more :task (sort) :ordered-subtasks (and (change) (sort)))"
    " (:method stop :task (sort) :ordered-subtasks ())"
    " (:method by-take :parameters (?x) :task (change) :ordered-subtasks (take ?x))"
    " (:method by-put :parameters (?x) :task (change) :ordered-subtasks (put ?x))"
    " (:action put :parameters (?x) :precondition (not (in ?x)) :effect (in ?x))"
    " (:action take :parameters (?x) :precondition (in ?x) :effect (not (in ?x))))";

TEST(steps_that_can_be_undone_send_nobody_the_long_way_round) {
    text problem = text_format("(define (problem p) (:domain basket) (:objects %s odd)"
                               " (:htn :tasks (sort)) (:init) (:goal (and %s (not (in odd)))))",
                               items(30, "", "").chars, items(30, "(in ", ")").chars);
    stage s = open_stage(imported(basket, problem.chars), NULL);
    spawn_many(&s, 10, "Goal", "in odd, in i3, in i7");
    run_ticks(&s, 40);
    assert_int_equal(stats_of(&s).finished, 10);
    assert_int_equal(stats_of(&s).steps, 10 * 29);
    close_stage(&s);
}

TEST(a_long_recursion_that_nothing_guides_is_followed_to_its_end) {
    const char *domain =
        "(define (domain d) (:predicates (in ?x)) (:task fill) (:task seal) (:action close)"
        " (:method more :parameters (?x) :task (fill) :ordered-subtasks (and (put ?x) (fill)))"
        " (:method full :task (fill) :precondition (forall (?x) (in ?x)) :tasks (close))"
        " (:action put :parameters (?x) :precondition (not (in ?x)) :effect (in ?x)))";
    text problem =
        text_format("(define (problem p) (:domain d) (:objects %s) (:htn :tasks (fill)))",
                    items(60, "", "").chars);
    stage s = open_stage(imported(domain, problem.chars), NULL);
    spawn_one(&s, "Goal", "in i5");
    run_ticks(&s, 100);
    assert_int_equal(stats_of(&s).finished, 1);
    assert_int_equal(stats_of(&s).steps, 60);
    close_stage(&s);
}

/* Each choice is made wrongly first, and only the goal can tell. */
TEST(a_goal_that_an_early_step_has_lost_is_given_up_there) {
    const char *domain =
        "(define (domain d) (:predicates (in ?x) (odd)) (:task pack :parameters (?x))"
        " (:method drop :parameters (?x) :task (pack ?x) :tasks (toss ?x))"
        " (:method keep :parameters (?x) :task (pack ?x) :tasks (put ?x))"
        " (:method again :parameters (?x) :task (pack ?x) :tasks (pack ?x))"
        " (:method first :task (start) :precondition (not (odd))) (:method other :task (start))"
        " (:task start) (:action flip :effect (odd))"
        " (:action toss :parameters (?x) :effect (not (in ?x)))"
        " (:action put :parameters (?x) :effect (in ?x)))";
    text problem = text_format(
        "(define (problem p) (:domain d) (:objects %s) (:htn :ordered-subtasks (and (start) %s))"
        " (:goal (and %s)))",
        items(40, "", "").chars, items(40, "(pack ", ")").chars, items(40, "(in ", ")").chars);
    stage s = open_stage(imported(domain, problem.chars), NULL);
    spawn_one(&s, "Goal", "odd");
    run_ticks(&s, 200);
    assert_int_equal(stats_of(&s).finished, 1);
    close_stage(&s);
}

static const char tour_domain[] =
    "(define (domain d) (:predicates (at ?x) (road ?x ?y) (rested)) (:task go :parameters (?to))"
    " (:method there :parameters (?to) :task (go ?to) :precondition (at ?to))"
    " (:method on :parameters (?x ?y ?to) :task (go ?to) :ordered-subtasks (and (ride ?x ?y) (go "
    "?to)))"
    " (:action rest :precondition (not (rested)) :effect (rested))"
    " (:action ride :parameters (?x ?y) :precondition (and (at ?x) (road ?x ?y))"
    "  :effect (and (not (at ?x)) (at ?y))))";
static const char tour_problem[] =
    "(define (problem p) (:domain d) (:objects a b c d isle)"
    " (:htn :ordered-subtasks (and (rest) (go c)))"
    " (:init (at c) (road a b) (road b a) (road b c) (road b d) (road d c) (road isle a)))";

TEST(a_broken_recursion_is_repaired_without_starting_the_network_again) {
    throng_import_def def = throng_default_import();
    def.globals = "road";
    stage s = open_stage(imported_with(tour_domain, tour_problem, def), NULL);
    s.hero = spawn_one(&s, "Goal", "-at c, at a");
    assert_story(&s, 2, "0 rest; 1 ride a b");
    set_global(&s, "road b c", false);
    assert_story(&s, 9, "2 ride b d; 3 ride d c; 4 left");
    close_stage(&s);
}

TEST(a_start_may_name_atoms_that_no_action_could_reach_or_change) {
    throng_import_def def = throng_default_import();
    def.starts = "-at c, at isle, -road b c, Tired";
    throng_scenario *scenario = imported_with(tour_domain, tour_problem, def);
    assert_string_equal(planned(scenario, "Goal", "-at c, at isle, -road b c").chars,
                        "rest, ride isle a, ride a b, ride b d, ride d c");
    throng_scenario_release(scenario);
}

TEST(an_import_grounds_what_the_entries_and_kinds_of_its_scenario_start_with) {
    throng_load_def def = text_def(
        "throng: 1\nimport: {domain: domain.hddl, problem: problem.hddl}\n"
        "kinds: [{name: Local, chances: {street Harbour Depot: 1}}]\n"
        "entries: [{name: From<x>, for: x in Harbour, goals: Goal, agents: 1, kinds: Local,"
        " states: '1, -at Depot, at <x>, -street Harbour Market'}]\n");
    def.path = THRONG_EXAMPLES "/courier/couriers.yaml";
    throng_builder *builder;
    assert_ok(throng_read(&def, &builder, NULL));
    stage s = open_stage(compile_and_destroy(builder), NULL);
    run_ticks(&s, 20);
    assert_int_equal(stats_of(&s).finished, 1);
    assert_int_equal(times_begun(&s, "ride Harbour Depot"), 2);
    close_stage(&s);
}

TEST(an_import_grounds_what_events_set_and_what_the_host_announces) {
    throng_load_def def =
        text_def("throng: 1\nimport: {domain: domain.hddl, problem: problem.hddl}\n"
                 "entries: [{name: Door, goals: Goal, agents: 1, states: '1, -at Depot'}]\n"
                 "events: [{at: 2, for: x in Harbour, set: 'at <x>, street <x> Depot'}]\n");
    def.path = THRONG_EXAMPLES "/courier/couriers.yaml";
    def.starts = "street Market Market";
    throng_builder *builder;
    assert_ok(throng_read(&def, &builder, NULL));
    throng_scenario *scenario = compile_and_destroy(builder);
    uint32_t fact;
    assert_ok(throng_find(scenario, THRONG_FACT, def.starts, &fact, NULL));
    stage s = open_stage(scenario, NULL);
    run_ticks(&s, 30);
    assert_int_equal(stats_of(&s).finished, 1);
    assert_true(times_begun(&s, "ride Harbour Depot") > 0);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_has_the_solver_s_plan_and_none_where_there_is_none),
        cmocka_unit_test(a_plan_is_not_given_to_an_agent_for_whom_its_methods_fail),
        cmocka_unit_test(couriers_who_start_elsewhere_decompose_for_themselves_and_all_finish),
        cmocka_unit_test(an_agent_ends_where_some_plan_does_from_any_start_that_has_one),
        cmocka_unit_test(steps_that_can_be_undone_send_nobody_the_long_way_round),
        cmocka_unit_test(a_long_recursion_that_nothing_guides_is_followed_to_its_end),
        cmocka_unit_test(a_goal_that_an_early_step_has_lost_is_given_up_there),
        cmocka_unit_test(a_broken_recursion_is_repaired_without_starting_the_network_again),
        cmocka_unit_test(a_start_may_name_atoms_that_no_action_could_reach_or_change),
        cmocka_unit_test(an_import_grounds_what_the_entries_and_kinds_of_its_scenario_start_with),
        cmocka_unit_test(an_import_grounds_what_events_set_and_what_the_host_announces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
