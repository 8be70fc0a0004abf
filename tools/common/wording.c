#include "wording.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* printf's own grouping needs a locale, which would change how numbers are read as well. */
phrase grouped(uint64_t number) {
    char digits[24];
    int count = snprintf(digits, sizeof digits, "%" PRIu64, number);
    phrase result = {0};
    char *next = result.text;
    for (int i = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0)
            *next++ = ',';
        *next++ = digits[i];
    }
    return result;
}

phrase counted(uint64_t number, const char *noun) {
    phrase result;
    snprintf(result.text, sizeof result.text, "%.26s %s%s", grouped(number).text, noun,
             number == 1 ? "" : "s");
    return result;
}

phrase wall_time(uint64_t nanoseconds) {
    static const char *const units[] = {"ns", "µs", "ms", "s"};
    double amount = (double)nanoseconds;
    size_t unit = 0;
    for (; amount >= 1000 && unit < 3; unit++)
        amount /= 1000;
    int decimals = unit == 0 ? 0 : (amount < 100) + (amount < 10);
    phrase result;
    snprintf(result.text, sizeof result.text, "%.*f %s", decimals, amount, units[unit]);
    return result;
}

phrase time_column(uint64_t nanoseconds) {
    phrase time = wall_time(nanoseconds), result;
    int width = strstr(time.text, "µ") ? 9 : 8; /* printf pads by bytes, and "µ" has two. */
    snprintf(result.text, sizeof result.text, "%*.32s", width, time.text);
    return result;
}
