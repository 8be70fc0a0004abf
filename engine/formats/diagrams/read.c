/* A diagram file of any of the three formats, which differ from their first mark on. */
#include "base/definition.h"
#include "formats/diagrams/xml.h"
#include "formats/file.h"
#include "throng/formats.h"

/* Looks past a byte order mark, and the zeros of UTF-16, which expat reads by itself. */
static bool is_xml(text contents) {
    for (size_t i = 0; i < contents.length; i++)
        if (contents.start[i] > ' ' && contents.start[i] <= '~')
            return contents.start[i] == '<';
    return false;
}

static bool read_xml(sketch *s, text contents) {
    const element *root;
    if (!xml_read(s->r, contents, &root))
        return false;
    if (same_word(root->name, "smile"))
        return read_genie(s, root);
    if (same_word(root->name, "BIF"))
        return read_bifxml(s, root);
    return REJECT(s->r, root->location, "expected GeNIe's <smile> or BIFXML's <BIF>, not <%.*s>",
                  QUOTE_STRING(root->name));
}

static bool read_diagram(reader *r, const throng_load_def *def, throng_diagram **diagram) {
    sketch *s = reader_allocate(r, 1, sizeof *s);
    text contents = {def->text, def->text_bytes};
    if (!s || (!def->text && !read_file(r, def->path, &contents)))
        return false;
    if (contents.length > MAX_FILE_BYTES)
        return REJECT(r, ((source_location){1, 1}), "the file is larger than the limit of %d MiB",
                      MAX_FILE_MIB);
    s->r = r;
    return (is_xml(contents) ? read_xml(s, contents) : read_hugin(s, contents)) &&
           sketch_finish(s, &def->allocator, diagram);
}

throng_status throng_read_diagram(const throng_load_def *def, throng_diagram **diagram,
                                  throng_error *error) {
    REQUIRE(error, def && diagram);
    ACCEPT_DEF(error, def, throng_default_load());
    REQUIRE(error, def->path || def->text);
    memory own = memory_from(&def->allocator);
    reader r = {.lasting.memory = &own};
    bool ok = read_diagram(&r, def, diagram);
    arena_release(&r.lasting);
    if (!ok && error)
        *error = r.error;
    return ok ? THRONG_OK : r.error.status;
}
