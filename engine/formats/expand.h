/* Filling in "<p>" and "<p+1>", and writing out "<1..12>". */
#ifndef FORMATS_EXPAND_H
#define FORMATS_EXPAND_H

#include "formats/scope.h"

/* A name, a tag or a number, with nothing left to fill in. */
typedef struct term {
    const char *text;
    struct place place;
} term;

/* Fills in the variables in scope, and leaves ranges alone. */
bool expand_variables(reader *r, span piece, term *result);

/* Appends a term for each number in `range`, such as "1..12". It is refused at once if, with the
 * repeats around it, that makes more than `limit`. */
bool expand_range(reader *r, term range, size_t limit, pile *terms);

/* Fills in the variables, then appends a term for each combination of the piece's ranges. */
bool expand_tag(reader *r, span piece, pile *terms);

/* Refuses `count` of something if, with the repeats around it, that makes more than `limit`. */
bool check_repeats(reader *r, place where, uint64_t count, size_t limit);

bool add_term(reader *r, pile *terms, term added);

#endif
