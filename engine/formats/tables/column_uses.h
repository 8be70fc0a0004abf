/* Which columns a scenario asks of a table, found before the table is read. */
#ifndef FORMATS_TABLES_COLUMN_USES_H
#define FORMATS_TABLES_COLUMN_USES_H

#include "base/names.h"
#include "formats/yaml/tree.h"

/* What a column fills in. Where it has several uses, the one that comes last here counts. */
typedef enum column_use {
    UNUSED,
    IN_TEXT, /* Anything that is none of those below, such as a tag. */
    IN_SHAPE,
    IN_NAME,
    AS_LIST, /* A whole position, or all the numbers of a distribution. */
    AS_NUMBER,
    AS_COUNT
} column_use;

/* The columns that are asked of one table, and any other variables of the same items. */
typedef struct column_uses {
    names all;
    VECTOR(column_use) kinds; /* For each name. */
    bool is_repeated_over;
} column_uses;

column_use use_of_column(const column_uses *uses, const char *name);

/* Fills in `uses`, which has one for each key of the map `tables`. The caller releases their names.
 */
bool find_column_uses(reader *r, const node *tables, column_uses *uses);

#endif
