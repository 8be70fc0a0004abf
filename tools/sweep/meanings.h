/* What a result means for a study: which way is better, and when it cannot be trusted. */
#ifndef SWEEP_MEANINGS_H
#define SWEEP_MEANINGS_H

#include "common/endings.h"
#include "common/json.h"

typedef enum cut_off_rule {
    NEVER_CUT_OFF,
    CUT_OFF_IF_MISSING,    /* The run stopped before the result was known. */
    CUT_OFF_IF_STOPPED,    /* The run stopped while the result could still change. */
    CUT_OFF_BY_OWN_COUNT,  /* A later column counts the agents whom the result leaves out. */
    CUT_OFF_BY_ANY_JOURNEY /* The result may leave out those who had not reached any goal. */
} cut_off_rule;

typedef struct meaning {
    int better;       /* -1 if less is better, 1 if more is, and 0 if that depends. */
    const char *unit; /* Such as "seconds", or empty for a count or a share. */
    bool is_headline, is_of_trip, counts_journeys, counts_unfinished;
    cut_off_rule cut_off;
    size_t distance; /* For CUT_OFF_BY_OWN_COUNT: how many columns later the count is. */
} meaning;

meaning meaning_of(const json_t *path);

/* Whether a run stopped with agents whom the result leaves out. `value` is in the run's row. */
bool is_cut_off(const meaning *result, const double *value, run_ending ending, bool has_unfinished);

#endif
