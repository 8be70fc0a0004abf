#include "formats/yaml/source.h"

#include "formats/text/unicode.h"

static const char *encoding_name(yaml_encoding_t encoding) {
    if (encoding == YAML_UTF16LE_ENCODING)
        return "UTF-16LE";
    return encoding == YAML_UTF16BE_ENCODING ? "UTF-16BE" : "UTF-8";
}

/* A malformed character ends the copy, and libyaml reports it on getting there. */
bool source_open(reader *r, text bytes, yaml_encoding_t encoding, source *file) {
    bool is_whole;
    if (!convert_to_utf8(r, encoding_name(encoding), START_OF_FILE, &bytes, &is_whole))
        return false;
    char *utf8 = (char *)without_byte_order_mark(bytes).start;
    *file = (source){
        .text = utf8, .at = utf8, .is_whole = is_whole && strlen(bytes.start) == bytes.length};
    return true;
}

source_location source_end(const source *file) {
    source_cursor cursor = {file->text, {1, 1}};
    while (*cursor.at)
        cursor_step(&cursor);
    return cursor.location;
}

/* Seeking takes time in proportion to the distance from the last mark asked for. */
static source_cursor source_seek(source *file, yaml_mark_t mark) {
    while (file->index < mark.index && *file->at)
        file->index += !is_utf8_tail(*++file->at);
    while (file->index > mark.index)
        file->index -= !is_utf8_tail(*--file->at);
    return (source_cursor){file->at, location_of(mark)};
}

void source_locate(source *file, const yaml_event_t *scalar, span *value) {
    source_cursor start = source_seek(file, scalar->start_mark);
    const char *end = source_seek(file, scalar->end_mark).at;
    yaml_scalar_style_t style = scalar->data.scalar.style;
    if (scalar->data.scalar.anchor) {
        cursor_take(&start, strcspn(start.at, BLANKS));
        cursor_skip(&start, BLANKS, '#');
    }
    if (style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE) {
        cursor_take(&start, strcspn(start.at, "\r\n"));
    } else if (style != YAML_PLAIN_SCALAR_STYLE && end - start.at >= 2) {
        cursor_step(&start);
        end--;
    }
    start.at = MIN(start.at, end); /* An anchor may have no text after it. */
    value->written = start;
    value->written_end = end;
}

source_location source_find_hashed_name(source *file, yaml_mark_t mark, bool across_lines) {
    source_cursor cursor = source_seek(file, mark);
    cursor_skip(&cursor, across_lines ? BLANKS "," : " \t,:", 0);
    const char *at = cursor.at;
    bool is_name = at[0] == '#' && (is_letter(at[1]) || is_digit(at[1]) || at[1] == '<');
    return is_name ? cursor.location : (source_location){0};
}
