#include "formats/file.h"

#include <errno.h>
#include <stdio.h>

static bool refuse_unreadable(reader *r) {
    return REJECT(r, (place){0}, "cannot read the file: %s", strerror(errno));
}

/* A pipe has no size to ask for, so this reads to the end, or until it is past the limit. */
static bool read_bytes(reader *r, FILE *file, pile *bytes) {
    char chunk[BUFSIZ];
    while (!feof(file) && bytes->count <= MAX_FILE_BYTES) {
        size_t count = fread(chunk, 1, sizeof chunk, file);
        if (ferror(file))
            return refuse_unreadable(r);
        if (!pile_add(r, bytes, chunk, count, 1))
            return false;
    }
    return true;
}

bool read_file(reader *r, const char *path, text *contents) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return refuse_unreadable(r);
    pile bytes = {0};
    bool ok = read_bytes(r, file, &bytes);
    (void)fclose(file);
    *contents = (text){bytes.items ? bytes.items : "", bytes.count};
    return ok;
}
