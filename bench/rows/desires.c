/* A BDI cycle: a whole tick in which every agent updates three beliefs and weighs four desires,
 * and those who change their minds replan. Some rows add a look at 10,000 fires. */
#include "rows/rows.h"

#include "harness/crowd.h"
#include "harness/require.h"
#include "harness/scenes.h"

enum { WARM_TICKS = 60, TICKS_A_ROUND = 5, SIDE = 1000, CELLS_A_SIDE = 500, FIRES = 10000 };

typedef struct town {
    const char *pace;
    const char *radius, *chance; /* Of a sense, if there is a radius. */
    bool is_grid;
} town;

static throng_scenario *town_scene(const town *which) {
    throng_builder *builder =
        read_scene(THRONG_SOURCE_DIR "/bench/scenarios/needs.yaml", which->pace);
    throng_sense_def sense = throng_default_sense();
    sense.sets = "Danger";
    sense.field = "Fire";
    sense.measure = THRONG_FELT;
    sense.radius = which->radius;
    sense.chance = which->chance;
    if (which->radius)
        MUST(throng_add_sense, builder, &sense);
    return compile_and_destroy(builder);
}

static void light_fires(const crowd *people, const town *which) {
    static throng_hazard fires[FIRES];
    static float cells[CELLS_A_SIDE * CELLS_A_SIDE];
    uint64_t random = 1;
    for (size_t i = 0; i < FIRES; i++) {
        size_t column = random_below(&random, CELLS_A_SIDE),
               row = random_below(&random, CELLS_A_SIDE);
        fires[i] = (throng_hazard){(float)column * SIDE / CELLS_A_SIDE,
                                   (float)row * SIDE / CELLS_A_SIDE, 1, 0};
        cells[row * CELLS_A_SIDE + column] = 1;
    }
    const throng_grid grid = {cells, CELLS_A_SIDE, CELLS_A_SIDE,
                              .cell_size = (double)SIDE / CELLS_A_SIDE};
    if (which->is_grid)
        MUST(throng_set_grid, people->world, 0, &grid);
    else
        MUST(throng_set_hazards, people->world, 0, fires, FIRES);
}

static void measure_cycle(bench_row *row, const void *argument) {
    const town *which = argument;
    crowd people = crowd_open((crowd_def){.scenario = town_scene(which), .agents = MILLION});
    light_fires(&people, which);
    crowd_start(&people);
    crowd_run(&people, WARM_TICKS);
    uint64_t began_before = people.seen.began;
    meter cycles = meter_open(MILLION);
    while (meter_wants_more(&cycles))
        meter_add(&cycles, (timing){crowd_run(&people, TICKS_A_ROUND).seconds,
                                    (uint64_t)TICKS_A_ROUND * MILLION});
    REQUIRE(crowd_times_begun(&people, "Rest") > 0);
    REQUIRE((crowd_times_begun(&people, "Flee") > 0) == (which->radius != NULL));
    meter_report(&cycles, row, "an agent");
    bench_counter(row, "percent_begin",
                  100 * (double)(people.seen.began - began_before) / (double)cycles.total.units);
    bench_counter(row, "target_copies", 15);
    meter_close(&cycles);
    throng_scenario_release(people.def.scenario);
    crowd_close(&people);
}

void add_desire_rows(void) {
    static const town calm = {0}, hectic = {.pace = "pace=50"};
    static const town on_grid = {.radius = "0", .is_grid = true};
    static const town glancing = {.radius = "7", .chance = "0.1"}, watching = {.radius = "7"};
    bench_add("target/desires", measure_cycle, &calm);
    bench_add("minds/desires/hectic", measure_cycle, &hectic);
    bench_add("minds/desires/grid", measure_cycle, &on_grid);
    bench_add("minds/desires/glancing", measure_cycle, &glancing);
    bench_add("minds/desires/watching", measure_cycle, &watching);
}
