/* The constants of the steering model that a floor chooses. */
#ifndef SIMD_STEERING_CALIBRATION_H
#define SIMD_STEERING_CALIBRATION_H

typedef struct steering_calibration {
    float time_gap; /* The seconds that a walker keeps behind the one in its path. */
} steering_calibration;

#endif
