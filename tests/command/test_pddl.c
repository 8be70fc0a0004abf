#include "harness.h"
#include "support/check.h"
#include "support/text.h"

#include <stdlib.h>

#define DOMAIN "examples/smart-workers/domain.pddl"
#define KINGDOM "examples/smart-workers/kingdom.pddl"
#define WORKERS "examples/smart-workers/workers.yaml"

static void write_level(int level, int buildings) {
    assert_int_equal(
        system(
            text_format("examples/smart-workers/level %d %d >level.pddl", level, buildings).chars),
        0);
}

TEST(each_level_of_the_smart_workers_takes_one_more_action) {
    for (int level = 1; level <= 6; level++) {
        json_int_t expanded[2];
        for (int i = 0; i < 2; i++) {
            write_level(level, i == 0 ? 1 : 4);
            const json_t *plan = throng(0, "plan " DOMAIN " level.pddl --optimal --json")->json;
            assert_true(number_at(plan, "cost") == level);
            /* Each building is the first of its type, so no other number comes before the cost. */
            assert_int_equal(*strpbrk(text_at(plan, "text"), "234;"), ';');
            expanded[i] = integer_at(plan, "expanded");
        }
        assert_int_equal(expanded[0], expanded[1]); /* Alike buildings count as one. */
    }
}

TEST(the_order_of_actions_steers_depth_first_search) {
    write_level(3, 1);
    assert_contains(
        throng(0, "plan " DOMAIN " level.pddl --search dfs --order craft-resource,hunt")->out,
        "(hunt ");
    assert_contains(
        throng(0, "plan " DOMAIN " level.pddl --search dfs --order buy,craft-resource,harvest")
            ->out,
        "(buy ");
    assert_refused("plan " DOMAIN " level.pddl --order hunts", "did you mean 'hunt'?");
    assert_refused("plan " DOMAIN " level.pddl --optimal --heuristic ff", "may miss the cheapest");
}

TEST(no_plan_is_told_from_a_limit) {
    write_level(5, 1);
    assert_contains(throng(3, "plan " DOMAIN " level.pddl --depth 4")->out, "at most 4 actions");
    write_file("lost.pddl",
               "(define (problem p) (:objects food - resource) (:goal (holding food)))");
    assert_contains(throng(1, "plan " DOMAIN " lost.pddl")->out, "(holding food)");

    write_file("bits.pddl", "(define (domain d) (:predicates (on ?x) (a) (b))"
                            "(:action set :parameters (?x) :effect (on ?x))"
                            "(:action a :effect (and (a) (not (b))))"
                            "(:action b :effect (and (b) (not (a)))))");
    write_file("both.pddl",
               "(define (problem p) (:goal (and (a) (b))) (:objects c d e f g h i j k l"
               " m n o p q r s t u v w x y z c2 d2 e2 f2 g2 h2 i2 j2 k2 l2 m2 n2))");
    assert_contains(throng(1, "plan bits.pddl both.pddl")->out, "no state");
    assert_contains(throng(3, "plan bits.pddl both.pddl --unpruned --time-limit 0.01")->out,
                    "time limit");
    assert_contains(throng(3, "plan bits.pddl both.pddl --unpruned --memory-limit 2")->out,
                    "memory limit");
}

TEST(a_hierarchical_plan_is_never_passed_off_as_optimal) {
    assert_refused("plan examples/courier/domain.hddl examples/courier/problem.hddl --optimal",
                   "no search can be chosen");
}

TEST(check_takes_domains_and_their_problems) {
    const outcome *checked = throng(0, "check " DOMAIN " " KINGDOM);
    assert_contains(checked->out, "9 predicates, 7 actions");
    assert_contains(checked->out, "kingdom.pddl: ok (");
    assert_contains(throng(0, "check " KINGDOM)->err, "only the parentheses");
    write_file("bad.pddl", "(define (problem p)\n (:goal (holding fod)))");
    assert_contains(throng(2, "check " DOMAIN " bad.pddl")->err, "bad.pddl:2:18: ");
    assert_refused("plan " DOMAIN " bad.pddl", "bad.pddl:2:18: ");
}

