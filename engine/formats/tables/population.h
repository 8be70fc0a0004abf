/* An entry's population, from a CSV file. Its text is read a piece at a time, and only the columns'
 * numbers are kept. */
#ifndef FORMATS_TABLES_POPULATION_H
#define FORMATS_TABLES_POPULATION_H

#include "formats/yaml/tree.h"

/* What a throng_population points to. All zeros is none. */
typedef struct population_file {
    struct population_column *columns;
    size_t column_count;
    VECTOR(throng_row_line) lines;
} population_file;

/* Reads the file that `value` names. On failure, too, the caller releases `file`. */
bool read_population_file(reader *r, const node *value, population_file *file,
                          throng_population *population);
void release_population_file(reader *r, population_file *file);

#endif
