/* The input is a population's CSV file, with the columns of tests/fuzz/seeds/people.csv. */
#include "fuzz/fuzz.h"

enum { TICKS = 8 };

static const char yaml[] =
    "throng: 1\n"
    "starts: 06:00\n"
    "targets: Home, Job\n"
    "facts: [{name: Money, range: 0..500}]\n"
    "attributes: [{name: Hunger, starts: 0..1, range: 0..9}]\n"
    "kinds: [{name: Adult}, {name: Child}]\n"
    "actions:\n"
    "- {name: Sleep, target: Home, takes: 1 + Hunger, gives: Rested}\n"
    "- {name: Drive, target: Job, needs: HasCar, takes: 2, gives: AtWork}\n"
    "areas: [{name: House<i>, for: i in 1..3, action: [Sleep, Drive], holds: 2, at: [<i>, 0]}]\n"
    "entries: [{name: Town, goals: Sleep, population: people.csv}]\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    throng_builder *builder = read_scenario_and_file(yaml, data, size);
    throng_world_def def = small_world();
    throng_scenario *scenario;
    throng_world *world;
    if (builder && succeeds(throng_compile(builder, &scenario, &last_error))) {
        if (succeeds(throng_world_create(scenario, &def, &world, &last_error))) {
            if (play(world, TICKS))
                play_beside_restored(world, builder, TICKS);
            throng_world_destroy(world);
        }
        throng_scenario_release(scenario);
    }
    throng_builder_destroy(builder);
    return 0;
}
