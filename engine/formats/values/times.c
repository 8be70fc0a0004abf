#include "formats/values/times.h"

#include "formats/text/quantity.h"
#include "formats/text/ranges.h"

/* Only this many bytes are searched for an offset. */
enum { LONGEST_MOMENT = 400 };

static bool refuse_time(reader *r, term written, const char *noun, const char *examples) {
    const char *advice = time_advice(written.text);
    return REJECT(r, written.location, "'%.*s' is not %s; %s%s", QUOTE_STRING(written.text), noun,
                  advice ? advice : "write it as in ", advice ? "" : examples);
}

bool check_not_clock_reading(reader *r, source_location where, text written) {
    return !is_padded_clock(written) || !memchr(written.start, '.', written.length) ||
           REJECT(r, where,
                  "%.*s looks like a clock's reading, but a bare number counts seconds; write it "
                  "with units, as in '1 min 30 s'",
                  QUOTE(text_trim(written)));
}

bool refuse_duration(reader *r, term written, const char *examples) {
    if (strchr(written.text, ':'))
        return REJECT(r, written.location,
                      "'%.*s' has a time of day where a length of time belongs; write that with "
                      "units, as in '20 min' or '1 h 30 min'",
                      QUOTE_STRING(written.text));
    return refuse_time(r, written, "a duration", examples);
}

static bool parse_seconds(text written, double *seconds) {
    quantity amount;
    bool ok = parse_quantity(written, &amount) && amount.dimension != TIME_OF_DAY;
    *seconds = ok ? amount.value : *seconds;
    return ok;
}

bool term_to_seconds(reader *r, term written, double *seconds) {
    if (!parse_seconds(text_of(written.text), seconds))
        return refuse_duration(r, written, "'2.5', '90 s' or '5 min'");
    return check_not_clock_reading(r, written.location, text_of(written.text));
}

/* Leaves in `offset` the "- 20 min" of "08:30 - 20 min", or nothing. */
static bool parse_moment(const char *written, quantity *base, const char **offset) {
    text whole = text_of(written), rest = whole;
    date day;
    size_t earliest = take_date(&rest, &day) ? (size_t)(rest.start - written) : 0;
    for (size_t end = MIN(whole.length, LONGEST_MOMENT); end > earliest; end--) {
        *offset = written + end;
        if (strchr("+-", **offset) && parse_quantity((text){written, end}, base))
            return true;
    }
    return false;
}

bool looks_like_moment(const char *written) {
    quantity base;
    const char *offset;
    return parse_moment(written, &base, &offset) || (is_digit(*written) && strchr(written, ':'));
}

/* Unless `starts` has a date, the run is on the one date that the file's times have. */
static bool add_days(reader *r, term written, date day, double *seconds) {
    int days = 0;
    if (!r->origin_date.year)
        r->origin_date = day;
    bool is_clear = count_days(r->origin_date, day, &days);
    if (!r->origin_is_dated && (days != 0 || !is_clear))
        return REJECT(r, written.location,
                      "'%.*s' is not on the same date as the times before it; give 'starts' its "
                      "date too, as in 'starts: 2027-01-31 %s'",
                      QUOTE_STRING(written.text), r->origin_text);
    *seconds += (double)days * SECONDS_IN_DAY;
    return is_clear ||
           REJECT(r, written.location,
                  "'%.*s' could have its day or its month first; write dates as in 2027-01-31",
                  QUOTE_STRING(written.text));
}

static bool count_from_origin(reader *r, term written, date day, double *seconds) {
    if (!r->origin_text)
        return REJECT(r, written.location,
                      "'%.*s' is a time of day; say when the run starts, as in 'starts: 08:00', or "
                      "write a time from its start, as in '8 min 30 s'",
                      QUOTE_STRING(written.text));
    if (day.year && !add_days(r, written, day, seconds))
        return false;
    *seconds -= r->origin;
    return *seconds >= 0 ||
           REJECT(r, written.location,
                  "%.*s is before the run starts, at %s; start it earlier, or %s",
                  QUOTE_STRING(written.text), r->origin_text,
                  day.year ? "give 'starts' an earlier date, as in 'starts: 2027-01-31 22:00'"
                           : "for 01:00 on the next day write 25:00");
}

