#include "walk/links/lift_loads.h"

#include "base/bits.h"

static uint32_t count_coming(const throng_walk *walk, uint32_t link) {
    uint32_t index = bottleneck_of_link(&walk->roadmap, link), people = 0;
    if (walk->delays.is_counted[index])
        FOR_ARRAY(count, walk->delays.counts[index].bands, BANDS)
            people += *count;
    return people;
}

/* Landings, as bits, for each way. */
typedef struct calls {
    uint64_t starts[2], ends[2];
} calls;

/* The seconds of riding between the furthest landings that are called. */
static double span_of(const throng_walk *walk, const connector *c, const calls *called) {
    double low = INFINITY, high = 0;
    FOR_BITS(stop, 0, called->starts[0] | called->starts[1] | called->ends[0] | called->ends[1]) {
        low = MIN(low, landing_of(walk, c, (uint32_t)stop)->ride);
        high = MAX(high, landing_of(walk, c, (uint32_t)stop)->ride);
    }
    return MAX(high - low, 0);
}

/* The seconds that a car stands in one trip. It fills at as few landings as it can, but those who
 * get in may each be for another. */
static double time_at_stops(const lift_design *lift, uint32_t people, uint64_t starts,
                            uint64_t ends) {
    double load = MIN(people, lift->capacity);
    double loadings = ceil(count_bits(starts) * load / MAX(people, 1));
    return loadings * (lift->doors + lift->hold) + MIN(count_bits(ends), load) * lift->doors +
           2 * load * lift->transfer;
}

lift_load load_of_lift(const throng_walk *walk, const connector *c) {
    lift_load load = {0};
    calls called = {0};
    for (uint32_t i = c->first_link; i < c->first_link + c->link_count; i++) {
        const site_link *link = &walk->links.items[i];
        uint32_t people = link->is_open ? count_coming(walk, i) : 0, way = link->end < link->start;
        load.coming[way] += people;
        called.starts[way] |= people > 0 ? bit_mask(link->start) : 0;
        called.ends[way] |= people > 0 ? bit_mask(link->end) : 0;
    }
    FOR_EACH(listed, c->riders) {
        if (!is_aboard(walk, listed))
            continue;
        const site_link *link = &walk->links.items[listed->link];
        load.aboard[link->end < link->start]++;
        called.ends[link->end < link->start] |= bit_mask(link->end);
        called.starts[link->end < link->start] |= bit_mask(link->start);
        load.blocked =
            MAX(load.blocked, (float)seconds_blocked(walk, landing_of(walk, c, link->end)));
    }
    double trip = 2 * span_of(walk, c, &called);
    for (int way = 0; way < 2; way++)
        trip += time_at_stops(&c->lift, load.coming[way] + load.aboard[way], called.starts[way],
                              called.ends[way]);
    load.gap = (float)(MAX(trip / c->car_count, c->lift.every) / c->lift.capacity);
    return load;
}
