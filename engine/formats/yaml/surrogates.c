/* JSON writes a character past U+FFFF as two escapes, and libyaml refuses each of them. */
#include "formats/yaml/source.h"

#include <stdio.h>
#include <stdlib.h>

enum { ESCAPE_BYTES = 6, JOINED_BYTES = 10, HIGH = 0xD800, LOW = 0xDC00, HALF_BITS = 10 };

/* The ten bits that an escape of the given half carries, or -1. */
static long read_half(const char *at, long half) {
    char digits[5] = "";
    if (!starts_with(at, "\\u") || strspn(strncpy(digits, at + 2, 4), "0123456789abcdefABCDEF") < 4)
        return -1;
    long bits = strtol(digits, NULL, 16) - half;
    return bits >= 0 && bits < 1 << HALF_BITS ? bits : -1;
}

/* Mends from after an opening quote to its closing one or the end of the line, and returns that. */
static char *mend_string(char *at, bool *changed) {
    char *to = at;
    while (*at && *at != '"' && !is_line_break(*at)) {
        long high = read_half(at, HIGH), low = high < 0 ? -1 : read_half(at + ESCAPE_BYTES, LOW);
        if (low >= 0) {
            snprintf(to, JOINED_BYTES + 1, "\\U%08X",
                     (unsigned)(0x10000 + (high << HALF_BITS | low)));
            to += JOINED_BYTES;
            at += (size_t)2 * ESCAPE_BYTES;
            *changed = true;
            continue;
        }
        if (*at == '\\' && at[1])
            *to++ = *at++;
        *to++ = *at++;
    }
    if (*at == '"')
        *to++ = *at++;
    memset(to, ' ', (size_t)(at - to));
    return at;
}

bool join_surrogates(char *contents) {
    bool changed = false;
    for (char *at = contents; (at = strchr(at, '"'));)
        at = mend_string(at + 1, &changed);
    return changed;
}
