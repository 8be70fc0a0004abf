#include "formats/text/unicode.h"

#include <errno.h>
#include <iconv.h>
#include <utf8proc.h>

/* Putting a letter's marks in order takes time with the square of their number. */
enum { MAX_MARKS = 100 };

static const utf8proc_option_t NFC = UTF8PROC_STABLE | UTF8PROC_COMPOSE;

bool is_ascii(text piece) {
    for (size_t i = 0; i < piece.length; i++)
        if ((unsigned char)piece.start[i] >= 0x80U)
            return false;
    return true;
}

/* Takes one character off `rest`. It is -1 for a byte that starts none. */
static utf8proc_int32_t take_character(text *rest) {
    utf8proc_int32_t character = (unsigned char)*rest->start;
    utf8proc_ssize_t bytes = character < 0x80
                                 ? 1
                                 : utf8proc_iterate((const utf8proc_uint8_t *)rest->start,
                                                    (utf8proc_ssize_t)rest->length, &character);
    *rest = text_after(*rest, bytes > 0 ? (size_t)bytes : 1);
    return character;
}

bool is_utf8(text piece) {
    while (piece.length > 0)
        if (take_character(&piece) < 0)
            return false;
    return true;
}

static bool check_marks(reader *r, source_location where, text rest) {
    for (int marks = 0; rest.length > 0;) {
        utf8proc_category_t category = utf8proc_category(take_character(&rest));
        marks =
            category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC ? marks + 1 : 0;
        if (marks > MAX_MARKS)
            return REJECT(r, where, "a letter passes the limit of %d accents", MAX_MARKS);
    }
    return true;
}

/* utf8proc_map would do this in one call, but with memory that is not the host's. */
bool compose(reader *r, source_location where, text *piece) {
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)piece->start;
    utf8proc_ssize_t length = (utf8proc_ssize_t)piece->length;
    utf8proc_ssize_t count =
        is_ascii(*piece) ? -1 : utf8proc_decompose(bytes, length, NULL, 0, NFC);
    if (count < 0)
        return true;
    if (!check_marks(r, where, *piece))
        return false;
    utf8proc_int32_t *buffer = memory_allocate(&r->memory, (size_t)count + 1, sizeof *buffer);
    if (!buffer)
        return reader_out_of_memory(r);
    count = utf8proc_decompose(bytes, length, buffer, count, NFC);
    text composed = {(const char *)buffer, (size_t)utf8proc_reencode(buffer, count, NFC)};
    r->respelt |= !text_same(composed, *piece);
    *piece = (text){reader_copy(r, composed), composed.length};
    memory_release(&r->memory, buffer);
    return piece->start;
}

void make_spaces_plain(char *string) {
    char *end = string;
    for (text rest = text_of(string); rest.length > 0;) {
        const char *at = rest.start;
        utf8proc_int32_t character = take_character(&rest);
        if (character >= 0x80 && utf8proc_category(character) == UTF8PROC_CATEGORY_ZS)
            *end++ = ' ';
        else
            while (at < rest.start)
                *end++ = *at++;
    }
    *end = '\0';
}

bool normalise(reader *r, source_location where, text *piece) {
    const char *original = piece->start;
    if (!compose(r, where, piece))
        return false;
    if (piece->start == original)
        return true;
    char *copy = (char *)piece->start;
    make_spaces_plain(copy);
    *piece = text_trim(text_of(copy));
    copy[piece->start - copy + piece->length] = '\0';
    return true;
}

size_t normalise_name(const char *name, size_t length, char *normal) {
    enum { ROOM = 2 * THRONG_MAX_NAME_BYTES };
    utf8proc_int32_t buffer[ROOM + 1];
    if (length > THRONG_MAX_NAME_BYTES || is_ascii((text){name, length}))
        return 0;
    utf8proc_ssize_t count = utf8proc_decompose((const utf8proc_uint8_t *)name,
                                                (utf8proc_ssize_t)length, buffer, ROOM, NFC);
    utf8proc_ssize_t bytes = count < 0 || count > ROOM ? -1 : utf8proc_reencode(buffer, count, NFC);
    if (bytes < 0 || bytes > THRONG_MAX_NAME_BYTES)
        return 0;
    memcpy(normal, buffer, (size_t)bytes + 1);
    return (size_t)bytes;
}

bool convert_to_utf8(reader *r, const char *encoding, source_location where, text *piece,
                     bool *is_whole) {
    size_t unread = piece->length, room = (starts_with(encoding, "UTF-") ? 2 : 4) * unread;
    char *in = (char *)piece->start, *converted = reader_allocate(r, room + 1, 1), *out = converted;
    if (!converted)
        return false;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return errno == EINVAL
                   ? REJECT(r, where,
                            "the encoding '%.*s' is not known here; save the file as UTF-8",
                            QUOTE_STRING(encoding))
                   : reader_out_of_memory(r);
    *is_whole = iconv(converter, &in, &unread, &out, &room) != (size_t)-1 &&
                iconv(converter, NULL, NULL, &out, &room) != (size_t)-1;
    iconv_close(converter);
    *piece = (text){converted, (size_t)(out - converted)};
    return true;
}
