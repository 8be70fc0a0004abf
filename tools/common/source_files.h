/* The files that a scenario was read from, each as it stood just before it was read. */
#ifndef COMMON_SOURCE_FILES_H
#define COMMON_SOURCE_FILES_H

#include "files.h"

typedef struct source_file {
    struct source_file *next;
    struct stat seen; /* All zeros if it was missing. */
    char path[];
} source_file;

typedef struct source_files {
    source_file *first;
    bool out_of_memory;
} source_files;

void note_source(source_files *sources, const char *path);
void free_sources(source_files *sources);

/* The source that writing to `path` would overwrite, or null. */
const source_file *source_at(const source_files *sources, const char *path);

/* Whether the file is still as it was just before it was read. */
bool is_as_seen(const source_file *file);

/* Looks at each file again. True if any has since been written, replaced, made or removed. */
bool sources_changed(source_files *sources);

#endif
