/* The kinds of value that keys take. Each value_reader stores its value in `target`, and marks
 * where that was written. */
#ifndef FORMATS_VALUES_VALUES_H
#define FORMATS_VALUES_VALUES_H

#include "formats/values/form.h"
#include "formats/values/tags.h"

/* Reads one piece of text, with its variables filled in. */
bool single_term(reader *r, const node *value, term *result);

/* As single_term but not normalised, for what may be the name of a file. */
bool verbatim_term(reader *r, const node *value, term *result);

term_reader term_to_number, term_to_count;

/* Definitions have 0 for no limit. A file must say "unlimited", since its 0 would mean none. */
bool term_to_limit(reader *r, term written, term_reader *convert, double *limit);
term_reader term_to_capacity;

/* Reads one piece of text as a number. For an integer `type`, `convert` must give a count. One that
 * is too large for 32 bits becomes the largest that is not THRONG_NONE. */
bool read_number(reader *r, const node *value, term_reader *convert, number_type type,
                 void *target);

/* Checks a map whose keys are the user's own names, as in `example`. */
bool check_named_values(reader *r, const node *map, const char *noun, const char *example);

/* Finds the value among `words`, which ends with a null. `expected` lists them for people. */
bool choose_word(reader *r, const node *value, const char *const *words, const char *expected,
                 size_t *index);

/* Finds the value among `words`, and stores its index in the enum at `target`. */
bool read_choice(reader *r, const node *value, const char *const *words, void *target);

value_reader read_name, read_tags; /* const char * */
value_reader read_flag;            /* bool */

/* distributions.c: what each agent draws, such as "2..6 min" or "lognormal 1.3, 0.2". */
value_reader read_duration, read_speed, read_radii; /* throng_duration */
/* Whether the text is a range, or starts with a word such as "lognormal" or "host". */
bool starts_with_distribution(const char *written);

typedef struct named_file {
    const char *name; /* As the scenario has it. */
    text contents;
    throng_load_def load; /* The same contents, for the public readers. */
} named_file;

/* Finds the path of the file that a value names, and tells the host of it. */
bool locate_named_file(reader *r, const node *value, term *name, const char **path);
/* Reads the file that a value names, from beside the scenario. */
bool read_named_file(reader *r, const node *value, named_file *file);
/* Restates the reader's error, which is about that file, as one at `where`. Returns false. */
bool blame_file(reader *r, source_location where, const char *name);

/* Stores a definition's list: the pointer at `target`, and its count straight after. */
void store_list(void *target, const void *items, size_t count);

#endif
