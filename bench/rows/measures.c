/* What fifty measures add to a tick of a million. Two worlds run alike, in alternate rounds. */
#include "rows/rows.h"

#include "harness/crowd.h"
#include "harness/require.h"
#include "harness/scenes.h"

#include <stdio.h>

enum { ROUNDS = 6, TICKS_A_ROUND = 20, WARM_TICKS = 120, SIDE = 5, MEASURES = 2 * SIDE * SIDE };

typedef struct measured_scene {
    const char *path;
    uint64_t agents;
    double metres; /* The side of its square floor. */
    double share;  /* Of that, which the shapes and lines reach across. */
} measured_scene;

/* Half are shapes, which at a share of 1 cover the floor. Half are lines, which then cross it. */
static void add_measure(throng_builder *builder, const measured_scene *scene, int index) {
    char name[16];
    snprintf(name, sizeof name, "M%d", index);
    int own = index / 2, column = own % SIDE, row = own / SIDE;
    double cell = scene->metres / SIDE, half = cell * scene->share / 2;
    double x = (column + 0.5) * cell, y = (row + 0.5) * cell;
    const throng_point corners[] = {
        {x - half, y - half}, {x + half, y - half}, {x + half, y + half}, {x - half, y + half}};
    double across = (own + 0.4) * cell / SIDE, middle = scene->metres / 2;
    const throng_point ends[][2] = {
        {{across, middle - SIDE * half}, {across, middle + SIDE * half}},
        {{middle - SIDE * half, across}, {middle + SIDE * half, across}}};
    throng_measure_def def = throng_default_measure();
    def.name = name;
    def.line = ends[own % 2];
    def.line_count = index % 2 ? 2 : 0;
    def.shape = (throng_polygons){.points = corners, .point_count = index % 2 ? 0 : 4};
    MUST(throng_add_measure, builder, &def);
}

static crowd open_scene(const measured_scene *scene, int measures) {
    throng_builder *builder = read_scene(scene->path, NULL);
    for (int i = 0; i < measures; i++)
        add_measure(builder, scene, i);
    crowd people = crowd_open((crowd_def){
        .scenario = compile_and_destroy(builder), .agents = scene->agents, .threads = 2});
    crowd_run(&people, WARM_TICKS);
    return people;
}

static void measure(bench_row *row, const void *argument) {
    const measured_scene *scene = argument;
    crowd crowds[] = {open_scene(scene, MEASURES), open_scene(scene, 0)};
    meter ticks[] = {meter_open(MILLION), meter_open(MILLION)};
    for (int round = 0; round < 2 * ROUNDS; round++)
        meter_add(&ticks[round % 2], (timing){crowd_run(&crowds[round % 2], TICKS_A_ROUND).seconds,
                                              (uint64_t)MILLION * TICKS_A_ROUND});
    REQUIRE(crowd_stats(&crowds[0]).digest == crowd_stats(&crowds[1]).digest);
    meter_report(&ticks[0], row, "an agent a tick");
    bench_counter(row, "base_ns", ticks[1].best_ns);
    bench_counter(row, "time_ratio", ticks[0].best_ns / ticks[1].best_ns);
    bench_counter(row, "target_time_ratio", 1.05);
    for (int i = 0; i < 2; i++) {
        meter_close(&ticks[i]);
        crowd_close(&crowds[i]);
        throng_scenario_release(crowds[i].def.scenario);
    }
}

void add_measure_rows(void) {
    static const char city[] = THRONG_SOURCE_DIR "/bench/scenarios/city.yaml";
    static const char arena[] = THRONG_SOURCE_DIR "/bench/scenarios/arena.yaml";
    static const measured_scene local = {city, MILLION, 1100, 0.2},
                                whole = {city, MILLION, 1100, 1};
    static const measured_scene seated = {arena, MILLION + 3000, 1000, 1};
    bench_add("million/measures/local", measure, &local);
    bench_add("million/measures/whole_floor", measure, &whole);
    bench_add("million/measures/seated", measure, &seated);
}
