/* What no public call tells of an agent's walker. */
#ifndef SUPPORT_BODIES_H
#define SUPPORT_BODIES_H

#include "throng/throng.h"

typedef struct body {
    int centimetres; /* Its radius. */
    bool step_free, ignores_crowds;
} body;

body body_of(const throng_world *world, throng_agent agent);
/* How many agents the floor's passes skip. */
size_t count_dormant(const throng_world *world);

#endif
