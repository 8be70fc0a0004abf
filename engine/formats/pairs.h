/* Maps from the user's own names to numbers, such as "HasTicket: 0.5". */
#ifndef FORMATS_PAIRS_H
#define FORMATS_PAIRS_H

#include "formats/values.h"

typedef struct pair {
    term key;
    double number;
    source_location number_location;
} pair;

typedef struct pair_form {
    const char *noun;    /* For messages: "probability". */
    const char *example; /* "Fact: 0.5". */
    term_reader *convert;
} pair_form;

/* Appends a pair for each tag that each key stands for. */
bool collect_pairs(reader *r, const node *map, const pair_form *shape, pile *pairs);

/* Pairs whose numbers are weights, or a tag list, whose tags each weigh 1. */
bool collect_weighted(reader *r, const node *value, const char *example, pile *pairs);

/* Fills in one item of a definition's list. */
typedef bool pair_placer(reader *r, const pair *given, void *target);

/* Makes an item of each pair, and stores them as store_list does. */
bool store_pairs(reader *r, const pile *pairs, size_t item_size, pair_placer *fill, void *target);

/* For a placer: copies the pair to the fields of an item, and marks where it was written. */
bool place_pair(reader *r, const pair *given, const char **name, double *number);

#endif
