#include "formats/text/ranges.h"

static const char *find_dots(text written) {
    for (size_t i = 1; i < written.length; i++)
        if (written.start[i - 1] == '.' && written.start[i] == '.')
            return written.start + i - 1;
    return NULL;
}

bool has_dots(text written) {
    return find_dots(written);
}

bool split_at_dots(text written, text *from, text *to) {
    const char *dots = find_dots(written);
    if (!dots)
        return false;
    *from = scan_bytes(&written, (size_t)(dots - written.start));
    *to = text_after(written, 2);
    return to->length > 0 && to->start[0] != '.';
}

bool parse_interval(text written, double *from, double *to) {
    text low, high;
    return split_at_dots(written, &low, &high) && parse_number(low, from) && parse_number(high, to);
}

bool parse_number_or_interval(text written, double *from, double *to) {
    return parse_interval(written, from, to) ||
           (parse_number(written, from) && parse_number(written, to));
}

bool parse_range(text written, integer_range *range) {
    text first, last;
    if (!split_at_dots(written, &first, &last))
        return false;
    range->width = padded_width(first);
    return parse_integer(first, &range->first) && parse_integer(last, &range->last);
}

int padded_width(text integer) {
    integer = text_trim(integer);
    text digits = scan_while(&integer, DIGITS);
    return digits.length > 0 && *digits.start == '0' ? (int)digits.length : 0;
}
