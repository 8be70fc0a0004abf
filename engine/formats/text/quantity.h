/* Numbers, durations such as "5 min", and times of day such as "08:30". */
#ifndef FORMATS_TEXT_QUANTITY_H
#define FORMATS_TEXT_QUANTITY_H

#include "formats/text/dates.h"

typedef enum dimension { PLAIN_NUMBER, DURATION, TIME_OF_DAY } dimension;

typedef struct quantity {
    dimension dimension;
    double value; /* Times are in seconds; a time of day counts from midnight. */
    double unit;  /* The seconds in a duration's last unit, as it was written. */
    date date;    /* The date of a time of day, if it has one. */
} quantity;

enum { QUANTITY_BYTES = 64 };

/* Takes the whole of the text, apart from outer blanks, or returns false. */
bool parse_quantity(text written, quantity *result);

/* The seconds in "min", "h" and the like, or 0 for a word that is no unit of time. */
double seconds_in_unit(text word);

/* Writes what parse_quantity reads, a whole number padded with zeros to `width` digits. */
void format_quantity(quantity amount, int width, char written[QUANTITY_BYTES]);

/* time_advice.c: the fix for a common slip in a duration, a moment or a rate, or null. */
const char *time_advice(const char *written);

#endif
