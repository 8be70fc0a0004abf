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

static bool read_xml(parsed_diagram *d, text contents) {
    const element *root;
    if (!xml_read(d->r, contents, &root))
        return false;
    if (same_word(root->name, "smile"))
        return read_genie(d, root);
    if (same_word(root->name, "BIF"))
        return read_bifxml(d, root);
    return REJECT(d->r, root->location, "expected GeNIe's <smile> or BIFXML's <BIF>, not <%.*s>",
                  QUOTE_STRING(root->name));
}

throng_status throng_read_diagram(const throng_load_def *def, throng_diagram **diagram,
                                  throng_error *error) {
    REQUIRE(error, def && diagram);
    ACCEPT_DEF(error, def, throng_default_load());
    REQUIRE(error, def->path || def->text);
    reader r;
    reader_open(&r, &def->allocator);
    parsed_diagram d = {.r = &r};
    text contents;
    bool ok = read_input(&r, def, "", &contents) &&
              (is_xml(contents) ? read_xml(&d, contents) : read_hugin(&d, contents)) &&
              create_diagram(&d, diagram);
    return reader_close(&r, ok, error);
}
