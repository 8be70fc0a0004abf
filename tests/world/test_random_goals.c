/* A plan is of no use unless following it, one decision at a time, arrives. */
#include "support/model_scenario.h"
#include "support/model_text.h"
#include "support/random_model.h"
#include "support/stage.h"

enum { MODELS = 2000, LONG_ENOUGH = 300 };

/* The host changes nothing, but for completing each action and granting each wait. */
static void oblige(stage *s) {
    uint32_t until = info_of(s, s->hero).step.until;
    complete_hero_action(s);
    if (until == THRONG_NONE)
        return;
    const char *literal = throng_name(s->scenario, THRONG_GOAL, until);
    bool negated = literal[0] == '-';
    set_global(s, literal + negated, !negated);
}

/* A wait that its own global interrupts gives less than look-ahead counted on. */
static void turn_whiles_into_needs(model *m) {
    for (action *a = m->actions; a < m->actions + m->action_count; a++) {
        for (int i = 0; i < a->during.count; i++)
            add_tag(&a->needs, a->during.at[i]);
        a->during.count = 0;
    }
}

/* Returns whether the agent had a plan to begin with. */
static bool follow_to_the_end(stage *s, const model *m, const task *goal, situation start) {
    text facts = situation_text(&start, FIRST_GLOBAL);
    s->hero = spawn_one(s, task_text(goal).chars, facts.chars);
    run_ticks(s, 1);
    bool set_out = info_of(s, s->hero).activity == THRONG_ACTING;
    for (int i = 0; i < LONG_ENOUGH && info_of(s, s->hero).activity == THRONG_ACTING; i++) {
        oblige(s);
        run_ticks(s, 1);
    }
    if (set_out && info_of(s, s->hero).activity != THRONG_GONE) {
        print_model(m);
        fail_msg("goal %s from [%s] is never reached", task_text(goal).chars, facts.chars);
    }
    return set_out;
}

TEST(an_agent_with_a_plan_for_facts_reaches_them_if_nothing_interferes) {
    throng_world_def def = throng_default_world();
    def.work_budget = THRONG_MAX_WORK_LIMIT;
    int journeys = 0;
    for (int seed = 1; seed <= MODELS; seed++) {
        model m = random_model(seed);
        turn_whiles_into_needs(&m);
        dice d = dice_from(-seed);
        stage s = open_stage(scenario_of_model(&m), &def);
        for (const task *goal = m.goals; goal < m.goals + m.goal_count; goal++)
            for (int i = 0; goal->kind == WANT && i < 4; i++)
                journeys += follow_to_the_end(&s, &m, goal, random_situation(&d));
        close_stage(&s);
    }
    assert_true(journeys > MODELS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_with_a_plan_for_facts_reaches_them_if_nothing_interferes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
