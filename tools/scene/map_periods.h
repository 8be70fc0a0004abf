/* What happened at each place of a map, in periods of time. When there are too many, or they take
 * too much room, they are joined into longer ones. Each number is a sum or a maximum, so joining
 * loses only when within the period a thing happened. */
#ifndef SCENE_MAP_PERIODS_H
#define SCENE_MAP_PERIODS_H

#include "packer.h"

/* The limits of Fruin's three scales together cut density into bands. Band 0 is the least dense. */
enum { BAND_LIMITS = 11, MOST_PERIODS = 240 };

/* In square feet a person, as Fruin gives them. The last fills out a vector, and is never passed.
 */
static const float band_square_feet[BAND_LIMITS + 1] = {35, 25, 20, 15, 13, 10, 7, 5, 4, 3, 2, 0};

/* The number of those limits that a density is above. */
static inline unsigned band_of(float density) {
    unsigned band = 0;
    for (size_t i = 0; i <= BAND_LIMITS; i++)
        band += density * band_square_feet[i] > 1 / (0.3048F * 0.3048F);
    return band;
}

json_t *band_limits_json(void);

/* Of one place, over some samples. Densities are in people a square metre. */
typedef struct tally {
    double density_sum, square_sum; /* Of each sample's density, and of its square. */
    double delay;                   /* The seconds that people lost there. */
    float peak;
    uint32_t in_band[BAND_LIMITS + 1]; /* Samples; those in band 0 are not kept. */
} tally;

/* Samples are numbered from the world's first tick. */
typedef struct period {
    uint64_t first, end;
    uint64_t samples; /* Fewer than from `first` to `end`, if some were not taken. */
    /* People on the floor, added up over the samples, by the band that they were in. */
    uint64_t on_floor[BAND_LIMITS + 1];
    double finished_delay; /* The whole delay of the journeys that were finished in it. */
    packer tallies;
} period;

/* The period that is being added to. Its tallies are not packed. */
typedef struct open_period {
    period totals;
    tally *tallies;
    uint32_t places;
    double density_unit; /* To which a sum of densities is rounded when it is packed. */
} open_period;

/* Starts as zeros, but for `open`, whose tallies it frees. */
typedef struct period_list {
    period closed[MOST_PERIODS + 1];
    size_t count;
    open_period open;
    unsigned joinings; /* How often periods have been joined, which sets their length. */
    uint64_t changes;  /* Rises whenever a closed period changes or goes. */
} period_list;

/* Makes the open period the one for this sample, and counts it. Returns false if memory ran out. */
bool begin_sample(period_list *self, uint64_t sample);
/* Makes the periods longer, and so fewer. Returns false if memory ran out. */
bool lengthen_periods(period_list *self);
/* Forgets each period that has this sample or a later one. */
void forget_from(period_list *self, uint64_t sample);
void free_periods(period_list *self);

/* As `PackedPeriod` in web/maps.d.ts. The list ends with the open period, if that has samples. */
json_t *periods_json(const period_list *self, size_t first);
json_t *open_period_json(const open_period *open);

#endif
