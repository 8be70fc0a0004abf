/* Running a scenario that has areas, and asking about them by name. */
#ifndef TESTS_EXAMPLES_VENUE_H
#define TESTS_EXAMPLES_VENUE_H

#include "support/stage.h"
#include "throng/formats.h"

#define MINUTES 60

/* `setting` may be null. An example must give no warning. */
static inline stage open_example_as(const char *file, const char *setting, bool walking,
                                    const throng_world_def *def) {
    text path = text_format("%s/%s", THRONG_EXAMPLES, file);
    throng_load_def load = throng_default_load();
    load.path = path.chars;
    load.settings = &setting;
    load.setting_count = setting != NULL;
    throng_builder *builder = NULL;
    throng_error error;
    if (throng_read(&load, &builder, &error) != THRONG_OK)
        fail_msg("%u:%u: %s", error.line, error.column, error.message);
    assert_ok(throng_set_walking(builder, walking, NULL));
    throng_scenario *scenario = compile_and_destroy(builder);
    if (throng_warning(scenario, 0, &error))
        fail_msg("%u:%u: %s", error.line, error.column, error.message);
    return open_stage(scenario, def);
}

/* With travel by the clock. */
static inline stage open_example(const char *file, const char *setting) {
    return open_example_as(file, setting, false, NULL);
}

static inline double seconds_of(const stage *s) {
    return (double)s->events.tick * throng_tick_seconds(s->scenario);
}

/* The last tick to run is the one at that time. */
static inline void run_to(stage *s, double seconds) {
    while (seconds_of(s) < seconds - 1e-6)
        run_ticks(s, 1);
}

/* Everyone must have reached a goal and left by then. */
static inline void run_to_end(stage *s, double deadline) {
    while (!throng_is_over(s->world) && seconds_of(s) < deadline)
        run_ticks(s, 1);
    assert_int_equal(stats_of(s).active, 0);
    assert_int_equal(stats_of(s).left, stats_of(s).spawned);
}

static inline throng_area_stats area_named(const stage *s, const char *name) {
    throng_area_stats stats;
    assert_ok(
        throng_get_area_stats(s->world, index_of(s->scenario, THRONG_AREA, name), &stats, NULL));
    return stats;
}

/* How many agents the last tick did this to, by any of these THRONG_* flags. */
static inline size_t count_flagged(const stage *s, unsigned flags) {
    size_t count = 0;
    for (size_t i = 0; i < s->events.count; i++)
        count += (s->events.flags[i] & flags) != 0;
    return count;
}

#endif
