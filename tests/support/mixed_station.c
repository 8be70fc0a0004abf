#include "support/mixed_station.h"

#include "support/check.h"
#include "support/measuring.h"
#include "support/text.h"
#include "throng/formats.h"

#include <stdio.h>
#include <string.h>

#define ONE_OF(d, ...)                                                                             \
    ((const char *[]){__VA_ARGS__})[roll(d, COUNT_OF(((const char *[]){__VA_ARGS__})))]

static text write_gates(dice d) {
    int gates = roll_between(&d, 3, 6), slant = roll_between(&d, -2, 2);
    const char *way = ONE_OF(&d, "", ", way: south, reversed: 1", ", way: north, reversed: 2");
    return text_format("{name: Gates, action: Tap, from: [-1, %d], to: [25, %d], gates: %d%s%s}",
                       12 - slant, 12 + slant, gates, way, ONE_OF(&d, "", ", width: 0.9"));
}

/* The first service brings people for a while, and the second takes them away for ever. */
static text write_trains(dice d) {
    int doors = roll_between(&d, 1, 4), capacity = roll_between(&d, 6, 40);
    int dwell = roll_between(&d, 6, 20);
    const char *times = ONE_OF(&d, "timetable: {5: 20, 12: 3, 60: 9}",
                               "every: 25, first: 3, last: 70, alighting: 12");
    return text_format("{name: Line1, %sfrom: [0, 0], to: [12, 0], doors: %d, dwell: %d, %s, "
                       "goals: {Out: 3, Board: 1}},\n  {name: Bus, action: Board, doors: [{at: "
                       "[15..17, 0..1]}, {at: [21, 0.5]}], every: 30, dwell: 15, capacity: %d}",
                       ONE_OF(&d, "", "action: Board, capacity: 9, "), doors, dwell, times,
                       capacity);
}

static text write_actions(dice d) {
    const char *takes = ONE_OF(&d, "0", "2", "1..3");
    const char *rule = ONE_OF(&d, "weight", "nearest", "least time", "shortest queue");
    const char *other = ONE_OF(&d, "weight", "nearest", "least time", "least crowded");
    return text_format("{name: Tap, takes: %s, choose: %s}, {name: Board, choose: %s%s}", takes,
                       rule, other, ONE_OF(&d, "", ", takes: 2", ", patience: 100"));
}

static text write_entry(dice d) {
    int agents = roll(&d, 30);
    return text_format("{name: Street, at: [0..24, 18..22], agents: %d, rates: {0: 0.4, 50: 0}, "
                       "goals: In, speed: 0.9..1.6%s}",
                       agents, ONE_OF(&d, "", ", groups: {1: 2, 3: 1}"));
}

static text write_events(dice d) {
    text events = text_format("{at: %d, open: [Gates, Bus]}", STATION_CALM_SECONDS);
    for (int i = roll(&d, 4); i > 0; i--) {
        int at = roll(&d, STATION_CALM_SECONDS);
        const char *what = ONE_OF(&d, "close: Gates", "close: Gates2", "open: Gates", "close: Bus",
                                  "close: Bus1", "in: Gates, speed_factor: 0.9");
        text_join(&events, ", ", text_format("{at: %d, %s}", at, what).chars);
    }
    return events;
}

mixed_station draw_mixed_station(dice *d) {
    static const double ticks[] = {0.1, 0.25, 0.5, 1};
    mixed_station station = {.tick = ticks[roll(d, COUNT_OF(ticks))]};
    station.walks = !one_in(d, 3);
    for (int i = 0; i < STATION_PARTS; i++)
        station.seeds[i] = roll(d, 1 << 30);
    return station;
}

void change_mixed_station(mixed_station *station, dice *d) {
    int part = roll_between(d, 1, STATION_PARTS - 1);
    station->seeds[part] = roll(d, 1 << 30);
}

throng_builder *build_mixed_station(const mixed_station *station) {
    const int *seeds = station->seeds;
    char yaml[7 * sizeof(text)];
    (void)snprintf(
        yaml, sizeof yaml,
        "throng: 1\ntick: %g\nfloor: {at: [0..24, 0..24], walking: %s}\ngate_lines: [%s]\n"
        "vehicles: [%s]\nactions: [%s, {name: Leave}]\ntasks: [{name: In, methods: [{do: [Tap, "
        "Board]}]}, {name: Out, methods: [{do: [Tap, Leave]}]}]\n"
        "areas: [{name: Exit, action: Leave, at: [0..24, 23..24]}]\nentries: [%s]\nevents: "
        "[%s]\n%s",
        station->tick, station->walks ? "true" : "false", write_gates(dice_from(seeds[0])).chars,
        write_trains(dice_from(seeds[1])).chars, write_actions(dice_from(seeds[2])).chars,
        write_entry(dice_from(seeds[3])).chars, write_events(dice_from(seeds[4])).chars,
        write_random_measures(dice_from(seeds[0]), 24, 24, 1).chars);
    throng_load_def def = throng_default_load();
    def.text = yaml;
    def.text_bytes = strlen(yaml);
    throng_builder *builder = NULL;
    throng_error error;
    if (throng_read(&def, &builder, &error) != THRONG_OK)
        fail_msg("%u:%u: %s", error.line, error.column, error.message);
    return builder;
}
