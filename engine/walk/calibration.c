#include "walk/calibration.h"

/* docs/validation.md says what these were fitted to. */
static const calibration calibrations[] = {
    [THRONG_DESIGN] = {{.time_gap = 0.66F,
                        .spare_gap = 0.0F,
                        .creep = 0.28F,
                        .flare = 1.08F,
                        .push = 13.4F,
                        .reach = 0.32F,
                        .caution = 8.86F,
                        .sidestep = 2.33F,
                        .wall_feel = 0.14F},
                       .radius = 0.2,
                       .leaving_seconds = 0.45F},
    [THRONG_MEASURED] = {{.time_gap = 0.27F,
                          .spare_gap = 0.19F,
                          .creep = 0.32F,
                          .flare = 1.23F,
                          .push = 9.6F,
                          .reach = 0.34F,
                          .caution = 3.84F,
                          .sidestep = 1.5F,
                          .wall_feel = 0.23F},
                         .radius = 0.15,
                         .leaving_seconds = 0.25F},
};

throng_status check_calibration(throng_calibration which, source_location where,
                                throng_error *error) {
    if (which != THRONG_DESIGN && which != THRONG_MEASURED)
        return REFUSE_AT(error, where, "there is no calibration %d", (int)which);
    return THRONG_OK;
}

throng_status check_time_gap(double seconds, source_location where, throng_error *error) {
    if (!(seconds >= THRONG_MIN_TIME_GAP && seconds <= THRONG_MAX_TIME_GAP))
        return REFUSE_AT(error, where, "a time gap must be from %g to %g s, not %g",
                         THRONG_MIN_TIME_GAP, THRONG_MAX_TIME_GAP, seconds);
    return THRONG_OK;
}

calibration calibration_of(throng_calibration which, double time_gap) {
    calibration chosen = calibrations[which];
    if (time_gap > 0)
        chosen.steering.time_gap = (float)time_gap;
    return chosen;
}
