/* Agents in a world against reference agents, tick by tick, while a host meddles at random.
 * With every fourth seed it also edits the scenario, restores snapshots and runs out of memory. */
#include <stdio.h>
#include <string.h>

#include "support/hardship.h"
#include "support/model_scenario.h"
#include "support/model_text.h"
#include "support/random_model.h"
#include "support/reference_agent.h"
#include "support/seeds.h"
#include "support/stage.h"

enum { MODELS = 500, AGENTS = 6, TICKS = 40 };

typedef struct twin {
    throng_agent id;
    reference_agent reference;
    text diary; /* Printed if the two part ways. */
} twin;

typedef struct trial {
    model model;
    throng_planner planner;
    stage stage;
    dice dice;
    heap heap;
    situation globals;
    twin twins[AGENTS];
    int steps_compared;
} trial;

static void note(twin *t, const text *entry) {
    if (strlen(t->diary.chars) > sizeof t->diary.chars / 2)
        t->diary = text_format("...%s", t->diary.chars + sizeof t->diary.chars / 4);
    text_join(&t->diary, "\n", entry->chars);
}

static void spawn_twin(trial *run, twin *t) {
    situation facts = random_situation(&run->dice);
    const task *goal = random_goal(&run->dice, &run->model);
    text facts_text = situation_text(&facts, FIRST_GLOBAL);
    t->id = spawn_one(&run->stage, task_text(goal).chars, facts_text.chars);
    t->reference = reference_spawn(&run->model, facts, goal, THRONG_LEAVE);
    t->reference.greedy = run->planner == THRONG_MIN_HORIZON;
    t->diary = text_format("spawned for %s with [%s]", task_text(goal).chars, facts_text.chars);
}

static text set_random_fact(trial *run, twin *t) {
    int variable = roll(&run->dice, FIRST_GLOBAL);
    uint8_t value = (uint8_t)roll(&run->dice, most_of(variable) + 1);
    set_hero_fact(&run->stage, variable_text(variable).chars, value);
    t->reference.now.values[variable] = value;
    return text_format("host sets %s to %d", variable_text(variable).chars, value);
}

static text set_random_goal(trial *run, twin *t) {
    static const char *const thens[] = {"leave", "stay", "resume"};
    const task *goal = one_in(&run->dice, 8) ? NULL : random_goal(&run->dice, &run->model);
    bool may_resume = goal && t->reference.current.then != THRONG_RESUME;
    throng_then then = (throng_then)roll(&run->dice, may_resume ? 3 : 2);
    text name = goal ? task_text(goal) : text_format("none");
    set_hero_goal(&run->stage, goal ? name.chars : NULL, then);
    reference_set_goal(&t->reference, goal, then);
    return text_format("host sets goal %s, then %s", name.chars, thens[then]);
}

static text report_at_random(trial *run, twin *t) {
    bool failed = one_in(&run->dice, 3);
    (failed ? fail_hero_action : complete_hero_action)(&run->stage);
    t->reference.report = failed ? REPORTED_FAILED : REPORTED_COMPLETE;
    return text_format("host reports %s", failed ? "failure" : "completion");
}

static void meddle_with(trial *run, twin *t) {
    text deed;
    run->stage.hero = t->id;
    bool acting = t->reference.activity == THRONG_ACTING;
    if (one_in(&run->dice, 4))
        deed = set_random_fact(run, t);
    else if (one_in(&run->dice, acting ? 16 : 4))
        deed = set_random_goal(run, t);
    else if (acting && one_in(&run->dice, 4))
        deed = report_at_random(run, t);
    else
        return;
    note(t, &deed);
}

static void flip_globals(trial *run) {
    for (int v = FIRST_GLOBAL; v < VARIABLES; v++) {
        if (one_in(&run->dice, 5)) {
            run->globals.values[v] ^= 1;
            set_global(&run->stage, variable_text(v).chars, run->globals.values[v]);
        }
        for (int i = 0; i < AGENTS; i++)
            run->twins[i].reference.now.values[v] = run->globals.values[v];
    }
}

static text tick_text(int tick, news told, throng_activity activity, const situation *now) {
    static const char *const activities[] = {"gone",   "idle",     "ready",
                                             "acting", "thinking", "stuck"};
    return text_format("tick %d: flags %#x, ended %d, begun %d, %s with [%s]", tick, told.flags,
                       (int)told.ended, (int)told.begun, activities[activity],
                       situation_text(now, VARIABLES).chars);
}

static news engine_news(const throng_events *events, throng_agent id) {
    for (size_t i = 0; i < events->count; i++)
        if (events->agents[i] == id)
            return (news){events->flags[i], events->ended[i], events->begun[i]};
    return (news){0, THRONG_NONE, THRONG_NONE};
}

