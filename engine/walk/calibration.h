/* The sets of constants among which a floor chooses. */
#ifndef WALK_CALIBRATION_H
#define WALK_CALIBRATION_H

#include "base/error.h"
#include "simd/steering_calibration.h"
#include "throng/walk.h"

typedef struct calibration {
    steering_calibration steering;
    float door_flow; /* People a second through each metre of a door, for routes to expect. */
    double radius;   /* Of a body whose size is not given. */
    /* From stepping into an exit until being gone, on average. A walker that vanished at once would
     * let more through an exit than through a door. Steps of 0.1 s take 0.25 s by themselves. */
    float leaving_seconds;
} calibration;

throng_status check_calibration(throng_calibration which, source_location where,
                                throng_error *error);
throng_status check_time_gap(double seconds, source_location where, throng_error *error);
/* Both arguments have been checked. A time gap of 0 leaves the calibration's own. */
calibration calibration_of(throng_calibration which, double time_gap);

#endif
