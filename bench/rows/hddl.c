/* Reading and solving HDDL: the courier of examples/, who takes each parcel across a square town.
 */
#include "rows/rows.h"

#include "common/allocator.h"
#include "harness/meter.h"
#include "harness/require.h"
#include "throng/pddl.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct town {
    int side, parcels;
} town;

static void write_streets(FILE *file, int from, int to) {
    fprintf(file, " (street c%d c%d) (street c%d c%d)", from, to, to, from);
}

static void write_problem(FILE *file, town size) {
    int corners = size.side * size.side;
    fputs("(define (problem town) (:domain courier) (:objects", file);
    for (int i = 0; i < corners; i++)
        fprintf(file, " c%d - place", i);
    for (int i = 0; i < size.parcels; i++)
        fprintf(file, " p%d - parcel", i);
    fputs(") (:htn :ordered-subtasks (and", file);
    for (int i = 0; i < size.parcels; i++)
        fprintf(file, " (deliver p%d c%d)", i, corners - 1 - i * 37 % corners);
    fputs(")) (:init (at c0)", file);
    for (int i = 0; i < size.parcels; i++)
        fprintf(file, " (waits p%d c%d)", i, i * 37 % corners);
    for (int i = 0; i < corners; i++) {
        if ((i + 1) % size.side != 0)
            write_streets(file, i, i + 1);
        if (i + size.side < corners)
            write_streets(file, i, i + size.side);
    }
    fputs("))", file);
}

static timing read_and_solve(const throng_load_def *problem, size_t *actions) {
    throng_load_def domain = throng_default_load();
    domain.path = THRONG_SOURCE_DIR "/examples/courier/domain.hddl";
    domain.allocator = command_allocator();
    throng_pddl_solve_def def = throng_default_pddl_solve();
    throng_pddl *pddl;
    throng_pddl_plan plan;
    double start = seconds_now();
    MUST(throng_pddl_read, &domain, problem, &pddl, NULL);
    MUST(throng_pddl_solve, pddl, &def, &plan);
    *actions = plan.count;
    throng_pddl_destroy(pddl);
    return (timing){seconds_now() - start, 1};
}

static void measure_courier(bench_row *row, const void *argument) {
    town size = *(const town *)argument;
    throng_load_def problem = throng_default_load();
    char *text = NULL;
    FILE *file = open_memstream(&text, &problem.text_bytes);
    REQUIRE(file);
    write_problem(file, size);
    REQUIRE(fclose(file) == 0);
    problem.text = text;

    size_t actions = 0;
    meter plans = meter_open(1000000);
    while (meter_wants_more(&plans))
        meter_add(&plans, read_and_solve(&problem, &actions));
    REQUIRE(actions >= 3 * (size_t)size.parcels);
    meter_report(&plans, row, "a plan");
    bench_counter(row, "actions", (double)actions);
    meter_close(&plans);
    free(text);
}

void add_hddl_rows(void) {
    static const town small = {10, 10}, large = {20, 100};
    bench_add("hddl/courier/10", measure_courier, &small);
    bench_add("hddl/courier/100", measure_courier, &large);
}
