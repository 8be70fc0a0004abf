/* The summary's tables of areas, stairs, stock, goals and events. A name comes last in its row,
 * where its width cannot push the numbers out of line. */
#include "common/areas.h"
#include "common/stairs.h"
#include "common/wording.h"
#include "run_command.h"

#include <stdio.h>
#include <stdlib.h>

void rank_row(ranking *best, uint32_t row, double score) {
    uint32_t index = best->listed;
    for (; index > 0 && best->scores[index - 1] < score; index--) {
        best->rows[index] = best->rows[index - 1];
        best->scores[index] = best->scores[index - 1];
    }
    best->rows[index] = row;
    best->scores[index] = score;
    if (best->listed < TABLE_ROWS)
        best->listed++;
    else
        best->unlisted++;
}

void print_unlisted(const ranking *best) {
    if (best->unlisted > 0)
        printf("%-10sand %s more, which --json lists\n", "", grouped(best->unlisted).text);
}

static char mark_for(uint64_t left_out) {
    return left_out > 0 ? '*' : ' ';
}

typedef struct time_cell {
    char text[48];
} time_cell;

/* Seconds in a column of this width, which starts with a space. A long time loses its tenths, and
 * then turns to hours, so that it stays in its column. */
static time_cell in_column(double seconds, int width) {
    time_cell cell;
    if (snprintf(cell.text, sizeof cell.text, " %*.1f s", width - 3, seconds) > width &&
        snprintf(cell.text, sizeof cell.text, " %*.0f s", width - 3, seconds) > width)
        snprintf(cell.text, sizeof cell.text, " %*.0f h", width - 3, seconds / 3600);
    return cell;
}

/* Ends a row with its name, and with how many its marked figures leave out. */
static void end_row(const char *name, uint64_t left_out, const char *who) {
    printf("  %s", name);
    if (left_out > 0)
        printf(" (* leaves out %s %s)", grouped(left_out).text, who);
}

static void print_area(const run *done, uint32_t area) {
    throng_area_stats stats = area_stats_of(done->world, area);
    char use[16] = "-", mark = mark_for(stats.unserved);
    if (stats.capacity > 0)
        snprintf(use, sizeof use, "%.0f%%", 100 * stats.use);
    printf("%19s %9s %11s %s%c%s %s%c%10.1f %9s %4s", grouped(stats.served).text,
           grouped(stats.abandoned).text, grouped(stats.turned_away).text,
           in_column(stats.mean_wait, 9).text, mark, in_column(stats.longest_wait, 9).text,
           in_column(stats.mean_delay, 10).text, mark, stats.mean_queue,
           grouped(stats.longest_queue).text, use);
    end_row(label_of_area(done->world, area).text, stats.unserved, "not yet served");
    puts(stats.open ? "" : " (closed)");
}

static void print_areas(const run *done, area_list areas) {
    ranking best = {0};
    for (size_t i = 0; i < areas.count; i++)
        rank_row(&best, areas.ids[i], area_stats_of(done->world, areas.ids[i]).mean_queue);
    if (best.listed == 0)
        return;
    printf("%-10s%9s %9s %11s %9s %9s %10s %10s %9s %4s\n", "Areas", "served", "abandoned",
           "turned away", "mean wait", "longest", "mean delay", "mean queue", "longest", "use");
    for (uint32_t i = 0; i < best.listed; i++)
        print_area(done, best.rows[i]);
    print_unlisted(&best);
}

static void print_stairs(const run *done, stairs_list all) {
    ranking best = {0};
    for (uint32_t i = 0; i < all.count; i++)
        rank_row(&best, i, all.stats[i].mean_wait * (double)all.stats[i].riders);
    if (best.listed > 0)
        printf("%-10s%9s %9s %11s %9s %9s %10s %10s %9s %4s\n", "Stairs", "riders", "room",
               "most aboard", "mean wait", "longest", "mean ride", "waiting", "aboard", "use");
    for (uint32_t i = 0; i < best.listed; i++) {
        const throng_link_stats *stats = &all.stats[best.rows[i]];
        printf("%19s %9s %11s %7.1f s %7.1f s %8.1f s %10s %9s %3.0f%%  %s%s%s\n",
               grouped(stats->riders).text, grouped(stats->room).text,
               grouped(stats->most_aboard).text, stats->mean_wait, stats->longest_wait,
               stats->mean_ride, grouped(stats->waiting).text, grouped(stats->aboard).text,
               100 * stats->use, label_of_stairs(done->world, all, best.rows[i]).text,
               stats->reversed ? " (reversed)" : "", stats->open ? "" : " (closed)");
    }
    print_unlisted(&best);
}

