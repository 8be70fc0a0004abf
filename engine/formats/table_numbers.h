/* Numbers in a table's cells, which may have decimal commas, and marks between thousands. */
#ifndef FORMATS_TABLE_NUMBERS_H
#define FORMATS_TABLE_NUMBERS_H

#include "formats/column_uses.h"
#include "formats/tables.h"

/* Rewrites those in the columns in use as a scenario has them, or refuses one that could be either
 * of two numbers. */
bool settle_numbers(reader *r, source_location named_at, const column_uses *uses, char separator,
                    table *read);

#endif
