/* Whole plans as text. */
#ifndef SUPPORT_PLANS_H
#define SUPPORT_PLANS_H

#include "support/check.h"
#include "support/scenarios.h"
#include "support/text.h"

text step_text(const throng_scenario *scenario, throng_step step);

/* Reads like "Wake, Wait until Day, repeat Walk, Rest", or is "no plan" or "limit". Releases the
 * scenario. `state` is a tag list, or null. */
text plan_in(throng_scenario *scenario, const char *goal, const char *state);

#define assert_plan(yaml, goal, state, expected)                                                   \
    assert_string_equal(plan_in(scenario_from(yaml), goal, state).chars, expected)

#endif
