#ifndef FORMATS_AREAS_H
#define FORMATS_AREAS_H

#include "formats/values.h"

/* A capacity or a longest queue, as definitions have it: 0 becomes THRONG_NO_ROOM, and "unlimited"
 * becomes 0. */
term_reader term_to_room;

#endif
