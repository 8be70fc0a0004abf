/* What a run came to, as both pages show it. */
#ifndef SCENE_SHORT_SUMMARY_H
#define SCENE_SHORT_SUMMARY_H

#include "common/summary.h"

/* The summary that --json prints, less its parts that grow with the scenario. */
json_t *short_summary(const summary *outcome);

#endif
