/* A table from a CSV file, as people and spreadsheets save one. */
#ifndef FORMATS_CSV_H
#define FORMATS_CSV_H

#include "formats/tables.h"

/* Reads the file that `value` names. Errors point at `value`, and give the line in that file. */
bool read_csv(reader *r, const node *value, table *read);

#endif
