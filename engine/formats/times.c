#include "formats/times.h"

#include "formats/numbers.h"
#include "formats/quantity.h"

bool refuse_span(reader *r, term written, const char *examples) {
    if (strchr(written.text, ':'))
        return REJECT(r, written.place,
                      "'%.*s' has a time of day where a length of time belongs; write that with "
                      "units, as in '20 min' or '1 h 30 min'",
                      QUOTE_STRING(written.text));
    return REJECT(r, written.place, "'%.*s' is not a duration; write it as in %s",
                  QUOTE_STRING(written.text), examples);
}

static bool parse_seconds(text written, double *seconds) {
    quantity amount;
    bool ok = parse_quantity(written, &amount) && amount.dimension != TIME_OF_DAY;
    *seconds = amount.value;
    return ok;
}

bool term_to_span(reader *r, term written, double *seconds) {
    return parse_seconds(text_of(written.text), seconds) ||
           refuse_span(r, written, "'2.5', '90 s' or '5 min'");
}

/* Leaves in `offset` the "- 20 min" of "08:30 - 20 min", or nothing. */
static bool parse_moment(const char *written, quantity *base, const char **offset) {
    *offset = "";
    if (parse_quantity(text_of(written), base))
        return true;
    *offset = written + strcspn(written, "+-");
    return parse_quantity((text){written, (size_t)(*offset - written)}, base);
}

bool looks_like_moment(const char *written) {
    quantity base;
    const char *offset;
    return parse_moment(written, &base, &offset) || (is_digit(*written) && strchr(written, ':'));
}

static bool count_from_origin(reader *r, term written, double *seconds) {
    if (!r->origin_text)
        return REJECT(r, written.place,
                      "'%.*s' is a time of day; say when the run starts, as in 'starts: 08:00', or "
                      "write a time from its start, as in '8 min 30 s'",
                      QUOTE_STRING(written.text));
    *seconds -= r->origin;
    return *seconds >= 0 ||
           REJECT(r, written.place,
                  "%.*s is before the run starts, at %s; start it earlier, or for 01:00 on the "
                  "next day write 25:00",
                  QUOTE_STRING(written.text), r->origin_text);
}

bool term_to_moment(reader *r, term written, double *seconds) {
    quantity base;
    const char *offset;
    double shift = 0;
    if (!parse_moment(written.text, &base, &offset))
        return REJECT(r, written.place,
                      "'%.*s' is not a time; write it as in '90', '5 min', '08:30' or '08:30 - 20 "
                      "min'",
                      QUOTE_STRING(written.text));
    if (*offset && !parse_seconds(text_of(offset + 1), &shift))
        return refuse_span(r, (term){offset, written.place},
                           "'08:30 - 20 min', with any longer sum inside < >");
    *seconds = base.value + (*offset == '-' ? -shift : shift);
    if (base.dimension == TIME_OF_DAY)
        return count_from_origin(r, written, seconds);
    return *seconds >= 0 ||
           REJECT(r, written.place, "%.*s is before the run starts", QUOTE_STRING(written.text));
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

bool term_to_rate(reader *r, term written, double *rate) {
    return parse_rate(written.text, rate) ||
           REJECT(r, written.place,
                  "'%.*s' is not a rate; write so many a second, as in '0.5', or as in '30/min'",
                  QUOTE_STRING(written.text));
}

bool read_span(reader *r, const node *value, void *target) {
    return read_with(r, value, term_to_span, target);
}

static bool term_to_interval(reader *r, term written, double *seconds) {
    return term_to_limit(r, written, term_to_span, seconds);
}

bool read_interval(reader *r, const node *value, void *target) {
    return read_with(r, value, term_to_interval, target);
}

bool read_moment(reader *r, const node *value, void *target) {
    return read_with(r, value, term_to_moment, target);
}

bool read_rate(reader *r, const node *value, void *target) {
    return read_with(r, value, term_to_rate, target);
}

bool read_origin(reader *r, const node *value) {
    term written;
    quantity time;
    if (!single_term(r, value, &written))
        return false;
    if (!parse_quantity(text_of(written.text), &time) || time.dimension != TIME_OF_DAY)
        return REJECT(r, written.place, "'%.*s' is not a time of day; write it as in 08:00",
                      QUOTE_STRING(written.text));
    r->origin = time.value;
    r->origin_text = written.text;
    return true;
}
