#include "common/wording.h"
#include "run_command.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LISTED_ROWS = 8 }; /* The most rows in a list. The JSON has them all. */

static void start_line(const char *label) {
    printf("%-10s", label);
}

/* The counts line up under `total`. */
static void print_row(uint64_t count, uint64_t total, const char *text) {
    start_line("");
    printf("%*s  %s\n", (int)strlen(grouped(total).text), grouped(count).text, text);
}

static void print_remainder(uint64_t count, uint64_t total) {
    if (count > 0)
        print_row(count, total, "others, which --json lists");
}

static void print_heading(const summary *self) {
    const char *title = throng_title(self->done->scenario);
    printf("%s: %.12g s in %s%s\n\n", title[0] ? title : self->done->path,
           seconds_at(self->done, self->stats.ticks), counted(self->stats.ticks, "tick").text,
           clause_for(self->done->ending).text);
}

static void print_agents(const throng_stats *stats) {
    start_line("Agents");
    printf("%s spawned, %s finished, %s active", grouped(stats->spawned).text,
           grouped(stats->finished).text, grouped(stats->active).text);
    if (stats->stuck + stats->thinking + stats->idle > 0)
        printf(" (%s stuck, %s thinking, %s idle)", grouped(stats->stuck).text,
               grouped(stats->thinking).text, grouped(stats->idle).text);
    putchar('\n');
}

static void print_unfinished(const summary *self) {
    uint64_t unlisted = self->stats.active;
    for (size_t i = 0; i < self->head_count && i < LISTED_ROWS; i++) {
        const throng_headcount *heads = &self->heads[i];
        const char *action = throng_name(self->done->scenario, THRONG_ACTION, heads->action);
        char text[THRONG_MAX_NAME_BYTES + sizeof(phrase)];
        snprintf(text, sizeof text, "%s%s%s",
                 state_word(heads->activity, heads->stage, heads->waits), action ? ": " : "",
                 action ? action : "");
        print_row(heads->agents, self->stats.active, text);
        unlisted -= heads->agents;
    }
    print_remainder(unlisted, self->stats.active);
}

static void print_edits(const run *done) {
    if (!done->settings->watch)
        return;
    start_line("Edits");
    printf("%s made, %s refused\n", grouped(json_array_size(done->edits)).text,
           grouped(done->refused_edits).text);
}

static void print_stuck(const summary *self) {
    uint64_t unlisted = self->stats.stuck;
    if (unlisted == 0)
        return;
    start_line("Stuck");
    puts(counted(unlisted, "agent").text);
    for (size_t i = 0; i < self->stuck_count && i < LISTED_ROWS; i++) {
        print_row(self->stuck[i].agents, self->stats.stuck, self->stuck[i].reason);
        unlisted -= self->stuck[i].agents;
    }
    print_remainder(unlisted, self->stats.stuck);
}

static void print_actions(const summary *self) {
    const run *done = self->done;
    ranking best = {0};
    for (uint32_t action = 0; action < throng_count(done->scenario, THRONG_ACTION); action++)
        rank_row(&best, action, (double)throng_times_begun(done->world, action));
    uint64_t unlisted = self->stats.steps;
    start_line("Actions");
    printf("%s begun\n", grouped(unlisted).text);
    for (size_t i = 0; i < LISTED_ROWS && best.scores[i] > 0; i++) {
        uint64_t begun = throng_times_begun(done->world, best.rows[i]);
        print_row(begun, self->stats.steps,
                  throng_name(done->scenario, THRONG_ACTION, best.rows[i]));
        unlisted -= begun;
    }
    print_remainder(unlisted, self->stats.steps);
}

static void print_tick_time(const char *label, uint64_t time, const tick_times *times) {
    start_line("");
    printf("%-16s %s %7.1f%% of a frame\n", label, time_column(time).text,
           100 * (double)time / (double)tick_budget(times));
}

static void print_tick_times(const tick_times *times) {
    if (times->count == 0)
        return;
    start_line("Ticks");
    printf("%s in all; a frame at %g Hz is %s\n", wall_time(times->total).text, times->budget_hz,
           wall_time(tick_budget(times)).text);
    print_tick_time("first (spawning)", times->first, times);
    uint64_t later = later_tick_count(times);
    if (later == 0)
        return;
    print_tick_time("median", tick_percentile(times, 50), times);
    print_tick_time("99th percentile", tick_percentile(times, 99), times);
    print_tick_time("slowest", times->slowest, times);
    start_line("");
    printf("%s of %s after the first fit in a frame\n", grouped(later - times->over_budget).text,
           counted(later, "tick").text);
}

static void print_serial_share(const char *label, const char *ticks, const phase_splits *splits) {
    if (splits->count == 0)
        return;
    start_line(label);
    printf("%.2f%% of %s: %s\n", 100 * serial_part(splits->all), ticks,
           most_serial_phases(splits).text);
}

static void print_profiles(const throng_stats *stats) {
    uint64_t lookups = stats->profile_hits + stats->profile_misses;
    start_line("Profiles");
    if (lookups == 0) {
        puts("none looked up");
        return;
    }
    /* The rate is rounded down, so that 100% means no miss. */
    printf("%.2f%% hit rate over %s; %s missed, %s evicted\n",
           floor(profile_hit_rate(stats) * 10000) / 100, counted(lookups, "lookup").text,
           grouped(stats->profile_misses).text, grouped(stats->profile_evictions).text);
}

static void print_machine(const throng_stats *stats) {
    start_line("Machine");
    printf("%s, %s, %.1f MiB\n", counted(stats->threads, "thread").text, stats->simd,
           (double)stats->memory_bytes / (1 << 20));
}

exit_status print_summary_text(const summary *self) {
    print_heading(self);
    print_agents(&self->stats);
    print_unfinished(self);
    print_stuck(self);
    print_actions(self);
    exit_status status = print_venue(self->done);
    print_edits(self->done);
    print_tick_times(&self->done->times);
    print_serial_share("Serial", "the first tick", &self->done->serial.first);
    print_serial_share("", "later ticks", &self->done->serial.later);
    print_profiles(&self->stats);
    print_machine(&self->stats);
    start_line("Digest");
    printf("%016" PRIx64 "\n", self->stats.digest);
    return status;
}
