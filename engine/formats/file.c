#include "formats/file.h"

#include "formats/values.h"

#include <errno.h>
#include <stdio.h>

static bool refuse_unreadable(reader *r) {
    describe_error(&r->error, THRONG_FILE_ERROR, (source_location){0}, "cannot read the file: %s",
                   text_of_errno(errno));
    return false;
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

static const char *path_beside(reader *r, const char *scenario, const char *name) {
    const char *slash = name[0] == '/' ? NULL : strrchr(scenario, '/');
    pile path = {0};
    bool ok = pile_add(r, &path, scenario, slash ? (size_t)(slash - scenario) + 1 : 0, 1) &&
              pile_add(r, &path, name, strlen(name) + 1, 1);
    return ok ? path.items : NULL;
}

bool read_named_file(reader *r, const node *value, named_file *file) {
    term name;
    if (!verbatim_term(r, value, &name))
        return false;
    if (!r->load->path)
        return REJECT(r, name.location,
                      "a scenario that has no path cannot name a file such as '%.*s'",
                      QUOTE_STRING(name.text));
    *file = (named_file){.name = name.text, .path = path_beside(r, r->load->path, name.text)};
    if (!file->path)
        return false;
    if (r->load->on_file)
        r->load->on_file(r->load->context, file->path);
    if (!read_file(r, file->path, &file->contents)) {
        throng_error cause = r->error;
        if (cause.status == THRONG_FILE_ERROR)
            describe_error(&r->error, cause.status, name.location, "%.*s: %s",
                           QUOTE_STRING(file->path), cause.message);
        return false;
    }
    if (file->contents.length > MAX_FILE_BYTES)
        return REJECT(r, name.location, "%.*s is larger than the limit of %d MiB",
                      QUOTE_STRING(name.text), MAX_FILE_MIB);
    return reader_spend_bytes(r, name.location, file->contents.length);
}
