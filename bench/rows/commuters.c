/* A step of agents with their own homes and jobs, beside the same crowd with no areas. */
#include "rows/rows.h"

#include "harness/crowd.h"
#include "harness/require.h"
#include "harness/scenes.h"

#include <stdio.h>

#define COMMUTERS_FILE THRONG_SOURCE_DIR "/bench/scenarios/commuters.yaml"

enum { WARM_STAYS = 6, TICKS_A_ROUND = 20 };

/* The same actions and plan, done wherever the agent is. */
static throng_scenario *scene_without_areas(int stay) {
    throng_builder *builder;
    MUST(throng_builder_create, NULL, &builder);
    MUST(throng_set_tick, builder, 1);
    throng_action_def action = throng_default_action();
    action.takes = (throng_duration){THRONG_UNIFORM, .a = 2.0 * stay / 3, .b = 4.0 * stay / 3};
    for (int i = 0; i < 2; i++) {
        action.name = i == 0 ? "Sleep" : "Work";
        MUST(throng_add_action, builder, &action);
    }
    throng_task_def task = throng_default_task();
    task.name = "Live";
    task.methods = &(throng_method_def){.steps = "Sleep, Work, Live"};
    task.method_count = 1;
    MUST(throng_add_task, builder, &task);
    throng_entry_def entry = throng_default_entry();
    entry.name = "Town";
    entry.goals = "Live";
    entry.agents = 1;
    MUST(throng_add_entry, builder, &entry);
    return compile_and_destroy(builder);
}

/* Everyone has picked a home and a job before the timing starts. Returns the bytes for each agent.
 */
static double time_steps(throng_scenario *scenario, int stay, meter *steps) {
    crowd people = crowd_open((crowd_def){.scenario = scenario, .agents = MILLION});
    crowd_run(&people, (uint32_t)(WARM_STAYS * stay));
    *steps = meter_open(MILLION);
    while (meter_wants_more(steps))
        meter_add(steps, crowd_run(&people, TICKS_A_ROUND));
    double bytes = (double)crowd_stats(&people).memory_bytes / MILLION;
    crowd_close(&people);
    throng_scenario_release(scenario);
    return bytes;
}

static void measure_commuters(bench_row *row, const void *argument) {
    int stay = *(const int *)argument;
    char setting[32];
    snprintf(setting, sizeof setting, "stay=%d", stay);
    meter own, plain;
    double bytes = time_steps(compile_and_destroy(read_scene(COMMUTERS_FILE, setting)), stay, &own);
    time_steps(scene_without_areas(stay), stay, &plain);
    meter_report(&own, row, "a step");
    bench_counter(row, "times_no_areas", own.best_ns / plain.best_ns);
    bench_counter(row, "target_times", 3);
    bench_counter(row, "bytes_an_agent", bytes);
    bench_counter(row, "target_bytes", 128);
    meter_close(&own);
    meter_close(&plain);
}

void add_commuter_rows(void) {
    static const int stays[] = {30, 300};
    bench_add("target/commuters/dense", measure_commuters, &stays[0]);
    bench_add("target/commuters/sparse", measure_commuters, &stays[1]);
}
