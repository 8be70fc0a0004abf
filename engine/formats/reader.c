#include "formats/reader.h"

#include <string.h>

void *reader_allocate(reader *r, size_t count, size_t item_size) {
    void *block = arena_allocate(r->in_scratch ? &r->scratch : &r->lasting, count, item_size);
    if (!block)
        reader_out_of_memory(r);
    return block;
}

const char *reader_copy(reader *r, text piece) {
    char *copy = reader_allocate(r, piece.length + 1, 1);
    if (copy && piece.length > 0)
        memcpy(copy, piece.start, piece.length);
    return copy;
}

bool pile_add(reader *r, pile *to, const void *items, size_t count, size_t item_size) {
    if (count == 0)
        return true;
    if (to->count + count > to->capacity) {
        size_t capacity = MAX(2 * to->capacity, to->count + count);
        void *grown = reader_allocate(r, capacity, item_size);
        if (!grown)
            return false;
        if (to->count > 0)
            memcpy(grown, to->items, to->count * item_size);
        *to = (pile){grown, to->count, capacity};
    }
    memcpy((char *)to->items + to->count * item_size, items, count * item_size);
    to->count += count;
    return true;
}

void reader_begin_scratch(reader *r) {
    r->in_scratch = true;
}

void reader_end_scratch(reader *r) {
    arena_release(&r->scratch);
    r->draft = (pile){0};
    r->in_scratch = false;
}

bool reader_spend_value(reader *r, source_location where) {
    return ++r->values_spent <= MAX_VALUES ||
           REJECT(r, where, "with its repeats written out, the file passes the limit of %d values",
                  MAX_VALUES);
}

bool reader_spend_bytes(reader *r, source_location where, size_t bytes) {
    r->bytes_spent += bytes;
    return r->bytes_spent <= (size_t)MAX_EXPANDED_MIB * MIB ||
           REJECT(r, where,
                  "with its repeats written out, the file passes the limit of %d MiB of text",
                  MAX_EXPANDED_MIB);
}

bool reader_spend_span(reader *r, span read) {
    return reader_spend_bytes(r, read.written.location,
                              (size_t)(read.written_end - read.written.at));
}

bool reader_mark(reader *r, const void *address, source_location where) {
    return throng_mark(r->builder, address, where.line, where.column, &r->error) == THRONG_OK;
}

bool reader_warn(reader *r, source_location where, const char *message) {
    return reader_mark(r, NULL, where) &&
           throng_add_warning(r->builder, message, &r->error) == THRONG_OK;
}
