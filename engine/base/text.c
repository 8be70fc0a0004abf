#include "base/text.h"

#include "base/memory.h"
#include "base/random.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_QUOTE = 200 };

static unsigned char folded(char c) {
    return (unsigned char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

text text_of(const char *string) {
    return string ? (text){string, strlen(string)} : (text){"", 0};
}

text text_after(text piece, size_t skipped) {
    return (text){piece.start + skipped, piece.length - skipped};
}

text text_trim(text piece) {
    while (piece.length && is_space(piece.start[0]))
        piece = text_after(piece, 1);
    while (piece.length && is_space(piece.start[piece.length - 1]))
        piece.length--;
    return piece;
}

text text_split(text *rest, char separator) {
    text first = *rest;
    const char *found = memchr(first.start, separator, first.length);
    if (found)
        first.length = (size_t)(found - first.start);
    *rest = found ? text_after(*rest, first.length + 1) : (text){0};
    return first;
}

bool text_same(text a, text b) {
    if (a.length != b.length)
        return false;
    for (size_t i = 0; i < a.length; i++)
        if (folded(a.start[i]) != folded(b.start[i]))
            return false;
    return true;
}

uint64_t text_hash(text piece) {
    uint64_t hash = piece.length;
    for (size_t i = 0; i < piece.length; i++)
        hash = (hash ^ folded(piece.start[i])) * GOLDEN_RATIO;
    return mix(hash);
}

int text_quoted_length(text piece) {
    size_t length = MIN(piece.length, LONGEST_QUOTE);
    while (length > 0 && length < piece.length && (piece.start[length] & 0xC0) == 0x80)
        length--;
    return (int)length;
}

/* Only the calling thread's locale is changed, and only between these two calls. */
#ifdef _WIN32
typedef struct host_locale {
    int mode;
    char name[256];
} host_locale;

static host_locale enter_c_locale(void) {
    host_locale host = {_configthreadlocale(_ENABLE_PER_THREAD_LOCALE), ""};
    if (host.mode != -1) {
        snprintf(host.name, sizeof host.name, "%s", setlocale(LC_NUMERIC, NULL));
        setlocale(LC_NUMERIC, "C");
    }
    return host;
}

static void leave_c_locale(host_locale host) {
    if (host.mode != -1) {
        setlocale(LC_NUMERIC, host.name);
        _configthreadlocale(host.mode);
    }
}
#else
typedef locale_t host_locale;

static host_locale enter_c_locale(void) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : plain;
}

static void leave_c_locale(host_locale host) {
    if (host)
        freelocale(uselocale(host));
}
#endif

int text_vprint(char *buffer, size_t size, const char *format, va_list values) {
    host_locale host = enter_c_locale();
    int length = vsnprintf(buffer, size, format, values);
    leave_c_locale(host);
    return length;
}

int text_print(char *buffer, size_t size, const char *format, ...) {
    va_list values;
    va_start(values, format);
    int length = text_vprint(buffer, size, format, values);
    va_end(values);
    return length;
}

const char *text_of_errno(int number) {
    host_locale host = enter_c_locale();
    const char *words = strerror(number);
    leave_c_locale(host);
    return words;
}

/* Levenshtein's, for a `b` no longer than a quote. */
static size_t edit_distance(text a, text b) {
    size_t row[LONGEST_QUOTE + 1];
    for (size_t j = 0; j <= b.length; j++)
        row[j] = j;
    for (size_t i = 0; i < a.length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b.length; j++) {
            size_t replaced = diagonal + (folded(a.start[i]) != folded(b.start[j]));
            diagonal = row[j + 1];
            row[j + 1] = MIN(replaced, MIN(row[j], diagonal) + 1);
        }
    }
    return row[b.length];
}

void suggestion_offer(suggestion *suggestion, const char *candidate) {
    text offered = text_of(candidate), wanted = suggestion->wanted;
    size_t to_beat = suggestion->best ? suggestion->distance : MIN(wanted.length / 3 + 2, 6);
    size_t gap = MAX(offered.length, wanted.length) - MIN(offered.length, wanted.length);
    if (gap >= to_beat || offered.length > LONGEST_QUOTE)
        return;
    size_t distance = edit_distance(wanted, offered);
    if (distance < to_beat && distance < wanted.length) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

const char *suggestion_phrase(suggestion *suggestion) {
    if (!suggestion->best)
        return "";
    snprintf(suggestion->phrase, sizeof suggestion->phrase, "; did you mean '%s'?",
             suggestion->best);
    return suggestion->phrase;
}
