/* Text that remembers where it was written, however it is cut up. */
#ifndef FORMATS_SPAN_H
#define FORMATS_SPAN_H

#include "base/error.h"
#include "base/text.h"

#include <string.h>

typedef struct source_cursor {
    const char *at;
    source_location location;
} source_cursor;

typedef struct span {
    struct text text;      /* As YAML reads it: unquoted, unescaped and folded. */
    source_cursor written; /* The same stretch in the file, up to `written_end`. */
    const char *written_end;
} span;

static inline bool is_line_break(char c) {
    return c == '\n' || c == '\r';
}

static inline bool is_blank(char c) {
    return c == ' ' || c == '\t' || is_line_break(c);
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

static inline bool is_utf8_tail(char c) {
    return ((unsigned char)c & 0xC0U) == 0x80U;
}

/* How many bytes at the start of UTF-8 text are a byte order mark. */
static inline size_t byte_order_mark_length(text contents) {
    return contents.length >= 3 && starts_with(contents.start, "\xEF\xBB\xBF") ? 3 : 0;
}

/* Moves on by one byte of null-terminated text. Columns count characters. */
void cursor_step(source_cursor *cursor);

span span_trim(span whole);

/* Takes the next trimmed piece off `rest`. Returns false once the last has been taken. */
bool span_cut(span *rest, char separator, span *piece);

/* Where a trimmed span goes on to another line, unless its author plainly meant it to; or
 * line 0. */
source_location span_find_fold(span piece);

#endif
