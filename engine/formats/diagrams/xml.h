/* An XML file as a tree, with just what the diagram formats use. */
#ifndef FORMATS_DIAGRAMS_XML_H
#define FORMATS_DIAGRAMS_XML_H

#include "formats/diagrams/parsed.h"

typedef struct element {
    const char *name;
    const char *id, *type; /* Attributes, empty if absent. */
    source_location location, text_location;
    char_list characters; /* The element's text, which ends in a zero byte. */
    struct element *parent, *first_child, *last_child, *next;
} element;

bool xml_read(reader *r, text contents, const element **root);

/* The first of this element and its later siblings that has the name; or null. */
const element *xml_find(const element *first, const char *name);
static inline const element *xml_child(const element *parent, const char *name) {
    return xml_find(parent->first_child, name);
}

/* These two take null as an element with no text. */
text xml_text(const element *element);
source_cursor xml_words(const element *element);
/* Takes the next word, and returns false once there are no more. */
bool xml_next_word(source_cursor *words, text *word, source_location *where);

bool xml_numbers(parsed_diagram *d, const element *element, number_list *numbers);

#define FOR_CHILDREN(child, parent, name)                                                          \
    for (const element *(child) = xml_find((parent)->first_child, name); child;                    \
         (child) = xml_find((child)->next, name))

#endif
