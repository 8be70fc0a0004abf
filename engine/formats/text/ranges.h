/* Ranges of numbers, such as "2..6". Each parse_* reads the whole text, apart from outer blanks. */
#ifndef FORMATS_TEXT_RANGES_H
#define FORMATS_TEXT_RANGES_H

#include "base/decimal.h"

typedef struct integer_range {
    int64_t first, last;
    int width; /* Values are padded with zeros to this many digits, as "01..12" asks. */
} integer_range;

bool parse_range(text written, integer_range *range);
bool parse_interval(text written, double *from, double *to);
/* Also accepts one number, which is then both ends. */
bool parse_number_or_interval(text written, double *from, double *to);

/* How many digits "007" has, and 0 for a number with no zero in front. */
int padded_width(text integer);

bool has_dots(text written);
/* Splits at the first "..". It refuses "0...5", which could end at 5 or at a half. */
bool split_at_dots(text written, text *from, text *to);

#endif
