/* A system places a page near the thread that first writes to it. Here each worker runs in turn,
 * over memory filled with a pattern, so the pages that it changes are those that it touched first.
 */
#include "base/fences.h"
#include "support/check.h"
#include "support/scenarios.h"

#include <stdlib.h>
#include <string.h>

enum { CROWD = 200000, WORKERS = 4, CALLER = WORKERS, PAGE = 4096, PATTERN = 0xA5 };
enum { LEAST_COLUMN_BYTES = 2 * CROWD, MOST_COLUMNS = 32 };

typedef struct watcher {
    struct {
        unsigned char *start;
        size_t size;
        bool *seen;
    } columns[MOST_COLUMNS];
    size_t pages[WORKERS + 1];
} watcher;

static bool is_untouched(const unsigned char *page) {
    ALLOW(page, PAGE); /* It may lie in the slack around a column. */
    return page[0] == PATTERN && memcmp(page, page + 1, PAGE - 1) == 0;
}

static void credit_new_pages(watcher *w, uint32_t toucher) {
    for (size_t i = 0; i < MOST_COLUMNS; i++)
        for (size_t page = 0; page < w->columns[i].size / PAGE; page++)
            if (!w->columns[i].seen[page] && !is_untouched(w->columns[i].start + page * PAGE)) {
                w->columns[i].seen[page] = true;
                w->pages[toucher]++;
            }
}

static void *allocate(void *context, size_t size, size_t alignment) {
    watcher *w = context;
    unsigned char *start = aligned_alloc(alignment, size);
    if (size < LEAST_COLUMN_BYTES)
        return start;
    size_t i = 0;
    while (w->columns[i].start)
        assert_true(++i < MOST_COLUMNS);
    w->columns[i].start = memset(start, PATTERN, size);
    w->columns[i].size = size;
    w->columns[i].seen = calloc(size / PAGE, sizeof(bool));
    return start;
}

static void release(void *context, void *memory, size_t size) {
    (void)size;
    watcher *w = context;
    for (size_t i = 0; i < MOST_COLUMNS; i++)
        if (w->columns[i].start == memory) {
            free(w->columns[i].seen);
            memset(&w->columns[i], 0, sizeof w->columns[i]);
        }
    free(memory);
}

static void in_turn(void *context, throng_work *work, void *argument, uint32_t count) {
    credit_new_pages(context, CALLER);
    for (uint32_t worker = 0; worker < count; worker++) {
        work(argument, worker);
        credit_new_pages(context, worker);
    }
}

static void assert_touched_evenly(watcher *w) {
    credit_new_pages(w, CALLER);
    assert_in_range(w->pages[0], CROWD / WORKERS * 24 / PAGE, SIZE_MAX);
    for (uint32_t worker = 1; worker < WORKERS; worker++)
        assert_in_range(w->pages[worker], w->pages[0] * 9 / 10, w->pages[0] * 11 / 9);
    assert_in_range(w->pages[CALLER], 0, MOST_COLUMNS);
    memset(w->pages, 0, sizeof w->pages);
}

TEST(each_worker_first_touches_its_share_of_the_columns_also_as_they_grow) {
    watcher w = {0};
    throng_scenario *scenario = example_scenario("station.yaml");
    throng_world_def def = throng_default_world();
    def.agents = CROWD;
    def.threads = WORKERS;
    def.times_journeys = true;
    def.jobs = (throng_jobs){in_turn, &w};
    def.allocator = (throng_allocator){allocate, release, &w};
    throng_world *world;
    assert_ok(throng_world_create(scenario, &def, &world, NULL));
    assert_touched_evenly(&w);

    assert_ok(throng_tick(world, NULL, NULL));
    credit_new_pages(&w, CALLER);
    memset(w.pages, 0, sizeof w.pages);
    assert_ok(throng_reserve(world, CROWD * 3 / 2, NULL));
    assert_touched_evenly(&w);
    throng_world_destroy(world);
    throng_scenario_release(scenario);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_worker_first_touches_its_share_of_the_columns_also_as_they_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
