/* The options that choose a part of a file: layers, levels and a box. */
#ifndef IMPORT_CHOICES_H
#define IMPORT_CHOICES_H

#include "import.h"

typedef enum match { NO_MATCH, MATCH_BY_PATTERN, MATCH_BY_NAME } match;

/* What the options say of one layer. */
typedef struct layer_choice {
    bool is_wanted;  /* --layers is absent or has it, or --with has it. */
    bool is_named;   /* One of those gives its whole name, which overrides any guess. */
    bool is_added;   /* --with has it. */
    bool is_refused; /* --without has it. */
    bool is_areas;   /* --area-layers has it. */
} layer_choice;

/* Also remembers that the file has this layer. */
layer_choice choice_of_layer(const settings *asked, const char *layer);
/* Stops if an option names a layer that choice_of_layer was never asked about. */
void check_layer_options(const settings *asked);

/* Reads exactly `count` numbers, separated by commas, or stops. */
void read_numbers(const char *option, const char *text, const char *form, double *numbers,
                  size_t count);
/* The box of --clip, in the file's coordinates. It is boundless without that option. */
box clip_box(const settings *asked);

/* Whether two lists of levels, such as "0;1", "-2--1" or "B1", share one. */
bool share_level(const char *levels, const char *others);

#endif
