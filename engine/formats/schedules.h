/* Numbers that go with times: a map such as "08:00: 120", or items that "for" can repeat. Each
 * stores a list of throng_timed, in order of time. */
#ifndef FORMATS_SCHEDULES_H
#define FORMATS_SCHEDULES_H

#include "formats/form.h"

value_reader read_rates, read_timetable;

#endif
