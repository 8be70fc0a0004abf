/* Passing over agents, and over ticks, for which the minds would do nothing. */
#include "support/agenda_probe.h"
#include "support/dice.h"
#include "support/minds.h"
#include "support/seeds.h"
#include "support/threads.h"

#include <stdlib.h>

enum { DESIRES = 4, ACTIONS = 6, TICKS = 150 };

#define PICK(d, ...)                                                                               \
    ((const char *[]){__VA_ARGS__})[roll(d, (int)COUNT_OF(((const char *[]){__VA_ARGS__})))]

static const char *any_condition(dice *d) {
    return PICK(d, "Wet", "not Wet", "Fed", "not Fed", "Rain", "not Rain", "Mood > 0.5", "Heat",
                "doing(A0)", "intends(D1)", "time > 41.5", "time < 90", "time = 35",
                "time - 50 * floor(time / 50) < 20", "time > 60 * Rain + 20", "Coins > 2");
}

static void add_mind(dice *d, text *yaml) {
    static const char *const goals[DESIRES] = {"Chore", "A1", "A2", "A3"};
    text_join(yaml, "\n", "rules:\n  - {when: Mood > 9, do: Mood = 0}");
    for (int i = roll(d, 3); i > 0; i--) {
        const char *when = any_condition(d);
        const char *change = PICK(d, "Wet = false", "Mood = random(); Fed = false", "Coins += 1",
                                  "Mood = Coins / 5", "Fed = Mood > 0.3", "Mood = time / 100");
        text_join(yaml, "\n", text_format("  - {when: %s, do: %s}", when, change).chars);
    }
    text_join(yaml, "\n", "deciders:\n  - name: Mind\n    desires:");
    for (int i = 0; i < DESIRES; i++) {
        const char *when = any_condition(d), *priority = PICK(d, "Mood", "Coins / 5", "0.5", "Wet");
        text until = text_format(", until: %s", any_condition(d));
        const char *rest = PICK(d, "", "", until.chars, ", interrupted: drop");
        text_join(yaml, "\n",
                  text_format("      - {name: D%d, goal: %s, when: %s, priority: %s%s}", i,
                              goals[i], when, priority, rest)
                      .chars);
    }
}

/* Only the agents and the host make anything happen in these scenarios. */
static text any_scenario(dice *d) {
    text yaml = text_format(
        "cycle: %s\nfacts: [Wet, Fed, {name: Coins, range: 0..5}]\nglobals: [{name: Rain}]\n"
        "attributes: [{name: Mood, starts: 0..1}, Heat]\nfields: [Fire]\n"
        "senses: [{sets: Heat, field: Fire, x: Coins, y: 0, radius: 1}]\n"
        "tasks: [{name: Chore, methods: [{do: [A0, A4]}]}]\n"
        "entries: [{name: Door, goals: A5, delay: 0..80}]\nactions:",
        PICK(d, "1", "1", "2", "7"));
    for (int i = 0; i < ACTIONS; i++) {
        const char *takes = PICK(d, "20..90", "40..200", "host");
        const char *rest = PICK(d, "", ", gives: Fed", ", gives: [Wet, Coins = 1]", ", needs: Wet",
                                ", while: -Wet", ", needs: Rain");
        text_join(&yaml, "\n", text_format("  - {name: A%d, takes: %s%s}", i, takes, rest).chars);
    }
    add_mind(d, &yaml);
    text_join(&yaml, "\n", "");
    return yaml;
}

static void spawn_at_door(stage *s, size_t count) {
    throng_spawn_def def = throng_default_spawn();
    def.entry = 0;
    def.count = count;
    assert_ok(throng_spawn(s->world, &def, NULL, NULL));
}

/* It takes its dice by value, so that two worlds can be given the same call. */
static void call_as_host(stage *s, dice d, int rows) {
    s->hero = throng_agent_at(s->world, (size_t)roll(&d, rows));
    int call = roll(&d, s->hero ? 8 : 3);
    if (call == 0)
        set_global(s, "Rain", one_in(&d, 2));
    else if (call == 1)
        spawn_at_door(s, (size_t)roll_between(&d, 1, 3));
    else if (call == 2)
        assert_ok(throng_set_hazards(s->world, 0, &(throng_hazard){(float)roll(&d, 6), 0, 1, 0}, 1,
                                     NULL));
    else if (call == 3)
        set_hero_fact(s, "Wet", one_in(&d, 2));
    else if (call == 4)
        set_hero_attribute(s, "Mood", (float)roll(&d, 12));
    else if (call == 5)
        set_hero_goal(s, "A5", one_in(&d, 2) ? THRONG_RESUME : THRONG_STAY);
    else if (call == 6)
        assert_ok(throng_remove(s->world, &s->hero, 1, NULL, NULL));
    else if (info_of(s, s->hero).activity == THRONG_ACTING)
        complete_hero_action(s);
}

