#include "base/parallel.h"
#include "support/check.h"

enum { MOST_ITEMS = 300, WORKERS = 5, LONG_ENOUGH = 1000000000 };

typedef struct record {
    uint32_t times[MOST_ITEMS], workers[MOST_ITEMS];
    size_t first_item;
    bool begun;
} record;

static void note(void *context, size_t begin, size_t end, uint32_t worker) {
    record *seen = context;
    for (size_t item = begin; item < end; item++) {
        seen->times[item]++;
        seen->workers[item] = worker;
    }
}

static void note_first(void *context, size_t begin, size_t end, uint32_t worker) {
    record *seen = context;
    seen->first_item = seen->begun ? seen->first_item : begin;
    seen->begun = true;
    note(context, begin, end, worker);
}

static void starting_from(void *first, throng_work *work, void *argument, uint32_t count) {
    for (uint32_t turn = 0; turn < count; turn++)
        work(argument, (*(uint32_t *)first + turn) % count);
}

TEST(each_item_is_done_once) {
    for (size_t count = 0; count <= MOST_ITEMS; count += 1 + count / 4) {
        team team = team_from(WORKERS, &(throng_jobs){0});
        record seen = {0};
        parallel_for(&team, count, LONG_ENOUGH, note, &seen);
        parallel_for_owners(&team, count, LONG_ENOUGH, note, &seen);
        for (size_t item = 0; item < MOST_ITEMS; item++)
            assert_int_equal(seen.times[item], item < count ? 2 : 0);
    }
}

TEST(a_worker_starts_on_the_items_that_it_alone_would_touch) {
    for (uint32_t first = 0; first < WORKERS; first++) {
        team team = team_from(WORKERS, &(throng_jobs){starting_from, &first});
        record touched = {0}, done = {0};
        parallel_for_owners(&team, MOST_ITEMS, LONG_ENOUGH, note, &touched);
        parallel_for(&team, MOST_ITEMS, LONG_ENOUGH, note_first, &done);
        assert_int_equal(done.first_item, first * MOST_ITEMS / WORKERS);
        for (size_t item = 0; item < MOST_ITEMS; item++) {
            assert_int_equal(touched.workers[item], item * WORKERS / MOST_ITEMS);
            assert_int_equal(done.workers[item], first);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_item_is_done_once),
        cmocka_unit_test(a_worker_starts_on_the_items_that_it_alone_would_touch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
