#include "formats/values/bare_times.h"

#include "formats/text/ranges.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    NUMBER_BYTES = 24,
    HOURS_IN_DAY = 24,
    END_OF_NIGHT = 27, /* A timetable may go on until 27:00. */
    FIRST_WAKING_HOUR = 5,
    EVENING_HOUR = 18,
    DAYS_IN_MONTH = 31,
    FIRST_SERIAL = 36526, /* Spreadsheets count days, and these are 2000 and 2100. */
    LAST_SERIAL = 73051
};

/* The ways in which a number can stand for a time of day. */
typedef enum notation { AS_DAYS, AS_HOURS, AS_DIGITS, NOTATIONS } notation;

typedef enum suspicion { NO_SUSPICION, WORTH_A_WARNING, WORTH_REFUSING } suspicion;

/* Where a time is written: alone, as whole hours such as 8h, or beside `time` in a formula. */
typedef enum time_context { ALONE, WITH_UNIT, IN_FORMULA } time_context;

typedef struct bare_time {
    time_series series;
    source_location location;
    double value;
    time_context context;
    char written[NUMBER_BYTES];
    const char *cell; /* "FILE, line N: " for a cell of a table; or null. */
} bare_time;

/* The times of one series, in rising order. */
typedef struct time_run {
    const bare_time *first, *last;
} time_run;

static size_t count_decimals(const char *number) {
    const char *point = strchr(number, '.');
    return point ? strlen(point + 1) : 0;
}

/* The hours that the digits would mean as HHMM or HHMMSS, or -1. */
static double hours_in_digits(const bare_time *time) {
    size_t digits = strlen(time->written);
    if (digits < 3 || strspn(time->written, DIGITS) < digits)
        return -1;
    double clock = digits > 4 ? floor(time->value / 100) : time->value;
    return fmod(time->value, 100) < 60 && fmod(clock, 100) < 60
               ? floor(clock / 100) + fmod(clock, 100) / 60
               : -1;
}

static bool is_serial(double value) {
    return value > FIRST_SERIAL && value < LAST_SERIAL;
}

/* The hours since midnight that the number would mean, or -1. */
static double hours_in(notation way, const bare_time *time) {
    double value = time->value, fraction = value - floor(value);
    if (way != AS_DAYS)
        return way == AS_HOURS ? value : hours_in_digits(time);
    if (is_serial(value))
        return fraction > 0 ? fraction * HOURS_IN_DAY : -1;
    return value * HOURS_IN_DAY;
}

/* Whether the time has the digits of that notation, and not merely a value that fits. */
static bool is_typical(notation way, const bare_time *time) {
    size_t decimals = count_decimals(time->written);
    if (way == AS_DAYS)
        return decimals >= 3;
    return way == AS_HOURS && decimals == 2 && time->value > 1 &&
           time->value - floor(time->value) < 0.595;
}

static bool is_hour_by_hour(time_run run) {
    return run.last > run.first && run.first->value >= FIRST_WAKING_HOUR &&
           run.last->value - run.first->value == (double)(run.last - run.first);
}

/* Nobody plans in seconds from 805, but 600, 900 and 1250 are round enough. */
static bool is_like_timetable(time_run run, const bare_time *time) {
    return run.last->value > run.first->value && hours_in_digits(run.first) >= FIRST_WAKING_HOUR &&
           fmod(time->value, 30) > 0 && fmod(time->value, 50) > 0;
}

static bool is_serial_of_run(const reader *r, double value) {
    int days = 0;
    return r->origin_is_dated &&
           count_days((date){.year = 2000, .month = 1, .day = 1}, r->origin_date, &days) &&
           value >= FIRST_SERIAL + days && value < FIRST_SERIAL + days + DAYS_IN_MONTH;
}

static suspicion suspicion_of(const reader *r, notation way, time_run run, const bare_time *time) {
    bool has_clock_digits = is_typical(way, time) ||
                            (time->written[0] == '0' && time->value >= 1) ||
                            (way == AS_HOURS && time->series.of_rates && time->value >= 1);
    if (r->origin_text && hours_in(way, time) >= floor(r->origin / 3600))
        return has_clock_digits ? WORTH_REFUSING : WORTH_A_WARNING;
    if ((way == AS_HOURS && is_hour_by_hour(run)) ||
        (way == AS_DIGITS && !r->origin_text && is_like_timetable(run, time)) ||
        (way == AS_DAYS && is_serial_of_run(r, time->value)))
        return WORTH_A_WARNING;
    bool is_lone_moment = way == AS_HOURS && run.first == run.last && !time->series.of_rates &&
                          time->value < FIRST_WAKING_HOUR;
    return has_clock_digits && !is_lone_moment ? WORTH_A_WARNING : NO_SUSPICION;
}

/* Around midnight a time loses its telling digits: 00:05 is 5, and a date's 00:00 is whole. */
static bool may_be_midnight(const reader *r, notation way, double value) {
    double start = r->origin / 3600;
    if (way == AS_DAYS)
        return is_serial(value);
    return way == AS_DIGITS && r->origin_text && (start >= EVENING_HOUR || start < 1) &&
           value < 60 && value == floor(value);
}

static bool all_fit(const reader *r, notation way, time_run run) {
    for (const bare_time *time = run.first; time <= run.last; time++)
        if ((hours_in(way, time) < 0 && !may_be_midnight(r, way, time->value)) ||
            hours_in(way, time) >= END_OF_NIGHT)
            return false;
    return hours_in(way, run.first) < HOURS_IN_DAY;
}

static const char *cell_of(const bare_time *time) {
    return time->cell ? time->cell : "";
}

