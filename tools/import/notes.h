/* What the program says on standard error. Notes are gathered, and printed when it ends. */
#ifndef IMPORT_NOTES_H
#define IMPORT_NOTES_H

#include "common/failure.h"
#include "common/wording.h"
#include "geometry.h"

/* Counts one thing of a layer under a heading, as in "left out dimensions: 12 on A-DIMS". */
void tally(const char *heading, const char *layer);
void note(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Adds a line under a heading. Only the first few under each are printed. */
void note_item(const char *heading, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Forgets the notes made since the mark, for when a first try is dropped. Tallies remain. */
size_t mark_notes(void);
void forget_notes(size_t mark);

void print_notes(void);
/* Prints the notes and then the message, and exits. */
_Noreturn void stop(exit_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Places and lengths are given in metres, and worded in the file's own units. `to_file` is null
 * unless the file's coordinates were projected. */
void set_file_units(double metres, const char *name, point (*to_file)(point));
phrase place_words(point p);
phrase length_words(double metres);

#endif
