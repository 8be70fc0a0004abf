/* Short strings, passed by value. */
#ifndef SUPPORT_TEXT_H
#define SUPPORT_TEXT_H

typedef struct text {
    char chars[2048];
} text;

__attribute__((format(printf, 1, 2))) text text_format(const char *format, ...);

/* Appends an item, after `separator` unless it is the first. */
void text_join(text *list, const char *separator, const char *item);

#endif
