/* A game loop with the viewer attached: watched SCENARIO [FRAMES]. It prints an address to open. */
#include <stdio.h>
#include <stdlib.h>
#include <threads.h>

#include <throng/formats.h>
#include <throng/viewer.h>

static throng_error error;

static void check(throng_status status) {
    if (throng_failed(status)) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fprintf(stderr, "usage: %s SCENARIO [FRAMES]\n", argv[0]);
        return 2;
    }
    throng_scenario *scenario;
    throng_world *world;
    check(throng_load(argv[1], &scenario, &error));
    check(throng_world_create(scenario, NULL, &world, &error));
    throng_scenario_release(scenario);

    throng_viewer *viewer;
    check(throng_viewer_attach(world, NULL, &viewer, &error));
    printf("Watch at %s\n", throng_viewer_address(viewer));
    fflush(stdout);

    long long frames = argc > 2 ? strtoll(argv[2], NULL, 10) : -1;
    for (long long frame = 0; frame != frames; frame++) {
        throng_events events;
        bool ticks = throng_viewer_may_tick(viewer);
        if (ticks)
            check(throng_tick(world, &events, &error));
        check(throng_viewer_update(viewer, ticks ? &events : NULL, &error));
        thrd_sleep(&(struct timespec){.tv_nsec = 16000000}, NULL); /* A game would draw here. */
    }
    throng_viewer_destroy(viewer);
    throng_world_destroy(world);
    return 0;
}
