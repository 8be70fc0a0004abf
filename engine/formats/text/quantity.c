#include "formats/text/quantity.h"

#include "base/decimal.h"

#include <math.h>
#include <stdio.h>

enum { MINUTE = 60, HOUR = 3600 };

/* "m" is left out, since lengths are in metres. */
double seconds_in_unit(text word) {
    if (is_listed(word, "s sec secs second seconds"))
        return 1;
    if (is_listed(word, "min mins minute minutes"))
        return MINUTE;
    if (is_listed(word, "h hr hrs hour hours"))
        return HOUR;
    return is_word(word, "ms") ? 0.001 : 0;
}

/* No unit starts with an "e", so one after a digit is an exponent's. */
static bool is_numeric(text whole, size_t at) {
    char c = whole.start[at];
    if (c == 'e' || c == 'E')
        return at > 0 && is_digit(whole.start[at - 1]);
    return is_digit(c) || c == '.' || c == ':' || c == '-' || c == '+';
}

/* Takes the leading characters that are numeric, or those that are not. */
static text take_run(text *rest, bool numeric) {
    size_t length = 0;
    while (length < rest->length && is_numeric(*rest, length) == numeric)
        length++;
    return text_trim(scan_bytes(rest, length));
}

/* Reads "90 s", or "1 h 30 min" with each unit smaller than the last. */
static bool parse_duration(text rest, quantity *result) {
    *result = (quantity){.dimension = DURATION, .unit = INFINITY};
    do {
        double count = 0;
        if (!parse_number(take_run(&rest, true), &count) || (count < 0 && isfinite(result->unit)))
            return false;
        double unit = seconds_in_unit(take_run(&rest, false));
        if (unit == 0 || unit >= result->unit)
            return false;
        result->value += (result->value < 0 ? -count : count) * unit;
        result->unit = unit;
    } while (rest.length > 0);
    return true;
}

static bool parse_sixtieths(text written, double *count) {
    return written.length >= 2 && is_digit(written.start[0]) && is_digit(written.start[1]) &&
           parse_number(written, count) && *count < MINUTE;
}

/* The hours that "am" or "pm" adds, or -1 for any other word. */
static int hours_of_half(text half) {
    if (is_listed(half, "am a.m."))
        return 0;
    return is_listed(half, "pm p.m.") ? 12 : -1;
}

/* Reads "8:30", "08:30:15" or "8:30 pm", after any date. Hours go on past 24 into the next days.
 * With "am" or "pm" it can be nothing else, so "8 pm" and "8.30 pm" do too. */
static bool parse_time_of_day(text rest, quantity *result) {
    date day = {0};
    take_date(&rest, &day);
    if (rest.length == 0 || !is_digit(rest.start[0]))
        return false;
    text clock = take_run(&rest, true), half = text_trim(rest);
    char mark = half.length == 0 || memchr(clock.start, ':', clock.length) ? ':' : '.';
    int64_t hours = 0;
    double minutes = 0, seconds = 0;
    if (!parse_integer(text_split(&clock, mark), &hours) || (!clock.start && half.length == 0))
        return false;
    if (clock.start) {
        text minute_digits = text_split(&clock, mark);
        if (minute_digits.length != 2 || !parse_sixtieths(minute_digits, &minutes) ||
            (clock.start && !parse_sixtieths(clock, &seconds)))
            return false;
    }
    if (half.length > 0) {
        if (hours < 1 || hours > 12 || hours_of_half(half) < 0)
            return false;
        hours = hours % 12 + hours_of_half(half);
    }
    *result = (quantity){TIME_OF_DAY, (double)hours * HOUR + minutes * MINUTE + seconds, 1, day};
    return true;
}

bool parse_quantity(text written, quantity *result) {
    written = text_trim(written);
    *result = (quantity){.dimension = PLAIN_NUMBER, .unit = 1};
    return parse_number(written, &result->value) || parse_duration(written, result) ||
           parse_time_of_day(written, result);
}

void format_quantity(quantity amount, int width, char written[QUANTITY_BYTES]) {
    if (amount.dimension == TIME_OF_DAY) {
        long long millis = (long long)(amount.value * 1000 + 0.5), seconds = millis / 1000;
        int used = amount.date.year ? format_date(amount.date, written, QUANTITY_BYTES) : 0;
        snprintf(written + used, QUANTITY_BYTES - (size_t)used,
                 millis % 1000 ? "%02lld:%02lld:%02lld.%03lld" : "%02lld:%02lld:%02lld",
                 seconds / HOUR, seconds / MINUTE % MINUTE, seconds % MINUTE, millis % 1000);
        return;
    }
    /* Fifteen digits hide the error in 0.1 * 3, and adding zero turns -0 into 0. */
    text_print(written, QUANTITY_BYTES, "%0*.15g%s", width, amount.value + 0.0,
               amount.dimension == DURATION ? " s" : "");
}
