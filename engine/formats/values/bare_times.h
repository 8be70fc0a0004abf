/* A time with no colon and no unit counts seconds, but 8.05, 805 and 0.3368 are also how people and
 * spreadsheets write 08:05. These calls refuse such a number, or warn of it. */
#ifndef FORMATS_VALUES_BARE_TIMES_H
#define FORMATS_VALUES_BARE_TIMES_H

#include "formats/values/expand.h"

/* The times that one key of the file gives, over all its repeats, are checked together. So 805 is
 * seconds in a column that also has 90. */
typedef struct time_series {
    source_location location;
    bool of_rates;
} time_series;

/* Remembers `number` for check_bare_times, if it is a bare number above 0 or whole hours such as
 * 8h. */
bool note_bare_time(reader *r, time_series series, source_location where, text number);

/* Says that the times remembered from number `first` on come from this line of a table. */
bool locate_bare_times(reader *r, size_t first, const char *file, uint32_t line);

/* Refuses or warns of the remembered times, once the whole file has been read. */
bool check_bare_times(reader *r);

/* Remembers the number in a formula such as "time > 8.30". */
bool note_times_in_formula(reader *r, term formula);

/* True for "08.05" and "0805", which nobody writes for seconds. */
bool is_padded_clock(text number);

/* Refuses `number`, and says how to write either meaning. */
bool refuse_bare_time(reader *r, source_location where, text number);

#endif
