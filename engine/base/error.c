#include "base/error.h"

#include "base/text.h"

#include <string.h>

/* Ends a message that did not fit with dots, and never in the middle of a character. */
static void abridge(char *message, size_t size) {
    size_t end = size - sizeof "...";
    while (end > 0 && (message[end] & 0xC0) == 0x80)
        end--;
    memcpy(message + end, "...", sizeof "...");
}

throng_error *describe_error(throng_error *error, throng_status status, source_location location,
                             const char *format, ...) {
    if (!error)
        return NULL;
    error->status = status;
    error->line = location.line;
    error->column = location.column;

    va_list arguments;
    va_start(arguments, format);
    int length = text_vprint(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof error->message)
        abridge(error->message, sizeof error->message);
    return error;
}
