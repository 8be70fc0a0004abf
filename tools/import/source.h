/* Opens files with GDAL, which may read only local files in the formats that are named here. */
#ifndef IMPORT_SOURCE_H
#define IMPORT_SOURCE_H

#include "lists.h"

#include <gdal.h>

void start_gdal(void);

typedef LIST(const char *) text_list;

typedef struct source {
    bool is_drawing;
    text_list paths; /* For GDAL. Only a folder or a zip file of maps gives more than one. */
} source;

/* Stops, and says what to do, unless the file is one that can be read. */
source find_source(const char *path);

/* The bytes, and a zero after them. They last until the program ends. */
char *read_whole_file(const char *path, size_t *size);
/* Lends bytes to GDAL as a file whose name starts with /vsimem/. */
void put_in_memory(const char *name, const char *bytes, size_t size);
/* Both lists end with a null, and `options` may be null. Returns null on failure. */
GDALDatasetH open_dataset(const char *path, const char *const *drivers, const char *const *options);
/* GDAL's first error since the last call, or an empty text. */
const char *take_gdal_error(void);

#endif
