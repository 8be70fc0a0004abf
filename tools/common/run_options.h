/* The options of a run that sweep and bench take too. */
#ifndef COMMON_RUN_OPTIONS_H
#define COMMON_RUN_OPTIONS_H

#include "options.h"
#include "run.h"

/* The settings, and the options that need converting before they join them. */
typedef struct run_options {
    run_settings settings;
    uint64_t threads, cache_megabytes;
    unsigned planner;
    bool realtime;
} run_options;

extern const char *const planner_words[];

run_options default_run_options(void);
exit_status settle_run_options(const run_options *given, run_settings *settled);

option time_option(const char *name, const char *help, double *seconds);
option ticks_option(run_options *given);
option seconds_option(run_options *given);
option warmup_option(run_options *given);
option planner_option(run_options *given);
option cache_option(run_options *given);
option work_budget_option(run_options *given);
option moves_per_tick_option(run_options *given);
option budget_option(run_options *given);

/* Rows for a table of options: those that bound and steer planning. */
#define WORK_OPTIONS(given)                                                                        \
    SEARCH_OPTIONS(&(given)->settings.search),                                                     \
        noting_use(work_limit_option(&(given)->settings.world.work_limit),                         \
                   &(given)->settings.named.work_limit),                                           \
        noting_use(work_budget_option(given), &(given)->settings.named.work_budget),               \
        noting_use(moves_per_tick_option(given), &(given)->settings.named.moves_per_tick)

#endif
