/* What every stage of reading shares: the builder, the error, memory and the limits.
 *
 * A call that returns false or null has described the failure in the reader's `error`. */
#ifndef FORMATS_READER_H
#define FORMATS_READER_H

#include "base/arena.h"
#include "base/assert.h"
#include "formats/text/dates.h"
#include "formats/yaml/span.h"
#include "throng/formats.h"

/* docs/scenario.md states these limits. */
enum {
    MAX_FILE_MIB = 32,
    MAX_NESTING = 32,
    MAX_ANCHORS = 65536,
    MAX_KEY_BYTES = 1024,
    MAX_VARIABLES = 16,
    MAX_NAMED = 256, /* The most parameters, tables, and columns in one table. */
    MAX_RANGES_IN_TAG = 8,
    MAX_VALUES = 5000000, /* Counted for the tree, and again for its expansion. */
    MAX_EXPANDED_MIB = 256,
    MIB = 1 << 20
};

typedef VECTOR(char) char_list;
typedef VECTOR(const char *) string_list;
typedef VECTOR(double) number_list;

typedef struct reader {
    const throng_load_def *load;
    throng_builder *builder;
    throng_error error;
    memory memory;
    arena lasting, scratch;
    bool in_scratch;         /* Allocations come from `scratch`. */
    char_list term_text;     /* The term that is being put together. */
    const struct node *root; /* The whole scenario. */
    struct binding *scope;   /* The innermost variables. */
    VECTOR(struct table) tables;
    struct heights *level_heights; /* The floor's polygons. Null until the floor is read. */
    double origin;                 /* The time of day at which the run starts. */
    const char *origin_text;       /* That time as written, or null if the file does not say. */
    date origin_date;              /* The run's date, or else the first date that any time has. */
    bool origin_is_dated;          /* `starts` itself gave the date. */
    VECTOR(struct bare_time) bare_times;
    bool respelt;   /* Composing has changed some text. */
    bool names_row; /* The error names the row of a table already. */
    size_t values_spent, bytes_spent;
} reader;

/* The reader refers to itself, so it must stay where it is. */
void reader_open(reader *r, const throng_allocator *allocator);
/* Releases the reader's memory. Unless `ok`, it passes on the reader's error. */
throng_status reader_close(reader *r, bool ok, throng_error *error);

/* Describes bad input, given a location and then what printf takes, and is false. */
#define REJECT(r, ...) (describe_error(&(r)->error, THRONG_BAD_INPUT, __VA_ARGS__), false)

/* For qsort: -1, 0 or 1. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* The arguments of a "%.*s" that quotes a null-terminated string. */
#define QUOTE_STRING(string) QUOTE(text_of(string))

static inline bool reader_out_of_memory(reader *r) {
    return OUT_OF_MEMORY(&r->error) == THRONG_OK;
}

/* The block is zeroed, and needs no release. */
void *reader_allocate(reader *r, size_t count, size_t item_size);
/* The copy is null-terminated. */
const char *reader_copy(reader *r, text piece);

bool reader_append(reader *r, void *items_address, size_t *count, size_t *capacity,
                   const void *added, size_t added_count, size_t item_size);

/* These add to a VECTOR that lives in the reader's memory, and so needs no release. */
#define READER_APPEND(r, vector, added, added_count)                                               \
    reader_append(r, &(vector)->items, &(vector)->count, &(vector)->capacity, added, added_count,  \
                  sizeof(__typeof__(*(vector)->items)))
#define READER_PUSH(r, vector, ...)                                                                \
    READER_APPEND(r, vector, ((__typeof__(*(vector)->items)[]){__VA_ARGS__}), 1)

/* What is allocated between these two is given back by the second. */
void reader_begin_scratch(reader *r);
void reader_end_scratch(reader *r);

/* Expansion pays for all that it reads and writes, which bounds both its time and its memory. */
bool reader_spend_value(reader *r, source_location where);
bool reader_spend_bytes(reader *r, source_location where, size_t bytes);
bool reader_spend_span(reader *r, span read);

/* As throng_mark. */
bool reader_mark(reader *r, const void *address, source_location where);

/* Adds a warning. Call it only between definitions, since it forgets the marks. */
__attribute__((format(printf, 3, 4))) bool reader_warn(reader *r, source_location where,
                                                       const char *format, ...);

#endif
