#include "formats/diagrams/xml.h"

#include <expat.h>

enum { MAX_ELEMENTS = 1000000 };

typedef struct tree_builder {
    reader *r;
    XML_Parser parser;
    element *open;
    size_t element_count;
    bool failed;          /* Expat may call again after it is told to stop. */
    const char *encoding; /* The declared encoding, if expat does not know it. */
} tree_builder;

static source_location place_now(const tree_builder *b) {
    return (source_location){(uint32_t)XML_GetCurrentLineNumber(b->parser),
                             (uint32_t)XML_GetCurrentColumnNumber(b->parser) + 1};
}

static void stop_unless(tree_builder *b, bool ok) {
    b->failed = !ok;
    if (b->failed)
        XML_StopParser(b->parser, XML_FALSE);
}

static const char *attribute(reader *r, const char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (same_word(attributes[0], name))
            return reader_copy(r, text_of(attributes[1]));
    return "";
}

static bool add_element(tree_builder *b, const char *name, const char **attributes) {
    if (++b->element_count > MAX_ELEMENTS)
        return REJECT(b->r, place_now(b), "the file passes the limit of %d elements", MAX_ELEMENTS);
    element *added = reader_allocate(b->r, 1, sizeof *added), *parent = b->open;
    if (!added)
        return false;
    *added = (element){reader_copy(b->r, text_of(name)), attribute(b->r, attributes, "id"),
                       attribute(b->r, attributes, "type"), place_now(b), .parent = parent};
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = added;
    parent->last_child = b->open = added;
    return added->name && added->id && added->type;
}

static void on_start(void *context, const char *name, const char **attributes) {
    tree_builder *b = context;
    if (!b->failed)
        stop_unless(b, add_element(b, name, attributes));
}

static void on_text(void *context, const char *characters, int count) {
    tree_builder *b = context;
    if (b->failed)
        return;
    if (b->open->characters.count == 0)
        b->open->text_location = place_now(b);
    stop_unless(b, reader_spend_bytes(b->r, b->open->location, (size_t)count) &&
                       READER_APPEND(b->r, &b->open->characters, characters, (size_t)count));
}

static void on_end(void *context, const char *name) {
    (void)name;
    tree_builder *b = context;
    if (b->failed)
        return;
    stop_unless(b, READER_PUSH(b->r, &b->open->characters, '\0'));
    b->open = b->open->parent;
}

static bool refuse_syntax(const tree_builder *b) {
    enum XML_Error code = XML_GetErrorCode(b->parser);
    if (code == XML_ERROR_NO_MEMORY)
        return reader_out_of_memory(b->r);
    return REJECT(b->r, place_now(b), "this is not valid XML: %s", XML_ErrorString(code));
}

static int on_unknown_encoding(void *context, const char *name, XML_Encoding *unused) {
    (void)unused;
    tree_builder *b = context;
    b->encoding = reader_copy(b->r, text_of(name));
    b->failed = true;
    return XML_STATUS_ERROR;
}

/* With `encoding` null, the file's own declaration counts. */
static bool parse(tree_builder *b, text contents, const char *encoding, const element **root) {
    element *document = b->open = reader_allocate(b->r, 1, sizeof *document);
    if (!document || !(b->parser = XML_ParserCreate(encoding)))
        return reader_out_of_memory(b->r);
    XML_SetUserData(b->parser, b);
    XML_SetElementHandler(b->parser, on_start, on_end);
    XML_SetCharacterDataHandler(b->parser, on_text);
    XML_SetUnknownEncodingHandler(b->parser, on_unknown_encoding, b);
    bool parsed = XML_Parse(b->parser, contents.start, (int)contents.length, true) == XML_STATUS_OK;
    bool ok = !b->failed && (parsed || refuse_syntax(b));
    XML_ParserFree(b->parser);
    *root = document->first_child;
    return ok;
}

bool xml_read(reader *r, text contents, const element **root) {
    tree_builder b = {.r = r};
    return parse(&b, contents, NULL, root) ||
           (b.encoding && decode_text(r, b.encoding, START_OF_FILE, &contents) &&
            parse(&(tree_builder){.r = r}, contents, "UTF-8", root));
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

bool xml_numbers(parsed_diagram *d, const element *element, number_list *numbers) {
    text word;
    source_location where;
    for (source_cursor words = xml_words(element); xml_next_word(&words, &word, &where);)
        if (!append_number(d, numbers, word, where))
            return false;
    return true;
}
