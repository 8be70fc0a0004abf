/* The summary's tables of gate lines and vehicles. */
#include "common/wording.h"
#include "run_command.h"
#include "throng/stations.h"

#include <stdio.h>

static void print_gate_lines(const run *done) {
    const char *name;
    for (uint32_t i = 0; (name = throng_gate_line_name(done->scenario, i)); i++) {
        throng_gate_line_stats stats;
        expect_ok(throng_get_gate_line_stats(done->world, i, &stats, NULL));
        if (i == 0)
            printf("%-10s%9s %9s %9s %9s %10s %10s %4s\n", "Gate lines", "served", "open",
                   "mean wait", "longest", "mean delay", "mean queue", "use");
        printf("%19s %9s %7.1f s %7.1f s %8.1f s %10.1f %3.0f%%  %s\n", grouped(stats.served).text,
               grouped(stats.open_gates).text, stats.mean_wait, stats.longest_wait,
               stats.mean_delay, stats.mean_queue, 100 * stats.use, name);
    }
}

static void print_vehicles(const run *done) {
    const char *name;
    for (uint32_t i = 0; (name = throng_vehicle_name(done->scenario, i)); i++) {
        throng_vehicle_stats stats;
        expect_ok(throng_get_vehicle_stats(done->world, i, &stats, NULL));
        if (i == 0)
            printf("%-9s%10s %9s %9s %11s %9s %10s\n", "Vehicles", "departures", "alighted",
                   "boarded", "left behind", "at most", "mean dwell");
        printf("%19s %9s %9s %11s %9s %8.1f s  %s\n", grouped(stats.departures).text,
               grouped(stats.alighted).text, grouped(stats.boarded).text,
               grouped(stats.left_behind).text, grouped(stats.most_left_behind).text,
               stats.mean_dwell, name);
    }
}

void print_stations(const run *done) {
    print_gate_lines(done);
    print_vehicles(done);
}
