/* CSV that a spreadsheet opens safely. Every cell but a row's first is written with the comma
 * before it. */
#ifndef COMMON_CSV_H
#define COMMON_CSV_H

#include "output_file.h"

/* Without this byte order mark, Excel reads UTF-8 as the local code page. */
#define CSV_MARK "\xEF\xBB\xBF"

exit_status open_csv(output_file *file, const char *path, const char *header);
/* The same, but more cells may be added to the header, and the caller ends its line. */
exit_status start_csv(output_file *file, const char *path, const char *header);

void put_seconds(output_file *file, double seconds);

void put_empty_cells(output_file *file, int count);
void put_count_cell(output_file *file, uint64_t count);
void put_seconds_cell(output_file *file, double seconds);
/* NaN makes an empty cell. */
void put_real_cell(output_file *file, double value);
/* Writes a number if the text is one, and otherwise text. */
void put_value_cell(output_file *file, const char *text);
/* Null makes an empty cell. */
void put_text_cell(output_file *file, const char *text);

#endif
