#include "base/parallel.h"
#include "base/stopwatch.h"
#include "support/check.h"
#include "support/threads.h"

enum { MOST_ITEMS = 300, WORKERS = 5, LONG_ENOUGH = 1000000000, MANY_WORKERS = 64 };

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

TEST(a_worker_helps_with_every_range_of_a_large_team) {
    for (uint32_t first = 0; first < 200; first += 21) {
        team team = team_from(200, &(throng_jobs){starting_from, &first});
        record done = {0};
        parallel_for(&team, MOST_ITEMS, LONG_ENOUGH, note, &done);
        for (size_t item = 0; item < MOST_ITEMS; item++) {
            assert_int_equal(done.times[item], 1);
            assert_int_equal(done.workers[item], first);
        }
    }
}

/* A team whose passes take a known time. A busy machine can only make them take longer. */
typedef struct probe {
    team team;
    uint32_t workers;
    uint64_t item_nanoseconds, stall_nanoseconds;
    size_t items_done;
} probe;

static void spin_for(uint64_t nanoseconds) {
    for (uint64_t start = monotonic_nanoseconds(); monotonic_nanoseconds() - start < nanoseconds;) {
    }
}

static void count_workers(void *context, throng_work *work, void *argument, uint32_t count) {
    probe *self = context;
    self->workers = count;
    spin_for(self->stall_nanoseconds);
    starting_from(&(uint32_t){0}, work, argument, count);
}

static void open_probe(probe *self) {
    *self = (probe){.team = team_from(MANY_WORKERS, &(throng_jobs){count_workers, self})};
    self->team.shares_every_pass = false;
}

static void take_time(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    probe *self = context;
    spin_for((end - begin) * self->item_nanoseconds);
    self->items_done += end - begin;
}

static uint32_t workers_of_pass(probe *self, size_t count, size_t units, uint64_t nanoseconds) {
    self->workers = 1;
    self->items_done = 0;
    self->item_nanoseconds = nanoseconds / count;
    parallel_for(&self->team, count, units, take_time, self);
    assert_int_equal(self->items_done, count);
    return self->workers;
}

static uint32_t fewest_workers(probe *self, size_t count, size_t units, uint64_t nanoseconds) {
    uint32_t fewest = UINT32_MAX;
    for (int pass = 0; pass < 200; pass++) {
        uint32_t workers = workers_of_pass(self, count, units, nanoseconds);
        fewest = MIN(fewest, workers);
    }
    return fewest;
}

TEST(a_first_run_is_shared_if_it_has_many_units_or_turns_out_slow) {
    probe p;
    open_probe(&p);
    assert_int_equal(workers_of_pass(&p, 250, 1000000, 0), MANY_WORKERS);
    open_probe(&p);
    assert_int_equal(workers_of_pass(&p, 250, 250, 2000000), MANY_WORKERS);
}

TEST(a_pass_gets_the_workers_that_its_time_is_worth) {
    probe p;
    open_probe(&p);
    assert_int_equal(fewest_workers(&p, 100, 1000, 1000000), MANY_WORKERS);
    assert_in_range(fewest_workers(&p, 100, 1000, 250000), 20, 40);
    assert_int_equal(fewest_workers(&p, 100, 1000, 0), 1);
}

TEST(the_cost_of_a_unit_carries_over_to_a_pass_of_more_units) {
    probe p;
    open_probe(&p);
    fewest_workers(&p, 100, 1000, 100000);
    assert_int_equal(workers_of_pass(&p, 100, 20000, 0), MANY_WORKERS);
}

TEST(a_cost_that_jumps_is_noticed_in_that_pass_or_soon_after_brief_ones) {
    probe p;
    open_probe(&p);
    assert_int_equal(fewest_workers(&p, 100, 1000, 8000), 1);
    p.team.backoff_nanoseconds = 0; /* In case the machine is busy. */
    assert_true(workers_of_pass(&p, 100, 1000, 2000000) > 1);
    fewest_workers(&p, 100, 1000, 0);
    p.team.backoff_nanoseconds = 0;
    int missed = 0;
    while (missed <= 16 && workers_of_pass(&p, 100, 1000, 400000) == 1)
        missed++;
    assert_in_range(missed, 0, 15);
}

TEST(small_passes_run_alone_for_a_while_after_one_has_stalled) {
    probe p;
    open_probe(&p);
    p.stall_nanoseconds = 2000000;
    int shared = 0;
    for (int pass = 0; pass < 1000; pass++)
        shared += workers_of_pass(&p, 100, 1000, 60000) > 1;
    assert_in_range(shared, 1, 500);
    p.stall_nanoseconds = 0;
    assert_true(workers_of_pass(&p, 100, 100000, 0) > 1);
    shared = 0;
    for (int pass = 0; pass < 2000; pass++)
        shared += workers_of_pass(&p, 100, 1000, 60000) > 1;
    assert_true(shared > 0);
}

TEST(no_pass_has_more_workers_than_items) {
    probe p;
    open_probe(&p);
    assert_int_equal(workers_of_pass(&p, 3, LONG_ENOUGH, 0), 3);
    assert_int_equal(workers_of_pass(&p, 1, LONG_ENOUGH, 0), 1);
}

static void the_switch_shares_even_the_briefest_pass(void **state) {
    assert_int_equal(share_every_pass(state), 0);
    probe p = {.team = team_from(MANY_WORKERS, &(throng_jobs){count_workers, &p})};
    assert_int_equal(fewest_workers(&p, 7, 0, 0), 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_item_is_done_once),
        cmocka_unit_test(a_worker_starts_on_the_items_that_it_alone_would_touch),
        cmocka_unit_test(a_worker_helps_with_every_range_of_a_large_team),
        cmocka_unit_test(a_first_run_is_shared_if_it_has_many_units_or_turns_out_slow),
        cmocka_unit_test(a_pass_gets_the_workers_that_its_time_is_worth),
        cmocka_unit_test(the_cost_of_a_unit_carries_over_to_a_pass_of_more_units),
        cmocka_unit_test(a_cost_that_jumps_is_noticed_in_that_pass_or_soon_after_brief_ones),
        cmocka_unit_test(small_passes_run_alone_for_a_while_after_one_has_stalled),
        cmocka_unit_test(no_pass_has_more_workers_than_items),
        cmocka_unit_test(the_switch_shares_even_the_briefest_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