/* The oracle sees to every agent in every tick. Returns the percentage of ticks that were left out.
 */
static int compare_with_oracle(int seed, const void *context) {
    (void)context;
    dice d = dice_from(seed);
    text yaml = any_scenario(&d);
    throng_world_def def = throng_default_world();
    def.moves_per_tick = one_in(&d, 3) ? (uint64_t)roll_between(&d, 1, 200) : 0;
    def.threads = 1;
    stage oracle = open_stage(scenario_from(yaml.chars), &def);
    def.threads = (uint32_t)roll_between(&d, 1, 3);
    stage s = open_stage(scenario_from(yaml.chars), &def);
    int agents = one_in(&d, 8) ? 4200 : one_in(&d, 3) ? 600 : 5, left_out = 0;
    spawn_at_door(&oracle, (size_t)agents);
    spawn_at_door(&s, (size_t)agents);
    for (int tick = 0; tick < TICKS; tick++) {
        bool calls = one_in(&d, 12);
        if (calls) {
            call_as_host(&oracle, d, agents);
            call_as_host(&s, d, agents);
        }
        mark_everyone(oracle.world);
        run_ticks(&oracle, 1);
        uint64_t reached;
        assert_ok(throng_skip_to(s.world, (uint64_t)tick + 1, &reached, NULL));
        if (reached > (uint64_t)tick)
            left_out++;
        else
            run_ticks(&s, 1);
        assert_int_equal(stats_of(&s).digest, stats_of(&oracle).digest);
        assert_int_equal(decider_stats(&s, "Mind").evaluations,
                         decider_stats(&oracle, "Mind").evaluations);
    }
    close_stage(&oracle);
    close_stage(&s);
    return 100 * left_out / TICKS;
}

TEST(passing_over_agents_and_ticks_changes_nothing) {
    assert_true(try_seeds(60, compare_with_oracle, NULL) > 20);
}

static uint64_t next_busy_tick_with(const char *when, const char *rest) {
    stage s =
        open_story(text_format("facts: Wet\nattributes: [Age]\n"
                               "actions: [{for: 'a in Work, Dry', name: <a>, takes: host}]\n"
                               "deciders: [{name: M, desires: [{goal: Dry, when: %s}]}]\n%s\n",
                               when, rest)
                       .chars,
                   "Work", NULL);
    run_ticks(&s, 25);
    uint64_t tick = throng_next_busy_tick(s.world);
    close_stage(&s);
    return tick;
}

TEST(the_next_busy_tick_is_when_an_answer_may_change) {
    assert_int_equal(next_busy_tick_with("Wet", ""), UINT64_MAX);
    assert_true(next_busy_tick_with("time < 9", "") > (uint64_t)1 << 40);
    assert_int_equal(next_busy_tick_with("Wet", "rules: [{when: Wet, do: Age += dt}]"), UINT64_MAX);
    assert_int_equal(next_busy_tick_with("Wet", "rules: [Age += dt]"), 25);
    assert_int_equal(next_busy_tick_with("Wet", "rules: [Age += dt]\ncycle: 10"), 30);
    assert_int_equal(next_busy_tick_with("random() < 0", ""), 25);
    assert_in_range(next_busy_tick_with("time > 1000000", ""), 999990, 1000001);
    assert_in_range(next_busy_tick_with("floor(time / 3600) = 5", ""), 17990, 18000);
}

TEST(rules_that_run_for_all_have_desires_weighed_only_where_they_change_a_fact) {
    stage s = open_stage(
        scenario_from("facts: Old\nattributes: [Age]\nrules: [Age += dt, Old = Age > 99]\n"
                      "actions: [{name: Retire, takes: host}]\n"
                      "deciders: [{name: Life, desires: [{goal: Retire, when: Old}]}]\n"),
        NULL);
    throng_agent *agents = spawn_idle(&s, 9000);
    run_ticks(&s, 3);
    assert_int_equal(words_to_weigh(s.world), 0);
    s.hero = agents[5000];
    set_hero_attribute(&s, "Age", 97.5F);
    assert_story(&s, 2, "4 Retire");
    assert_in_range(words_to_weigh(s.world), 1, 4);
    run_ticks(&s, 2);
    assert_int_equal(words_to_weigh(s.world), 0);
    free(agents);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        seeded_test(passing_over_agents_and_ticks_changes_nothing),
        cmocka_unit_test(the_next_busy_tick_is_when_an_answer_may_change),
        cmocka_unit_test(rules_that_run_for_all_have_desires_weighed_only_where_they_change_a_fact),
    };
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
