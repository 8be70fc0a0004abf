/* The public calls on globals that are numbers. */
#include "systems/minds.h"
#include "throng/numbers.h"
#include "world/indices.h"

#include <math.h>

bool throng_is_number(const throng_scenario *scenario, uint32_t global) {
    return global < throng_count(scenario, THRONG_GLOBAL) &&
           scenario->domain.globals[global].numeric.sort == GLOBAL_NUMBER;
}

throng_status throng_set_number(throng_world *world, uint32_t global, float value,
                                throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    TRY(check_index(world, THRONG_GLOBAL, global, error));
    const char *name = throng_name(world->scenario, THRONG_GLOBAL, global);
    if (!throng_is_number(world->scenario, global))
        return REFUSE(error, "the global '%s' is true or false, and not a number", name);
    if (!isfinite(value))
        return REFUSE(error, "the value of '%s' must be a finite number", name);
    set_number(world, global, value);
    refresh_routines(world);
    return THRONG_OK;
}

float throng_get_number(const throng_world *world, uint32_t global) {
    return world && throng_is_number(world->scenario, global)
               ? world->global_numbers[global]
               : (float)throng_get_global(world, global);
}
