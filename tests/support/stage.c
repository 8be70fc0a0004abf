#include "support/stage.h"

#include "support/heap.h"

stage open_stage(throng_scenario *scenario, const throng_world_def *def) {
    stage s = {.scenario = scenario};
    assert_ok(throng_world_create(scenario, def, &s.world, NULL));
    return s;
}

stage open_story(const char *yaml, const char *goal, const char *facts) {
    stage s = open_stage(scenario_from(yaml), NULL);
    s.hero = spawn_one(&s, goal, facts);
    return s;
}

void edit_stage(stage *s, const char *yaml) {
    throng_builder *builder = builder_from(yaml);
    assert_ok_on_retry(throng_edit(s->world, builder, NULL));
    throng_builder_destroy(builder);
}

void close_stage(stage *s) {
    throng_world_destroy(s->world);
    throng_scenario_release(s->scenario);
}

static uint32_t goal_named(const stage *s, const char *goal) {
    return goal ? index_of(s->scenario, THRONG_GOAL, goal) : THRONG_NONE;
}

static void spawn(stage *s, size_t count, const char *goal, const char *facts, throng_agent *ids) {
    throng_spawn_def def = throng_default_spawn();
    def.count = count;
    def.goal = goal_named(s, goal);
    def.facts = facts;
    assert_ok_on_retry(throng_spawn(s->world, &def, ids, NULL));
}

throng_agent spawn_one(stage *s, const char *goal, const char *facts) {
    throng_agent agent = 0;
    spawn(s, 1, goal, facts, &agent);
    return agent;
}

void spawn_many(stage *s, size_t count, const char *goal, const char *facts) {
    spawn(s, count, goal, facts, NULL);
}

void set_global(stage *s, const char *name, bool value) {
    assert_ok(throng_set_global(s->world, index_of(s->scenario, THRONG_GLOBAL, name), value, NULL));
}

void set_hero_fact(stage *s, const char *name, uint32_t value) {
    uint32_t fact = index_of(s->scenario, THRONG_FACT, name);
    assert_ok_on_retry(throng_set_fact(s->world, &s->hero, 1, fact, value, NULL, NULL));
}

void set_hero_goal(stage *s, const char *goal, throng_then then) {
    assert_ok_on_retry(
        throng_set_goal(s->world, &s->hero, 1, goal_named(s, goal), then, NULL, NULL));
}

void complete_hero_action(stage *s) {
    uint32_t serial = info_of(s, s->hero).serial;
    assert_ok_on_retry(throng_complete(s->world, &s->hero, &serial, 1, NULL, NULL));
}

void fail_hero_action(stage *s) {
    uint32_t serial = info_of(s, s->hero).serial;
    assert_ok_on_retry(throng_fail(s->world, &s->hero, &serial, 1, NULL, NULL));
}

void run_ticks(stage *s, int ticks) {
    for (int i = 0; i < ticks; i++)
        assert_ok_on_retry(throng_tick(s->world, &s->events, NULL));
}

static text event_text(const stage *s, size_t place) {
    unsigned flags = s->events.flags[place];
    const struct {
        unsigned flag;
        const char *word;
    } words[] = {
        {THRONG_BROKEN, "broken"},
        {THRONG_FAILED, "failed"},
        {THRONG_REDIRECTED, "redirected"},
        {THRONG_RESUMED, "resumed"},
        {THRONG_FINISHED, flags & THRONG_LEFT ? "left" : "finished"},
        {THRONG_THINKS, "thinks"},
        {THRONG_STICKS, "stuck"},
        {THRONG_BEGAN,
         throng_name(throng_world_scenario(s->world), THRONG_ACTION, s->events.begun[place])},
    };
    text told = {""};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (flags & words[i].flag)
            text_join(&told, ", ", words[i].word);
    return told;
}

text story_of(stage *s, int ticks) {
    text story = {""};
    for (int i = 0; i < ticks; i++) {
        run_ticks(s, 1);
        for (size_t place = 0; place < s->events.count; place++) {
            if (s->events.agents[place] != s->hero)
                continue;
            text told = event_text(s, place);
            if (told.chars[0])
                text_join(&story, "; ",
                          text_format("%d %s", (int)s->events.tick, told.chars).chars);
        }
    }
    return story;
}

throng_agent_info info_of(const stage *s, throng_agent agent) {
    throng_agent_info info;
    assert_ok(throng_get_agents(s->world, &agent, 1, &info, NULL));
    return info;
}

uint32_t hero_fact(const stage *s, const char *name) {
    uint32_t value = 0;
    uint32_t fact = index_of(s->scenario, THRONG_FACT, name);
    assert_ok(throng_get_fact(s->world, &s->hero, 1, fact, &value, NULL));
    return value;
}

throng_stats stats_of(const stage *s) {
    throng_stats stats;
    throng_get_stats(s->world, &stats);
    return stats;
}

uint64_t times_begun(const stage *s, const char *action) {
    return throng_times_begun(s->world, index_of(s->scenario, THRONG_ACTION, action));
}
