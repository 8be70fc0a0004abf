#include "dxf_tags.h"

#include "notes.h"

static const char binary_mark[] = "AutoCAD Binary DXF\r\n\x1A";
static const char byte_order_mark[] = "\xEF\xBB\xBF";

enum { COMMENT = 999, ESCAPED_CODE = 255 };

/* The value of each integer type is its size in a binary file. */
typedef enum value_type {
    TEXT = 0,
    INT8 = 1,
    INT16 = 2,
    INT32 = 4,
    INT64 = 8,
    REAL,
    BYTES
} value_type;

static const struct {
    int first, last;
    value_type type;
} code_ranges[] = {
    {10, 59, REAL},     {60, 79, INT16},     {90, 99, INT32},     {110, 149, REAL},
    {160, 169, INT64},  {170, 179, INT16},   {210, 239, REAL},    {270, 289, INT16},
    {290, 299, INT8},   {310, 319, BYTES},   {370, 389, INT16},   {400, 409, INT16},
    {420, 429, INT32},  {440, 459, INT32},   {460, 469, REAL},    {1004, 1004, BYTES},
    {1010, 1059, REAL}, {1060, 1070, INT16}, {1071, 1071, INT32},
};

static value_type type_of(int code) {
    for (size_t i = 0; i < COUNT_OF(code_ranges) && code >= code_ranges[i].first; i++)
        if (code <= code_ranges[i].last)
            return code_ranges[i].type;
    return TEXT;
}

static bool starts_with(const char *start, size_t size, const char *mark) {
    return size >= strlen(mark) && memcmp(start, mark, strlen(mark)) == 0;
}

bool looks_like_dxf(const char *start, size_t size) {
    size_t skipped = strspn(start, "\xEF\xBB\xBF \t\r\n");
    return starts_with(start, size, binary_mark) ||
           ((start[skipped] == '0' || start[skipped] == '9') && strstr(start, "SECTION"));
}

tag_reader start_tags(const char *path, char *bytes, size_t size) {
    tag_reader self = {.path = path, .start = bytes, .next = bytes, .end = bytes + size};
    self.is_binary = size > sizeof binary_mark + 2 && starts_with(bytes, size, binary_mark);
    if (self.is_binary) {
        self.next += sizeof binary_mark;
        self.has_short_codes = self.next[1] != 0; /* Before Release 13, a code has one byte. */
    } else if (starts_with(bytes, size, byte_order_mark)) {
        self.next += strlen(byte_order_mark);
    } else if (memchr(bytes, 0, size < 8 ? size : 8)) {
        stop(EXIT_BAD_INPUT, "%s holds zero bytes; if it is UTF-16, save it as UTF-8", path);
    }
    return self;
}

static const char *take_bytes(tag_reader *self, size_t count) {
    if (count > (size_t)(self->end - self->next))
        stop(EXIT_BAD_INPUT, "%s is cut short; save or copy it again", self->path);
    self->next += count;
    return self->next - count;
}

static uint64_t take_unsigned(tag_reader *self, size_t size) {
    const unsigned char *bytes = (const unsigned char *)take_bytes(self, size);
    uint64_t value = 0;
    while (size > 0)
        value = value << 8 | bytes[--size];
    return value;
}

static void read_binary_tag(tag_reader *self, dxf_tag *tag) {
    tag->code = (int)take_unsigned(self, self->has_short_codes ? 1 : 2);
    if (self->has_short_codes && tag->code == ESCAPED_CODE)
        tag->code = (int)take_unsigned(self, 2);
    value_type type = type_of(tag->code);
    if (type == TEXT) {
        tag->text = take_bytes(self, strlen(self->next) + 1);
    } else if (type == BYTES) {
        take_bytes(self, take_unsigned(self, 1));
        tag->text = "";
    } else if (type == REAL) {
        uint64_t bits = take_unsigned(self, sizeof bits);
        memcpy(&tag->number, &bits, sizeof bits);
    } else {
        uint64_t bits = take_unsigned(self, type);
        tag->number = type == INT16 ? (int16_t)bits : (int32_t)bits;
    }
}

/* Without its line ending or trailing blanks. */
static char *take_line(tag_reader *self) {
    char *line = self->next, *end = line + strcspn(line, "\r\n");
    char *next = end + strspn(end, "\r");
    if (*next != '\n')
        next = end;
    self->next = next < self->end ? next + 1 : self->end;
    self->line++;
    while (end > line && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    *end = '\0';
    return line;
}

static bool read_text_tag(tag_reader *self, dxf_tag *tag) {
    char *line, *end;
    do
        line = take_line(self);
    while (!*line && self->next < self->end);
    if (self->next == self->end)
        return false;
    long code = strtol(line, &end, 10);
    if (*end || labs(code) > INT16_MAX)
        stop(EXIT_BAD_INPUT, "%s:%zu: this is not a DXF group code, so the file is damaged",
             self->path, self->line);
    tag->code = (int)code;
    line = take_line(self);
    value_type type = type_of(tag->code);
    if (type == TEXT || type == BYTES) {
        tag->text = line + strspn(line, " \t");
        return true;
    }
    char *comma = strchr(line, ',');
    if (comma) /* Some programs write numbers in the user's locale. */
        *comma = '.';
    tag->number = strtod(line, &end);
    if (end == line || *end)
        tag->number = NAN;
    return true;
}

bool read_tag(tag_reader *self, dxf_tag *tag) {
    do {
        *tag = (dxf_tag){0};
        if (self->next == self->end)
            return false;
        if (self->is_binary)
            read_binary_tag(self, tag);
        else if (!read_text_tag(self, tag))
            return false;
    } while (tag->code == COMMENT);
    return true;
}
