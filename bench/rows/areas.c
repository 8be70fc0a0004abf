/* What it costs to create, move and destroy an area, with the next tick, among a million agents.
 * Everyone is at a long action, so that a tick does nothing else. */
#include "rows/rows.h"

#include "harness/crowd.h"
#include "harness/require.h"
#include "harness/scenes.h"

#include <stdio.h>

enum { CHANGES = 1000, TOWN_METRES = 10000 };

typedef struct town {
    throng_builder *builder;
    crowd people;
    uint32_t areas;
    uint64_t random;
    double xy[2];
} town;

static throng_area_def draw_house(town *self, const char *name) {
    throng_area_def def = throng_default_area();
    for (int axis = 0; axis < 2; axis++)
        self->xy[axis] = (double)random_below(&self->random, TOWN_METRES);
    def.name = name;
    def.actions = "Stay";
    def.shape = (throng_shape){self->xy, 1};
    return def;
}

static void add_house(town *self, uint32_t number) {
    char name[32];
    snprintf(name, sizeof name, "House%u", number);
    throng_area_def def = draw_house(self, name);
    MUST(throng_add_area, self->builder, &def);
}

static town open_town(uint32_t areas) {
    town self = {read_scene(THRONG_SOURCE_DIR "/bench/scenarios/houses.yaml", NULL),
                 .areas = areas};
    for (uint32_t i = 0; i < areas; i++)
        add_house(&self, i);
    throng_scenario *scenario;
    MUST(throng_compile, self.builder, &scenario);
    self.people = crowd_open((crowd_def){.scenario = scenario, .agents = MILLION});
    MUST(throng_reserve, self.people.world, MILLION);
    crowd_start(&self.people);
    crowd_run(&self.people, 2);
    return self;
}

typedef void change(town *self, uint32_t turn);

static void create_house(town *self, uint32_t turn) {
    (void)turn;
    throng_area_def def = draw_house(self, NULL);
    MUST(throng_create_area, self->people.world, &def, NULL);
}

static void move_house(town *self, uint32_t turn) {
    MUST(throng_move_area, self->people.world, turn * (self->areas / CHANGES),
         draw_house(self, NULL).shape.xy, 1);
}

static void destroy_house(town *self, uint32_t turn) {
    MUST(throng_destroy_area, self->people.world, turn * (self->areas / CHANGES) + 1);
}

static void edit_in_house(town *self, uint32_t turn) {
    add_house(self, self->areas + turn);
    MUST(throng_edit, self->people.world, self->builder);
}

static void reserve_houses(town *self, uint32_t turn) {
    (void)turn;
    MUST(throng_reserve_areas, self->people.world, CHANGES + 1);
}

static double mean_microseconds(town *self, change *make, uint32_t turns) {
    double seconds = 0;
    for (uint32_t turn = 0; turn < turns; turn++) {
        double start = seconds_now();
        make(self, turn);
        seconds += seconds_now() - start;
        seconds += crowd_run(&self->people, 1).seconds;
    }
    return seconds / turns * 1e6;
}

static void measure_changes(bench_row *row, const void *areas) {
    town self = open_town(*(const uint32_t *)areas);
    throng_scenario *scenario = self.people.def.scenario;
    bench_counter(row, "edit_us", mean_microseconds(&self, edit_in_house, 2));
    bench_counter(row, "reserve_us", mean_microseconds(&self, reserve_houses, 1));
    bench_counter(row, "first_us", mean_microseconds(&self, create_house, 1));
    bench_time(row, mean_microseconds(&self, create_house, CHANGES) * 1e3);
    bench_label(row, "a creation");
    bench_counter(row, "move_us", mean_microseconds(&self, move_house, CHANGES));
    uint64_t began = self.people.seen.began;
    bench_counter(row, "destroy_us", mean_microseconds(&self, destroy_house, CHANGES));
    bench_counter(row, "displaced", (double)(self.people.seen.began - began) / CHANGES);
    crowd_close(&self.people);
    throng_scenario_release(scenario);
    throng_builder_destroy(self.builder);
}

void add_area_rows(void) {
    static const uint32_t counts[] = {20000, 200000};
    bench_add("venue/change_area/20000", measure_changes, &counts[0]);
    bench_add("venue/change_area/200000", measure_changes, &counts[1]);
}
