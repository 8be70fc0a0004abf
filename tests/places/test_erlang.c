/* Mean waits against queueing theory. Each is the mean of independent runs, whose spread gives the
 * sampling error. */
#include "support/scene.h"

#include <math.h>

enum { RUNS = 10, TICKS = 120000, WARM_UP = 2000 };

/* In ticks, and long enough that rounding to ticks is well inside the sampling error. */
static const double mean_service = 20;

typedef struct queue_model {
    uint32_t servers;
    double use;
    throng_distribution service;
} queue_model;

static throng_area_stats simulate(queue_model model, uint64_t seed) {
    scene s = open_scene();
    s.def.seed = seed;
    s.def.warmup_seconds = WARM_UP;
    ACTION(&s, "Buy", .takes = {.distribution = model.service, .a = mean_service});
    AREA(&s, "Desk", .actions = "Buy", .capacity = model.servers);
    ENTRY(&s, "Door", .goals = "Buy", .rate = model.use * model.servers / mean_service);
    play_until(&s, 0);
    run_ticks(&s.stage, TICKS);
    throng_area_stats desk = area_stats(&s, "Desk");
    close_scene(&s);
    return desk;
}

/* Erlang's C formula, by way of the recurrence for his B formula. */
static double erlang_wait(queue_model model) {
    double load = model.use * model.servers, blocked = 1;
    for (uint32_t servers = 1; servers <= model.servers; servers++)
        blocked = load * blocked / (servers + load * blocked);
    double delayed = blocked / (1 - model.use * (1 - blocked));
    return delayed * mean_service / (model.servers - load);
}

static void assert_mean_wait(queue_model model, double expected) {
    double sum = 0, squares = 0, use = 0;
    for (uint64_t seed = 1; seed <= RUNS; seed++) {
        throng_area_stats desk = simulate(model, seed);
        sum += desk.mean_wait;
        squares += desk.mean_wait * desk.mean_wait;
        use += desk.use / RUNS;
        double by_littles_law = (double)desk.served / (TICKS - WARM_UP) * desk.mean_wait;
        assert_near(desk.mean_queue / by_littles_law, 1, 0.02);
    }
    double mean = sum / RUNS, error = sqrt((squares / RUNS - mean * mean) / (RUNS - 1));
    print_message("mean wait %.2f, standard error %.2f, in theory %.2f\n", mean, error, expected);
    assert_true(error < 0.04 * expected);
    assert_near(mean, expected, 3.5 * error);
    assert_near(use, model.use, 0.015);
}

TEST(one_server_agrees_with_erlang) {
    queue_model model = {1, 0.6, THRONG_EXPONENTIAL};
    assert_mean_wait(model, erlang_wait(model));
}

TEST(several_servers_agree_with_erlang) {
    queue_model few = {3, 0.7, THRONG_EXPONENTIAL}, many = {12, 0.8, THRONG_EXPONENTIAL};
    assert_mean_wait(few, erlang_wait(few));
    assert_mean_wait(many, erlang_wait(many));
}

/* By the Pollaczek-Khinchine formula. */
TEST(a_fixed_service_halves_the_wait) {
    queue_model model = {1, 0.6, THRONG_FIXED};
    assert_mean_wait(model, erlang_wait(model) / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_server_agrees_with_erlang),
        cmocka_unit_test(several_servers_agree_with_erlang),
        cmocka_unit_test(a_fixed_service_halves_the_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
