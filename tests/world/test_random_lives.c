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

typedef enum manner { PLAIN, WITH_REACTIONS, WITH_QUESTIONS } manner;

typedef struct variant {
    throng_planner planner;
    manner manner;
} variant;

typedef struct trial {
    model model;
    manner manner;
    throng_planner planner;
    stage stage;
    dice dice;
    heap heap;
    situation globals;
    twin twins[AGENTS];
    int steps_compared, switches_compared, answers;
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
    if (run->manner != PLAIN && run->model.written_count > 0)
        goal = &run->model.goals[roll(&run->dice, run->model.written_count)];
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

static text answer_at_random(trial *run, twin *t) {
    const throng_question *questions;
    size_t count, i = 0;
    assert_ok_on_retry(throng_get_questions(run->stage.world, &questions, &count, NULL));
    while (i < count && questions[i].agent != t->id)
        i++;
    assert_true(i < count);
    const agenda *todo = &t->reference.current.todo;
    assert_int_equal(questions[i].subject, todo->items[todo->count - 1].task.index);
    uint32_t method = (uint32_t)roll(&run->dice, run->model.written[questions[i].subject].count);
    assert_ok_on_retry(
        throng_answer(run->stage.world, &t->id, &questions[i].serial, &method, 1, NULL, NULL));
    reference_answer(&t->reference, (int)method);
    run->answers++;
    return text_format("host answers %u", method);
}

static void meddle_with(trial *run, twin *t) {
    text deed;
    run->stage.hero = t->id;
    bool acting = t->reference.activity == THRONG_ACTING;
    if (t->reference.activity == THRONG_THINKING && one_in(&run->dice, 2))
        deed = answer_at_random(run, t);
    else if (one_in(&run->dice, 4))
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
    run->switches_compared += t->reference.switches;
    t->reference.switches = 0;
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
    /* An edit has agents ask their questions again. */
    bool edits = one_in(&run->dice, 2) && run->manner != WITH_QUESTIONS;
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

/* Most methods of a reactive task get a condition, so that they come and go. Its last can always
 * start, and is slow. */
static void add_manners(model *m, dice *d, manner manner) {
    if (manner == PLAIN)
        return;
    m->actions[0].needs.count = m->actions[0].during.count = 0;
    m->actions[0].ticks = 6;
    for (int i = 0; i < m->written_count; i++) {
        m->asks_host[i] = manner == WITH_QUESTIONS && one_in(d, 2);
        m->is_reactive[i] = !m->asks_host[i] && !one_in(d, 5);
        methods *ways = &m->written[i];
        if (m->is_reactive[i])
            ways->at[ways->count++] = (method){
                .count = roll_between(d, 1, 2),
                .subtasks = {{.kind = PERFORM}, {.kind = WRITTEN, .index = roll(d, i + 1)}}};
        for (int way = 0; m->is_reactive[i] && way < ways->count - 1; way++)
            if (ways->at[way].conditions.count == 0 && !one_in(d, 4))
                add_tag(&ways->at[way].conditions,
                        (tag){(uint8_t)(one_in(d, 2) ? FIRST_GLOBAL : roll(d, 2)), IS, 1});
    }
}

static int compare_lives(int seed, const void *context) {
    const variant *variant = context;
    trial run = {.model = random_model(seed),
                 .manner = variant->manner,
                 .planner = variant->planner,
                 .dice = dice_from(-seed)};
    add_manners(&run.model, &run.dice, run.manner);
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
    return run.manner == PLAIN            ? run.steps_compared
           : run.manner == WITH_REACTIONS ? run.switches_compared
                                          : run.answers;
}

static void compare_many_lives(throng_planner planner) {
    assert_true(try_seeds(MODELS, compare_lives, &(variant){planner, PLAIN}) > TICKS / 2.0);
}

static void compare_under_each_planner(manner manner, double least) {
    for (throng_planner planner = THRONG_PROFILES; planner <= THRONG_MIN_HORIZON; planner++)
        assert_true(try_seeds(MODELS / 2, compare_lives, &(variant){planner, manner}) > least);
}

TEST(agents_switch_methods_like_the_reference) {
    compare_under_each_planner(WITH_REACTIONS, 1);
}

TEST(agents_ask_the_host_like_the_reference) {
    compare_under_each_planner(WITH_QUESTIONS, 1);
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
        seeded_test(agents_switch_methods_like_the_reference),
        seeded_test(agents_ask_the_host_like_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