#define LOOKS_LIKE_CLOCK(cell, number)                                                             \
    "%s%.*s looks like a time of day, but a bare number counts seconds; write a time of day with " \
    "a "                                                                                           \
    "colon, as in 08:05, or seconds with their unit, as in '%.*s s'",                              \
        cell, QUOTE(number), QUOTE(number)

bool refuse_bare_time(reader *r, source_location where, text number) {
    return REJECT(r, where, LOOKS_LIKE_CLOCK("", number));
}

/* In French, 8h is 08:00. From a start at midnight, both meanings agree. */
static bool check_hours(reader *r, time_run run) {
    double hours = run.first->value;
    if (r->origin == 0 || hours < floor(r->origin / 3600) || run.last->value >= HOURS_IN_DAY)
        return true;
    return reader_warn(
        r, run.first->location,
        "%s%s looks like a time of day, but counts hours from the start; write a time of "
        "day with a colon, as in %02d:00, or else '%d min'",
        cell_of(run.first), run.first->written, (int)hours, (int)hours * 60);
}

static bool warn_of_formula(reader *r, const bare_time *time) {
    return reader_warn(
        r, time->location,
        "%s looks like a time of day, but 'time' counts seconds from the start, at %s",
        time->written, r->origin_text);
}

static bool check_run(reader *r, time_run run) {
    if (run.first->context != ALONE)
        return run.first->context == WITH_UNIT ? check_hours(r, run)
                                               : warn_of_formula(r, run.first);
    suspicion worst = NO_SUSPICION;
    const bare_time *blamed = run.first;
    for (notation way = 0; way < NOTATIONS; way++) {
        if (!all_fit(r, way, run))
            continue;
        for (const bare_time *time = run.first; time <= run.last; time++) {
            suspicion own = suspicion_of(r, way, run, time);
            blamed = own > worst ? time : blamed;
            worst = MAX(worst, own);
        }
    }
    text number = text_of(blamed->written);
    if (worst == WORTH_REFUSING)
        return REJECT(r, blamed->location, LOOKS_LIKE_CLOCK(cell_of(blamed), number));
    return worst == NO_SUSPICION ||
           reader_warn(r, blamed->location, LOOKS_LIKE_CLOCK(cell_of(blamed), number));
}

static uint64_t series_key(const bare_time *time) {
    source_location where = time->series.location;
    return ((uint64_t)where.line << 32 | where.column) << 2 | time->context;
}

static int by_series_and_value(const void *a, const void *b) {
    const bare_time *left = a, *right = b;
    int order = COMPARE(series_key(left), series_key(right));
    order = order ? order : COMPARE(left->value, right->value);
    order = order ? order : strcmp(left->written, right->written);
    return order ? order : strcmp(cell_of(left), cell_of(right));
}

bool check_bare_times(reader *r) {
    bare_time *times = r->bare_times.items;
    size_t count = r->bare_times.count;
    if (count > 0)
        qsort(times, count, sizeof *times, by_series_and_value);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && series_key(&times[end]) == series_key(&times[first]))
            end++;
        if (!check_run(r, (time_run){&times[first], &times[end - 1]}))
            return false;
    }
    return true;
}

bool is_padded_clock(text number) {
    number = text_trim(number);
    double value = 0;
    bool has_point = number.length == 5 && number.start[2] == '.';
    return (has_point || number.length == 4) && number.start[0] == '0' &&
           is_digit(number.start[1]) && (has_point || is_digit(number.start[2])) &&
           parse_number(number, &value) && value > 0;
}

static bool parse_whole_hours(text rest, double *hours) {
    text digits = scan_while(&rest, DIGITS);
    return is_word(text_trim(rest), "h") && parse_number(digits, hours);
}

/* The time is kept outside scratch memory, since it outlasts the item that is being read. */
static bool remember(reader *r, bare_time time) {
    bool in_scratch = r->in_scratch;
    r->in_scratch = false;
    bool ok = READER_PUSH(r, &r->bare_times, time);
    r->in_scratch = in_scratch;
    return ok;
}

bool note_bare_time(reader *r, time_series series, source_location where, text number) {
    bare_time time = {.series = series, .location = where};
    number = text_trim(number);
    if (parse_whole_hours(number, &time.value))
        time.context = WITH_UNIT;
    else if (!parse_number(number, &time.value) || time.value <= 0)
        return true;
    if (is_padded_clock(number))
        return refuse_bare_time(r, where, number);
    snprintf(time.written, sizeof time.written, "%.*s", QUOTE(number));
    return remember(r, time);
}

bool locate_bare_times(reader *r, size_t first, const char *file, uint32_t line) {
    if (first == r->bare_times.count)
        return true;
    char cell[sizeof r->error.message];
    text_print(cell, sizeof cell, "%.*s, line %u: ", QUOTE_STRING(file), (unsigned)line);
    bool in_scratch = r->in_scratch;
    r->in_scratch = false;
    const char *kept = reader_copy(r, text_of(cell));
    r->in_scratch = in_scratch;
    for (size_t i = first; i < r->bare_times.count; i++)
        r->bare_times.items[i].cell = kept;
    return kept;
}

bool note_times_in_formula(reader *r, term formula) {
    bare_time time = {
        .series.location = formula.location, .location = formula.location, .context = IN_FORMULA};
    for (const char *at = formula.text; r->origin_text && (at = strstr(at, "time")); at++) {
        const char *sign = at + strlen("time"), *digits = sign + strspn(sign, " <>=");
        text number = {digits, strspn(digits, "0123456789.")};
        snprintf(time.written, sizeof time.written, "%.*s", QUOTE(number));
        if ((at == formula.text || strchr(" (=", at[-1])) && parse_number(number, &time.value) &&
            is_typical(AS_HOURS, &time) && time.value >= floor(r->origin / 3600) &&
            time.value < HOURS_IN_DAY)
            return remember(r, time);
    }
    return true;
}
