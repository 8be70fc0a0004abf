/* The constants of the steering model that a floor chooses. */
#ifndef SIMD_STEERING_CALIBRATION_H
#define SIMD_STEERING_CALIBRATION_H

/* No pace is longer than this many seconds. */
#define LONGEST_PACE 0.1

/* Forces are multiples of the route's pull. A slack is the square of the distance between two
 * centres, less what it would be if the bodies touched. */
typedef struct steering_calibration {
    float time_gap;  /* The seconds that a walker keeps behind the one in its path. */
    float spare_gap; /* The metres that it keeps besides, unless it is creeping. */
    float creep;     /* The share of any gap that it may use in that time, however small the gap. */
    float flare;     /* Above 1, its path widens with distance. */
    float push;      /* From a body that touches it, for each metre between their centres. */
    float reach;     /* The slack at which the push ends. */
    float caution;   /* How much close neighbours on any side slow it. */
    float sidestep;
    float wall_feel; /* The gap within which a wall turns it. */
} steering_calibration;

#endif
