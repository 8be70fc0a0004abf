/* Agents as columns. An agent keeps its row for life, and a new one takes the lowest vacant row. */
#ifndef CROWD_COLUMNS_H
#define CROWD_COLUMNS_H

#include "base/shared_writes.h"
#include "crowd/calendar.h"
#include "crowd/slots.h"
#include "plan/kept.h"
#include "simd/simd.h"

enum { MOST_SPARES = 5 }; /* For the keys, and the bars of 256 actions. */

_Static_assert(SLOT_COUNT <= 64, "the slots are the bits of one word");

enum { MOST_CALENDARS = 3 };

/* A column that a system keeps. It grows and moves with the crowd's own. */
typedef struct attachment {
    void *items; /* Null if it is not in use. */
    size_t item_size;
    uint8_t blank;   /* Every byte of a new agent's item. */
    bool is_derived; /* It is rebuilt from other columns, so snapshots leave it out. */
    bool is_timed;   /* Its items are ticks, and it gets a calendar when it is attached. */
    calendar *calendar;
} attachment;

/* A chunk that new agents come into, and how many come into earlier ones. */
typedef struct filled_chunk {
    uint32_t chunk, start;
} filled_chunk;

/* How far a chunk's part of `watchers` can be relied on. */
typedef struct chunk_watch {
    uint64_t moved_words; /* A bit for each word in which an agent has moved since the last flip. */
    bool is_remembered;   /* The other words' watchers were noted at that flip. */
} chunk_watch;

/* The columns' move into larger memory, which starts before they are full. */
typedef struct column_growth {
    size_t start;    /* The population above which it goes on. */
    size_t capacity; /* The new capacity, or 0 if it has not begun. */
    size_t next;     /* The columns before this one have moved. */
    char *items;     /* That one's new memory, or null. */
    uint32_t slices; /* How much of that has been touched. */
} column_growth;

typedef struct columns {
    memory *memory;
    const kernels *kernels;
    team *team;      /* Each row is first touched by the worker that owns its chunk. */
    size_t capacity; /* A multiple of 64, as is `used`. */
    size_t used;     /* No agent is at or above this row. */
    size_t population;
    column_growth growth;
    size_t first_cleared,
        end_cleared; /* The rows between have never been used, and have no facts. */

    uint32_t *cursors;
    uint32_t *due;     /* The tick of its next move, or NEVER. Write it with set_due. */
    uint32_t *serials; /* The tick in which its action began. */
    uint32_t *numbers;
    /* One column for each word of a situation's state: the facts, none for the globals, then a bit
     * for each barred action. */
    uint64_t **words;
    uint32_t word_count;
    /* The next three, and the words of bars, are null until something needs them. */
    uint64_t *keys;
    kept_plan *kept;
    attachment attached[SLOT_COUNT];
    uint64_t attached_slots; /* A bit for each that columns_attach has allocated. */

    /* Columns that are allocated in advance, for keys and bars to take when they are first used. */
    uint64_t *spares[MOST_SPARES];
    uint32_t spare_count;

    /* The first calendar is of `due`, and each other is of the attached column in its slot. */
    calendar calendars[MOST_CALENDARS];
    slot calendar_slots[MOST_CALENDARS];
    uint32_t calendar_count;

    /* Bitmaps. */
    uint64_t *vacant;
    uint64_t *selected;  /* Scratch for one phase, which marks the rows that it will work on. */
    uint64_t *rechecks;  /* The agent's facts have changed under its `while`. */
    uint64_t *completed; /* The host has completed its action since the last tick. */
    uint64_t *watchers;  /* A flip may wake the agent; see flips.c. */
    chunk_watch *watches;
    uint64_t *open_chunks; /* A bit for each chunk that may have a vacant row. */
    filled_chunk *filling; /* Scratch for spawning. */
    bool *chunks_waiting;  /* For each busy chunk, whether its agents have yet to move. */
} columns;

/* On failure, too, the caller releases the columns. */
bool columns_init(columns *columns, memory *memory, team *team, const kernels *kernels,
                  const domain *domain);
void columns_release(columns *columns);

/* Each makes room for this many agents in all. The first is for a known peak. The second is for a
 * crowd that may go on growing, and does a part of the next growth if room is running short. */
