#include "support/text.h"

#include <stdio.h>

#include "support/check.h"

text text_format(const char *format, ...) {
    text result;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(result.chars, sizeof result.chars, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof result.chars - 1);
    return result;
}

void text_join(text *list, const char *separator, const char *item) {
    *list = text_format("%s%s%s", list->chars, list->chars[0] ? separator : "", item);
}
