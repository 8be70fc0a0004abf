/* The input is a floor plan, in WKT or as a grid. A few people walk across its south-west corner.
 */
#include "fuzz/fuzz.h"

#include <math.h>

enum { WALKERS = 4, STEPS = 8 };

static bool add_square_site(throng_walk *walk, double x, double y) {
    const throng_point corners[] = {{x, y}, {x + 2, y}, {x + 2, y + 2}, {x, y + 2}};
    throng_site_def site = throng_default_site();
    site.shape = (throng_polygons){corners, 4, NULL, 0};
    return succeeds(throng_walk_add_site(walk, &site, &last_error));
}

static void cross(throng_walk *walk) {
    const uint32_t walkers[WALKERS] = {0, 1, 2, 3}, *arrived;
    throng_put_def put = throng_default_put();
    put.walkers = walkers;
    put.count = WALKERS;
    put.site = 0;
    if (!add_square_site(walk, 0, 0) || !add_square_site(walk, 5, 3) ||
        !succeeds(throng_walk_put(walk, &put, &last_error)) ||
        !succeeds(throng_walk_go(walk, walkers, WALKERS, 1, &last_error)))
        return;
    for (int step = 0; step < STEPS; step++)
        succeeds(throng_walk_step(walk, &arrived, &(size_t){0}, &last_error));
    throng_position positions[WALKERS];
    INSIST(succeeds(throng_walk_positions(walk, walkers, WALKERS, positions, &last_error)));
    for (size_t i = 0; i < WALKERS; i++)
        INSIST(positions[i].level == THRONG_NONE || isfinite(positions[i].x + positions[i].y));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    throng_load_def def = load_of(data, size);
    throng_walk_def settings = throng_default_walk();
    settings.threads = 1;
    settings.allocator = capped_allocator();
    throng_walk *walk;
    if (succeeds(throng_read_floor(&def, &settings, &walk, &last_error))) {
        cross(walk);
        throng_walk_destroy(walk);
    }
    return 0;
}
