/* Lists of items, each repeated as its "for" says. */
#ifndef FORMATS_VALUES_ITEMS_H
#define FORMATS_VALUES_ITEMS_H

#include "formats/values/form.h"

typedef VECTOR(item) item_list;

/* Finds the name of the table in "rows of gates", or in "row North of gates". For the second it
 * also finds the name of the row, which is otherwise empty. */
bool starts_rows(text clause, text *name, text *row);

/* Appends an item for each repeat of each member of `list`. */
bool collect_items(reader *r, const node *list, item_list *items);

/* Reads an item's keys with its variables in scope. */
bool read_item(reader *r, const item *repeat, const form *form, void *definition);

/* Reads every repeat into a definition that starts as a copy of `defaults`, and stores them all in
 * `target` as store_list does. */
bool read_items(reader *r, const node *list, const form *form, const void *defaults,
                size_t item_size, void *target);

/* Defines every item of a section, giving back the memory of each before the next. */
bool define_items(reader *r, const node *list, definer *define);

#endif
