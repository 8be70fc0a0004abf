/* Which columns a scenario asks of a table, found before the table is read. */
#ifndef FORMATS_COLUMN_USES_H
#define FORMATS_COLUMN_USES_H

#include "base/names.h"
#include "formats/tree.h"

/* Both may also hold other variables of the same items. All zeros is an empty one. */
typedef struct column_uses {
    names all;
    names in_names; /* Those that fill in a `name`. */
    bool is_repeated_over;
} column_uses;

/* Fills in `uses`, which has one for each key of the map `tables`. */
bool find_column_uses(reader *r, const node *tables, column_uses *uses);

void column_uses_release(reader *r, column_uses *uses);

#endif
