/* Pieces of text, compared as names are: without regard to ASCII letter case. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "throng/base.h"

#include <stdarg.h>

typedef struct text {
    const char *start;
    size_t length;
} text;

/* The arguments of a "%.*s" that quotes the text in a message. */
#define QUOTE(piece) text_quoted_length(piece), (piece).start

/* A null string gives empty text. */
text text_of(const char *string);
text text_trim(text piece);
text text_after(text piece, size_t skipped);
/* Returns what comes before the first `separator` and leaves what follows it in `rest`, whose start
 * becomes null if there was no separator. */
text text_split(text *rest, char separator);

bool text_same(text a, text b);
uint64_t text_hash(text piece);
int text_quoted_length(text piece);

/* snprintf and strerror as in the "C" locale, whichever the host has set. */
__attribute__((format(printf, 3, 4))) int text_print(char *buffer, size_t size, const char *format,
                                                     ...);
__attribute__((format(printf, 3, 0))) int text_vprint(char *buffer, size_t size, const char *format,
                                                      va_list values);
const char *text_of_errno(int number);

/* Finds the name that a misspelt one most likely meant. Set `wanted`, then offer each candidate. */
typedef struct suggestion {
    text wanted;
    const char *best;
    size_t distance;
    char phrase[256];
} suggestion;

void suggestion_offer(suggestion *suggestion, const char *candidate);
/* "; did you mean 'X'?", or nothing if no candidate came close. */
const char *suggestion_phrase(suggestion *suggestion);

#endif
