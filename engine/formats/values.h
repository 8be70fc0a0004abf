/* The kinds of value that keys take. Those named read_* fit a field of a form; each stores its
 * value in `target`, and marks where that was written. */
#ifndef FORMATS_VALUES_H
#define FORMATS_VALUES_H

#include "formats/expand.h"
#include "formats/form.h"

/* One piece of text, with its variables filled in. */
bool single_term(reader *r, const node *value, term *result);

/* Likewise but not normalised, for what may be the name of a file. */
bool verbatim_term(reader *r, const node *value, term *result);

typedef bool term_reader(reader *r, term written, double *number);
term_reader term_to_number, term_to_count;

/* Definitions have 0 for no limit. A file must say "unlimited", since its 0 would mean none. */
bool term_to_limit(reader *r, term written, term_reader *convert, double *limit);
term_reader term_to_capacity;

/* Reads one piece of text as a number, and marks where it was written. */
bool read_with(reader *r, const node *value, term_reader *convert, double *number);
bool read_capacity_with(reader *r, const node *value, term_reader *convert, uint32_t *target);

/* Checks a map whose keys are the user's own names, as in `example`. */
bool check_named_values(reader *r, const node *map, const char *noun, const char *example);

/* Finds the value among `words`, which ends with a null. `expected` lists them for people. */
bool choose_word(reader *r, const node *value, const char *const *words, const char *expected,
                 size_t *index);

/* Likewise, and stores its index in the enum at `target`. */
bool read_choice(reader *r, const node *value, const char *const *words, void *target);

bool read_name(reader *r, const node *value, void *target);     /* const char * */
bool read_tags(reader *r, const node *value, void *target);     /* const char * */
bool read_number(reader *r, const node *value, void *target);   /* double */
bool read_count(reader *r, const node *value, void *target);    /* uint64_t */
bool read_flag(reader *r, const node *value, void *target);     /* bool */
bool read_capacity(reader *r, const node *value, void *target); /* uint32_t */

/* For a list in a definition, where its count comes straight after the pointer at `target`. */
void store_list(void *target, const void *items, size_t count);

#endif
