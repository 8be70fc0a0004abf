/* Saving and restoring the station, against a memcpy of the snapshot's size. */
#include "rows/rows.h"

#include "common/allocator.h"
#include "harness/crowd.h"
#include "harness/require.h"
#include "throng/formats.h"

#include <stdlib.h>

static void measure(bench_row *row, const void *argument) {
    bool restores = argument;
    throng_load_def load = throng_default_load();
    throng_world_def def = throng_default_world();
    throng_builder *builder;
    throng_scenario *scenario;
    load.path = THRONG_SOURCE_DIR "/examples/station.yaml";
    def.allocator = command_allocator();
    def.threads = 1;
    MUST(throng_read, &load, &builder);
    MUST(throng_compile, builder, &scenario);
    crowd station = crowd_open((crowd_def){.scenario = scenario, .agents = MILLION});
    crowd_run(&station, 50);

    size_t capacity, size;
    MUST(throng_save, station.world, NULL, 0, &capacity);
    char *bytes = malloc(capacity);
    MUST(throng_save, station.world, bytes, capacity, &size);
    meter rounds = meter_open(size / 16);
    while (meter_wants_more(&rounds)) {
        throng_world *restored = NULL;
        double start = seconds_now();
        if (restores)
            MUST(throng_restore, builder, &def, bytes, size, &restored);
        else
            MUST(throng_save, station.world, bytes, capacity, &size);
        meter_add(&rounds, (timing){seconds_now() - start, size / 16});
        throng_stats stats = crowd_stats(&station);
        throng_get_stats(restored, &stats);
        REQUIRE(stats.digest == crowd_stats(&station).digest);
        throng_world_destroy(restored);
    }
    meter_report(&rounds, row, "16 bytes");
    bench_counter(row, "agent_bytes", (double)size / MILLION);
    bench_counter(row, "target_copies", 3);
    meter_close(&rounds);
    free(bytes);
    crowd_close(&station);
    throng_scenario_release(scenario);
    throng_builder_destroy(builder);
}

void add_snapshot_rows(void) {
    bench_add("snapshot/save", measure, NULL);
    bench_add("snapshot/restore", measure, "restores");
}
