/* Strict decimal numbers, read the same in every locale. */
#ifndef FORMATS_NUMBERS_H
#define FORMATS_NUMBERS_H

#include "base/text.h"

/* Each takes the whole of the text, apart from outer blanks, or returns false. */

/* Finite, with an optional sign, point and exponent. */
bool parse_number(text written, double *number);

/* An optional sign, then up to 18 digits, so that sums and differences of two cannot overflow. */
bool parse_integer(text written, int64_t *integer);

/* "1.200" is a little over one to some people, and over a thousand to others. */
bool may_group_thousands(const char *written);

/* "2..6". */
bool parse_interval(text written, double *from, double *to);

typedef struct integer_range {
    int64_t first, last;
    int width; /* Values are padded with zeros to this many digits, as "01..12" asks. */
} integer_range;

bool parse_range(text written, integer_range *range);

/* How many digits "007" has, and 0 for a number with no zero in front. */
int padded_width(text integer);

bool has_dots(text written);
/* Splits at the first "..". It refuses "0...5", which could end at 5 or at a half. */
bool split_at_dots(text written, text *from, text *to);

#endif
