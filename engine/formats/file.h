/* The bytes of a file, in the reader's memory. */
#ifndef FORMATS_FILE_H
#define FORMATS_FILE_H

#include "formats/reader.h"

enum { MAX_FILE_BYTES = MAX_FILE_MIB * MIB };

/* Stops soon after MAX_FILE_BYTES, and leaves it to the caller to refuse such a file. */
bool read_file(reader *r, const char *path, text *contents);

#endif