TEST(a_workers_rank_limits_how_far_it_plans) {
    const char *razed = "-standing warehouse1, -standing warehouse2, -standing warehouse3, "
                        "-standing warehouse4, -standing farm1, -standing farm2, -standing farm3";
    assert_contains(throng(0, "plan " WORKERS " --goal NoviceSearch --state '%s'", razed)->out,
                    "1. get farm4 rice\n");
    assert_contains(
        throng(3, "plan " WORKERS " --goal NoviceSearch --state '%s, -standing farm4'", razed)->out,
        "at most 2 actions");
    assert_contains(
        throng(0, "plan " WORKERS " --goal SkilledSearch --state '%s, -standing farm4'", razed)
            ->out,
        "3 steps");
}

TEST(the_smart_workers_hunt_in_pairs) {
    const json_t *even = throng(0, "run examples/smart-workers/hunt.yaml --json")->json;
    assert_int_equal(integer_at(even, "finished"), 1000);
    const json_t *odd = throng(0, "run examples/smart-workers/hunt.yaml --agents 7 --json")->json;
    assert_int_equal(integer_at(odd, "finished"), 6);
}

TEST(a_scenarios_search_can_be_chosen_in_the_file_or_by_option) {
    static const char scenario[] = "throng: 1\nactions:\n"
                                   "  - {name: Taxi, gives: There, cost: 9}\n"
                                   "  - {name: Walk, gives: AtStop}\n"
                                   "  - {name: Bus, needs: AtStop, gives: There}\n%s";
    write_file("trip.yaml", text_format(scenario, "").chars);
    assert_contains(throng(0, "plan trip.yaml --goal There --search dfs")->out, "cost 9");
    assert_contains(throng(0, "plan trip.yaml --goal There --optimal")->out, "cost 2");
    assert_contains(throng(0, "plan trip.yaml --goal There --optimal --depth 1")->out, "cost 9");
    write_file("trip.yaml", text_format(scenario, "searches: [{search: astar}]").chars);
    assert_contains(throng(0, "plan trip.yaml --goal There")->out, "cost 2");
    write_file("trip.yaml",
               text_format(scenario, "entries: [{name: All, goals: There, agents: 5}]").chars);
    assert_json(throng(0, "run trip.yaml --search astar --json")->json, "{'actions': {'Bus': 5}}");
    write_file("trip.yaml", text_format(scenario, "searches: [{order: Buss}]").chars);
    assert_refused("plan trip.yaml --goal There", "trip.yaml:6:20: ");
}

