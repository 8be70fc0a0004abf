/* The scenarios that the rows run. The caller releases each. */
#ifndef BENCH_SCENES_H
#define BENCH_SCENES_H

#include "throng/throng.h"

#define STATION_FILE THRONG_SOURCE_DIR "/examples/station.yaml"
#define ONE_TICK ((throng_duration){THRONG_FIXED, .a = 0, .b = 0})

throng_scenario *load_scene(const char *path);

/* The same in two halves. `setting` is null, or NAME=VALUE for one of the file's parameters. */
throng_builder *read_scene(const char *path, const char *setting);
throng_scenario *compile_and_destroy(throng_builder *builder);

/* The thesis's second experiment: `steps` actions with no conditions, paired upward into the task
 * "Tree", whose plan is therefore actions 0, 1, 2 and so on. It is the goal of the only entry. The
 * task "Roam" repeats it without end. */
throng_scenario *tree_scene(uint32_t steps, throng_duration takes);

/* The index of something that must exist. */
__attribute__((format(printf, 3, 4))) uint32_t
find_named(const throng_scenario *scenario, throng_kind kind, const char *format, ...);

#endif
