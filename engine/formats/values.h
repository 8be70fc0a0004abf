/* The kinds of value that keys take. Those named read_* fit a field of a form; each stores its
 * value in `target`, and marks where that was written. */
#ifndef FORMATS_VALUES_H
#define FORMATS_VALUES_H

#include "formats/expand.h"
#include "formats/tree.h"

/* One piece of text, with its variables filled in. */
bool single_term(reader *r, const node *value, term *result);

bool term_to_number(reader *r, term written, double *number);

/* Finds the value among `words`, which ends with a null. `expected` lists them for people. */
bool choose_word(reader *r, const node *value, const char *const *words, const char *expected,
                 size_t *index);

bool read_name(reader *r, const node *value, void *target);     /* const char * */
bool read_tags(reader *r, const node *value, void *target);     /* const char * */
bool read_number(reader *r, const node *value, void *target);   /* double */
bool read_count(reader *r, const node *value, void *target);    /* uint64_t */
bool read_flag(reader *r, const node *value, void *target);     /* bool */
bool read_duration(reader *r, const node *value, void *target); /* throng_duration */

#endif
