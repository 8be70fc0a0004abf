/* All that a sweep is to do. It does not change once prepared, so any thread may read it. */
#ifndef SWEEP_STUDY_H
#define SWEEP_STUDY_H

#include "common/run.h"
#include "grid.h"
#include "meanings.h"

#define NO_RUN SIZE_MAX

/* The widest margin that --margin allows a result. */
typedef struct margin_target {
    double width;     /* 0 if any will do. */
    bool is_relative; /* The width is a percentage of the mean. */
} margin_target;

typedef struct result_column {
    const char *name;
    meaning meaning;
    margin_target target;
    bool is_shown;
} result_column;

static inline bool has_target(const result_column *column) {
    return column->target.width > 0;
}

typedef struct study {
    const char *const *files; /* The scenario files, and then a null. */
    const char *report_path;  /* Null, or a file to be written, which no scenario may read. */
    char *const *trips;       /* What --trips chose, or null. */
    double percent;           /* The confidence of the intervals. */
    run_settings settings;
    uint64_t options_hash; /* A hash of the options that change the course of a run. */
    grid grid;

    uint64_t *point_hashes; /* Each covers the options, the files and the point's values. */
    char *title;            /* The first scenario's, or null. */
    json_t *paths;          /* As columns.h describes. */
    result_column *columns;
    size_t column_count;
    bool has_patterns; /* Whether --show chose the results that are shown. */
} study;

/* Loads the scenario at every point, so that a wrong value is refused before any run. */
exit_status prepare_study(study *self, bool warns);
void release_study(study *self);

/* Shows the results that match, or else the headlines, and those that have a target. `patterns` is
 * null, or ends with a null. */
exit_status choose_shown(study *self, char *const *patterns);

/* An id is the same for the same run in any sweep, and otherwise different. */
uint64_t id_of_run(const study *self, size_t run);

/* What came of a run. It is one flat block, which can be sent to another process. */
typedef struct outcome {
    size_t run;         /* NO_RUN before a worker's first run. */
    run_ending ending;  /* A run that was interrupted has no results. */
    throng_error error; /* A run that failed has no results either. */
    uint64_t digest;
    double values[]; /* For each column. */
} outcome;

static inline size_t outcome_bytes(const study *self) {
    return sizeof(outcome) + self->column_count * sizeof(double);
}

/* The last scenario that a thread loaded. It starts as zeros, and the thread releases it. */
typedef struct loaded_point {
    throng_scenario *scenario;
    size_t point;
} loaded_point;

void perform_run(const study *self, size_t index, uint32_t threads, loaded_point *loaded,
                 outcome *result);

/* Prints the error, and the values with which it came. `run` may be any at that point. */
exit_status fail_in_run(const study *self, size_t run, const throng_error *error);

#endif
