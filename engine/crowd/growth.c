/* Giving the columns more room. To copy them all when the last row is taken would stall that tick.
 * So they move one by one as the last rows are taken, each into memory that has been touched a
 * slice at a time. */
#include "crowd/column.h"

#include <string.h>

enum { SLICES_A_COLUMN = 16 };

/* Fewer rows than this are copied in no time. */
enum { LEAST_GRADUAL_ROWS = 1 << 15 };

typedef struct laying {
    column column;
    char *items;
    const char *old; /* Null to make the rows in use blank. */
    size_t used, rows;
} laying;

static void lay_chunks(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const laying *job = context;
    size_t size = job->column.item_size;
    size_t first = begin * CHUNK_ROWS, last = MIN(end * CHUNK_ROWS, job->rows);
    size_t filled = MAX(first, MIN(last, job->used));
    if (job->old)
        memcpy(job->items + first * size, job->old + first * size, (filled - first) * size);
    else
        memset(job->items + first * size, job->column.blank, (filled - first) * size);
    memory_touch(job->items, filled, last, size);
}

static void move_column(columns *columns, laying *job) {
    parallel_for_owners(columns->team, chunks_for(job->rows), job->rows, lay_chunks, job);
    memory_release(columns->memory, items_of(job->column));
    memcpy(job->column.address, &job->items, sizeof job->items);
}

bool lay_column(columns *columns, column column, const char *old, size_t capacity, size_t used,
                size_t rows) {
    laying job = {column, memory_allocate(columns->memory, capacity, column.item_size), old, used,
                  MAX(used, rows)};
    if (job.items)
        move_column(columns, &job);
    return job.items;
}

/* With two even on one thread, the pass is timed as one that threads could share. */
static size_t owner_count(const columns *columns) {
    return MAX(columns->team->size, 2);
}

/* Touches the next slice of each owner's rows. */
static void touch_slice(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    columns *columns = context;
    const column_growth *growth = &columns->growth;
    size_t rows = columns->capacity / owner_count(columns) / SLICES_A_COLUMN;
    for (size_t owner = begin; owner < end; owner++) {
        size_t first = (owner * SLICES_A_COLUMN + growth->slices) * rows;
        memory_touch(growth->items, first, first + rows,
                     column_at(columns, growth->next).item_size);
    }
}

static bool allocate_next(columns *columns, column column) {
    column_growth *growth = &columns->growth;
    return growth->items ||
           (growth->items = memory_allocate(columns->memory, growth->capacity, column.item_size));
}

/* Moves the next column into its new memory, with the rows up to `rows` touched. */
static bool move_next(columns *columns, size_t rows) {
    column_growth *growth = &columns->growth;
    column column = column_at(columns, growth->next);
    if (items_of(column)) {
        if (!allocate_next(columns, column))
            return false;
        move_column(columns, &(laying){column, growth->items, items_of(column), columns->used,
                                       MAX(columns->used, rows)});
    }
    columns->end_cleared = 0;
    growth->next++;
    growth->items = NULL;
    growth->slices = 0;
    return true;
}

static size_t bytes_a_row(columns *columns, size_t column_count) {
    size_t bytes = 0;
    for (size_t i = 0; i < column_count; i++)
        bytes += items_of(column_at(columns, i)) ? column_at(columns, i).item_size : 0;
    return bytes;
}

/* Does this share of the whole growth, in all. */
static bool grow_partly(columns *columns, double share) {
    column_growth *growth = &columns->growth;
    size_t count = FIXED_COLUMNS + columns->word_count;
    double bytes =
        share * (double)bytes_a_row(columns, count) - (double)bytes_a_row(columns, growth->next);
    while (growth->next < count) {
        column column = column_at(columns, growth->next);
        double size = items_of(column) ? (double)column.item_size : 0;
        for (; size > 0 && growth->slices < MIN(bytes / size, 1) * SLICES_A_COLUMN;
             growth->slices++) {
            if (!allocate_next(columns, column))
                return false;
            parallel_for_owners(columns->team, owner_count(columns), columns->capacity, touch_slice,
                                columns);
        }
        if (bytes < size)
            break;
        if (!move_next(columns, 0))
            return false;
        bytes -= size;
    }
    return true;
}

static bool grow_bitmap(columns *columns, uint64_t **bitmap, size_t capacity, int fill) {
    return memory_extend(columns->memory, bitmap, columns->capacity / 64, capacity / 64,
                         sizeof **bitmap, fill);
}

/* The slack saves a full crowd from being copied as soon as someone else arrives. For a crowd with
 * very many facts, it takes about as much memory as one word of them. */
static size_t slack_for(const columns *columns, size_t agents) {
    size_t words = 0;
    FOR_ARRAY(word, columns->words, columns->word_count)
        words += *word != NULL;
    return agents / MAX(16, words);
}

/* A growth that is under way goes on, if it makes room enough. */
static void plan_growth(columns *columns, size_t agents) {
    column_growth *growth = &columns->growth;
    size_t slack = slack_for(columns, agents);
    size_t wanted = memory_fit_huge_pages(agents + slack / 2, agents + slack, sizeof(uint32_t));
    if (wanted <= growth->capacity)
        return;
    release_spares(columns);
    memory_release(columns->memory, growth->items);
    *growth = (column_growth){.start = growth->start,
                              .capacity = words_for(MAX(wanted, columns->capacity / 2 * 3)) * 64};
}

static bool grow(columns *columns, size_t agents) {
    column_growth *growth = &columns->growth;
    plan_growth(columns, agents);
    while (growth->next < FIXED_COLUMNS + columns->word_count)
        if (!move_next(columns, agents))
            return false;
    size_t capacity = growth->capacity;
    if (!reserve_calendars(columns, capacity) ||
        !grow_bitmap(columns, &columns->vacant, capacity, 0xFF) ||
        !grow_bitmap(columns, &columns->selected, capacity, 0) ||
        !grow_bitmap(columns, &columns->rechecks, capacity, 0) ||
        !grow_bitmap(columns, &columns->completed, capacity, 0) ||
        !grow_bitmap(columns, &columns->watchers, capacity, 0) ||
        !memory_extend(columns->memory, &columns->watches, 0, chunks_for(capacity),
                       sizeof *columns->watches, 0) ||
        !memory_extend(columns->memory, &columns->open_chunks, 0, words_for(chunks_for(capacity)),
                       sizeof *columns->open_chunks, 0xFF) ||
        !memory_resize(columns->memory, &columns->filling, 0, chunks_for(capacity) + 1,
                       sizeof *columns->filling) ||
        !memory_resize(columns->memory, &columns->chunks_waiting, 0, chunks_for(capacity),
                       sizeof *columns->chunks_waiting))
        return false;
    columns->capacity = capacity;
    *growth =
        (column_growth){.start = MAX(capacity - capacity / 8, agents + (capacity - agents) / 4)};
    return true;
}

bool columns_reserve(columns *columns, size_t agents) {
    if (agents > columns->capacity && !grow(columns, agents))
        return false;
    columns->growth.start = MAX(columns->growth.start, agents);
    return true;
}

bool columns_make_room(columns *columns, size_t agents) {
    size_t start = columns->growth.start;
    if (agents > columns->capacity)
        return grow(columns, agents);
    if (agents <= start || columns->capacity < LEAST_GRADUAL_ROWS)
        return true;
    plan_growth(columns, agents);
    return grow_partly(columns, (double)(agents - start) / (double)(columns->capacity - start));
}
