/* What every stage of reading shares: the builder, the error, memory and the limits.
 *
 * A call that returns false or null has described the failure in the reader's `error`. */
#ifndef FORMATS_READER_H
#define FORMATS_READER_H

#include "base/arena.h"
#include "base/error.h"
#include "base/text.h"
#include "formats/dates.h"
#include "formats/span.h"
#include "throng/formats.h"

/* docs/scenario.md states these. */
enum {
    MAX_FILE_MIB = 32,
    MAX_NESTING = 32,
    MAX_ANCHORS = 65536,
    MAX_KEY_BYTES = 1024,
    MAX_VARIABLES = 16,
    MAX_NAMED = 256, /* Parameters, tables, and the columns of one. */
    MAX_RANGES_IN_TAG = 8,
    MAX_VALUES = 5000000, /* Once for the tree, and again for what it expands to. */
    MAX_EXPANDED_MIB = 256,
    MIB = 1 << 20
};

/* A growing array in the reader's memory, so it needs no release. All zeros is an empty one. */
typedef struct pile {
    void *items;
    size_t count, capacity;
} pile;

typedef struct reader {
    const throng_load_def *load;
    throng_builder *builder;
    throng_error error;
    arena lasting, scratch;
    bool in_scratch;
    pile draft;              /* The characters of the term being put together. */
    const struct node *root; /* Of the scenario. */
    struct binding *scope;   /* The innermost variables. */
    pile tables;
    struct heights *level_heights; /* The floor's polygons. Null until the floor is read. */
    double origin;                 /* The time of day at which the run starts, */
    const char *origin_text;       /* as written, or null if the file does not say. */
    date origin_date;              /* Its date, or else the first that any time has. */
    bool origin_is_dated;          /* `starts` itself gave that. */
    pile bare_times;
    bool respelt;    /* Composing has changed some text. */
    bool blamed_row; /* The error names the row of a table already. */
    size_t values_spent, bytes_spent;
} reader;

/* Describes bad input, and is false. */
#define REJECT(r, where, ...)                                                                      \
    (describe_error(&(r)->error, THRONG_BAD_INPUT, where, __VA_ARGS__), false)

/* The arguments of a "%.*s" that quotes a null-terminated string. */
#define QUOTE_STRING(string) QUOTE(text_of(string))

static inline bool reader_out_of_memory(reader *r) {
    (void)OUT_OF_MEMORY(&r->error);
    return false;
}

/* Zeroed. */
void *reader_allocate(reader *r, size_t count, size_t item_size);
/* Null-terminated. */
const char *reader_copy(reader *r, text piece);
bool pile_add(reader *r, pile *to, const void *items, size_t count, size_t item_size);

/* What is allocated between these two is given back by the second. */
void reader_begin_scratch(reader *r);
void reader_end_scratch(reader *r);

/* Expansion pays for all that it reads and writes, which bounds both its time and its memory. */
bool reader_spend_value(reader *r, source_location where);
bool reader_spend_bytes(reader *r, source_location where, size_t bytes);
bool reader_spend_span(reader *r, span read);

bool reader_mark(reader *r, const void *address, source_location where);

/* Only between definitions, since it forgets the marks. */
bool reader_warn(reader *r, source_location where, const char *message);

#endif
