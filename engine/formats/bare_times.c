#include "formats/bare_times.h"

#include "formats/numbers.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    NUMBER_BYTES = 24,
    HOURS_IN_DAY = 24,
    END_OF_NIGHT = 27, /* A timetable may go on to this hour. */
    FIRST_WAKING_HOUR = 5,
    FIRST_SERIAL = 36526, /* Spreadsheets count days, and these are 2000 and 2100. */
    LAST_SERIAL = 73051
};

/* The ways in which a number can stand for a time of day. */
typedef enum notation { AS_DAYS, AS_HOURS, AS_DIGITS, NOTATIONS } notation;

typedef enum doubt { NO_DOUBT, SOME_DOUBT, STRONG_DOUBT } doubt;

typedef struct bare_time {
    time_series series;
    struct place place;
    double value;
    char written[NUMBER_BYTES];
} bare_time;

/* Consecutive times of one series, from the least. */
typedef struct time_run {
    const bare_time *first, *last;
} time_run;

static size_t count_decimals(const char *number) {
    const char *point = strchr(number, '.');
    return point ? strlen(point + 1) : 0;
}

/* HHMM, or HHMMSS. */
static double hours_in_digits(const bare_time *time) {
    size_t digits = strlen(time->written);
    if (digits < 3 || strspn(time->written, "0123456789") < digits)
        return -1;
    double clock = digits > 4 ? floor(time->value / 100) : time->value;
    return fmod(time->value, 100) < 60 && fmod(clock, 100) < 60
               ? floor(clock / 100) + fmod(clock, 100) / 60
               : -1;
}

/* The hours since midnight that the number would mean, or -1. */
static double hours_in(notation way, const bare_time *time) {
    double value = time->value, fraction = value - floor(value);
    if (way != AS_DAYS)
        return way == AS_HOURS ? value : hours_in_digits(time);
    bool is_serial = value > FIRST_SERIAL && value < LAST_SERIAL && fraction > 0;
    return (is_serial ? fraction : value) * HOURS_IN_DAY;
}

/* Whether it has the digits of that notation, and not merely a value that fits. */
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

static doubt doubt_of(const reader *r, notation way, time_run run, const bare_time *time) {
    bool is_telling = is_typical(way, time) || (time->written[0] == '0' && time->value >= 1) ||
                      (way == AS_HOURS && time->series.of_rates && time->value >= 1);
    if (r->origin_text && hours_in(way, time) >= floor(r->origin / 3600))
        return is_telling ? STRONG_DOUBT : SOME_DOUBT;
    if (way == AS_HOURS && is_hour_by_hour(run))
        return SOME_DOUBT;
    bool is_lone_moment = way == AS_HOURS && run.first == run.last && !time->series.of_rates &&
                          time->value < FIRST_WAKING_HOUR;
    return is_telling && !is_lone_moment ? SOME_DOUBT : NO_DOUBT;
}

static bool all_fit(notation way, time_run run) {
    for (const bare_time *time = run.first; time <= run.last; time++)
        if (hours_in(way, time) < 0 || hours_in(way, time) >= END_OF_NIGHT)
            return false;
    return hours_in(way, run.first) < HOURS_IN_DAY;
}

static void describe_doubt(throng_error *doubt, throng_status status, place where, text number) {
    describe_error(doubt, status, where,
                   "%.*s looks like a time of day, but a bare number counts seconds; write a time "
                   "of day with a colon, as in 08:05, or seconds with their unit, as in '%.*s s'",
                   QUOTE(number), QUOTE(number));
}

bool refuse_bare_time(reader *r, place where, text number) {
    describe_doubt(&r->error, THRONG_BAD_INPUT, where, number);
    return false;
}

static bool judge_run(reader *r, time_run run) {
    doubt worst = NO_DOUBT;
    const bare_time *blamed = run.first;
    for (notation way = 0; way < NOTATIONS; way++) {
        if (!all_fit(way, run))
            continue;
        for (const bare_time *time = run.first; time <= run.last; time++) {
            doubt own = doubt_of(r, way, run, time);
            blamed = own > worst ? time : blamed;
            worst = MAX(worst, own);
        }
    }
    if (worst != SOME_DOUBT)
        return worst == NO_DOUBT || refuse_bare_time(r, blamed->place, text_of(blamed->written));
    throng_error warning;
    describe_doubt(&warning, THRONG_OK, blamed->place, text_of(blamed->written));
    return reader_mark(r, NULL, blamed->place) &&
           throng_add_warning(r->builder, warning.message, &r->error) == THRONG_OK;
}

static uint64_t series_key(const bare_time *time) {
    return (uint64_t)time->series.place.line << 32 | time->series.place.column;
}

static int by_series_and_value(const void *a, const void *b) {
    const bare_time *left = a, *right = b;
    if (series_key(left) != series_key(right))
        return series_key(left) < series_key(right) ? -1 : 1;
    if (left->value != right->value)
        return left->value < right->value ? -1 : 1;
    return strcmp(left->written, right->written);
}

bool judge_bare_times(reader *r) {
    bare_time *times = r->bare_times.items;
    size_t count = r->bare_times.count;
    if (count > 0)
        qsort(times, count, sizeof *times, by_series_and_value);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && series_key(&times[end]) == series_key(&times[first]))
            end++;
        if (!judge_run(r, (time_run){&times[first], &times[end - 1]}))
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

bool note_bare_time(reader *r, time_series series, place where, text number) {
    bare_time time = {.series = series, .place = where};
    number = text_trim(number);
    if (!parse_number(number, &time.value) || time.value <= 0)
        return true;
    if (is_padded_clock(number))
        return refuse_bare_time(r, where, number);
    (void)snprintf(time.written, sizeof time.written, "%.*s", QUOTE(number));
    /* The notes outlast the item that is being read. */
    bool in_scratch = r->in_scratch;
    r->in_scratch = false;
    bool ok = pile_add(r, &r->bare_times, &time, 1, sizeof time);
    r->in_scratch = in_scratch;
    return ok;
}
