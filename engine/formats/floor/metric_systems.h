/* Which coordinate systems measure the ground in metres. */
#ifndef FORMATS_FLOOR_METRIC_SYSTEMS_H
#define FORMATS_FLOOR_METRIC_SYSTEMS_H

#include "throng/base.h"

/* False for feet and degrees, and for a code beyond the registers. */
bool is_metric_system(int64_t srid);

#endif
