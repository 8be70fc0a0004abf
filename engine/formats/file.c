#include "formats/file.h"

#include "formats/drawings.h"

#include <errno.h>
#include <stdio.h>

bool refuse_unreadable(reader *r) {
    describe_error(&r->error, THRONG_FILE_ERROR, (source_location){0}, "cannot read the file: %s",
                   text_of_errno(errno));
    return false;
}

/* A pipe has no size to ask for, so this reads to the end, or until it is past the limit. */
static bool read_bytes(reader *r, FILE *file, char_list *bytes) {
    char chunk[BUFSIZ];
    while (!feof(file) && bytes->count <= MAX_FILE_BYTES) {
        size_t count = fread(chunk, 1, sizeof chunk, file);
        if (ferror(file))
            return refuse_unreadable(r);
        if (!READER_APPEND(r, bytes, chunk, count))
            return false;
    }
    return true;
}

bool read_file(reader *r, const char *path, text *contents) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return refuse_unreadable(r);
    char_list bytes = {0};
    bool ok = read_bytes(r, file, &bytes);
    fclose(file);
    *contents = (text){bytes.items ? bytes.items : "", bytes.count};
    return ok && check_not_a_drawing(r, path, *contents);
}

bool read_input(reader *r, const throng_load_def *def, const char *advice, text *contents) {
    *contents = (text){def->text, def->text_bytes};
    return (def->text || read_file(r, def->path, contents)) &&
           (contents->length <= MAX_FILE_BYTES ||
            REJECT(r, START_OF_FILE, "the file is larger than the limit of %d MiB%s", MAX_FILE_MIB,
                   advice));
}

bool check_plain_text(reader *r, text *contents) {
    *contents = without_byte_order_mark(*contents);
    return !memchr(contents->start, '\0', contents->length) ||
           REJECT(r, START_OF_FILE, "the file holds zero bytes; save it as UTF-8 text");
}
