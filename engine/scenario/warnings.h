/* Warnings of what a scenario may say, but its author is unlikely to mean. */
#ifndef SCENARIO_WARNINGS_H
#define SCENARIO_WARNINGS_H

#include "scenario/scenario.h"

/* The last pass of compiling. */
throng_status warn_of_likely_mistakes(const assembly *assembly);

#endif
