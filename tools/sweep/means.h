/* What a sweep came to: each measure's mean over the seeds, at each point. */
#ifndef SWEEP_MEANS_H
#define SWEEP_MEANS_H

#include "intervals.h"
#include "ledger.h"

typedef struct means_settings {
    double percent; /* Of confidence. */
    char **shown;   /* Patterns of measures' names. Null, or ends with a null. */
    bool json;
} means_settings;

/* Refuses a pattern that matches no measure. */
exit_status check_shown(const study *asked, const means_settings *settings);

/* They come from the rows as written, so a resumed sweep prints just what an unbroken one would. */
exit_status print_means(ledger *book, const means_settings *settings);

#endif
