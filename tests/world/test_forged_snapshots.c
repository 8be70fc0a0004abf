/* A snapshot whose checksum has been put right after a change is refused, or gives a world that
 * runs, takes calls and saves. The worlds hold every kind of state that individuals bring. */
#include "support/dice.h"
#include "support/forgery.h"
#include "support/meddling.h"
#include "support/seeds.h"
#include "support/stage.h"

#include "throng/formats.h"

#include <stdlib.h>
#include <string.h>

enum { FORGERIES_A_PART = 3, PART_HEADER_BYTES = 16, MOST_PARTS = 256, TICKS = 8 };

static throng_builder *quarry(bool has_floor) {
    char *yaml = read_quarry(has_floor);
    throng_load_def load = throng_default_load();
    load.text = yaml;
    load.text_bytes = strlen(yaml);
    throng_builder *builder;
    assert_ok(throng_read(&load, &builder, NULL));
    free(yaml);
    return builder;
}

static char *save(throng_world *world, size_t *size) {
    assert_ok(throng_save(world, NULL, 0, size, NULL));
    char *bytes = malloc(*size);
    assert_ok(throng_save(world, bytes, *size, size, NULL));
    return bytes;
}

static char *save_quarry(int seed, size_t *size) {
    throng_world_def def = throng_default_world();
    def.threads = 1;
    def.seed = (uint64_t)seed;
    def.planner = (throng_planner)(seed % 3);
    stage s = open_stage(compile_and_destroy(quarry(seed % 2)), &def);
    for (int turn = 0; turn < 4 + seed % 5; turn++) {
        run_ticks(&s, 3);
        meddle_with_quarry(s.world, (uint32_t)(seed + turn));
    }
    char *bytes = save(s.world, size);
    close_stage(&s);
    return bytes;
}

/* Changes one word, mostly to a value that might pass for right. */
static void forge(char *words, size_t count, dice *d) {
    uint32_t value, other;
    char *word = words + 4 * (size_t)roll(d, (int)count);
    memcpy(&value, word, sizeof value);
    memcpy(&other, words + 4 * (size_t)roll(d, (int)count), sizeof other);
    const uint32_t values[] = {value + 1, value - 1,  value ^ 1U << roll(d, 32),
                               other,     UINT32_MAX, (uint32_t)roll(d, 20)};
    memcpy(word, &values[roll(d, COUNT_OF(values))], sizeof value);
}

/* Returns whether it was accepted. */
static bool try_forgery(throng_builder *builder, const char *bytes, size_t size, uint32_t turn) {
    throng_world_def def = throng_default_world();
    def.threads = 1;
    throng_world *world;
    throng_status status = throng_restore(builder, &def, bytes, size, &world, NULL);
    if (status != THRONG_OK) {
        assert_int_equal(status, THRONG_BAD_INPUT);
        return false;
    }
    for (int tick = 0; tick < TICKS; tick++) {
        assert_ok(throng_tick(world, NULL, NULL));
        if (tick == TICKS / 2)
            meddle_with_quarry(world, turn);
    }
    free(save(world, &size));
    throng_world_destroy(world);
    return true;
}

/* Returns how many forgeries were accepted. */
static int forge_each_part(int seed, const void *context) {
    bool *was_forged = *(bool *const *)context;
    dice d = dice_from(seed);
    size_t size;
    char *snapshot = save_quarry(seed, &size), *forged = malloc(size);
    throng_builder *builder = quarry(seed % 2);
    int accepted = 0;
    assert_true(try_forgery(builder, snapshot, size, 0));
    for (size_t at = next_part(snapshot, 0); at < size; at = next_part(snapshot, at)) {
        size_t first = at + PART_HEADER_BYTES, words = (next_part(snapshot, at) - first) / 4;
        uint32_t number;
        memcpy(&number, snapshot + at, sizeof number);
        for (int i = 0; words > 0 && i < FORGERIES_A_PART; i++) {
            memcpy(forged, snapshot, size);
            forge(forged + first, words, &d);
            repair_checksum(forged, size);
            accepted += try_forgery(builder, forged, size, (uint32_t)roll(&d, 90));
            was_forged[number < MOST_PARTS ? number : 0] = true;
        }
    }
    throng_builder_destroy(builder);
    free(snapshot);
    free(forged);
    return accepted;
}

TEST(a_forged_snapshot_is_refused_or_runs) {
    bool was_forged[MOST_PARTS] = {false};
    assert_true(try_seeds(6, forge_each_part, &(bool *){was_forged}) > 10);
    /* Areas as objects, targets, goods, stock, crews, failed areas, numbers and queued goals. */
    static const int parts[] = {120, 130, 131, 132, 133, 134, 140, 150};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        assert_true(was_forged[parts[i]]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        seeded_test(a_forged_snapshot_is_refused_or_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
