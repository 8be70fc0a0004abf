#include "support/gate_watch.h"

#include <math.h>
#include <string.h>

#define CLEAR_OF_BARRIER 1.2

void watch_gates(gate_watch *watch, stage *s) {
    run_ticks(s, 1);
    for (size_t i = 0; i < s->events.visit_count; i++) {
        const throng_visit *visit = &s->events.visits[i];
        if (visit->flags & THRONG_SERVED &&
            strncmp(throng_area_name(s->world, visit->area), "Gate", 4) == 0)
            watch->services[info_of(s, visit->agent).number]++;
    }
    const throng_walker *walkers;
    for (size_t i = strollers_of(s, &walkers); i-- > 0;) {
        uint32_t number = walkers[i].number;
        double beyond = (walkers[i].at.x - watch->at.x) * watch->way.x +
                        (walkers[i].at.y - watch->at.y) * watch->way.y;
        int side = beyond > 0 ? 1 : -1;
        assert_true(number < MOST_STROLLERS);
        if (fabs(beyond) < CLEAR_OF_BARRIER)
            continue;
        if (watch->sides[number] == -side) {
            watch->crossed++;
            watch->unserved += ++watch->crossings[number] > watch->services[number];
        }
        watch->sides[number] = side;
    }
}
