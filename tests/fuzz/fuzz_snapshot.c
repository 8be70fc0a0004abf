/* The input picks a real snapshot, and lists changes to it. The checksum is then put right, so that
 * the checks behind it are reached, and whatever passes those is played. */
#include "fuzz/fuzz.h"

#include <stdlib.h>

#include "support/forgery.h"

enum { MOMENTS = 6, TICKS_APART = 7, TICKS = 12, MOST_PARTS = 256 };

static const char *const scenario_paths[] = {
    THRONG_FIXTURES "/fair.yaml", THRONG_FIXTURES "/minds.yaml", THRONG_FIXTURES "/mall.yaml"};
enum { ORIGINALS = MOMENTS * sizeof scenario_paths / sizeof *scenario_paths };

typedef struct original {
    throng_builder *builder;
    char *bytes;
    size_t size;
} original;

typedef struct change {
    uint8_t part, kind;
    uint16_t place;
    uint32_t value;
} change;

static original originals[ORIGINALS];

/* Leaves orders that have yet to be reported, and barred actions. */
static void meddle(throng_world *world) {
    throng_agent agents[4];
    throng_agent_info failing, completing;
    for (size_t row = 0; row < 4; row++)
        agents[row] = throng_agent_at(world, row);
    throng_get_agents(world, &agents[0], 1, &failing, NULL);
    throng_get_agents(world, &agents[1], 1, &completing, NULL);
    throng_fail(world, &agents[0], &failing.serial, 1, NULL, NULL);
    throng_complete(world, &agents[1], &completing.serial, 1, NULL, NULL);
    throng_set_goal(world, &agents[1], 2, 0, THRONG_RESUME, NULL, NULL);
    throng_set_goal(world, &agents[3], 1, THRONG_NONE, THRONG_STAY, NULL, NULL);
    throng_spawn_def spawn = throng_default_spawn();
    spawn.entry = 0;
    spawn.keys = &(uint64_t){7};
    throng_spawn(world, &spawn, NULL, NULL);
}

static original original_of(const char *path, int moment) {
    original made;
    throng_load_def load = throng_default_load();
    throng_world_def def = small_world();
    load.path = path;
    def.planner = (throng_planner)(moment % 3);
    throng_scenario *scenario;
    throng_world *world;
    INSIST(succeeds(throng_read(&load, &made.builder, &last_error)));
    INSIST(succeeds(throng_compile(made.builder, &scenario, &last_error)));
    INSIST(succeeds(throng_world_create(scenario, &def, &world, &last_error)));
    INSIST(play(world, moment * TICKS_APART));
    meddle(world);
    INSIST(play(world, 1));
    meddle(world);
    made.bytes = snapshot_of(world, &made.size);
    throng_world_destroy(world);
    throng_scenario_release(scenario);
    return made;
}

/* The change is to the original's `part`th part, its header included, or else to the first header.
 */
static void apply(change change, const original *from, char *bytes) {
    size_t starts[MOST_PARTS] = {0}, count = 1;
    for (size_t at = next_part(from->bytes, 0); at < from->size; at = next_part(from->bytes, at))
        starts[count++] = at;
    starts[count] = from->size;
    size_t part = change.part % count, width = change.kind & 1 ? sizeof change.value : 1;
    size_t at = starts[part] + change.place * width % (starts[part + 1] - starts[part]);
    uint32_t value = change.value;
    if (change.kind & 2) {
        memcpy(&value, bytes + at, width);
        value += (uint32_t)(int8_t)change.value;
    } else if (change.kind & 4) {
        value = (uint32_t)(int8_t)change.value;
    }
    memcpy(bytes + at, &value, width);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (int i = 0; !originals[ORIGINALS - 1].bytes; i++)
        originals[i] = original_of(scenario_paths[i / MOMENTS], i % MOMENTS);
    const original *from = &originals[size ? data[size - 1] % ORIGINALS : 0];
    char *bytes = memcpy(malloc(from->size), from->bytes, from->size);
    change change;
    for (size_t at = 0; at + sizeof change <= size; at += sizeof change) {
        memcpy(&change, data + at, sizeof change);
        apply(change, from, bytes);
    }
    repair_checksum(bytes, from->size);

    throng_world_def def = small_world();
    throng_world *world;
    if (succeeds(throng_restore(from->builder, &def, bytes, from->size, &world, &last_error))) {
        if (play(world, TICKS)) {
            meddle(world);
            if (play(world, 2))
                free(snapshot_of(world, &(size_t){0}));
        }
        throng_world_destroy(world);
    }
    free(bytes);
    return 0;
}
