/* Actions that choose their areas by a formula. */
#include "formats/reading.h"
#include "support/dice.h"
#include "support/minds.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_SHOPS = 300, SHOPPERS = 400 };

typedef struct shop {
    int x, y, weight, capacity, fruit, coming;
} shop;

typedef struct scoring {
    const char *formula;
    double (*expected)(const shop *, double thrift);
    bool consumes; /* Reserving goods makes the areas vary, so they are kept in another tree. */
} scoring;

static double distance_to(const shop *at) {
    return hypot(at->x - 400, at->y - 300);
}

static double by_weight(const shop *at, double thrift) {
    return 30 * at->weight - thrift * distance_to(at);
}

static double by_queue(const shop *at, double thrift) {
    return -50 * fmax(at->coming + 1 - at->capacity, 0) - thrift * distance_to(at);
}

static double by_crowding(const shop *at, double thrift) {
    return at->weight / (thrift + (double)at->coming / at->capacity);
}

static double by_stock(const shop *at, double thrift) {
    return at->fruit - at->coming - fabs(distance_to(at) - 200 * thrift) / 50;
}

static throng_scenario *draw_town(dice *d, scoring rule, shop *shops, int count) {
    char *yaml;
    size_t size;
    FILE *file = open_memstream(&yaml, &size);
    assert_true(fprintf(file,
                        "throng: 1\nattributes: [{name: Thrift, starts: 0.1..2}]\n"
                        "actions: [{name: Buy, takes: 9, choose: score, score: '%s'%s}]\n"
                        "entries: [{name: Gate, at: '400, 300', goals: Buy, agents: %d}]\nareas:\n",
                        rule.formula, rule.consumes ? ", consumes: {Fruit: 1}" : "", SHOPPERS) > 0);
    for (shop *at = shops; at < shops + count; at++) {
        *at = (shop){roll(d, 1000),  roll(d, 1000),          1 + roll(d, 5),
                     1 + roll(d, 3), SHOPPERS + roll(d, 30), 0};
        assert_true(fprintf(file,
                            "  - {name: S%d, action: Buy, at: '%d, %d', weight: %d, capacity: %d, "
                            "stock: {Fruit: %d}}\n",
                            (int)(at - shops), at->x, at->y, at->weight, at->capacity,
                            at->fruit) > 0);
    }
    assert_int_equal(fclose(file), 0);
    const throng_load_def def = load_of(yaml, size);
    throng_scenario *scenario = NULL;
    assert_string_equal(try_load(&def, &scenario).message, "");
    free(yaml);
    return scenario;
}

/* Agents choose in order of spawning, and each counts those who set out before it. */
static void check_against_a_scan(scoring rule, int count) {
    shop shops[MOST_SHOPS];
    dice d = dice_from(count);
    stage s = open_stage(draw_town(&d, rule, shops, count), NULL);
    run_ticks(&s, 1);
    assert_int_equal(s.events.count, SHOPPERS);
    float thrifts[SHOPPERS];
    get_attribute(&s, s.events.agents, SHOPPERS, "Thrift", thrifts);
    for (int agent = 0; agent < SHOPPERS; agent++) {
        double best = -INFINITY;
        for (int i = 0; i < count; i++)
            best = fmax(best, rule.expected(&shops[i], thrifts[agent]));
        assert_in_range(s.events.areas[agent], 0, count - 1);
        shop *chosen = &shops[s.events.areas[agent]];
        assert_true(rule.expected(chosen, thrifts[agent]) > best - 1e-3);
        chosen->coming++;
    }
    close_stage(&s);
}

TEST(each_agent_picks_what_a_scan_of_all_areas_would) {
    static const scoring rules[] = {
        {"30 * weight - Thrift * distance", by_weight, false},
        {"30 * weight - Thrift * distance", by_weight, true},
        {"-50 * queue - Thrift * distance", by_queue, false},
        {"-50 * queue - Thrift * distance", by_queue, true},
        {"weight / (Thrift + crowding)", by_crowding, false},
        {"stock(Fruit) - abs(distance - 200 * Thrift) / 50", by_stock, true}};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        check_against_a_scan(rules[i], 5);
        check_against_a_scan(rules[i], MOST_SHOPS);
    }
}

TEST(ties_and_draws_spread_agents_over_all_areas) {
    static const char *const scores[] = {"7", "0 / 0", "random()"};
    for (size_t i = 0; i < 2 * COUNT_OF(scores); i++) {
        uint32_t count = i % 2 ? 4 : 32, chosen[32] = {0};
        text yaml = text_format("actions: [{name: Buy, choose: score, score: %s}]\n"
                                "areas: [{for: i in 1..%u, name: S<i>, action: Buy}]\n",
                                scores[i / 2], count);
        stage s = open_stage(scenario_from(yaml.chars), NULL);
        spawn_many(&s, (size_t)100 * count, "Buy", NULL);
        run_ticks(&s, 1);
        for (size_t agent = 0; agent < s.events.count; agent++) {
            assert_in_range(s.events.areas[agent], 0, count - 1);
            chosen[s.events.areas[agent]]++;
        }
        for (uint32_t area = 0; area < count; area++)
            assert_in_range(chosen[area], 60, 140);
        close_stage(&s);
    }
}

TEST(mistakes_are_refused_where_they_are_written) {
    assert_action_refused("score: ^-distance", "needs both 'choose: score' and a 'score'");
    assert_action_refused("takes: 2 * ^distance", "is named 'distance'");
    assert_action_refused("takes: 2 * stock(^Ore)", "only an action's `score`");
    assert_refused("actions: [{name: A, choose: score, score: stock(^Ore)}]",
                   "'Ore' is not a good");
    assert_refused("attributes: [Weight]\nactions: [{name: A, choose: score, score: ^weight}]",
                   "rename the attribute");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_agent_picks_what_a_scan_of_all_areas_would),
        cmocka_unit_test(ties_and_draws_spread_agents_over_all_areas),
        cmocka_unit_test(mistakes_are_refused_where_they_are_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
