#include "base/table.h"
#include "support/check.h"

#include <pthread.h>

enum { RACERS = 32, KEYS = 4000, CAPACITY = 1 << 17 };

typedef struct record {
    table_key key;
    uint64_t value, writer;
} record;

typedef struct racer {
    pthread_t thread;
    pthread_barrier_t *start;
    table *table;
    uint64_t name;
    uint32_t numbers[KEYS];
    size_t torn;
} racer;

/* Neighbouring keys differ in only their owner, or only their top bit. */
static record record_for(uint32_t key, uint64_t writer) {
    return (record){{(uint64_t)(key / 4 % 2) << 63 | key / 8, key % 4 + 1, 0}, mix(key), writer};
}

static void *race(void *context) {
    racer *racer = context;
    pthread_barrier_wait(racer->start);
    for (uint32_t i = 0; i < KEYS; i++) {
        uint32_t key = racer->name % 2 ? i : KEYS - 1 - i;
        record offered = record_for(key, racer->name);
        uint32_t number = racer->numbers[key] = table_insert(racer->table, &offered);
        racer->torn +=
            number != 0 && ((const record *)table_record(racer->table, number))->value != mix(key);
    }
    return NULL;
}

static racer *run_race(table *table, memory *memory) {
    racer *racers = memory_zeroed(memory, RACERS, sizeof *racers);
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, RACERS);
    for (uint64_t i = 0; i < RACERS; i++) {
        racers[i] = (racer){.start = &start, .table = table, .name = i};
        assert_int_equal(pthread_create(&racers[i].thread, NULL, race, &racers[i]), 0);
    }
    for (size_t i = 0; i < RACERS; i++) {
        pthread_join(racers[i].thread, NULL);
        assert_int_equal(racers[i].torn, 0);
    }
    pthread_barrier_destroy(&start);
    return racers;
}

static uint32_t find(const table *table, uint32_t key) {
    record wanted = record_for(key, 0);
    return table_find(table, wanted.key.owner, wanted.key.bits);
}

static void racing_threads_agree_on_one_record_for_each_key(void **state) {
    (void)state;
    memory memory = memory_from(NULL);
    table table = {0};
    assert_true(table_resize(&table, &memory, CAPACITY));
    racer *racers = run_race(&table, &memory);

    /* Each record is the reserved one, a key's, or a loser's. */
    assert_int_equal(table_take_lost_races(&table), table_count(&table) - 1 - KEYS);
    assert_int_equal(table_take_lost_races(&table), 0);
    assert_true(table_resize(&table, &memory, CAPACITY * 2));
    for (uint32_t key = 0; key < KEYS; key++) {
        assert_int_not_equal(find(&table, key), 0);
        for (size_t i = 0; i < RACERS; i++)
            assert_int_equal(racers[i].numbers[key], find(&table, key));
    }
    assert_int_equal(find(&table, KEYS), 0);
    memory_release(&memory, racers);
    table_release(&table, &memory);
    assert_int_equal(memory.bytes, 0);
}

static void a_table_that_fills_in_a_race_keeps_what_it_took(void **state) {
    (void)state;
    memory memory = memory_from(NULL);
    table table = {0};
    assert_true(table_resize(&table, &memory, 1024));
    racer *racers = run_race(&table, &memory);

    assert_int_equal(table_count(&table), 1024);
    for (uint32_t key = 0; key < KEYS; key++)
        for (size_t i = 0; i < RACERS; i++)
            assert_true(racers[i].numbers[key] == 0 || racers[i].numbers[key] == find(&table, key));
    table_clear(&table);
    assert_int_equal(find(&table, 0) | find(&table, KEYS - 1), 0);
    memory_release(&memory, racers);
    table_release(&table, &memory);
}

TEST(tables_of_whole_huge_pages_take_no_more_than_their_size) {
    enum { RECORDS = 1 << 16, TABLES = 5 };
    memory memory = memory_from(NULL);
    table tables[TABLES] = {0};
    for (size_t i = 0; i < TABLES; i++)
        assert_true(table_resize(&tables[i], &memory, RECORDS));
    table_release(&tables[TABLES - 1], &memory);
    assert_int_equal(memory.bytes, (size_t)(TABLES - 1) * RECORDS * TABLE_BYTES_PER_RECORD);
    for (size_t i = 0; i < TABLES; i++)
        table_release(&tables[i], &memory);
    assert_int_equal(memory.bytes, 0);
}

static uint32_t insert(table *table, uint32_t key) {
    record offered = record_for(key, 0);
    return table_insert(table, &offered);
}

static void a_table_that_grows_ahead_never_fills_or_moves_much_at_once(void **state) {
    (void)state;
    enum { BATCH = 100, MANY = 100000 };
    memory memory = memory_from(NULL);
    table table = {0};
    assert_true(table_resize(&table, &memory, 1 << 13));
    for (uint32_t key = 0; key < MANY; key++) {
        assert_int_equal(insert(&table, key), key + 1);
        if (key % BATCH != 0)
            continue;
        uint32_t copied = table.growth.copied_records, capacity = table.capacity;
        assert_true(table_grow_ahead(&table, &memory));
        uint32_t now = table.capacity > capacity ? key + 2 : table.growth.copied_records;
        assert_in_range(now - copied, 0, 8 * BATCH);
    }
    for (uint32_t key = 0; key < MANY; key++)
        assert_int_equal(find(&table, key), key + 1);
    table_release(&table, &memory);
    assert_int_equal(memory.bytes, 0);
}

static void a_table_that_is_being_evicted_finds_a_record_rightly_or_not_at_all(void **state) {
    (void)state;
    enum { LARGE = 1 << 18, SAMPLED = 997 };
    memory memory = memory_from(NULL);
    table table = {0};
    assert_true(table_resize(&table, &memory, LARGE));
    for (uint32_t key = 0; key < LARGE - 1; key++)
        insert(&table, key);
    int pieces = 1;
    for (; !table_evict(&table); pieces++)
        for (uint32_t key = 0; key < LARGE; key += SAMPLED)
            assert_true(insert(&table, key) == 0 || insert(&table, key) == key + 1);
    assert_true(pieces > 1);
    for (uint32_t key = 0; key < LARGE; key += SAMPLED)
        assert_int_equal(insert(&table, key), key / SAMPLED + 1);
    table_release(&table, &memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_of_whole_huge_pages_take_no_more_than_their_size),
        cmocka_unit_test(racing_threads_agree_on_one_record_for_each_key),
        cmocka_unit_test(a_table_that_fills_in_a_race_keeps_what_it_took),
        cmocka_unit_test(a_table_that_grows_ahead_never_fills_or_moves_much_at_once),
        cmocka_unit_test(a_table_that_is_being_evicted_finds_a_record_rightly_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