bool columns_reserve(columns *columns, size_t agents);
bool columns_make_room(columns *columns, size_t agents);
/* Allocates the spares, with this many rows touched. They last until the columns next grow. */
bool columns_reserve_spares(columns *columns, const domain *domain, size_t rows);
/* Allocates one of the optional columns, zeroed, unless it exists. */
bool columns_add(columns *columns, void *column_address, size_t item_size);
/* Allocates the column that `attached[slot]` describes, blank. */
bool columns_attach(columns *columns, slot slot);
/* Blanks these rows of the attached columns. */
void columns_blank(const columns *columns, const uint32_t *rows, size_t count);

/* An empty crowd takes over the agents of `old`, in two steps. The first gives it the columns that
 * `old` lacks, and may fail. The second swaps the rest, except for bars and kept plans. */
bool columns_prepare_takeover(columns *fresh, const columns *old, uint32_t old_fact_words);
void columns_take_over(columns *fresh, columns *old, uint32_t old_fact_words, uint32_t now);

/* Touches the rows from `first` to `end` that are not yet in use, and clears their facts. */
void columns_touch(columns *columns, size_t first, size_t end);
/* Raises `used` to `end`. Only the last 64 rows may be left without agents, and are cleared. */
void columns_use_up_to(columns *columns, size_t end);
/* Lowers `used` past any vacant rows at the top. */
void columns_trim(columns *columns, uint32_t now);

/* These three do as much for every calendar. */
void columns_update_calendars(columns *columns, uint32_t now);
uint64_t columns_next_tick(columns *columns, uint64_t tick);
void columns_validate_calendars(const columns *columns, uint32_t now);

/* Runs its body for each row that has an agent. */
#define FOR_AGENTS(row, columns)                                                                   \
    for (uint32_t row = 0; (row) < (columns)->used; (row)++)                                       \
        if (!bit_get((columns)->vacant, row))

static inline calendar *due_calendar(columns *columns) {
    return &columns->calendars[0];
}

/* Safe on several threads at once, for different rows, as is the next. */
static inline void set_due(columns *columns, uint32_t row, uint32_t tick, uint32_t now) {
    columns->due[row] = tick;
    calendar_mark(due_calendar(columns), row, now);
}

/* Writes an item of an attached column that is timed. */
static inline void set_tick(const columns *columns, slot slot, uint32_t row, uint32_t tick,
                            uint32_t now) {
    ((uint32_t *)columns->attached[slot].items)[row] = tick;
    calendar_mark(columns->attached[slot].calendar, row, now);
}

/* Each of these two gives how many rows have the tick `now`, and leaves them in the calendar. */
static inline size_t find_due(columns *columns, uint32_t now) {
    return calendar_find(due_calendar(columns), &(tick_column){columns->due, columns->used, now});
}

static inline size_t find_ticks(const columns *columns, slot slot, uint32_t now) {
    const attachment *column = &columns->attached[slot];
    return calendar_find(column->calendar, &(tick_column){column->items, columns->used, now});
}

static inline void forget_kept_plan(const columns *columns, uint32_t row) {
    if (columns->kept)
        columns->kept[row] = (kept_plan){0};
}

static inline size_t chunk_count(const columns *columns) {
    return chunks_for(columns->used);
}

static inline size_t count_selected(const columns *columns) {
    size_t count = 0;
    for (size_t word = 0; word < columns->used / 64; word++)
        count += columns->selected[word] ? count_bits(columns->selected[word]) : 0;
    return count;
}

static inline uint64_t key_at(const columns *columns, uint32_t row) {
    return columns->keys ? columns->keys[row] : columns->numbers[row];
}

/* The row of an agent that is here or has only just left; otherwise THRONG_NONE. */
static inline uint32_t last_row_of(const columns *columns, throng_agent agent) {
    uint32_t row = (uint32_t)agent - 1;
    return row < columns->used && columns->numbers[row] == agent >> 32 && columns->cursors[row] != 0
               ? row
               : THRONG_NONE;
}

static inline uint32_t row_of(const columns *columns, throng_agent agent) {
    uint32_t row = last_row_of(columns, agent);
    return row != THRONG_NONE && !bit_get(columns->vacant, row) ? row : THRONG_NONE;
}

#endif
