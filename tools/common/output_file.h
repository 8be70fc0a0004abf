/* A file written in very many small pieces. Appending is an inlined copy, where stdio would take a
 * lock for each piece. The first failure is kept, and reported on closing. */
#ifndef COMMON_OUTPUT_FILE_H
#define COMMON_OUTPUT_FILE_H

#include "replacement.h"

enum { OUTPUT_BUFFER_BYTES = 1 << 18 };

typedef struct output_file {
    const char *path;
    replacement replacement; /* Whoever closes a file from open_output also settles this. */
    FILE *stream;
    bool is_pipe;
    int failure; /* An errno, or 0. */
    size_t used;
    char buffer[OUTPUT_BUFFER_BYTES];
} output_file;

exit_status open_output(output_file *file, const char *path);
exit_status open_output_to_append(output_file *file, const char *path);
/* The file may be all zeros, or have failed to open. */
exit_status close_output(output_file *file);

/* For stopping a run once a write has failed. Closing the file says why. */
static inline exit_status output_status(const output_file *file) {
    return file->failure ? EXIT_LIMIT : EXIT_DONE;
}

void flush_output(output_file *file);

/* Writes out the buffer, and then `bytes`. */
void flush_output_with(output_file *file, const char *bytes, size_t size);

static inline void put_bytes(output_file *file, const char *bytes, size_t size) {
    if (size > sizeof file->buffer - file->used) {
        flush_output_with(file, bytes, size);
        return;
    }
    memcpy(file->buffer + file->used, bytes, size);
    file->used += size;
}

static inline void put_text(output_file *file, const char *text) {
    put_bytes(file, text, strlen(text));
}

void put_number(output_file *file, uint64_t number);
/* Writes `units` with a point before its last `places` digits, of which there are under 20. */
void put_decimal(output_file *file, uint64_t units, size_t places);

#endif
