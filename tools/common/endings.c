#include "endings.h"

#include <stdio.h>

const ending_words endings[RUN_ENDING_COUNT] = {
    [RUN_GOING] = {.word = ""},
    [RUN_TIME_UP] = {.word = "time"},
    [RUN_EMPTIED] = {"empty", .until = "nobody was left"},
    [RUN_AT_REST] = {"rest", .until = "nothing more could change"},
    [RUN_ARRIVALS_GO_ON] = {"endless arrivals",
                            .cut_off_as = "the scenario cannot end: arrivals never cease"},
    [RUN_AGENTS_GO_ON] = {"endless agents",
                          .cut_off_as = "the scenario cannot end: some agents go on for ever"},
    [RUN_NO_PROGRESS] = {"no progress",
                         .cut_off_as = "nobody had come nearer to finishing for a million ticks"},
    [RUN_INTERRUPTED] = {"interrupt", .until = "interrupted"},
    [RUN_OUTPUT_FAILED] = {"output failed", .until = "an output failed"},
};

phrase clause_for(run_ending ending) {
    const ending_words *words = &endings[ending];
    phrase clause = {""};
    if (words->until)
        snprintf(clause.text, sizeof clause.text, ", until %s", words->until);
    if (words->cut_off_as)
        snprintf(clause.text, sizeof clause.text, "; stopped, as %s", words->cut_off_as);
    return clause;
}
