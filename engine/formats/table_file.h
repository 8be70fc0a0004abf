/* A table from a CSV file, as people and spreadsheets save one. */
#ifndef FORMATS_TABLE_FILE_H
#define FORMATS_TABLE_FILE_H

#include "formats/column_uses.h"
#include "formats/tables.h"

/* Reads the file that `value` names. Errors point at `value`, and give the line in that file. */
bool read_table_file(reader *r, const node *value, const column_uses *uses, table *read);

#endif
