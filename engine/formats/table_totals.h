/* A row of totals in a table, which would count everyone above it again. */
#ifndef FORMATS_TABLE_TOTALS_H
#define FORMATS_TABLE_TOTALS_H

#include "formats/column_uses.h"
#include "formats/tables.h"

/* Refuses such a row, or warns of one that may be. The table's numbers must be settled. */
bool check_for_totals(reader *r, source_location named_at, const column_uses *uses,
                      const table *read);

#endif
