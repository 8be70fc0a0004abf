#include "changes.h"

#include <stdlib.h>

bool reserve_change(change_list *self) {
    if (self->count < self->capacity)
        return true;
    size_t capacity = 2 * self->capacity + 8;
    change *items = realloc(self->items, capacity * sizeof *items);
    if (items) {
        self->items = items;
        self->capacity = capacity;
    }
    return items;
}

void insert_change(change_list *self, size_t index, change added) {
    assert(self->count < self->capacity && index <= self->count);
    change *place = &self->items[index];
    memmove(place + 1, place, (self->count++ - index) * sizeof *place);
    *place = added;
}

void remove_change(change_list *self, size_t index) {
    change *place = &self->items[index];
    json_decref(place->toggle);
    json_decref(place->parameters);
    throng_builder_destroy(place->builder);
    memmove(place, place + 1, (--self->count - index) * sizeof *place);
}

void clear_changes(change_list *self) {
    while (self->count > 0)
        remove_change(self, self->count - 1);
    free(self->items);
    *self = (change_list){0};
}

change version_from(reading *read, uint64_t ticks) {
    change version = {ticks, .builder = read->builder, .parameters = read->parameters};
    read->builder = NULL;
    read->parameters = NULL;
    return version;
}

const change *version_after(const change_list *self, size_t applied) {
    assert(applied > 0);
    while (!self->items[--applied].builder)
        continue;
    return &self->items[applied];
}

json_t *changes_json(const change_list *self) {
    json_t *list = json_array();
    for (size_t i = 1; i < self->count; i++) {
        const change *each = &self->items[i];
        if (!each->is_hidden)
            list = with_item(list, json_pack("{s:I, s:o?}", "ticks", (json_int_t)each->ticks,
                                             "switch", json_deep_copy(each->toggle)));
    }
    return list;
}
