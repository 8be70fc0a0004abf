/* The input picks a real snapshot, and lists changes to it. The checksum is then put right, so that
 * the checks behind it are reached, and whatever passes those is played. */
#include "fuzz/fuzz.h"

#include <stdlib.h>

#include "support/forgery.h"
#include "support/meddling.h"

enum { MOMENTS = 6, TICKS_APART = 7, TICKS = 12, MOST_PARTS = 256 };

/* After these comes the quarry, without a floor and with one. */
static const char *const scenario_paths[] = {
    THRONG_FIXTURES "/fair.yaml", THRONG_FIXTURES "/minds.yaml", THRONG_FIXTURES "/mall.yaml"};
enum {
    FIRST_QUARRY = sizeof scenario_paths / sizeof *scenario_paths,
    ORIGINALS = MOMENTS * (FIRST_QUARRY + 2)
};

typedef struct original {
    throng_builder *builder;
    char *bytes;
    size_t size;
    bool is_quarry;
} original;

typedef struct change {
    uint8_t part, kind;
    uint16_t place;
    uint32_t value;
} change;

static original originals[ORIGINALS];

static void meddle(throng_world *world, const original *from, uint32_t turn) {
    meddle_with_agents(world);
    if (from->is_quarry)
        meddle_with_quarry(world, turn);
}

static throng_builder *read_source(int source) {
    char *text = source >= FIRST_QUARRY ? read_quarry(source > FIRST_QUARRY) : NULL;
    throng_load_def load = throng_default_load();
    load.path = text ? NULL : scenario_paths[source];
    load.text = text;
    load.text_bytes = text ? strlen(text) : 0;
    throng_builder *builder;
    INSIST(succeeds(throng_read(&load, &builder, &last_error)));
    free(text);
    return builder;
}

static original original_of(int source, int moment) {
    original made = {read_source(source), .is_quarry = source >= FIRST_QUARRY};
    throng_world_def def = small_world();
    def.planner = (throng_planner)(moment % 3);
    throng_scenario *scenario;
    throng_world *world;
    INSIST(succeeds(throng_compile(made.builder, &scenario, &last_error)));
    INSIST(succeeds(throng_world_create(scenario, &def, &world, &last_error)));
    for (int turn = 0; turn < moment; turn++) {
        if (made.is_quarry)
            meddle_with_quarry(world, (uint32_t)turn);
        INSIST(play(world, TICKS_APART));
    }
    meddle(world, &made, (uint32_t)moment);
    INSIST(play(world, 1));
    meddle(world, &made, (uint32_t)moment + 1);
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
        originals[i] = original_of(i / MOMENTS, i % MOMENTS);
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
            meddle(world, from, (uint32_t)size);
            if (play(world, 2))
                free(snapshot_of(world, &(size_t){0}));
        }
        throng_world_destroy(world);
    }
    free(bytes);
    return 0;
}
