/* What to write in place of a time that cannot be read. */
#include "base/scan.h"
#include "formats/text/quantity.h"

/* True if "m" stands as a unit, as in "1m", "1h30m" and "30/m". */
static bool has_lone_m(const char *written) {
    for (const char *at = written; *at; at++)
        if ((*at == 'm' || *at == 'M') && at > written && strchr("0123456789 /", at[-1]) &&
            strchr("0123456789 .,", at[1]))
            return true;
    return false;
}

/* True if `mark` has a digit on each side of it, or a space and then a digit. */
static bool joins_numbers(const char *written, const char *mark) {
    for (const char *at = written; (at = strstr(at, mark)); at++) {
        const char *after = at + strlen(mark);
        if (at > written && is_digit(after[*after == ' ']) &&
            is_digit(at[at[-1] == ' ' && at - 1 > written ? -2 : -1]))
            return true;
    }
    return false;
}

static bool has_tight_comma(const char *written) {
    const char *comma = strchr(written, ',');
    return comma && comma > written && is_digit(comma[-1]) && is_digit(comma[1]) &&
           is_digit(*written);
}

static bool has_zone(const char *written) {
    const char *clock = strchr(written, ':');
    const char *zone = clock ? clock + strspn(clock, "0123456789:. ") : "";
    return starts_with(zone, "Z") || starts_with(zone, "UTC") || starts_with(zone, "GMT") ||
           ((*zone == '+' || *zone == '-') && is_digit(zone[1]));
}

/* True for "1 h 30" and "8h05". */
static bool ends_without_unit(const char *written) {
    size_t length = strlen(written);
    const char *unit = written + strspn(written, "0123456789. ");
    return unit > written && strchr("hm", *unit) && *unit && is_digit(written[length - 1]);
}

const char *time_advice(const char *written) {
    text rest = text_of(written);
    date day;
    if (take_date(&rest, &day))
        return has_zone(written)
                   ? "a run has one clock, so write local time and leave out the zone"
                   : "write a time of day with a colon, after any date, as in '2027-01-31 08:30'";
    if (has_lone_m(written))
        return "'m' is for metres, so write minutes as 'min'";
    if (has_tight_comma(written))
        return "write a decimal point, and nothing between thousands";
    if (strchr(written, ':'))
        return NULL;
    if (joins_numbers(written, "-") || joins_numbers(written, "\xE2\x80\x93") ||
        joins_numbers(written, "to") || joins_numbers(written, "...") ||
        joins_numbers(written, "\xE2\x80\xA6"))
        return "write a range with two dots, as in '2..6'";
    if (ends_without_unit(written))
        return "give the last number a unit too, as in '1 h 30 min', or write a time of day with "
               "a colon";
    return NULL;
}
