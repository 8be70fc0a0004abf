/* Among many areas the engine searches a tree; these tests look at every area instead. */
#include "support/dice.h"
#include "support/scene.h"

#include <math.h>

enum { STALLS = 150, DOORS = 5, SERVICE_SECONDS = 10 };

typedef struct stall {
    double xy[2];
    int capacity, coming;
    bool closed, sells_both;
} stall;

static double score_of(const stall *at, throng_area_rule rule, const double *from) {
    double ahead = fmax(at->coming + 1 - at->capacity, 0);
    double metres = hypot(at->xy[0] - from[0], at->xy[1] - from[1]);
    if (rule == THRONG_SHORTEST_QUEUE)
        return ahead;
    if (rule == THRONG_LEAST_CROWDED)
        return (double)at->coming / at->capacity;
    return rule == THRONG_NEAREST ? metres : metres + ahead * SERVICE_SECONDS / at->capacity;
}

/* The doors are too far off for anyone to arrive while the test runs. */
static void build_market(scene *s, throng_area_rule rule, stall *stalls, double doors[][2]) {
    dice d = dice_from(rule);
    ACTION(s, "Eat", .takes = FIXED(SERVICE_SECONDS), .choose = rule);
    ACTION(s, "Drink", .takes = FIXED(SERVICE_SECONDS), .choose = rule);
    for (int i = 0; i < STALLS; i++) {
        stall *next = &stalls[i];
        next->xy[0] = roll(&d, 60);
        next->xy[1] = roll(&d, 60);
        next->capacity = roll_between(&d, 1, 3);
        next->closed = one_in(&d, 5);
        next->sells_both = one_in(&d, 2);
        AREA(s, text_format("Stall%d", i).chars, .actions = next->sells_both ? "Eat, Drink" : "Eat",
             .shape = {next->xy, 1}, .capacity = (uint32_t)next->capacity, .closed = next->closed);
    }
    for (int i = 0; i < DOORS; i++) {
        doors[i][0] = roll(&d, 60);
        doors[i][1] = i % 2 ? -20 : 80;
        ENTRY(s, text_format("Door%d", i).chars, .goals = "Eat, Drink", .shape = {doors[i], 1},
              .speed = FIXED(1), .timetable = LIST(throng_timed, {i, 300}));
    }
}

static void assert_every_choice_is_a_best_one(throng_area_rule rule) {
    scene s = open_scene();
    stall stalls[STALLS] = {0};
    double doors[DOORS][2];
    build_market(&s, rule, stalls, doors);
    for (int tick = 0; tick < DOORS; tick++) {
        play_until(&s, (uint64_t)tick + 1);
        const throng_events *events = &s.stage.events;
        assert_int_equal(events->count, 300);
        for (size_t i = 0; i < events->count; i++) {
            bool drinks = events->begun[i] == index_of(s.stage.scenario, THRONG_ACTION, "Drink");
            stall *chosen = &stalls[events->areas[i]];
            assert_true(!chosen->closed && (chosen->sells_both || !drinks));
            for (const stall *other = stalls; other < stalls + STALLS; other++)
                if (!other->closed && (other->sells_both || !drinks))
                    assert_true(score_of(chosen, rule, doors[tick]) <
                                score_of(other, rule, doors[tick]) + 1e-4);
            chosen->coming++;
        }
    }
    close_scene(&s);
}

TEST(each_rule_picks_what_a_full_search_would) {
    for (int rule = THRONG_NEAREST; rule <= THRONG_LEAST_TIME; rule++)
        assert_every_choice_is_a_best_one((throng_area_rule)rule);
}

SCENE_TEST(a_line_that_has_shortened_is_found_again) {
    ACTION(s, "Pay", .takes = FIXED(100), .choose = THRONG_LEAST_CROWDED);
    for (int i = 0; i < 40; i++)
        AREA(s, text_format("Till%d", i).chars, .actions = "Pay", .capacity = 1);
    ENTRY(s, "Door", .goals = "Pay", .timetable = LIST(throng_timed, {0, 80}, {1, 40}, {2, 1}));
    play_until(s, 2);
    uint32_t till = info_of(&s->stage, *agent_called(s, 'a')).area;
    assert_ok(throng_remove(s->stage.world, agent_called(s, 'a'), 1, NULL, NULL));
    play_until(s, 3);
    assert_int_equal(s->stage.events.areas[0], till);
}

TEST(nobody_gives_up_while_any_line_has_room) {
    for (int rule = THRONG_RANDOM; rule <= THRONG_LEAST_TIME; rule++) {
        scene s = open_scene();
        ACTION(&s, "Pay", .takes = FIXED(1000), .choose = (throng_area_rule)rule);
        TASK(&s, "Shop", .methods = LIST(throng_method_def, {NULL, "Pay", 1}, {NULL, "", 1}));
        for (int i = 0; i < 40; i++)
            AREA(&s, text_format("Till%d", i).chars, .actions = "Pay", .capacity = 1,
                 .longest_queue = 2, .shape = POINT(i * 0.01, 0));
        ENTRY(&s, "Door", .goals = "Shop", .agents = 150, .shape = POINT(0, 0));
        play_until(&s, 100);
        assert_int_equal(how_often(&s, "serve"), 40);
        assert_int_equal(how_often(&s, "queue"), 80);
        assert_int_equal(how_often(&s, "gave up"), 30);
        close_scene(&s);
    }
}

SCENE_TEST(methods_by_crowding_see_each_tick_afresh) {
    ACTION(s, "Climb", .takes = FIXED(50), .choose = THRONG_LEAST_CROWDED);
    ACTION(s, "Ride", .takes = FIXED(50), .choose = THRONG_LEAST_CROWDED);
    TASK(s, "Ascend", .choose = THRONG_BY_CROWDING,
         .methods = LIST(throng_method_def, {NULL, "Climb", 1}, {NULL, "Ride", 1}));
    for (int i = 0; i < 40; i++)
        AREA(s, text_format("Way%d", i).chars, .actions = i % 2 ? "Climb" : "Ride", .capacity = 9);
    ENTRY(s, "Climbers", .goals = "Climb", .agents = 20);
    ENTRY(s, "Door", .goals = "Ascend", .timetable = LIST(throng_timed, {1, 40}, {2, 5}));
    play_until(s, 3);
    assert_int_equal(how_often(s, "begin Climb"), 25);
    assert_int_equal(how_often(s, "begin Ride"), 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rule_picks_what_a_full_search_would),
        cmocka_unit_test(a_line_that_has_shortened_is_found_again),
        cmocka_unit_test(nobody_gives_up_while_any_line_has_room),
        cmocka_unit_test(methods_by_crowding_see_each_tick_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