/* True for the "+0100" of a time zone, and for the "-02-30 09:00" of a date that does not exist. */
static bool is_false_offset(quantity base, const char *offset) {
    if (base.dimension == PLAIN_NUMBER)
        return strchr(offset, ':');
    return base.date.year && *offset && is_digit(offset[1]) && !strpbrk(offset, "smh");
}

bool term_to_moment_in(reader *r, time_series series, term written, double *seconds) {
    quantity base;
    const char *offset;
    double shift = 0;
    if (!parse_moment(written.text, &base, &offset) || is_false_offset(base, offset))
        return refuse_time(r, written, "a time", "'90', '5 min', '08:30' or '08:30 - 20 min'");
    if (*offset && !parse_seconds(text_of(offset + 1), &shift))
        return refuse_duration(r, (term){.text = offset, .location = written.location},
                               "'08:30 - 20 min', with any longer sum inside < >");
    *seconds = base.value + (*offset == '-' ? -shift : shift);
    if (base.dimension == TIME_OF_DAY)
        return count_from_origin(r, written, base.date, seconds);
    text number = written.summand ? text_of(written.summand)
                                  : (text){written.text, (size_t)(offset - written.text)};
    return note_bare_time(r, series, written.location, number) &&
           (*seconds >= 0 || REJECT(r, written.location,
                                    "%.*s is before the run starts; a time counts from tick 0 "
                                    "unless it has a colon, as in 08:05",
                                    QUOTE_STRING(written.text)));
}

bool term_to_moment(reader *r, term written, double *seconds) {
    return term_to_moment_in(r, (time_series){written.location, false}, written, seconds);
}

static bool parse_rate(const char *written, double *rate) {
    const char *per = strstr(written, "per ");
    size_t length = per ? (size_t)(per - written) : strcspn(written, "/");
    if (!parse_number((text){written, length}, rate))
        return false;
    if (!written[length])
        return true;
    text period = text_trim(text_of(written + length + (per ? strlen("per ") : 1)));
    double seconds = seconds_in_unit(period);
    if (seconds == 0 && !(parse_seconds(period, &seconds) && seconds > 0))
        return false;
    *rate /= seconds;
    return true;
}

bool is_amount(const char *written) {
    quantity amount;
    return parse_quantity(text_of(written), &amount) || parse_rate(written, &amount.value);
}

bool term_to_rate(reader *r, term written, double *rate) {
    return parse_rate(written.text, rate) ||
           refuse_time(r, written, "a rate", "'30/min', or as so many a second, as in '0.5'");
}

bool term_to_interval(reader *r, term written, double *seconds) {
    return term_to_limit(r, written, term_to_seconds, seconds);
}

bool read_origin(reader *r, const node *value) {
    term written;
    quantity time;
    if (!single_term(r, value, &written))
        return false;
    if (!parse_quantity(text_of(written.text), &time) || time.dimension != TIME_OF_DAY)
        return refuse_time(r, written, "a time of day", "08:00");
    r->origin_date = time.date;
    r->origin_is_dated = time.date.year != 0;
    r->origin = time.value;
    r->origin_text = written.text;
    return true;
}

throng_status throng_read_seconds(const char *written, double *seconds, throng_error *error) {
    REQUIRE(error, written && seconds);
    text whole = text_of(written);
    if (is_padded_clock(whole) || !parse_seconds(whole, seconds))
        return REFUSE(error, "'%.*s' is not a length of time, such as '90', '5 min' or '4 h'",
                      QUOTE(whole));
    return THRONG_OK;
}
