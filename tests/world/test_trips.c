/* Journeys by kind, and by origin and destination, against arithmetic. */
#include "support/strollers.h"
#include "support/threads.h"

/* Three pay at one till, 2 m away, and so wait 0, 4 and 8 s. Two more go 6 m to a free desk. */
static const char actions[] =
    "actions: [{name: Pay, takes: 4}, {name: Ask, takes: 1}, {name: Hum, takes: 2}]\n";
static const char kinds[] = "kinds: [{name: Adult}, {name: Child}]\n";
static const char areas[] = "areas: [{name: Till, action: Pay, capacity: 1, at: [2, 0]},\n"
                            "        {name: Desk, action: Ask, at: [6, 0]}]\n";
static const char entries[] =
    "entries: [{name: Door, goals: Pay, kinds: Adult, agents: 3, at: [0, 0], speed: 1},\n"
    "          {name: Side, goals: Ask, kinds: Child, agents: 2, at: [0, 0], speed: 1},\n"
    "          {name: Yard, goals: Hum, agents: 1, at: [0, 0]}]\n";

static text groups_of(const stage *s, throng_grouping by) {
    const throng_scenario *scenario = throng_world_scenario(s->world);
    const throng_journey_group *groups;
    size_t count;
    assert_ok(throng_group_journeys(s->world, by, &groups, &count, NULL));
    text all = {""};
    for (const throng_journey_group *each = groups; count-- > 0; each++) {
        const char *names[] = {throng_name(scenario, THRONG_AGENT_KIND, each->kind),
                               throng_name(scenario, THRONG_ENTRY, each->from_entry),
                               throng_vehicle_name(scenario, each->from_vehicle),
                               throng_name(scenario, THRONG_AREA, each->to_area),
                               throng_vehicle_name(scenario, each->to_vehicle),
                               throng_name(scenario, THRONG_GOAL, each->to_goal)};
        text one = {""};
        for (size_t i = 0; i < COUNT_OF(names); i++)
            if (names[i])
                text_join(&one, " ", names[i]);
        text_join(&one, " ", text_format("%d", (int)each->count).chars);
        if (each->from_vehicle == THRONG_NONE && each->to_vehicle == THRONG_NONE)
            text_join(&one, " ",
                      text_format("%g/%g/%g", each->mean, each->longest, each->mean_delay).chars);
        text_join(&all, "; ", one.chars);
    }
    return all;
}

TEST(journeys_are_grouped_by_kind_and_by_their_ends) {
    stage s = open_timed(1, text_format("%s%s%s%s", actions, kinds, areas, entries).chars);
    run_ticks(&s, 20);
    assert_string_equal(groups_of(&s, THRONG_BY_KIND).chars,
                        "Adult 3 10/14/4; Child 2 7/7/0; 1 2/2/0");
    assert_string_equal(groups_of(&s, THRONG_BY_TRIP).chars,
                        "Door Till 3 10/14/4; Side Desk 2 7/7/0; Yard Hum 1 2/2/0");
    close_stage(&s);
}

TEST(groups_follow_their_names_through_an_edit) {
    stage s = open_timed(1, text_format("%s%s%s%s", actions, kinds, areas, entries).chars);
    run_ticks(&s, 8);
    edit_stage(&s, text_format("%skinds: [{name: Child}, {name: Adult}]\n"
                               "areas: [{name: Desk, action: Ask, at: [6, 0]},\n"
                               "        {name: Till, action: Pay, capacity: 1, at: [2, 0]}]\n"
                               "entries: [{name: Side, goals: Ask}, {name: Door, goals: Pay}]\n",
                               actions)
                       .chars);
    run_ticks(&s, 12);
    assert_string_equal(groups_of(&s, THRONG_BY_KIND).chars,
                        "Child 2 7/7/0; Adult 3 10/14/4; 1 2/2/0");
    assert_string_equal(groups_of(&s, THRONG_BY_TRIP).chars,
                        "Side Desk 2 7/7/0; Door Till 3 10/14/4; Hum 1 2/2/0");
    close_stage(&s);
}

TEST(the_doors_of_a_vehicle_are_one_origin_and_one_destination) {
    stage s = open_timed(1, "actions: [{name: Board}, {name: Leave}]\n"
                            "areas: [{name: Exit, action: Leave, at: [5, 9]}]\n"
                            "entries: [{name: Street, goals: Board, agents: 9, at: [5, 9]}]\n"
                            "vehicles: [{name: Bus, action: Board, from: [0, 0], to: [12, 0], "
                            "doors: 3, timetable: {20: 7}, goals: Leave}]\n");
    run_ticks(&s, 80);
    assert_string_equal(groups_of(&s, THRONG_BY_TRIP).chars, "Street Bus 9; Bus Exit 7");
    close_stage(&s);
}

TEST(many_trips_add_up_to_the_goals_journeys) {
    stage s = open_timed(1, "actions: [{name: Buy, takes: 1..3}]\n"
                            "areas: [{name: A<i>, for: i in 1..90, action: Buy, capacity: 2}]\n"
                            "entries: [{name: E<i>, for: i in 1..20, goals: Buy, agents: 300}]\n");
    run_until_empty(&s, 500);
    const throng_journey_group *groups;
    size_t count;
    assert_ok(throng_group_journeys(s.world, THRONG_BY_TRIP, &groups, &count, NULL));
    uint64_t at_area[90] = {0};
    double delay = 0;
    for (size_t i = 0; i < count; i++) {
        at_area[groups[i].to_area] += groups[i].count;
        delay += groups[i].mean_delay * (double)groups[i].count;
    }
    assert_true(count > 1500);
    for (int area = 0; area < 90; area++)
        assert_int_equal(at_area[area], served_at(&s, text_format("A%d", area + 1).chars));
    assert_float_equal(delay / 6000, journeys_to(&s, "Buy").mean_delay, 1e-4);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(journeys_are_grouped_by_kind_and_by_their_ends),
        cmocka_unit_test(groups_follow_their_names_through_an_edit),
        cmocka_unit_test(the_doors_of_a_vehicle_are_one_origin_and_one_destination),
        cmocka_unit_test(many_trips_add_up_to_the_goals_journeys)};
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
