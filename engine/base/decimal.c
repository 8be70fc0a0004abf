#include "base/decimal.h"

#include "base/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_INTEGER_DIGITS = 18,
    MAX_NUMBER_BYTES = 80,
    DECISIVE_DIGITS = 768 /* A number halfway between two doubles has no more digits than this. */
};

static text scan_digits(text *rest) {
    size_t count = 0;
    while (count < rest->length && is_digit(rest->start[count]))
        count++;
    return scan_bytes(rest, count);
}

/* Stops growing at a value that has more than MAX_INTEGER_DIGITS. */
static int64_t value_of_digits(text digits) {
    uint64_t value = 0;
    for (size_t i = 0; i < digits.length; i++)
        value = MIN(value * 10 + (uint64_t)(digits.start[i] - '0'), UINT64_C(1000000000000000000));
    return (int64_t)value;
}

/* An "e" with no digits after it is no exponent, and stays in `rest`. */
static int64_t scan_exponent(text *rest) {
    text after = *rest;
    if (!scan_one_of(&after, "eE"))
        return 0;
    bool negative = scan_one_of(&after, "+-") == '-';
    text digits = scan_digits(&after);
    *rest = digits.length > 0 ? after : *rest;
    return negative ? -value_of_digits(digits) : value_of_digits(digits);
}

/* Only the decimal point depends on the locale, so strtod is given "375e-2" for "3.75". Beyond the
 * decisive digits it matters only whether any is not zero, so a last 1 stands for them all. */
static double round_to_double(text whole, text fraction, int64_t exponent) {
    char digits[DECISIVE_DIGITS + 32];
    size_t count = 0;
    bool has_more = false;
    for (size_t i = 0; i < whole.length + fraction.length; i++) {
        const char *digit = i < whole.length ? &whole.start[i] : &fraction.start[i - whole.length];
        has_more |= count == DECISIVE_DIGITS && *digit != '0';
        exponent += count == DECISIVE_DIGITS;
        if (count < DECISIVE_DIGITS && (count > 0 || *digit != '0'))
            digits[count++] = *digit;
    }
    snprintf(digits + count, sizeof digits - count, "%de%lld", has_more,
             (long long)exponent - (long long)fraction.length - 1);
    return strtod(digits, NULL);
}

bool scan_decimal(text *rest, double *number) {
    text after = *rest, whole = scan_digits(&after);
    text fraction = scan_one_of(&after, ".") ? scan_digits(&after) : (text){"", 0};
    if (whole.length + fraction.length == 0)
        return false;
    int64_t exponent = scan_exponent(&after);
    bool is_integer = fraction.length == 0 && exponent == 0 && whole.length <= MAX_INTEGER_DIGITS;
    *number =
        is_integer ? (double)value_of_digits(whole) : round_to_double(whole, fraction, exponent);
    *rest = after;
    return true;
}

bool parse_number(text written, double *number) {
    text rest = text_trim(written);
    if (rest.length > MAX_NUMBER_BYTES)
        return false;
    bool negative = scan_one_of(&rest, "+-") == '-';
    double magnitude;
    if (!scan_decimal(&rest, &magnitude) || rest.length > 0)
        return false;
    *number = negative ? -magnitude : magnitude;
    return isfinite(magnitude);
}

bool parse_integer(text written, int64_t *integer) {
    text rest = text_trim(written);
    bool negative = scan_one_of(&rest, "+-") == '-';
    text digits = scan_digits(&rest);
    *integer = negative ? -value_of_digits(digits) : value_of_digits(digits);
    return digits.length > 0 && digits.length <= MAX_INTEGER_DIGITS && rest.length == 0;
}
