/* Runs throng-import in a scratch folder, and measures what it prints with GEOS. */
#ifndef TESTS_IMPORT_IMPORTING_H
#define TESTS_IMPORT_IMPORTING_H

#include "command/harness.h"
#include "support/check.h"

#include <stdbool.h>

/* Checks the exit status. After a success, the floor must be valid, and is saved as floor.wkt. */
const outcome *import(int status, const char *arguments_format, ...)
    __attribute__((format(printf, 2, 3)));
/* Checks for status 2, no output, and a message that holds `complaint`. */
void assert_import_refused(const char *arguments, const char *complaint);

/* These ask about the floor that was imported last. */
void assert_area(double expected, double tolerance);
bool is_on_floor(double x, double y);
int count_parts(void);

/* Writes plan.dxf. Tags are written as "code value|code value", and `units` is $INSUNITS. */
void start_drawing(int units);
void put_tags(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Ends the last section, and starts another. */
void start_section(const char *name);
void put_line(const char *layer, double x1, double y1, double x2, double y2);
void put_rectangle(const char *layer, double x1, double y1, double x2, double y2);
void put_label(const char *text, double x, double y);
void finish_drawing(void);

#endif
