/* Values that are times and rates.  */
#ifndef FORMATS_VALUES_TIMES_H
#define FORMATS_VALUES_TIMES_H

#include "formats/values/bare_times.h"
#include "formats/values/values.h"

/* A length of time: "90" or "1 min 30 s". */
term_reader term_to_seconds;
/* A length of time above 0, or "unlimited" for 0. */
term_reader term_to_interval;
/* A point in the run, as seconds from its start: a duration, "08:30" or "08:30 - 20 min". */
term_reader term_to_moment;
/* Reads a point in the run that is one of several times that are written together. */
bool term_to_moment_in(reader *r, time_series series, term written, double *seconds);
/* So many a second: "2", "120/min" or "90 per 5 min". */
term_reader term_to_rate;

/* Says why `written` is no length of time. `examples` are ways to write one. */
bool refuse_duration(reader *r, term written, const char *examples);

/* Refuses "01.30", which is more likely a minute and a half, or an hour and a half, than 1.3 s. */
bool check_not_clock_reading(reader *r, source_location where, text written);

/* True for a number, a time or a rate. */
bool is_amount(const char *written);

/* False for what can only be a name. */
bool looks_like_moment(const char *written);

/* Sets the time of day at which the run starts. */
bool read_origin(reader *r, const node *value);

#endif
