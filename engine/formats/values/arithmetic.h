/* The sums inside "< >": numbers, times and variables, with + - * / ( ), floor( ) and ceil( ). */
#ifndef FORMATS_VALUES_ARITHMETIC_H
#define FORMATS_VALUES_ARITHMETIC_H

#include "base/tokens.h"
#include "formats/reader.h"
#include "formats/text/quantity.h"

extern const language sum_language;

/* A whole number keeps the leading zeros of the first variable that has any. `summand` receives
 * what term.summand describes. */
bool calculate(reader *r, source_location where, text expression, char result[QUANTITY_BYTES],
               const char **summand);

#endif
