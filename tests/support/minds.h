/* Reading and steering the minds on a stage by name. */
#ifndef SUPPORT_MINDS_H
#define SUPPORT_MINDS_H

#include "support/stage.h"

/* As scenario_from, but the files that it names are in examples/washing/. */
throng_status try_washing_scenario(const char *yaml, throng_scenario **scenario,
                                   throng_error *error);
/* Checks that the scenario is refused, and that "line:column: message" holds `complaint`. The first
 * line of `yaml` is line 1. */
void assert_mind_refused(const char *yaml, const char *complaint);

/* Spawns agents with no goal. The caller frees their ids. */
throng_agent *spawn_idle(stage *s, size_t count);
void set_attribute(stage *s, const throng_agent *agents, size_t count, const char *name,
                   const float *values);
void get_attribute(const stage *s, const throng_agent *agents, size_t count, const char *name,
                   float *values);
void set_hero_attribute(stage *s, const char *name, float value);
float hero_attribute(const stage *s, const char *name);

/* Empty if it has chosen nothing. */
const char *choice_of(const stage *s, throng_agent agent);
throng_decider_stats decider_stats(const stage *s, const char *name);

/* Runs until the forecast says to stop, for at most so many ticks. */
throng_ending run_to_ending(stage *s, int ticks);

#endif
