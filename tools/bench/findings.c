#include "findings.h"

#include "common/wording.h"

#include <inttypes.h>
#include <math.h>

findings start_findings(const run_settings *settings, bool pinned) {
    return (findings){settings, pinned, json_array(), json_array(), json_array()};
}

void add_bandwidth(findings *self, uint32_t threads, double bandwidth) {
    self->bandwidths = with_item(self->bandwidths, json_pack("{s:i, s:f}", "threads", (int)threads,
                                                             "gb_per_second", bandwidth / 1e9));
    if (!self->settings->json)
        printf("Memory bandwidth on %s: %.1f GB/s\n", counted(threads, "thread").text,
               bandwidth / 1e9);
}

static json_t *setup_json(const setup *used) {
    return json_pack("{s:s, s:s, s:i}", "planner", used->planner, "simd", used->simd, "threads",
                     (int)used->threads);
}

typedef struct ratios {
    double step_nanoseconds, speedup, efficiency, bytes_a_second, share_of_bandwidth;
} ratios;

static void print_row(const findings *self, const setup *used, const trial *timed,
                      const phase_splits *later, ratios rates) {
    if (json_array_size(self->rows) == 1)
        printf("\n%-11s %-6s %7s %11s %8s %8s %8s %8s %8s %10s %9s %7s  %s\n", "planner", "simd",
               "threads", "agents", "first", "mean", "p99", "ns/step", "speed-up", "efficiency",
               "bandwidth", "serial", "mostly in");
    printf("%-11s %-6s %7" PRIu32 " %11s", used->planner, used->simd, used->threads,
           grouped(timed->agents).text);
    printf(" %s %s %s", time_column(timed->first).text, time_column(timed->mean).text,
           time_column(timed->p99).text);
    printf(" %8.1f %8.2f %9.0f%% %8.0f%%", rates.step_nanoseconds, rates.speedup,
           100 * rates.efficiency, 100 * rates.share_of_bandwidth);
    printf(" %6.2f%%  %s\n", 100 * serial_part(later->all), most_serial_phases(later).text);
    fflush(stdout);
}

void add_row(findings *self, const setup *used, const trial *timed, const serial_share *serial,
             uint64_t alone) {
    double total = fmax((double)timed->total, 1), speedup = (double)alone / total;
    double bytes_a_second = timed->bytes_moved * 1e9 / total;
    ratios rates = {total / fmax((double)timed->stats.steps, 1), speedup, speedup / used->threads,
                    bytes_a_second, bytes_a_second / used->bandwidth};
    json_t *row = with_count(setup_json(used), "agents", timed->agents);
    row = with_count(row, "ticks", timed->stats.ticks);
    row = with_count(row, "steps", timed->stats.steps);
    row = with_member(row, "digest", digest_json(timed->stats.digest));
    row = with_count(row, "memory_bytes", timed->peak_bytes);
    row = with_member(row, "tick_ms",
                      json_pack("{s:f, s:f, s:f, s:f}", "first", milliseconds(timed->first), "mean",
                                milliseconds(timed->mean), "p99", milliseconds(timed->p99), "total",
                                total / 1e6));
    row = with_members(row,
                       json_pack("{s:b, s:f, s:f, s:f, s:f, s:f}", "fits", timed->fits, "step_ns",
                                 rates.step_nanoseconds, "speedup", rates.speedup, "efficiency",
                                 rates.efficiency, "gb_per_second", rates.bytes_a_second / 1e9,
                                 "share_of_bandwidth", rates.share_of_bandwidth));
    self->rows = with_item(self->rows, with_member(row, "serial", serial_share_json(serial)));
    if (!self->settings->json)
        print_row(self, used, timed, &serial->later, rates);
}

void add_largest_crowd(findings *self, const setup *used, const capacity *found) {
    uint64_t too_slow = found->too_slow.agents;
    json_t *crowd = with_count(setup_json(used), "agents", found->fitting.agents);
    crowd =
        with_member(crowd, "too_slow", too_slow ? json_integer((json_int_t)too_slow) : json_null());
    self->crowds = with_item(self->crowds, crowd);
    if (self->settings->json)
        return;
    printf("%-11s %-6s %7" PRIu32 " %11s %s %g Hz\n", used->planner, used->simd, used->threads,
           grouped(found->fitting.agents).text,
           too_slow ? "is the largest crowd that fits" : "or more, past --max-mb, fit",
           self->settings->budget_hz);
    fflush(stdout);
}

exit_status end_findings(findings *self, exit_status status) {
    json_t *all =
        json_pack("{s:f, s:b}", "budget_hz", self->settings->budget_hz, "pinned", self->pinned);
    all = with_member(all, "bandwidth", self->bandwidths);
    all = with_member(all, "rows", self->rows);
    all = with_member(all, "largest_crowds", self->crowds);
    if (status == EXIT_DONE && self->settings->json)
        return print_json(all, status);
    json_decref(all);
    return status;
}
