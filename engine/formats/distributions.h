/* Values that each agent draws, such as "2..6 min" or "lognormal 1.3, 0.2". */
#ifndef FORMATS_DISTRIBUTIONS_H
#define FORMATS_DISTRIBUTIONS_H

#include "formats/form.h"

value_reader read_duration, read_speed; /* throng_duration */

#endif
