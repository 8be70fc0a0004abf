/* Other files that a scenario names. */
#include "formats/file.h"
#include "formats/values/values.h"

static const char *path_beside(reader *r, const char *scenario, const char *name) {
    const char *slash = name[0] == '/' ? NULL : strrchr(scenario, '/');
    char_list path = {0};
    bool ok = READER_APPEND(r, &path, scenario, slash ? (size_t)(slash - scenario) + 1 : 0) &&
              READER_APPEND(r, &path, name, strlen(name) + 1);
    return ok ? path.items : NULL;
}

bool blame_file(reader *r, source_location where, const char *name) {
    throng_error cause = r->error;
    if (cause.status == THRONG_NO_MEMORY)
        return false;
    throng_status status = cause.status == THRONG_FILE_ERROR ? cause.status : THRONG_BAD_INPUT;
    if (cause.line == 0)
        describe_error(&r->error, status, where, "%.*s: %s", QUOTE_STRING(name), cause.message);
    else
        describe_error(&r->error, status, where, "%.*s:%u:%u: %s", QUOTE_STRING(name), cause.line,
                       cause.column, cause.message);
    return false;
}

bool locate_named_file(reader *r, const node *value, term *name, const char **path) {
    if (!verbatim_term(r, value, name))
        return false;
    if (!r->load->path)
        return REJECT(r, name->location,
                      "a scenario that has no path cannot name a file such as '%.*s'",
                      QUOTE_STRING(name->text));
    *path = path_beside(r, r->load->path, name->text);
    if (*path && r->load->on_file)
        r->load->on_file(r->load->context, *path);
    return *path;
}

bool read_named_file(reader *r, const node *value, named_file *file) {
    term name;
    const char *path;
    if (!locate_named_file(r, value, &name, &path))
        return false;
    text contents;
    if (!read_file(r, path, &contents))
        return blame_file(r, name.location, path);
    if (contents.length > MAX_FILE_BYTES)
        return REJECT(r, name.location, "%.*s is larger than the limit of %d MiB",
                      QUOTE_STRING(name.text), MAX_FILE_MIB);
    *file = (named_file){name.text,
                         contents,
                         {.size = sizeof file->load,
                          .text = contents.start,
                          .text_bytes = contents.length,
                          .allocator = r->memory.allocator}};
    return reader_spend_bytes(r, name.location, contents.length);
}
