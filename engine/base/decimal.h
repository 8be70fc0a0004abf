/* Decimal numbers, correctly rounded, and read the same in every locale. */
#ifndef BASE_DECIMAL_H
#define BASE_DECIMAL_H

#include "base/scan.h"

/* Takes digits, with any point and exponent but no sign, off the front of `rest`. Returns false and
 * takes nothing if there are none. A number that is too large for a double is infinite. */
bool scan_decimal(text *rest, double *number);

/* These two read the whole of the text, apart from outer blanks, and allow a sign. */
bool parse_number(text written, double *number); /* Finite. */
/* Up to 18 digits, so that sums and differences of two cannot overflow. */
bool parse_integer(text written, int64_t *integer);

#endif
