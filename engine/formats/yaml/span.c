#include "formats/yaml/span.h"

span span_trim(span whole) {
    whole.text = text_trim(whole.text);
    while (whole.written.at < whole.written_end && is_blank(whole.written_end[-1]))
        whole.written_end--;
    while (whole.written.at < whole.written_end && is_blank(*whole.written.at))
        cursor_step(&whole.written);
    return whole;
}

bool span_cut(span *rest, char separator, span *piece) {
    if (!rest->text.start)
        return false;
    span head = *rest;
    head.text = text_split(&rest->text, separator);
    if (rest->text.start) {
        /* Quoting and folding leave separators alone, so the next one written is this one. */
        while (rest->written.at < rest->written_end && *rest->written.at != separator)
            cursor_step(&rest->written);
        head.written_end = rest->written.at;
        if (rest->written.at < rest->written_end)
            cursor_step(&rest->written);
    }
    *piece = span_trim(head);
    return true;
}

static bool joins_lines(char c) {
    return c == '&' || c == '=' || c == '\\';
}

source_location span_find_fold(span piece) {
    char last = '\0';
    bool broken = false;
    for (source_cursor cursor = piece.written; cursor.at < piece.written_end;
         cursor_step(&cursor)) {
        char c = *cursor.at;
        if (is_blank(c)) {
            broken |= is_line_break(c);
            continue;
        }
        if (broken && !joins_lines(last) && !joins_lines(c))
            return cursor.location;
        last = c;
        broken = false;
    }
    return (source_location){0, 0};
}
