/* The lock-free table: it numbers immutable records from 1, by whole key.
 *
 * A writer fills a record of its own, then publishes its number into a slot by compare-and-swap.
 * Of several writers with one key exactly one wins, the rest get its number, and nobody waits.
 * Only table_find and table_insert may run on several threads at once. */
#ifndef BASE_TABLE_H
#define BASE_TABLE_H

#include "base/memory.h"
#include "base/random.h"

#include <stdatomic.h>

/* A record is any struct of TABLE_RECORD_BYTES that starts with this. */
typedef struct table_key {
    uint64_t bits;
    uint32_t owner;
    uint32_t label; /* Not part of the key: the record's to use. */
} table_key;

enum {
    TABLE_RECORD_BYTES = 32,
    TABLE_SLOTS_PER_RECORD = 8, /* A second probe is a mispredicted branch, so stay sparse. */
    TABLE_BYTES_PER_RECORD = TABLE_RECORD_BYTES + TABLE_SLOTS_PER_RECORD * 4,
    TABLE_MOST_RECORDS = 1 << 28
};

/* The larger arrays that a table will move to, and how far they are ready. */
typedef struct table_growth {
    void *records;
    _Atomic uint32_t *slots;
    uint32_t capacity; /* 0 unless the table is growing. */
    uint32_t cleared_slots, copied_records;
} table_growth;

/* All zeros is an empty table that cannot yet be searched. Record 0 is all zeros. */
typedef struct table {
    void *records;
    _Atomic uint32_t *slots;
    uint32_t capacity; /* A power of two. */
    uint32_t slot_mask, slot_shift;
    uint32_t evicted_slots;
    table_growth growth;

    /* Writers change these, so they share no cache line with anything that readers need. */
    char gap_before[CACHE_LINE];
    _Atomic uint32_t reserved;
    _Atomic uint32_t lost_races; /* Inserts that another writer beat to the same key. */
    char gap_after[CACHE_LINE];
} table;

static inline const table_key *table_record(const table *table, uint32_t number) {
    return (const void *)((const char *)table->records + (size_t)number * TABLE_RECORD_BYTES);
}

/* The top bits of a product depend on all of the bits that went into it. */
static inline uint32_t table_first_slot(const table *table, uint32_t owner, uint64_t bits) {
    return (uint32_t)((bits * UINT64_C(0xD6E8FEB86659FD93) + owner * GOLDEN_RATIO) >>
                      table->slot_shift);
}

/* A copy to search through, which a hot loop can keep in registers. */
static inline table table_view(const table *table) {
    return (struct table){.records = table->records,
                          .slots = table->slots,
                          .slot_mask = table->slot_mask,
                          .slot_shift = table->slot_shift};
}

/* The number of the record with this key, or 0 if there is none. */
static inline uint32_t table_find(const table *table, uint32_t owner, uint64_t bits) {
    for (uint32_t at = table_first_slot(table, owner, bits);; at = (at + 1) & table->slot_mask) {
        uint32_t number = atomic_load_explicit(&table->slots[at], memory_order_acquire);
        const table_key *key = table_record(table, number);
        if (__builtin_expect(key->owner == owner && key->bits == bits, 1) || number == 0)
            return number;
    }
}

/* The number of the record with this one's key, which is added if new; 0 if the table is full. */
uint32_t table_insert(table *table, const void *record);

/* One more than the highest number given out. */
uint32_t table_count(const table *table);

/* How many races have been lost since the last such call. */
uint32_t table_take_lost_races(table *table);

/* Records keep their numbers. `capacity` is a power of two, no less than table_count. */
bool table_resize(table *table, memory *memory, uint32_t capacity);
/* Does as much of the work of doubling a large table as its filling has made due, so that it need
 * never all be done at once. Call it often. Returns false if memory ran out. */
bool table_grow_ahead(table *table, memory *memory);
/* Clears a full table a bounded piece at a time, and returns true once it is empty. Until then its
 * records stay valid, but fewer and fewer of them can be found. */
bool table_evict(table *table);
size_t table_bytes(const table *table);
void table_clear(table *table);
void table_release(table *table, memory *memory);

#endif
