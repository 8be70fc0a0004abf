#include "formats/numbers.h"

#include "formats/span.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_INTEGER_DIGITS = 18, MAX_NUMBER_BYTES = 80 };

typedef struct scanner {
    const char *at, *end;
} scanner;

static scanner scan(text written) {
    text trimmed = text_trim(written);
    return (scanner){trimmed.start, trimmed.start + trimmed.length};
}

static bool take(scanner *s, char c) {
    bool found = s->at < s->end && *s->at == c;
    s->at += found;
    return found;
}

static bool take_minus(scanner *s) {
    return !take(s, '+') && take(s, '-');
}

static int take_digits(scanner *s) {
    const char *start = s->at;
    while (s->at < s->end && is_digit(*s->at))
        s->at++;
    return (int)(s->at - start);
}

static bool take_integer(scanner *s, int64_t *integer) {
    bool negative = take_minus(s);
    const char *digits = s->at;
    int count = take_digits(s);
    if (count == 0 || count > MAX_INTEGER_DIGITS)
        return false;
    int64_t magnitude = 0;
    for (int i = 0; i < count; i++)
        magnitude = magnitude * 10 + (digits[i] - '0');
    *integer = negative ? -magnitude : magnitude;
    return true;
}

bool parse_integer(text written, int64_t *integer) {
    scanner s = scan(written);
    return take_integer(&s, integer) && s.at == s.end;
}

bool parse_number(text written, double *number) {
    scanner s = scan(written);
    if (s.end - s.at > MAX_NUMBER_BYTES)
        return false;
    const char *sign = take_minus(&s) ? "-" : "";
    const char *whole = s.at;
    int whole_digits = take_digits(&s);
    take(&s, '.');
    const char *fraction = s.at;
    int fraction_digits = take_digits(&s);
    int64_t exponent = 0;
    if ((take(&s, 'e') || take(&s, 'E')) && !take_integer(&s, &exponent))
        return false;
    if (whole_digits + fraction_digits == 0 || s.at != s.end)
        return false;
    /* Only the decimal point depends on the locale, so strtod is given "375e-2" for "3.75". */
    char pointless[2 * MAX_NUMBER_BYTES];
    (void)snprintf(pointless, sizeof pointless, "%s%.*s%.*se%lld", sign, whole_digits, whole,
                   fraction_digits, fraction, (long long)(exponent - fraction_digits));
    *number = strtod(pointless, NULL);
    return isfinite(*number);
}

bool may_group_thousands(const char *written) {
    scanner s = scan(text_of(written));
    (void)take_minus(&s);
    if (take(&s, '0'))
        return false;
    int leading = take_digits(&s);
    return leading >= 1 && leading <= 3 && take(&s, '.') && take_digits(&s) == 3 && s.at == s.end;
}

static const char *find_dots(text written) {
    for (size_t i = 1; i < written.length; i++)
        if (written.start[i - 1] == '.' && written.start[i] == '.')
            return written.start + i - 1;
    return NULL;
}

bool split_at_dots(text written, text *from, text *to) {
    const char *dots = find_dots(written);
    if (!dots)
        return false;
    *from = (text){written.start, (size_t)(dots - written.start)};
    *to = text_after(written, from->length + 2);
    return to->length > 0 && to->start[0] != '.';
}

bool has_dots(text written) {
    return find_dots(written);
}

bool parse_interval(text written, double *from, double *to) {
    text low;
    text high;
    return split_at_dots(written, &low, &high) && parse_number(low, from) && parse_number(high, to);
}

bool parse_range(text written, integer_range *range) {
    text first;
    text last;
    if (!split_at_dots(written, &first, &last))
        return false;
    range->width = padded_width(first);
    return parse_integer(first, &range->first) && parse_integer(last, &range->last);
}

int padded_width(text integer) {
    scanner s = scan(integer);
    return s.at < s.end && *s.at == '0' ? take_digits(&s) : 0;
}