TEST(an_option_replaces_its_own_part_of_each_search_in_the_file) {
    write_file("trip.yaml", "throng: 1\nactions:\n"
                            "  - {name: Taxi, gives: There, cost: 9}\n"
                            "  - {name: Walk, gives: AtStop}\n"
                            "  - {name: Bus, needs: AtStop, gives: There}\n"
                            "searches:\n"
                            "  - {search: astar}\n"
                            "  - {name: Rash, goal: There, search: dfs, order: Taxi}\n"
                            "  - {name: Near, goal: There, depth: 1}\n");
    static const char *const cases[][2] = {
        {"There --depth 5", "cost 2"}, {"Rash", "cost 9"},
        {"Rash --optimal", "cost 2"},  {"Rash --order Bus,Walk", "cost 2"},
        {"Near --optimal", "cost 9"},  {"Near --depth 2", "cost 2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(throng(0, "plan trip.yaml --goal %s", cases[i][0])->out, cases[i][1]);
}

TEST(a_cheapest_plan_may_wait_and_count) {
    assert_contains(throng(0, "plan examples/station.yaml --goal Boarded3 --optimal "
                              "--state InsideStation,AtPlatform3")
                        ->out,
                    "1. WaitAtPlatform3 until Train3Here\n2. BoardTrain3\n");
    write_file("shop.yaml", "throng: 1\nfacts: [{name: Coins, range: 0..9}]\nactions:\n"
                            "  - {name: Beg, gives: Coins += 1}\n"
                            "  - {name: Work, gives: Coins += 3, cost: 2}\n"
                            "  - {name: Buy, needs: Coins >= 7, gives: Bread}\n");
    assert_contains(throng(0, "plan shop.yaml --goal Bread --optimal")->out, "4 steps, cost 6");
}

TEST(an_effect_can_have_a_condition) {
    write_file("lamp.yaml", "throng: 1\nfacts: [{name: Plugged, starts: true}]\nactions:\n"
                            "  - name: Press\n    effects:\n"
                            "      - {when: 'Plugged, -Lit', gives: Lit}\n"
                            "      - {when: Lit, gives: -Lit}\n");
    assert_contains(throng(0, "plan lamp.yaml --goal Lit")->out, "1. Press\n1 step");
    assert_contains(throng(0, "plan lamp.yaml --goal=-Lit --state Lit")->out, "1. Press\n1 step");
    throng(1, "plan lamp.yaml --goal Lit --state=-Plugged");
}

TEST(mistakes_in_an_import_name_both_files) {
    static const char scenario[] = "throng: 1\nimport:\n  domain: " DOMAIN "\n  problem: %s\n";
    write_file("bad.pddl", "(define (problem p)\n (:goal (holding fod)))");
    write_file("crowd.yaml", text_format(scenario, "bad.pddl").chars);
    assert_refused("run crowd.yaml", "crowd.yaml:4:12: bad.pddl:2:18: ");
    write_file("crowd.yaml", text_format(scenario, KINGDOM "\n  globals: holding").chars);
    assert_refused("run crowd.yaml", "cannot be global");
}

TEST(a_state_may_name_an_imported_atom_that_no_action_reaches) {
    write_file("roads.pddl",
               "(define (domain roads) (:predicates (at ?a) (road ?a ?b))"
               " (:action go :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b))"
               " :effect (and (not (at ?a)) (at ?b))))");
    write_file("trip.pddl", "(define (problem trip) (:domain roads) (:objects a b x)"
                            " (:init (at a) (road a b) (road x b)) (:goal (at b)))");
    write_file("roads.yaml", "throng: 1\nimport: {domain: roads.pddl, problem: trip.pddl}\n");
    assert_contains(throng(0, "plan roads.yaml --goal Goal --state '-at a, at x'")->out,
                    "1. go x b\n1 step");
    assert_refused("plan roads.yaml --goal Goal --state 'at z'", "--state");
}

static void save_and_run(const char *yaml) {
    write_file("trip.yaml", yaml);
    assert_json(throng(0, "run trip.yaml --json")->json, "{'stuck': 0, 'active': 0}");
}

TEST(the_pages_do_what_they_say) {
    follow_page("pddl.md", &(page_reader){.type_in = save_and_run});
    follow_page("search.md", &(page_reader){.type_in = save_and_run});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_of_the_smart_workers_takes_one_more_action),
        cmocka_unit_test(the_order_of_actions_steers_depth_first_search),
        cmocka_unit_test(no_plan_is_told_from_a_limit),
        cmocka_unit_test(a_hierarchical_plan_is_never_passed_off_as_optimal),
        cmocka_unit_test(check_takes_domains_and_their_problems),
        cmocka_unit_test(a_workers_rank_limits_how_far_it_plans),
        cmocka_unit_test(the_smart_workers_hunt_in_pairs),
        cmocka_unit_test(a_scenarios_search_can_be_chosen_in_the_file_or_by_option),
        cmocka_unit_test(an_option_replaces_its_own_part_of_each_search_in_the_file),
        cmocka_unit_test(a_cheapest_plan_may_wait_and_count),
        cmocka_unit_test(an_effect_can_have_a_condition),
        cmocka_unit_test(mistakes_in_an_import_name_both_files),
        cmocka_unit_test(a_state_may_name_an_imported_atom_that_no_action_reaches),
        cmocka_unit_test(the_pages_do_what_they_say),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
