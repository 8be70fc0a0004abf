#include "walk/calibration.h"

/* docs/validation.md says what these were fitted to. */
static const calibration calibrations[] = {
    [THRONG_DESIGN] = {{.time_gap = 0.66F,
                        .spare_gap = 0.0F,
                        .creep = 1.0F,
                        .flare = 1.09F,
                        .push = 11.6F,
                        .reach = 0.4F,
                        .caution = 12.0F,
                        .sidestep = 3.12F,
                        .wall_feel = 0.13F},
                       .door_flow = 1.2F,
                       .radius = 0.2,
                       .leaving_seconds = 0.55F},
    [THRONG_MEASURED] = {{.time_gap = 0.3F,
                          .spare_gap = 0.21F,
                          .creep = 0.29F,
                          .flare = 1.25F,
                          .push = 10.3F,
                          .reach = 0.44F,
                          .caution = 0.5F,
                          .sidestep = 1.9F,
                          .wall_feel = 0.18F},
                         .door_flow = 1.7F,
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
