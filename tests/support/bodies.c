#include "support/bodies.h"

#include "systems/world.h"
#include "walk/walk.h"

body body_of(const throng_world *world, throng_agent agent) {
    const walker *own = &world->floor.walk->walkers.rows[row_of(&world->crowd.columns, agent)];
    return (body){own->centimetres, own->habits & AVOIDS_STEPS, own->habits & IGNORES_CROWDS};
}

size_t count_dormant(const throng_world *world) {
    size_t count = 0;
    for (size_t word = 0; word < world->crowd.columns.used / 64; word++)
        count += count_bits(~active_rows(&world->floor.walk->walkers, word));
    return count;
}
