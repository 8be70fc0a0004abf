/* What a sweep came to: each column's mean over the seeds, at each point. */
#ifndef SWEEP_MEANS_H
#define SWEEP_MEANS_H

#include "intervals.h"
#include "results_file.h"

typedef struct means_settings {
    double percent; /* The confidence of the intervals. */
    char **shown;   /* Patterns of columns' names. Null, or ends with a null. */
    bool json;
} means_settings;

/* Refuses a pattern that matches no result. */
exit_status check_shown(const study *asked, const means_settings *settings);

/* Means come from the rows as written, so a resumed sweep prints what an unbroken one would. */
exit_status print_means(results_file *results, const means_settings *settings);

#endif
