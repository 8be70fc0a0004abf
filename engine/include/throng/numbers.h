/* Globals that are numbers, and the time of day that formulas read. */
#ifndef THRONG_NUMBERS_H
#define THRONG_NUMBERS_H

#include "throng/builder.h"
#include "throng/world.h"

/* The time of day at tick 0, in seconds since midnight: 0 unless set. */
THRONG_API throng_status throng_set_start_time(throng_builder *builder, double seconds,
                                               throng_error *error);
/* Negative if none was set. */
THRONG_API double throng_start_time(const throng_scenario *scenario);

/* True if the global is a number. */
THRONG_API bool throng_is_number(const throng_scenario *scenario, uint32_t global);

/* Sets a global that is a number. `value` must be finite. Agents see it in the next tick, in which
 * each comparison that it changes is reported as a flip. */
THRONG_API throng_status throng_set_number(throng_world *world, uint32_t global, float value,
                                           throng_error *error);
/* Gives 1 or 0 for a global that is not a number, and 0 if `global` is out of range. */
THRONG_API float throng_get_number(const throng_world *world, uint32_t global);

#endif
