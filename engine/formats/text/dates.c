#include "formats/text/dates.h"

#include "base/decimal.h"
#include "formats/reader.h"

#include <stdio.h>

enum { MONTHS = 12, YEAR_DIGITS = 4 };

/* One of a date's three parts. A month's name has no digits. */
typedef struct date_part {
    int number, digits;
} date_part;

static int days_in_month(int year, int month) {
    static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return days[month - 1] + (month == 2 && is_leap);
}

static bool exists(date d) {
    return d.month >= 1 && d.month <= MONTHS && d.day >= 1 &&
           d.day <= days_in_month(d.year, d.month);
}

static date swapped(date d) {
    return (date){d.year, d.day, d.month, d.may_swap};
}

static int take_month_name(text *rest) {
    static const char *const months[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
    for (int month = 0; month < MONTHS; month++)
        for (size_t length = MIN(strlen(months[month]), rest->length); length >= 3; length--)
            if (text_same((text){rest->start, length}, (text){months[month], length})) {
                *rest = text_after(*rest, length);
                return month + 1;
            }
    return 0;
}

static bool take_part(text *rest, date_part *part) {
    text digits = scan_while(rest, DIGITS);
    int64_t number = 0;
    if (!parse_integer(digits, &number))
        number = take_month_name(rest);
    *part = (date_part){(int)number, (int)digits.length};
    return digits.length > 0 ? digits.length <= YEAR_DIGITS : number > 0;
}

/* Takes one of `marks` and any spaces. Returns the mark, or 0. */
static char take_mark(text *rest, const char *marks) {
    char mark = scan_one_of(rest, marks);
    *rest = mark ? text_trim(*rest) : *rest;
    return mark;
}

static date arrange(const date_part parts[3], char mark) {
    int first = parts[0].number, second = parts[1].number, third = parts[2].number;
    if (parts[0].digits == YEAR_DIGITS)
        return (date){first, second, third, false};
    date read = {third + (parts[2].digits == YEAR_DIGITS ? 0 : 2000), second, first, false};
    if (parts[0].digits == 0)
        return swapped(read);
    if (parts[1].digits == 0 || mark == '.' || first == second || !exists(swapped(read)))
        return read;
    read.may_swap = exists(read);
    return swapped(read);
}

bool take_date(text *rest, date *taken) {
    text after = *rest;
    date_part parts[3];
    char mark = 0;
    if (!take_part(&after, &parts[0]) || !(mark = take_mark(&after, "-/. ")) ||
        !take_part(&after, &parts[1]) || !take_mark(&after, "-/., ") ||
        !take_part(&after, &parts[2]) || parts[2].digits == 0 ||
        (after.length > 0 && !take_mark(&after, "T, ")))
        return false;
    date read = arrange(parts, mark);
    if (read.year == 0 || !exists(read))
        return false;
    *taken = read;
    *rest = after;
    return true;
}

static int day_number(date d) {
    int years = d.year - 1, days = years * 365 + years / 4 - years / 100 + years / 400 + d.day;
    for (int month = 1; month < d.month; month++)
        days += days_in_month(d.year, month);
    return days;
}

/* Two dates that may swap come from one file, so they swap together. */
bool count_days(date from, date to, int *days) {
    int plain = day_number(to) - day_number(from);
    int other = day_number(to.may_swap ? swapped(to) : to) -
                day_number(from.may_swap ? swapped(from) : from);
    if (plain == 0 || other == 0) {
        *days = 0;
        return true;
    }
    *days = MAX(plain, other);
    return plain == other || MIN(plain, other) < 0;
}

int format_date(date day, char *written, size_t size) {
    return day.may_swap ? snprintf(written, size, "%02d/%02d/%04d ", day.month, day.day, day.year)
                        : snprintf(written, size, "%04d-%02d-%02d ", day.year, day.month, day.day);
}
