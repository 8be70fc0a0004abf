/* A world that is steered by name, and tells the story of one agent, its hero. */
#ifndef SUPPORT_STAGE_H
#define SUPPORT_STAGE_H

#include "support/check.h"
#include "support/scenarios.h"
#include "support/text.h"

typedef struct stage {
    throng_scenario *scenario;
    throng_world *world;
    throng_agent hero;
    throng_events events; /* Of the last tick. */
} stage;

/* Takes over the hold on the scenario. `def` may be null. */
stage open_stage(throng_scenario *scenario, const throng_world_def *def);
/* A default world with a hero, who leaves on reaching its goal. */
stage open_story(const char *yaml, const char *goal, const char *facts);
/* Gives the world another scenario, written as for scenario_from. */
void edit_stage(stage *s, const char *yaml);
void close_stage(stage *s);

/* A null goal makes an agent idle, here and below. */
throng_agent spawn_one(stage *s, const char *goal, const char *facts);
void spawn_many(stage *s, size_t count, const char *goal, const char *facts);

void set_global(stage *s, const char *name, bool value);
void set_hero_fact(stage *s, const char *name, uint32_t value);
void set_hero_goal(stage *s, const char *goal, throng_then then);
void complete_hero_action(stage *s);
void fail_hero_action(stage *s);

void run_ticks(stage *s, int ticks);
/* Runs, and tells what befell the hero in which tick: "0 Walk; 3 broken, Shelter; 5 left". An
 * action's name says that it began. Spawning and completing go without saying. */
text story_of(stage *s, int ticks);

#define assert_story(stage, ticks, expected)                                                       \
    assert_string_equal(story_of(stage, ticks).chars, expected)

throng_agent_info info_of(const stage *s, throng_agent agent);
uint32_t hero_fact(const stage *s, const char *name);
throng_stats stats_of(const stage *s);
uint64_t times_begun(const stage *s, const char *action);

#endif
