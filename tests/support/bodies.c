#include "support/bodies.h"

#include "systems/world.h"
#include "walk/walk.h"

body body_of(const throng_world *world, throng_agent agent) {
    const walker *own = &world->floor.walk->walkers.rows[row_of(&world->crowd.columns, agent)];
    return (body){own->centimetres, own->habits & AVOIDS_STEPS, own->habits & IGNORES_CROWDS};
}
