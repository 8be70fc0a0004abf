/* Why a run stopped, in words. */
#ifndef COMMON_ENDINGS_H
#define COMMON_ENDINGS_H

#include "wording.h"

typedef enum run_ending {
    RUN_GOING,
    RUN_TIME_UP,
    RUN_EMPTIED,
    RUN_AT_REST,
    RUN_ARRIVALS_GO_ON,
    RUN_AGENTS_GO_ON,
    RUN_NO_PROGRESS,
    RUN_INTERRUPTED,
    RUN_OUTPUT_FAILED,
    RUN_ENDING_COUNT
} run_ending;

typedef struct ending_words {
    const char *word;       /* For JSON and CSV. */
    const char *until;      /* What the run went on until; or null. */
    const char *cut_off_as; /* Why it was stopped at a time that nobody chose; or null. */
} ending_words;

extern const ending_words endings[RUN_ENDING_COUNT];

/* What follows the length of a run in its heading, such as ", until nobody was left". */
phrase clause_for(run_ending ending);

#endif
