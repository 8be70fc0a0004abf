/* A calendar against a plain scan of its column, as the rows grow, shrink, and turn dense or
 * sparse.
 */
#include "support/check.h"
#include "support/dice.h"
#include "support/seeds.h"
#include "support/threads.h"

#include "crowd/calendar.h"

enum { MOST_ROWS = 5 * CHUNK_ROWS, TICKS = 120 };

typedef struct trial {
    dice dice;
    memory memory;
    team team;
    calendar calendar;
    uint32_t ticks[MOST_ROWS];
    size_t rows;
    uint64_t tick;
    int longest_wait;
} trial;

static tick_column column_of(const trial *t) {
    return (tick_column){t->ticks, t->rows, (uint32_t)t->tick & CLOCK_MASK};
}

static uint32_t draw_tick(trial *t, int least_wait) {
    uint64_t wait = (uint64_t)roll_between(&t->dice, least_wait, t->longest_wait);
    return one_in(&t->dice, 30) ? NEVER : (uint32_t)(t->tick + wait) & CLOCK_MASK;
}

static void write_rows(trial *t, int count, int least_wait) {
    for (int i = 0; t->rows > 0 && i < count; i++) {
        size_t row = (size_t)roll(&t->dice, (int)t->rows);
        t->ticks[row] = draw_tick(t, least_wait);
        calendar_mark(&t->calendar, row, column_of(t).now);
    }
}

static void resize(trial *t) {
    size_t rows = (size_t)roll(&t->dice, one_in(&t->dice, 3) ? 4 : MOST_ROWS / 64 + 1) * 64;
    if (rows < t->rows)
        calendar_forget(&t->calendar, rows, t->rows, column_of(t).now);
    assert_true(calendar_reserve(&t->calendar, &t->memory, rows));
    for (; t->rows < rows; t->rows++)
        t->ticks[t->rows] = NEVER;
    t->rows = rows;
}

static uint64_t scan_for_next_tick(const trial *t) {
    uint64_t next = NO_TICK;
    for (size_t row = 0; row < t->rows; row++)
        if (t->ticks[row] != NEVER)
            next = MIN(next, t->tick + ((t->ticks[row] - t->tick) & CLOCK_MASK));
    return next;
}

/* A row that is found gets its next tick with no mark, as in a move. */
static size_t run_tick(trial *t) {
    tick_column column = column_of(t);
    static uint32_t listed[MOST_ROWS + LIST_BITS_SLACK];
    size_t count = calendar_find(&t->calendar, &column), total = 0, matched = 0;
    found_rows found = calendar_rows(&t->calendar, 0, t->calendar.busy_count);
    for (size_t some; (some = t->calendar.kernels->list_rows(&found, 50, listed + total));)
        total += some;
    assert_int_equal(total, count);
    for (size_t row = 0; row < t->rows; row++) {
        assert_int_equal(bit_get(t->calendar.index.found, row), t->ticks[row] == column.now);
        if (t->ticks[row] != column.now)
            continue;
        assert_true(matched < count && listed[matched++] == row);
        t->ticks[row] = draw_tick(t, 1);
    }
    assert_int_equal(matched, count);
    write_rows(t, roll(&t->dice, 3), 1);
    calendar_update(&t->calendar, &column);
    t->tick++;
    return count;
}

/* Returns whether any row was due. */
static int run_trial(int seed, const void *context) {
    static trial t;
    t = (trial){.dice = dice_from(seed), .memory = memory_from(NULL), .longest_wait = 50};
    t.team = team_from((uint32_t)roll_between(&t.dice, 1, 3), &(throng_jobs){0});
    t.calendar = empty_calendar(context, &t.team);
    t.tick = one_in(&t.dice, 2) ? 0 : CLOCK_MASK - (uint64_t)roll(&t.dice, 200);
    size_t due = 0;
    for (int round = 0; round < TICKS; round++) {
        if (round == 0 || one_in(&t.dice, 25))
            resize(&t);
        if (one_in(&t.dice, 15))
            t.longest_wait = 1 << roll(&t.dice, 20);
        write_rows(&t, one_in(&t.dice, 10) ? 1 << roll(&t.dice, 15) : roll(&t.dice, 2), 0);
        if (one_in(&t.dice, 2)) {
            tick_column column = column_of(&t);
            uint64_t next = calendar_next_tick(&t.calendar, &column, t.tick);
            assert_int_equal(next, scan_for_next_tick(&t));
            t.tick = next == NO_TICK ? t.tick + 1000 : next;
        }
        due += run_tick(&t);
    }
    calendar_release(&t.calendar, &t.memory);
    assert_int_equal(t.memory.bytes, 0);
    return due > 0;
}

TEST(every_instruction_set_finds_what_a_scan_does) {
    for (size_t set = 0; kernels_available(set); set++)
        assert_true(try_seeds(25, run_trial, kernels_available(set)) > 0.8);
}

int main(void) {
    const struct CMUnitTest tests[] = {seeded_test(every_instruction_set_finds_what_a_scan_does)};
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
