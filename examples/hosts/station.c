/* Runs the station for a minute. The host adds a passenger of its own, and follows her. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <throng/formats.h>
#include <throng/throng.h>

static throng_error error;

static void check(throng_status status) {
    if (throng_failed(status)) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

int main(int argc, char **argv) {
    throng_scenario *scenario;
    check(throng_load(argc > 1 ? argv[1] : "station.yaml", &scenario, &error));

    throng_world_def def = throng_default_world();
    def.agents = 100000;
    throng_world *world;
    check(throng_world_create(scenario, &def, &world, &error));

    throng_spawn_def passenger = throng_default_spawn();
    passenger.facts = "Outside, HasTicket";
    check(throng_find(scenario, THRONG_GOAL, "Boarded3", &passenger.goal, &error));
    throng_agent her;
    check(throng_spawn(world, &passenger, &her, &error));

    for (int frame = 0; frame < 600; frame++) {
        throng_events events;
        check(throng_tick(world, &events, &error));
        /* A game would start an animation or a walk for each action begun. */
        for (size_t i = 0; i < events.count; i++)
            if (events.agents[i] == her && (events.flags[i] & THRONG_BEGAN))
                printf("%d %s\n", frame, throng_name(scenario, THRONG_ACTION, events.begun[i]));
    }

    throng_stats stats;
    throng_get_stats(world, &stats);
    printf("%" PRIu64 " finished, digest %016" PRIx64 "\n", stats.finished, stats.digest);
    throng_world_destroy(world);
    throng_scenario_release(scenario);
    return 0;
}
