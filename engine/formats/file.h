/* The bytes of a file, in the reader's memory. */
#ifndef FORMATS_FILE_H
#define FORMATS_FILE_H

#include "formats/tree.h"

enum { MAX_FILE_BYTES = MAX_FILE_MIB * MIB };

/* Stops soon after MAX_FILE_BYTES, and leaves it to the caller to refuse such a file. */
bool read_file(reader *r, const char *path, text *contents);

typedef struct named_file {
    const char *name; /* As the scenario has it. */
    const char *path;
    text contents;
} named_file;

/* Reads the file that a value in the scenario names, from beside the scenario. */
bool read_named_file(reader *r, const node *value, named_file *file);

#endif
