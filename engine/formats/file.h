/* The bytes of a file, in the reader's memory. */
#ifndef FORMATS_FILE_H
#define FORMATS_FILE_H

#include "formats/reader.h"

enum { MAX_FILE_BYTES = MAX_FILE_MIB * MIB };

/* Describes the failure that `errno` has, and returns false. */
bool refuse_unreadable(reader *r);

/* Stops soon after MAX_FILE_BYTES, and leaves it to the caller to refuse such a file. */
bool read_file(reader *r, const char *path, text *contents);

/* The definition's text, or else its file. `advice` ends the message about one that is too large.
 */
bool read_input(reader *r, const throng_load_def *def, const char *advice, text *contents);

/* Refuses text that holds a zero byte. Otherwise drops any byte order mark. */
bool check_plain_text(reader *r, text *contents);

#endif
