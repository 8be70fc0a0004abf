#include "walk/walk.h"

bool walk_start_readings(throng_walk *walk, const measure_set *set) {
    readings *own = &walk->readings;
    size_t crossers = 0;
    FOR_EACH(each, set->all)
        crossers += each->most_nearby;
    own->all = memory_zeroed(&walk->memory, set->all.count, sizeof *own->all);
    own->crossers = memory_allocate(&walk->memory, crossers, sizeof *own->crossers);
    own->by_span = memory_zeroed(&walk->memory, set->spans.count, sizeof *own->by_span);
    if (!own->all || !own->crossers || !own->by_span)
        return false;
    own->set = set;
    crosser *next = own->crossers;
    for (size_t i = 0; i < set->all.count; next += set->all.items[i++].most_nearby)
        own->all[i].crossers = next;
    walk->walkers.parking_hook = (parking_hook){count_parked, walk};
    return true;
}

void walk_release_readings(throng_walk *walk) {
    readings *own = &walk->readings;
    RELEASE_ALL(&walk->memory, own->all, own->crossers, own->by_span, own->riders.items);
}

void walk_restart_readings(throng_walk *walk) {
    for (size_t i = 0; walk->readings.set && i < walk->readings.set->all.count; i++) {
        walk->readings.all[i].line = (line_record){0};
        walk->readings.all[i].shape = (shape_record){.since = walk->steps};
    }
}
