/* The date before a time of day, in the forms that spreadsheets and databases write. */
#ifndef FORMATS_TEXT_DATES_H
#define FORMATS_TEXT_DATES_H

#include "base/text.h"

/* All zeros is no date. */
typedef struct date {
    int year, month, day;
    bool may_swap; /* Written as 01/02/2027, which is January to some and February to others. */
} date;

enum { SECONDS_IN_DAY = 86400 };

/* Takes "2027-01-31", "31.1.2027", "1/31/27" or "31 Jan 2027" off the front, with the separator
 * before its time. Returns false, and leaves `rest` alone, if there is no date. */
bool take_date(text *rest, date *taken);

/* The days from one date to another. Of two ways to read them, it takes one that does not go
 * backwards; if both go forwards, it returns false. */
bool count_days(date from, date to, int *days);

/* Writes what take_date reads, and a space. Returns its length. */
int format_date(date day, char *written, size_t size);

#endif
