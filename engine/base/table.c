#include "base/table.h"

#include "base/assert.h"

#include <string.h>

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

bool table_resize(table *table, memory *memory, uint32_t capacity) {
    ASSERT(capacity >= table_count(table) && (capacity & (capacity - 1)) == 0,
           "the capacity is a power of two that holds every record");
    if (capacity > TABLE_MOST_RECORDS)
        return false;
    uint32_t count = table_count(table), slot_count = capacity * TABLE_SLOTS_PER_RECORD;
    _Atomic uint32_t *slots = memory_zeroed(memory, slot_count, sizeof *slots);
    if (!slots || !memory_resize(memory, &table->records, count, capacity, TABLE_RECORD_BYTES)) {
        memory_release(memory, (void *)slots);
        return false;
    }
    memset(table->records, 0, TABLE_RECORD_BYTES);

    /* Going by the old slots leaves out the records of writers that lost a race. */
    struct table old = {.slots = table->slots, .capacity = table->capacity};
    table->slots = slots;
    table->capacity = capacity;
    table->slot_mask = slot_count - 1;
    table->slot_shift = 64 - (uint32_t)__builtin_ctz(slot_count);
    table->reserved = MAX(count, 1);
    for (size_t at = 0; at < (size_t)old.capacity * TABLE_SLOTS_PER_RECORD; at++)
        if (old.slots[at] != 0)
            publish(table, old.slots[at]);
    memory_release(memory, (void *)old.slots);
    return true;
}

void table_clear(table *table) {
    memset((void *)table->slots, 0, ((size_t)table->slot_mask + 1) * sizeof *table->slots);
    table->reserved = 1;
}

void table_release(table *table, memory *memory) {
    RELEASE_ALL(memory, table->records, (void *)table->slots);
    *table = (struct table){0};
}