static text engine_tick_text(trial *run, const twin *t, int tick) {
    situation now = run->globals;
    run->stage.hero = t->id;
    for (int v = 0; v < FIRST_GLOBAL; v++)
        now.values[v] = (uint8_t)hero_fact(&run->stage, variable_text(v).chars);
    return tick_text(tick, engine_news(&run->stage.events, t->id),
                     info_of(&run->stage, t->id).activity, &now);
}

static void compare_tick(trial *run, twin *t, int tick) {
    news told = reference_tick(&t->reference, tick);
    if (t->reference.lost)
        return;
    text expected = tick_text(tick, told, t->reference.activity, &t->reference.now);
    text found = engine_tick_text(run, t, tick);
    if (strcmp(found.chars, expected.chars) != 0) {
        print_model(&run->model);
        fprintf(stderr, "%s\n", t->diary.chars);
        fail_msg("\n   engine: %s\nreference: %s", found.chars, expected.chars);
    }
    note(t, &expected);
    run->steps_compared += told.begun != THRONG_NONE;
}

/* Newcomers take the place of those who left, and of those whom the reference lost to search. */
static void replace_or_meddle(trial *run, twin *t) {
    if (t->reference.lost && info_of(&run->stage, t->id).activity != THRONG_GONE)
        assert_ok(throng_remove(run->stage.world, &t->id, 1, NULL, NULL));
    if (t->reference.lost || t->reference.activity == THRONG_GONE)
        spawn_twin(run, t);
    else
        meddle_with(run, t);
}

/* Only edits that leave the steps under way as they are, since the reference has no names for
 * steps. */
static void change_model(model *m, dice *d) {
    action *picked = &m->actions[roll(d, m->action_count)];
    if (one_in(d, 2) && picked->ticks != UNTIL_HOST_REPORTS) {
        picked->ticks = roll_between(d, 1, 4);
    } else if (one_in(d, 2) && m->action_count < MOST_ACTIONS) {
        m->actions[m->action_count] = *picked;
        m->actions[m->action_count++].needs.count = 0;
    } else if (m->written_count > 0) {
        methods *ways = &m->written[roll(d, m->written_count)];
        task step = {.kind = PERFORM, .index = (int)(picked - m->actions)};
        if (ways->count < MOST_METHODS && picked->awaits.count == 0)
            ways->at[ways->count++] = (method){.count = 1, .subtasks = {step}};
    }
}

static void harry(trial *run) {
    arm_failure(&run->heap, &run->dice);
    inspect_at_random(run->stage.world, &run->dice);
    if (!one_in(&run->dice, 8))
        return;
    bool edits = one_in(&run->dice, 2);
    if (edits)
        change_model(&run->model, &run->dice);
    throng_builder *builder = builder_of_model(&run->model);
    if (edits)
        assert_ok_on_retry(throng_edit(run->stage.world, builder, NULL));
    else
        pass_through_snapshot(&run->stage.world, builder, &run->dice);
    throng_builder_destroy(builder);
    run->stage.scenario = throng_world_scenario(run->stage.world);
}

static int compare_lives(int seed, const void *planner) {
    trial run = {.model = random_model(seed),
                 .planner = *(const throng_planner *)planner,
                 .dice = dice_from(-seed)};
    throng_world_def def = throng_default_world();
    def.planner = run.planner;
    def.bar_seconds = BAR_TICKS;
    def.work_budget = THRONG_MAX_WORK_LIMIT; /* The reference never stops to think. */
    def.allocator = allocator_of(&run.heap);
    run.stage = open_stage(scenario_of_model(&run.model), &def);
    throng_scenario_release(run.stage.scenario);

    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 0; i < AGENTS; i++)
            replace_or_meddle(&run, &run.twins[i]);
        flip_globals(&run);
        if (seed % 4 == 0)
            harry(&run);
        run_ticks(&run.stage, 1);
        for (int i = 0; i < AGENTS; i++)
            compare_tick(&run, &run.twins[i], tick);
    }
    throng_world_destroy(run.stage.world);
    assert_int_equal(run.heap.bytes_held, 0);
    return run.steps_compared;
}

static void compare_many_lives(throng_planner planner) {
    assert_true(try_seeds(MODELS, compare_lives, &planner) > TICKS / 2.0);
}

TEST(profiles_lives_like_the_reference) {
    compare_many_lives(THRONG_PROFILES);
}

TEST(max_horizon_lives_like_the_reference) {
    compare_many_lives(THRONG_MAX_HORIZON);
}

TEST(min_horizon_lives_like_the_greedy_reference) {
    compare_many_lives(THRONG_MIN_HORIZON);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        seeded_test(profiles_lives_like_the_reference),
        seeded_test(max_horizon_lives_like_the_reference),
        seeded_test(min_horizon_lives_like_the_greedy_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
