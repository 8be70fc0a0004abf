/* The summary's tables of areas and goals. A name comes last in its row, where its width cannot
 * push the numbers out of line. */
#include "results.h"
#include "summary.h"
#include "wording.h"

#include <stdio.h>

enum { TABLE_ROWS = 12 }; /* The JSON has them all. */

/* The rows with the greatest scores, greatest first, and ties in the file's order. */
typedef struct ranking {
    uint32_t listed, unlisted;
    uint32_t rows[TABLE_ROWS + 1];
    double scores[TABLE_ROWS + 1];
} ranking;

static void rank_row(ranking *best, uint32_t row, double score) {
    uint32_t place = best->listed;
    for (; place > 0 && best->scores[place - 1] < score; place--) {
        best->rows[place] = best->rows[place - 1];
        best->scores[place] = best->scores[place - 1];
    }
    best->rows[place] = row;
    best->scores[place] = score;
    if (best->listed < TABLE_ROWS)
        best->listed++;
    else
        best->unlisted++;
}

static void print_unlisted(const ranking *best) {
    if (best->unlisted > 0)
        printf("%-10sand %s more, which --json lists\n", "", grouped(best->unlisted).text);
}

static void print_area(const run *done, uint32_t area) {
    throng_area_stats stats = area_stats_of(done, area);
    char use[16] = "-";
    if (stats.capacity > 0)
        snprintf(use, sizeof use, "%.0f%%", 100 * stats.use);
    printf("%19s %9s %7.1f s %7.1f s %10.1f %9s %4s  %s%s\n", grouped(stats.served).text,
           grouped(stats.abandoned).text, stats.mean_wait, stats.longest_wait, stats.mean_queue,
           grouped(stats.longest_queue).text, use, throng_name(done->scenario, THRONG_AREA, area),
           stats.open ? "" : " (closed)");
}

static void print_areas(const run *done) {
    ranking best = {0};
    for (uint32_t area = 0; area < throng_count(done->scenario, THRONG_AREA); area++)
        rank_row(&best, area, area_stats_of(done, area).mean_queue);
    if (best.listed == 0)
        return;
    printf("%-10s%9s %9s %9s %9s %10s %9s %4s\n", "Areas", "served", "abandoned", "mean wait",
           "longest", "mean queue", "longest", "use");
    for (uint32_t i = 0; i < best.listed; i++)
        print_area(done, best.rows[i]);
    print_unlisted(&best);
}

static void print_goal(const run *done, uint32_t goal) {
    throng_journey_stats stats = journeys_to(done, goal);
    printf("%19s %7.1f s %7.1f s %7.1f s %8.1f s %7.1f s  %s\n", grouped(stats.count).text,
           stats.mean, stats.p50, stats.p90, stats.p99, stats.longest,
           throng_name(done->scenario, THRONG_GOAL, goal));
}

static void print_goals(const run *done) {
    ranking best = {0};
    for (uint32_t goal = 0; goal < throng_count(done->scenario, THRONG_GOAL); goal++) {
        uint64_t count = journeys_to(done, goal).count;
        if (count > 0)
            rank_row(&best, goal, (double)count);
    }
    if (best.listed == 0)
        return;
    printf("%-10s%9s %9s %9s %9s %10s %9s\n", "Journeys", "count", "mean", "median", "90%", "99%",
           "longest");
    for (uint32_t i = 0; i < best.listed; i++)
        print_goal(done, best.rows[i]);
    print_unlisted(&best);
}

void print_venue(const run *done) {
    double warmup = def_of(done).warmup_seconds;
    if (warmup > 0)
        printf("%-10sareas and journeys leave out the first %.12g s\n", "Warm-up", warmup);
    print_areas(done);
    print_goals(done);
    double evacuation = throng_evacuation_seconds(done->world);
    if (evacuation >= 0 && done->ending == RUN_EMPTIED)
        printf("%-10sin %.12g s\n", "Evacuated", evacuation);
}
