/* Filling in "<p>" and "<p+1>", and writing out "<1..12>". */
#ifndef FORMATS_VALUES_EXPAND_H
#define FORMATS_VALUES_EXPAND_H

#include "formats/values/scope.h"

/* A name, a tag or a number, with nothing left to fill in. */
typedef struct term {
    const char *text;
    source_location location;
    /* Null unless the term starts with a sum. Then this is the value of the variable that the sum
     * merely adds to or takes from, or is empty if there is none. */
    const char *summand;
} term;

typedef VECTOR(term) term_list;

/* Finds what stands between the next "<" and its ">". */
bool find_slot(const char *at, const char *end, text *found);

/* Fills in the variables in scope, and leaves ranges alone. The result is normalised. */
bool expand_variables(reader *r, span piece, term *result);

/* Fills in the variables but does not normalise, for what may be the name of a file. */
bool expand_verbatim(reader *r, span piece, term *result);

/* Appends a term for each number in `range`, such as "1..12". It is refused at once if, with the
 * repeats around it, that makes more than `limit`. */
bool expand_range(reader *r, term range, size_t limit, term_list *terms);

/* Fills in the variables, then appends a term for each combination of the piece's ranges. */
bool expand_tag(reader *r, span piece, term_list *terms);

/* Refuses `count` of something if, with the repeats around it, that makes more than `limit`. */
bool check_repeats(reader *r, source_location where, uint64_t count, size_t limit);

#endif
