/* A time with no colon and no unit counts seconds, but 8.05, 805 and 0.3368 are also how people and
 * spreadsheets write 08:05. These calls refuse such a number, or warn of it. */
#ifndef FORMATS_BARE_TIMES_H
#define FORMATS_BARE_TIMES_H

#include "formats/expand.h"

/* The times that one key of the file gives, over all its repeats, are judged together. So 805 is
 * seconds in a column that also has 90. */
typedef struct time_series {
    source_location location;
    bool of_rates;
} time_series;

/* Does nothing unless `number` is a bare number above 0, or whole hours such as 8h. */
bool note_bare_time(reader *r, time_series series, source_location where, text number);

/* Called once the whole file has been read. */
bool judge_bare_times(reader *r);

/* Likewise for "time > 8.30". */
bool note_times_in_formula(reader *r, term formula);

/* "08.05" and "0805", which nobody writes for seconds. */
bool is_padded_clock(text number);

/* Refuses `number`, and says how to write either meaning. */
bool refuse_bare_time(reader *r, source_location where, text number);

#endif
