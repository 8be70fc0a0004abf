#include "formats/diagrams/xml.h"

#include <expat.h>

enum { MAX_ELEMENTS = 1000000 };

typedef struct growth {
    reader *r;
    XML_Parser parser;
    element *open;
    size_t element_count;
    bool failed;          /* Expat may call again after it is told to stop. */
    const char *encoding; /* Declared, and not one of the four that expat knows. */
} growth;

static source_location place_now(const growth *g) {
    return (source_location){(uint32_t)XML_GetCurrentLineNumber(g->parser),
                             (uint32_t)XML_GetCurrentColumnNumber(g->parser) + 1};
}

static void stop_unless(growth *g, bool ok) {
    g->failed = !ok;
    if (g->failed)
        XML_StopParser(g->parser, XML_FALSE);
}

static const char *attribute(reader *r, const char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (same_word(attributes[0], name))
            return reader_copy(r, text_of(attributes[1]));
    return "";
}

static bool add_element(growth *g, const char *name, const char **attributes) {
    if (++g->element_count > MAX_ELEMENTS)
        return REJECT(g->r, place_now(g), "the file passes the limit of %d elements", MAX_ELEMENTS);
    element *added = reader_allocate(g->r, 1, sizeof *added), *parent = g->open;
    if (!added)
        return false;
    *added = (element){reader_copy(g->r, text_of(name)), attribute(g->r, attributes, "id"),
                       attribute(g->r, attributes, "type"), place_now(g), .parent = parent};
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = added;
    parent->last_child = g->open = added;
    return added->name && added->id && added->type;
}

static void on_start(void *context, const char *name, const char **attributes) {
    growth *g = context;
    if (!g->failed)
        stop_unless(g, add_element(g, name, attributes));
}

static void on_text(void *context, const char *characters, int count) {
    growth *g = context;
    if (g->failed)
        return;
    if (g->open->characters.count == 0)
        g->open->text_location = place_now(g);
    stop_unless(g, reader_spend_bytes(g->r, g->open->location, (size_t)count) &&
                       pile_add(g->r, &g->open->characters, characters, (size_t)count, 1));
}

static void on_end(void *context, const char *name) {
    (void)name;
    growth *g = context;
    if (g->failed)
        return;
    stop_unless(g, pile_add(g->r, &g->open->characters, "", 1, 1));
    g->open = g->open->parent;
}

static bool refuse_syntax(const growth *g) {
    enum XML_Error code = XML_GetErrorCode(g->parser);
    if (code == XML_ERROR_NO_MEMORY)
        return reader_out_of_memory(g->r);
    return REJECT(g->r, place_now(g), "this is not valid XML: %s", XML_ErrorString(code));
}

static int on_unknown_encoding(void *context, const char *name, XML_Encoding *unused) {
    (void)unused;
    growth *g = context;
    g->encoding = reader_copy(g->r, text_of(name));
    g->failed = true;
    return XML_STATUS_ERROR;
}

/* With `encoding` null, the file's own declaration counts. */
static bool parse(growth *g, text contents, const char *encoding, const element **root) {
    element *document = g->open = reader_allocate(g->r, 1, sizeof *document);
    if (!document || !(g->parser = XML_ParserCreate(encoding)))
        return reader_out_of_memory(g->r);
    XML_SetUserData(g->parser, g);
    XML_SetElementHandler(g->parser, on_start, on_end);
    XML_SetCharacterDataHandler(g->parser, on_text);
    XML_SetUnknownEncodingHandler(g->parser, on_unknown_encoding, g);
    bool parsed = XML_Parse(g->parser, contents.start, (int)contents.length, true) == XML_STATUS_OK;
    bool ok = !g->failed && (parsed || refuse_syntax(g));
    XML_ParserFree(g->parser);
    *root = document->first_child;
    return ok;
}

bool xml_read(reader *r, text contents, const element **root) {
    growth g = {.r = r};
    return parse(&g, contents, NULL, root) ||
           (g.encoding && sketch_decode(r, g.encoding, (source_location){1, 1}, &contents) &&
            parse(&(growth){.r = r}, contents, "UTF-8", root));
}

const element *xml_find(const element *first, const char *name) {
    while (first && !same_word(first->name, name))
        first = first->next;
    return first;
}

source_cursor xml_words(const element *element) {
    return element ? (source_cursor){element->characters.items, element->text_location}
                   : (source_cursor){.at = ""};
}

text xml_text(const element *element) {
    return text_trim(text_of(xml_words(element).at));
}

bool xml_next_word(source_cursor *words, text *word, source_location *where) {
    cursor_skip(words, BLANKS, 0);
    *where = words->location;
    *word = cursor_take(words, strcspn(words->at, BLANKS));
    return word->length > 0;
}

bool xml_numbers(sketch *s, const element *element, pile *numbers) {
    text word;
    source_location where;
    for (source_cursor words = xml_words(element); xml_next_word(&words, &word, &where);)
        if (!sketch_add_number(s, numbers, word, where))
            return false;
    return true;
}
