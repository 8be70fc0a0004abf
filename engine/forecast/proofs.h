/* What forecasts prove about one agent. Each gives false where they prove nothing. */
#ifndef FORECAST_PROOFS_H
#define FORECAST_PROOFS_H

#include "forecast/forecast.h"

/* The agent will change by itself: it is acting by the clock, on its way, or about to decide. This
 * needs no forecast, and takes a few nanoseconds. */
bool is_busy(const throng_world *world, uint32_t row);

/* For an agent that is not busy: it stays as it is for as long as all the others do. */
bool stays_at_rest(forecast *forecast, uint32_t row);

/* The agent will neither leave nor come to rest. Raises `counted` to the number of values that its
 * counters may yet take, which falls as a loop that counts nears its end. */
bool goes_on_for_ever(forecast *forecast, uint32_t row, uint32_t *counted);

#endif
