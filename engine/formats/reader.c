#include "formats/reader.h"

void reader_open(reader *r, const throng_allocator *allocator) {
    *r = (reader){.memory = memory_from(allocator),
                  .lasting.memory = &r->memory,
                  .scratch.memory = &r->memory};
}

throng_status reader_close(reader *r, bool ok, throng_error *error) {
    ASSERT(ok || r->error.status != THRONG_OK, "every failure is described");
    arena_release(&r->lasting);
    if (!ok && error)
        *error = r->error;
    return ok ? THRONG_OK : r->error.status;
}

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

bool reader_append(reader *r, void *items_address, size_t *count, size_t *capacity,
                   const void *added, size_t added_count, size_t item_size) {
    char *items;
    memcpy(&items, items_address, sizeof items);
    if (*count + added_count > *capacity) {
        size_t wanted = MAX(2 * *capacity, *count + added_count);
        char *grown = reader_allocate(r, wanted, item_size);
        if (!grown)
            return false;
        items = *count > 0 ? memcpy(grown, items, *count * item_size) : grown;
        memcpy(items_address, &items, sizeof items);
        *capacity = wanted;
    }
    if (added_count > 0)
        memcpy(items + *count * item_size, added, added_count * item_size);
    *count += added_count;
    return true;
}

void reader_begin_scratch(reader *r) {
    ASSERT(!r->in_scratch, "uses of scratch memory do not nest");
    r->in_scratch = true;
}

void reader_end_scratch(reader *r) {
    arena_release(&r->scratch);
    r->term_text = (char_list){0};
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

bool reader_warn(reader *r, source_location where, const char *format, ...) {
    char message[sizeof r->error.message];
    va_list values;
    va_start(values, format);
    text_vprint(message, sizeof message, format, values);
    va_end(values);
    return reader_mark(r, NULL, where) &&
           throng_add_warning(r->builder, message, &r->error) == THRONG_OK;
}
