/* Two halls, one on each level, with room between them for stairs of 8 m. */
#ifndef SUPPORT_TWO_STOREYS_H
#define SUPPORT_TWO_STOREYS_H

#include "support/strollers.h"

#define ENDS "from: [18..20, 4..6], to: [28..30, 4..6]"

/* So many climb and so many descend, each entry with these further keys. `rest` starts among the
 * floor's keys. */
static inline text two_storeys(int up, int down, const char *people, const char *rest) {
    return text_format(
        "actions: [{name: Up}, {name: Down}]\n"
        "areas: [{name: Top, action: Up, level: 1, at: [40..41, 0..10]},\n"
        "        {name: Bottom, action: Down, at: [7..8, 0..10]}]\n"
        "entries: [{name: Below, at: [9..17, 0..10], agents: %d, goals: Up, %s},\n"
        "          {name: Above, level: 1, at: [31..39, 0..10], agents: %d, goals: Down, %s}]\n"
        "floor:\n  parts: [{at: [7..20, 0..10]}, {level: 1, at: [28..41, 0..10]}]\n  %s\n",
        up, people, down, people, rest);
}

static inline stage open_storeys(int up, int down, const char *rest) {
    return open_timed(0.5, two_storeys(up, down, "speed: 1.34", rest).chars);
}

static inline throng_link_stats stairs_stats(const stage *s, size_t index) {
    throng_link_stats all[16];
    assert_in_range(throng_list_stairs(s->world, all, COUNT_OF(all)), index + 1, COUNT_OF(all));
    return all[index];
}

/* Returns the time. */
static inline double run_until_boarded(stage *s, uint64_t riders) {
    double tick = throng_tick_seconds(throng_world_scenario(s->world));
    while (stairs_stats(s, 0).riders < riders) {
        run_ticks(s, 1);
        assert_true((double)s->events.tick * tick < 1500);
    }
    return (double)s->events.tick * tick;
}

/* The people a second who board the first stairs, between two counts. */
static inline double boarding_flow(stage *s, uint64_t first, uint64_t last) {
    double start = run_until_boarded(s, first);
    first = stairs_stats(s, 0).riders;
    double end = run_until_boarded(s, last);
    return (double)(stairs_stats(s, 0).riders - first) / (end - start);
}

#endif
