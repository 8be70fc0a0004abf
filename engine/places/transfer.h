/* Handing a visitor from one area of its action to another, with no interruption. */
#ifndef PLACES_TRANSFER_H
#define PLACES_TRANSFER_H

#include "places/places.h"

/* Whether an agent that is on its way or in line is free to use this area instead of its own. It
 * may run on many threads. */
bool places_can_transfer(const places *places, uint32_t row, uint32_t area);
/* One who is in line keeps the time that it has waited. `visits` must have room for one more. */
void places_transfer(places *places, uint32_t row, uint32_t area, uint32_t next_number);

#endif
