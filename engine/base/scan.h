/* Taking text apart. A `set` is a string of characters, and words match in any ASCII case. */
#ifndef BASE_SCAN_H
#define BASE_SCAN_H

#include "base/error.h"
#include "base/text.h"

#define BLANKS " \t\r\n"
#define DIGITS "0123456789"

static inline bool is_one_of(char c, const char *set) {
    return c != '\0' && strchr(set, c);
}

static inline bool is_line_break(char c) {
    return c == '\n' || c == '\r';
}

static inline bool is_blank(char c) {
    return c == ' ' || c == '\t' || is_line_break(c);
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* The underscore and all that is not ASCII count as letters. */
static inline bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (unsigned char)c >= 0x80;
}

static inline bool is_utf8_tail(char c) {
    return ((unsigned char)c & 0xC0U) == 0x80U;
}

static inline bool starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

static inline bool is_word(text piece, const char *word) {
    return text_same(piece, text_of(word));
}

static inline bool same_word(const char *a, const char *b) {
    return is_word(text_of(a), b);
}

/* `words` has a space between each two. */
bool is_listed(text word, const char *words);

text without_byte_order_mark(text contents);

/* Each of these takes something off the front of `rest`, and returns it. */
static inline text scan_bytes(text *rest, size_t count) {
    *rest = (text){rest->start + count, rest->length - count};
    return (text){rest->start - count, count};
}

/* Returns 0, and takes nothing, unless the first character is in the set. */
char scan_one_of(text *rest, const char *set);
text scan_while(text *rest, const char *set);
text scan_until(text *rest, const char *set);
/* Takes all up to a blank, and then the blanks. */
text scan_word(text *rest);
bool scan_prefix(text *rest, const char *prefix);

/* A position in null-terminated text. Its column counts characters, not bytes. */
typedef struct source_cursor {
    const char *at;
    source_location location;
} source_cursor;

#define START_OF_FILE ((source_location){1, 1})

/* Moves on by one byte. */
void cursor_step(source_cursor *cursor);
/* Moves on by `count` bytes, and returns them. */
text cursor_take(source_cursor *cursor, size_t count);
/* Moves past the characters of the set, and past comments that run from `comment` to the end of a
 * line. `comment` is 0 where there are none. */
void cursor_skip(source_cursor *cursor, const char *set, char comment);

#endif
