#include "base/table.h"

#include "base/assert.h"

#include <string.h>

enum { LEAST_GROWN_AHEAD = 1 << 13, SLOTS_EVICTED_AT_ONCE = 1 << 19 };

static bool same_key(const table_key *a, const table_key *b) {
    return a->owner == b->owner && a->bits == b->bits;
}

/* Returns the number that now stands for this record's key: its own, or an earlier one's. */
static uint32_t publish(table *table, uint32_t number) {
    const table_key *key = table_record(table, number);
    for (uint32_t at = table_first_slot(table, key->owner, key->bits);; at++) {
        /* Release shows our record to readers; acquire shows us the record that beat it. */
        uint32_t holder = 0;
        if (atomic_compare_exchange_strong_explicit(&table->slots[at & table->slot_mask], &holder,
                                                    number, memory_order_acq_rel,
                                                    memory_order_acquire))
            return number;
        if (same_key(table_record(table, holder), key))
            return holder;
    }
}

uint32_t table_insert(table *table, const void *record) {
    const table_key *key = record;
    uint32_t number = table_find(table, key->owner, key->bits);
    /* Looking before reserving keeps `reserved` from wrapping while a full table is retried. */
    if (number != 0 || table_count(table) == table->capacity)
        return number;
    number = atomic_fetch_add_explicit(&table->reserved, 1, memory_order_relaxed);
    if (number >= table->capacity)
        return 0;
    memcpy((char *)table->records + (size_t)number * TABLE_RECORD_BYTES, record,
           TABLE_RECORD_BYTES);
    uint32_t winner = publish(table, number);
    if (winner != number)
        atomic_fetch_add_explicit(&table->lost_races, 1, memory_order_relaxed);
    return winner;
}

uint32_t table_count(const table *table) {
    uint32_t reserved = atomic_load_explicit(&table->reserved, memory_order_relaxed);
    return MIN(reserved, table->capacity);
}

uint32_t table_take_lost_races(table *table) {
    uint32_t lost = atomic_load_explicit(&table->lost_races, memory_order_relaxed);
    atomic_store_explicit(&table->lost_races, 0, memory_order_relaxed);
    return lost;
}

static void release_growth(table *table, memory *memory) {
    RELEASE_ALL(memory, table->growth.records, (void *)table->growth.slots);
    table->growth = (table_growth){0};
}

static bool begin_growth(table *table, memory *memory, uint32_t capacity) {
    if (table->growth.capacity == capacity)
        return true;
    release_growth(table, memory);
    table->growth = (table_growth){
        .records = memory_allocate(memory, capacity, TABLE_RECORD_BYTES),
        .slots = memory_allocate(memory, capacity, TABLE_SLOTS_PER_RECORD * sizeof *table->slots),
        .capacity = capacity};
    if (!table->growth.records || !table->growth.slots)
        release_growth(table, memory);
    return table->growth.capacity != 0;
}

static void use_arrays(table *table, const table_growth *growth) {
    uint32_t slot_count = growth->capacity * TABLE_SLOTS_PER_RECORD;
    table->records = growth->records;
    table->slots = growth->slots;
    table->capacity = growth->capacity;
    table->slot_mask = slot_count - 1;
    table->slot_shift = 64 - (uint32_t)__builtin_ctz(slot_count);
}

static void clear_new_slots(table_growth *growth, uint32_t end) {
    if (end <= growth->cleared_slots)
        return;
    memset((void *)(growth->slots + growth->cleared_slots), 0,
           (size_t)(end - growth->cleared_slots) * sizeof *growth->slots);
    growth->cleared_slots = end;
}

/* The record of a writer that lost a race is copied, but not published. */
static void copy_records(table *table, uint32_t end) {
    table_growth *growth = &table->growth;
    uint32_t first = growth->copied_records;
    if (end <= first)
        return;
    struct table larger = {0};
    use_arrays(&larger, growth);
    memcpy((char *)growth->records + (size_t)first * TABLE_RECORD_BYTES, table_record(table, first),
           (size_t)(end - first) * TABLE_RECORD_BYTES);
    for (uint32_t number = MAX(first, 1); number < end; number++) {
        const table_key *key = table_record(table, number);
        if (table_find(table, key->owner, key->bits) == number)
            publish(&larger, number);
    }
    growth->copied_records = end;
}

bool table_resize(table *table, memory *memory, uint32_t capacity) {
    ASSERT(capacity >= table_count(table) && (capacity & (capacity - 1)) == 0,
           "the capacity is a power of two that holds every record");
    if (capacity > TABLE_MOST_RECORDS || !begin_growth(table, memory, capacity))
        return false;
    uint32_t count = table_count(table);
    clear_new_slots(&table->growth, capacity * TABLE_SLOTS_PER_RECORD);
    copy_records(table, count);
    RELEASE_ALL(memory, table->records, (void *)table->slots);
    use_arrays(table, &table->growth);
    memset(table->records, 0, TABLE_RECORD_BYTES);
    table->growth = (table_growth){0};
    table->reserved = MAX(count, 1);
    table->evicted_slots = 0;
    return true;
}

/* The new slots are cleared while the table's sixth eighth fills, and the records are copied during
 * its seventh. */
bool table_grow_ahead(table *table, memory *memory) {
    uint32_t count = table_count(table), capacity = table->capacity, eighth = capacity / 8;
    if (capacity < LEAST_GROWN_AHEAD || capacity == TABLE_MOST_RECORDS || count <= 5 * eighth)
        return true;
    if (count >= 7 * eighth)
        return table_resize(table, memory, 2 * capacity);
    if (!begin_growth(table, memory, 2 * capacity))
        return false;
    clear_new_slots(&table->growth, MIN(count - 5 * eighth, eighth) * 16 * TABLE_SLOTS_PER_RECORD);
    if (count > 6 * eighth)
        copy_records(table, (count - 6 * eighth) * 7);
    return true;
}

static void start_afresh(table *table) {
    table->evicted_slots = table->growth.cleared_slots = table->growth.copied_records = 0;
    table->reserved = 1;
}

bool table_evict(table *table) {
    ASSERT(table_count(table) == table->capacity, "nothing is inserted between the pieces");
    uint32_t count = MIN(table->slot_mask + 1 - table->evicted_slots, SLOTS_EVICTED_AT_ONCE);
    memset((void *)(table->slots + table->evicted_slots), 0, count * sizeof *table->slots);
    table->evicted_slots += count;
    if (table->evicted_slots <= table->slot_mask)
        return false;
    start_afresh(table);
    return true;
}

size_t table_bytes(const table *table) {
    return ((size_t)table->capacity + table->growth.capacity) * TABLE_BYTES_PER_RECORD;
}

void table_clear(table *table) {
    memset((void *)table->slots, 0, ((size_t)table->slot_mask + 1) * sizeof *table->slots);
    start_afresh(table);
}

void table_release(table *table, memory *memory) {
    release_growth(table, memory);
    RELEASE_ALL(memory, table->records, (void *)table->slots);
    *table = (struct table){0};
}