static void print_good(const run *done, area_list areas, uint32_t good) {
    enum { MOST_NAMED = 3 };
    ranking best = {0};
    uint64_t total = 0;
    for (size_t i = 0; i < areas.count; i++) {
        uint64_t amount = stock_of(done->world, areas.ids[i], good);
        total = amount > UINT64_MAX - total ? UINT64_MAX : total + amount;
        if (amount > 0)
            rank_row(&best, areas.ids[i], (double)amount);
    }
    uint32_t holders = best.listed + best.unlisted;
    printf("%19s %9s  %s", grouped(total).text, grouped(holders).text,
           throng_name(done->scenario, THRONG_GOOD, good));
    for (uint32_t i = 0; i < best.listed && i < MOST_NAMED; i++)
        printf("%s %s at %s", i == 0 ? ":" : ";",
               grouped(stock_of(done->world, best.rows[i], good)).text,
               label_of_area(done->world, best.rows[i]).text);
    puts(holders > MOST_NAMED ? "; ..." : "");
}

static void print_stock(const run *done, area_list areas) {
    ranking shown = {0};
    for (uint32_t good = 0; good < throng_count(done->scenario, THRONG_GOOD); good++) {
        if (good == 0)
            printf("%-10s%9s %9s\n", "Stock", "in all", "areas");
        if (shown.listed < TABLE_ROWS)
            print_good(done, areas, good);
        rank_row(&shown, 0, 0);
    }
    print_unlisted(&shown);
}

static void print_goal(const run *done, uint32_t goal, uint64_t unfinished) {
    throng_journey_stats stats = journeys_to(done, goal);
    char mark = mark_for(unfinished);
    printf("%19s %s%c%s%c%s%c%s%c%s%c%s%s", grouped(stats.count).text,
           in_column(stats.mean, 9).text, mark, in_column(stats.p50, 9).text, mark,
           in_column(stats.p90, 9).text, mark, in_column(stats.p99, 10).text, mark,
           in_column(stats.longest, 9).text, mark, in_column(stats.mean_delay, 10).text,
           unfinished > 0 ? "*" : "");
    end_row(throng_name(done->scenario, THRONG_GOAL, goal), unfinished, "unfinished");
    putchar('\n');
}

static void print_goals(const run *done, const uint64_t *unfinished) {
    ranking best = {0};
    for (uint32_t goal = 0; goal < throng_count(done->scenario, THRONG_GOAL); goal++) {
        uint64_t count = journeys_to(done, goal).count;
        if (count > 0)
            rank_row(&best, goal, (double)count);
    }
    if (best.listed == 0)
        return;
    printf("%-10s%9s %9s %9s %9s %10s %9s %10s\n", "Journeys", "count", "mean", "median", "90%",
           "99%", "longest", "mean delay");
    for (uint32_t i = 0; i < best.listed; i++)
        print_goal(done, best.rows[i], unfinished[best.rows[i]]);
    print_unlisted(&best);
}

static void print_event(const char *name, const throng_event_time *time) {
    char seconds[32] = "-";
    if (time->seconds >= 0)
        snprintf(seconds, sizeof seconds, "%.1f s", time->seconds);
    printf("%19s %7.1f s %9s %10s  %s\n", grouped(time->agents).text, time->start, seconds,
           grouped(time->unfinished).text, name);
}

/* Events that gave nobody a goal are left out. */
static void print_events(const run *done, json_t *numbers) {
    ranking shown = {0};
    const char *name;
    json_t *number;
    json_object_foreach(numbers, name, number) {
        throng_event_time time = event_time_of(done, (uint32_t)json_integer_value(number));
        if (time.agents == 0)
            continue;
        if (shown.listed == 0)
            printf("%-10s%9s %9s %9s %10s\n", "Events", "agents", "at", "done in", "unfinished");
        if (shown.listed < TABLE_ROWS)
            print_event(name, &time);
        rank_row(&shown, 0, 0);
    }
    print_unlisted(&shown);
}

static bool print_tables(const run *done, area_list areas, stairs_list stairs,
                         const uint64_t *unfinished, json_t *events, json_t *study) {
    double warmup = def_of(done->world).warmup_seconds;
    if (warmup > 0)
        printf("%-10sareas, measures and journeys leave out the first %.12g s\n", "Warm-up",
               warmup);
    print_areas(done, areas);
    print_stations(done);
    print_stairs(done, stairs);
    print_stock(done, areas);
    print_goals(done, unfinished);
    if (!print_trips(study) || !print_measures(done, study))
        return false;
    print_events(done, events);
    double evacuation = evacuation_seconds(done);
    if (evacuation < 0)
        return true;
    printf("%-10sin %.12g s", "Evacuated", evacuation);
    if (throng_alarm_seconds(done->world) > 0)
        printf(", from the alarm at %.12g s", throng_alarm_seconds(done->world));
    putchar('\n');
    return true;
}

exit_status print_venue(const run *done) {
    uint64_t *unfinished = unfinished_journeys(done);
    json_t *events = timed_events(done->scenario);
    area_list areas = areas_of(done->world);
    stairs_list stairs = stairs_in(done->world);
    json_t *study = unfinished ? study_results_json(done, unfinished) : NULL;
    bool has_memory = study && events && areas.ids && stairs.stats &&
                      print_tables(done, areas, stairs, unfinished, events, study);
    json_decref(study);
    free(areas.ids);
    free(stairs.stats);
    free(unfinished);
    json_decref(events);
    return has_memory ? EXIT_DONE : fail_for_memory();
}
