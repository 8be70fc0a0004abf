/* Maps from the user's own names to numbers, such as "HasTicket: 0.5". */
#ifndef FORMATS_VALUES_PAIRS_H
#define FORMATS_VALUES_PAIRS_H

#include "formats/values/values.h"

typedef struct pair {
    term key;
    double number;
    source_location number_location;
} pair;

typedef VECTOR(pair) pair_list;

typedef struct pair_form {
    const char *noun;    /* For messages: "probability". */
    const char *example; /* For messages: "Fact: 0.5". */
    term_reader *convert;
    size_t item_size, name_offset, number_offset; /* Where read_pairs puts each pair. */
    bool may_be_tags;                             /* A tag list does too, and gives each tag 1. */
} pair_form;

#define PAIR_ITEM(type, name, number)                                                              \
    sizeof(type), offsetof(type, name), .number_offset = offsetof(type, number)

/* Appends a pair for each tag that each key stands for. */
bool collect_pairs(reader *r, const node *map, const pair_form *form, pair_list *pairs);

/* Makes an item of each pair, and stores them as store_list does. */
bool read_pairs(reader *r, const node *map, const pair_form *form, void *target);

#endif
