/* An option's list of values, such as "2, 4", "1..10", "1..2:0.25 min" or "[2..6], [3..7]". */
#ifndef COMMON_VALUE_LIST_H
#define COMMON_VALUE_LIST_H

#include "json.h"

enum { MOST_LISTED_VALUES = 1000000 };

/* Makes an array of distinct strings, which the caller releases, on failure too. `option` is for
 * messages. */
exit_status read_value_list(const char *option, const char *text, json_t **values);

typedef struct number_list {
    uint64_t *items; /* The list has room for one more. The caller frees it, even on failure. */
    size_t count;
} number_list;

exit_status read_number_list(const char *option, const char *text, uint64_t least, uint64_t most,
                             number_list *numbers);

#endif
