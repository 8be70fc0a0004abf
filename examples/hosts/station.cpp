// station.c in C++, with the engine's own threads doing Throng's work.
#include <cinttypes>
#include <cstdio>
#include <future>
#include <memory>
#include <stdexcept>
#include <vector>

#include <throng/formats.h>
#include <throng/throng.h>

namespace {

// Calls a Throng function, adding its last argument, the error.
template <class Function, class... Arguments> void call(Function function, Arguments... arguments) {
    throng_error error;
    if (function(arguments..., &error) != THRONG_OK)
        throw std::runtime_error(error.message);
}

// An engine would hand these to its job system.
void run_jobs(void *, throng_work *work, void *argument, uint32_t count) noexcept {
    std::vector<std::future<void>> others;
    for (uint32_t worker = 1; worker < count; worker++)
        others.push_back(std::async(std::launch::async, work, argument, worker));
    work(argument, 0);
} // The futures wait here.

void run_station(const char *path) {
    throng_scenario *scenario;
    call(throng_load, path, &scenario);
    std::shared_ptr<throng_scenario> scenario_owner(scenario, throng_scenario_release);

    throng_world_def def = throng_default_world();
    def.agents = 100000;
    def.threads = 4;
    def.jobs.run = run_jobs;
    throng_world *world;
    call(throng_world_create, scenario, &def, &world);
    std::shared_ptr<throng_world> world_owner(world, throng_world_destroy);

    throng_spawn_def passenger = throng_default_spawn();
    passenger.facts = "Outside, HasTicket";
    call(throng_find, scenario, THRONG_GOAL, "Boarded3", &passenger.goal);
    throng_agent her;
    call(throng_spawn, world, &passenger, &her);

    for (int frame = 0; frame < 600; frame++) {
        throng_events events;
        call(throng_tick, world, &events);
        for (size_t i = 0; i < events.count; i++)
            if (events.agents[i] == her && (events.flags[i] & THRONG_BEGAN))
                printf("%d %s\n", frame, throng_name(scenario, THRONG_ACTION, events.begun[i]));
    }

    throng_stats stats;
    throng_get_stats(world, &stats);
    printf("%" PRIu64 " finished, digest %016" PRIx64 "\n", stats.finished, stats.digest);
}

} // namespace

int main(int argc, char **argv) try {
    run_station(argc > 1 ? argv[1] : "station.yaml");
} catch (const std::exception &failure) {
    fprintf(stderr, "%s\n", failure.what());
    return 1;
}
