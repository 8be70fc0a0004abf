/* The metro's story, and what arithmetic says of more gates and another escalator. */
#include "support/strollers.h"
#include "venue.h"

#include <string.h>

#define TAP_SECONDS 2.0

static stage open_metro(const char *first, const char *second) {
    const char *settings[] = {first, second, "alighting=300"};
    throng_load_def load = throng_default_load();
    load.path = THRONG_EXAMPLES "/metro.yaml";
    load.settings = settings;
    load.setting_count = COUNT_OF(settings);
    throng_builder *builder;
    assert_ok(throng_read(&load, &builder, NULL));
    return open_stage(compile_and_destroy(builder), NULL);
}

/* The riders and the flow of all the stairs, escalators and lifts whose names start so. */
static throng_link_stats total_of(const stage *s, const char *prefix) {
    throng_link_stats each[16], total = {0};
    for (uint32_t i = (uint32_t)throng_list_stairs(s->world, each, COUNT_OF(each)); i-- > 0;)
        if (strncmp(throng_stairs_of(s->scenario, i)->name, prefix, strlen(prefix)) == 0) {
            total.riders += each[i].riders;
            total.flow += each[i].flow;
        }
    return total;
}

TEST(everyone_gets_away_and_only_those_who_change_miss_the_gates) {
    throng_world_def def = throng_default_world();
    def.times_journeys = true;
    stage s = open_example_as("metro.yaml", NULL, true, &def);
    run_to_end(&s, 25 * MINUTES);
    throng_gate_line_stats gates;
    throng_vehicle_stats red, blue;
    assert_ok(throng_get_gate_line_stats(s.world, 0, &gates, NULL));
    assert_ok(throng_get_vehicle_stats(s.world, 0, &red, NULL));
    assert_ok(throng_get_vehicle_stats(s.world, 1, &blue, NULL));
    uint64_t changed = journeys_to(&s, "BoardBlue").count;
    assert_int_equal(red.alighted, 6 * 200);
    assert_between((double)changed, 0.8 * 1200 / 5, 1.2 * 1200 / 5);
    assert_int_equal(gates.served, stats_of(&s).spawned - changed);
    assert_int_equal(blue.boarded, changed + journeys_to(&s, "TakeBlue").count);
    /* One in fifty needs a lift, and no others may use one. */
    double uses = (double)(stats_of(&s).spawned + changed) / 50;
    assert_between((double)(total_of(&s, "RedLift").riders + total_of(&s, "BlueLift").riders),
                   0.6 * uses, 1.4 * uses);
    close_stage(&s);
}

static uint64_t count_tapped(const stage *s) {
    throng_gate_line_stats gates;
    assert_ok(throng_get_gate_line_stats(s->world, 0, &gates, NULL));
    return gates.served;
}

static uint64_t count_carried_up(const stage *s) {
    return total_of(s, "RedUp").riders;
}

/* The time that the first train's crowd takes to bring a count from 30 to 180. */
static double seconds_for_150(stage *s, uint64_t (*count)(const stage *)) {
    double times[2];
    for (int i = 0; i < 2; i++) {
        while (count(s) < (i ? 180 : 30) && seconds_of(s) < 10 * MINUTES)
            run_ticks(s, 1);
        times[i] = seconds_of(s);
    }
    return times[1] - times[0];
}

TEST(the_gates_pass_people_in_proportion_to_their_number) {
    for (int gates = 1; gates <= 2; gates++) {
        stage s = open_metro(text_format("gates_out=%d", gates).chars, "entering=0");
        double ideal = 150 * TAP_SECONDS / gates;
        assert_between(seconds_for_150(&s, count_tapped), 0.98 * ideal, 1.1 * ideal);
        close_stage(&s);
    }
}

TEST(more_gates_than_the_escalator_can_feed_do_not_help) {
    double seconds[2];
    for (int i = 0; i < 2; i++) {
        stage s = open_metro(i ? "gates_out=12" : "gates_out=6", "entering=0");
        seconds[i] = seconds_for_150(&s, count_tapped);
        close_stage(&s);
    }
    assert_between(seconds[1] / seconds[0], 0.88, 1.12);
}

TEST(a_second_escalator_halves_the_time_to_leave_the_platform) {
    for (int escalators = 1; escalators <= 2; escalators++) {
        stage s = open_metro(text_format("escalators_up=%d", escalators).chars, "gates_out=8");
        double ideal = 150 / total_of(&s, "RedUp").flow;
        assert_between(seconds_for_150(&s, count_carried_up), 0.98 * ideal, 1.25 * ideal);
        close_stage(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyone_gets_away_and_only_those_who_change_miss_the_gates),
        cmocka_unit_test(the_gates_pass_people_in_proportion_to_their_number),
        cmocka_unit_test(more_gates_than_the_escalator_can_feed_do_not_help),
        cmocka_unit_test(a_second_escalator_halves_the_time_to_leave_the_platform),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
