#include "base/scan.h"

bool is_listed(text word, const char *words) {
    for (text rest = text_of(words); rest.start;)
        if (text_same(word, text_split(&rest, ' ')))
            return true;
    return false;
}

text without_byte_order_mark(text contents) {
    scan_prefix(&contents, "\xEF\xBB\xBF");
    return contents;
}

char scan_one_of(text *rest, const char *set) {
    if (rest->length == 0 || !is_one_of(*rest->start, set))
        return 0;
    return *scan_bytes(rest, 1).start;
}

static text scan_run(text *rest, const char *set, bool in_set) {
    size_t length = 0;
    while (length < rest->length && is_one_of(rest->start[length], set) == in_set)
        length++;
    return scan_bytes(rest, length);
}

text scan_while(text *rest, const char *set) {
    return scan_run(rest, set, true);
}

text scan_until(text *rest, const char *set) {
    return scan_run(rest, set, false);
}

text scan_word(text *rest) {
    text word = scan_until(rest, BLANKS);
    *rest = text_trim(*rest);
    return word;
}

bool scan_prefix(text *rest, const char *prefix) {
    size_t length = strlen(prefix);
    bool found = length <= rest->length && is_word((text){rest->start, length}, prefix);
    scan_bytes(rest, found ? length : 0);
    return found;
}

void cursor_step(source_cursor *cursor) {
    char passed = *cursor->at++;
    if (passed == '\n' || (passed == '\r' && *cursor->at != '\n'))
        cursor->location = (source_location){cursor->location.line + 1, 1};
    else if (!is_utf8_tail(*cursor->at))
        cursor->location.column++;
}

text cursor_take(source_cursor *cursor, size_t count) {
    text taken = {cursor->at, count};
    while (count-- > 0)
        cursor_step(cursor);
    return taken;
}

void cursor_skip(source_cursor *cursor, const char *set, char comment) {
    for (bool in_comment = false; *cursor->at; cursor_step(cursor)) {
        in_comment = (in_comment || *cursor->at == comment) && !is_line_break(*cursor->at);
        if (!in_comment && !is_one_of(*cursor->at, set))
            return;
    }
}
