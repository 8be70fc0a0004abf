/* Lists of items, each repeated as its "for" says. */
#ifndef FORMATS_ITEMS_H
#define FORMATS_ITEMS_H

#include "formats/expand.h"
#include "formats/form.h"

/* One repeat of an item. */
typedef struct item {
    const node *written;
    binding *scope;
} item;

/* Finds the name of the table in "rows of gates". */
bool starts_rows(text clause, text *name);

/* Appends an item for each repeat of each member of `list`. */
bool collect_items(reader *r, const node *list, pile *items);

/* Reads an item's keys with its variables in scope. */
bool read_item(reader *r, const item *repeat, const form *shape, void *definition);

/* Reads every repeat into an array of zeroed definitions. Null on failure. */
void *read_items(reader *r, const node *list, const form *shape, size_t item_size, size_t *count);

/* Reads one item and hands it to the builder. */
typedef bool definer(reader *r, const item *repeat);

/* Defines every item of a section, giving back the memory of each before the next. */
bool define_items(reader *r, const node *list, definer *define);

#endif
