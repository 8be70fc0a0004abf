/* Google Benchmark, for benchmarks written in C. A row runs once, and does its own timing. */
#ifndef BENCH_SHIM_H
#define BENCH_SHIM_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bench_row bench_row;
typedef void bench_body(bench_row *row, const void *argument);

/* `name` is copied; `argument` must outlast the run. */
void bench_add(const char *name, bench_body *body, const void *argument);

/* Runs the rows that the options select, and returns an exit status. */
int bench_run(int argc, char **argv);

/* Sets the row's Time column. */
void bench_time(bench_row *row, double nanoseconds);
void bench_counter(bench_row *row, const char *name, double value);
void bench_label(bench_row *row, const char *label);

#ifdef __cplusplus
}
#endif

#endif
