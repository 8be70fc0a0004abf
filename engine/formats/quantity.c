#include "formats/quantity.h"

#include "formats/numbers.h"
#include "formats/reader.h"

#include <math.h>
#include <stdio.h>

enum { MINUTE = 60, HOUR = 3600 };

/* "m" is left out, since lengths are in metres. */
double seconds_in_unit(text word) {
    static const struct {
        const char *word;
        double seconds;
    } units[] = {{"ms", 0.001},       {"s", 1},        {"sec", 1},       {"second", 1},
                 {"seconds", 1},      {"min", MINUTE}, {"mins", MINUTE}, {"minute", MINUTE},
                 {"minutes", MINUTE}, {"h", HOUR},     {"hr", HOUR},     {"hour", HOUR},
                 {"hours", HOUR}};
    for (size_t i = 0; i < LENGTH(units); i++)
        if (is_word(word, units[i].word))
            return units[i].seconds;
    return 0;
}

static bool is_numeric(char c) {
    return is_digit(c) || c == '.' || c == ':' || c == '-' || c == '+';
}

/* Takes the leading characters that are numeric, or those that are not. */
static text take_run(text *rest, bool numeric) {
    text run = {rest->start, 0};
    while (run.length < rest->length && is_numeric(run.start[run.length]) == numeric)
        run.length++;
    *rest = text_after(*rest, run.length);
    return text_trim(run);
}

/* "90 s", or "1 h 30 min" with each unit smaller than the last. */
static bool parse_span(text rest, quantity *result) {
    *result = (quantity){TIME_SPAN, 0, INFINITY};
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

/* "8:30", "08:30:15" or "8:30 pm". Hours go on past 24 into the next days. */
static bool parse_time_of_day(text rest, quantity *result) {
    text clock = take_run(&rest, true), half = text_trim(rest);
    int64_t hours = 0;
    double minutes = 0, seconds = 0;
    if (!parse_integer(text_split(&clock, ':'), &hours) || !clock.start)
        return false;
    text minute_digits = text_split(&clock, ':');
    if (minute_digits.length != 2 || !parse_sixtieths(minute_digits, &minutes) ||
        (clock.start && !parse_sixtieths(clock, &seconds)))
        return false;
    if (half.length > 0) {
        if (hours < 1 || hours > 12 || !(is_word(half, "am") || is_word(half, "pm")))
            return false;
        hours = hours % 12 + (is_word(half, "pm") ? 12 : 0);
    }
    *result = (quantity){TIME_OF_DAY, (double)hours * HOUR + minutes * MINUTE + seconds, 1};
    return true;
}

bool parse_quantity(text written, quantity *result) {
    written = text_trim(written);
    *result = (quantity){PLAIN_NUMBER, 0, 1};
    return parse_number(written, &result->value) || parse_span(written, result) ||
           (written.length > 0 && is_digit(written.start[0]) && parse_time_of_day(written, result));
}

void format_quantity(quantity amount, int width, char written[QUANTITY_BYTES]) {
    if (amount.dimension == TIME_OF_DAY) {
        long long millis = (long long)(amount.value * 1000 + 0.5), seconds = millis / 1000;
        (void)snprintf(written, QUANTITY_BYTES,
                       millis % 1000 ? "%02lld:%02lld:%02lld.%03lld" : "%02lld:%02lld:%02lld",
                       seconds / HOUR, seconds / MINUTE % MINUTE, seconds % MINUTE, millis % 1000);
        return;
    }
    /* Fifteen digits hide the error in 0.1 * 3, and adding zero turns -0 into 0. */
    (void)snprintf(written, QUANTITY_BYTES, "%0*.15g%s", width, amount.value + 0.0,
                   amount.dimension == TIME_SPAN ? " s" : "");
    char *locales_point = strchr(written, ',');
    if (locales_point)
        *locales_point = '.';
}
