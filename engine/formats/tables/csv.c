#include "formats/tables/csv.h"

#include "formats/yaml/span.h"

static bool ends_cell(const csv_cursor *cursor, char c) {
    return c == '\0' || c == cursor->separator || is_line_break(c);
}

static const char *skip_blanks(const csv_cursor *cursor, const char *at) {
    while (is_blank(*at) && !ends_cell(cursor, *at))
        at++;
    return at;
}

static const char *find_closing_quote(const char *at) {
    while ((at = strchr(at, '"')) && at[1] == '"')
        at += 2;
    return at;
}

static void move_to(csv_cursor *cursor, const char *end) {
    for (; cursor->at < end; cursor->at++)
        cursor->line += *cursor->at == '\n' || (*cursor->at == '\r' && cursor->at[1] != '\n');
}

csv_cell csv_take_cell(csv_cursor *cursor) {
    const char *start = skip_blanks(cursor, cursor->at);
    const char *closing = *start == '"' ? find_closing_quote(start + 1) : NULL;
    const char *end = closing ? skip_blanks(cursor, closing + 1) : start;
    csv_cell cell = {.is_quoted = closing && ends_cell(cursor, *end)};
    if (cell.is_quoted) {
        cell.content = (text){start + 1, (size_t)(closing - start) - 1};
    } else {
        for (end = start; !ends_cell(cursor, *end);)
            end++;
        cell.content = (text){start, (size_t)(end - start)};
        cell.has_bad_quote = *start == '"';
    }
    cell.content = text_trim(cell.content);
    cell.ends_record = *end != cursor->separator;
    move_to(cursor, end + (starts_with(end, "\r\n") ? 2 : *end != '\0'));
    return cell;
}

void csv_unquote(csv_cell cell, char *copy) {
    for (size_t i = 0; i < cell.content.length; i++) {
        *copy++ = cell.content.start[i];
        i += cell.is_quoted && cell.content.start[i] == '"';
    }
    *copy = '\0';
}
