/* Bars that end together. Under ThreadSanitizer this also shows that one worker acts for an agent.
 */
#include "support/stage.h"
#include "support/threads.h"

enum { AGENTS = 20000 };

static const char TWO_WAYS[] =
    "targets: Pile\n"
    "actions:\n"
    "- {name: Buy, takes: 100}\n"
    "- {name: Dig, takes: 100, target: Pile, consumes: {Ore: 1}}\n"
    "tasks: [{name: Fetch, methods: [{do: [Buy]}, {do: [Dig]}]}]\n"
    "areas: [{name: Empty, action: Dig}, {name: Full, action: Dig, stock: {Ore: 5}}]\n";

/* The host fails Buy, and in the next tick each agent's own pile turns it down. */
static void bar_both_ways(stage *s) {
    static throng_agent agents[AGENTS];
    static uint32_t serials[AGENTS];
    static uint64_t piles[AGENTS];
    for (size_t row = 0; row < AGENTS; row++) {
        agents[row] = throng_agent_at(s->world, row);
        serials[row] = info_of(s, agents[row]).serial;
        piles[row] = index_of(s->scenario, THRONG_AREA, "Empty");
    }
    assert_ok(
        throng_set_targets(s->world, agents, AGENTS, 0, THRONG_AREA_TARGET, piles, NULL, NULL));
    assert_ok(throng_fail(s->world, agents, serials, AGENTS, NULL, NULL));
}

TEST(an_agent_whose_two_bars_end_in_one_tick_takes_its_first_method) {
    throng_world_def def = throng_default_world();
    def.threads = 4;
    def.bar_seconds = 10;
    stage s = open_stage(scenario_from(TWO_WAYS), &def);
    spawn_many(&s, AGENTS, "Fetch", NULL);
    run_ticks(&s, 1);
    bar_both_ways(&s);
    run_ticks(&s, 10);
    assert_int_equal(stats_of(&s).stuck, AGENTS);
    run_ticks(&s, 1);
    assert_int_equal(times_begun(&s, "Buy"), 2 * AGENTS);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_whose_two_bars_end_in_one_tick_takes_its_first_method),
    };
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
