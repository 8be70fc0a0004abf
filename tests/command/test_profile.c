#include "harness.h"
#include "support/check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define RUN "run examples/station.yaml --agents 60000 --ticks 20 --threads 3 --json"
enum { TICKS = 20, THREADS = 3 };

static json_t *load_profile(void) {
    json_t *events = json_load_file("profile.json", JSON_REJECT_DUPLICATES, NULL);
    assert_true(json_is_array(events));
    return events;
}

static bool has_type(const json_t *event, const char *type) {
    return strcmp(text_at(event, "ph"), type) == 0;
}

typedef struct interval {
    long long start, end;
} interval;

static interval interval_of(const json_t *event) {
    long long start = llround(number_at(event, "ts") * 1000);
    return (interval){start, start + llround(number_at(event, "dur") * 1000)};
}

/* A viewer needs the slices on a thread to nest. */
TEST(phases_lie_within_ticks_and_workers_lie_within_phases) {
    throng(0, RUN " --profile profile.json");
    json_t *events = load_profile(), *event;
    interval tick = {0}, phase = {0};
    long long free_from[THREADS + 1] = {0};
    size_t i, ticks = 0, moves = 0;
    json_array_foreach(events, i, event) {
        if (!has_type(event, "X"))
            continue;
        const char *name = text_at(event, "name");
        interval slice = interval_of(event);
        json_int_t thread = integer_at(event, "tid");
        assert_in_range(thread, 1, strstr(name, " (shared)") ? THREADS : 1);
        if (strcmp(name, "tick") == 0) {
            size_t number = (size_t)integer_at(json_object_get(event, "args"), "tick");
            assert_true(number >= ticks); /* Empty ticks are skipped. */
            ticks = number + 1;
            assert_true(slice.start >= tick.end);
            tick = slice;
            phase.end = tick.start;
        } else if (strstr(name, " (shared)")) {
            assert_true(slice.start >= phase.start && slice.start >= free_from[thread]);
            assert_in_range(slice.end, slice.start, phase.end);
            free_from[thread] = slice.end;
        } else {
            assert_true(slice.start >= phase.end && slice.end <= tick.end);
            phase = slice;
            moves += strcmp(name, "move") == 0;
        }
    }
    assert_in_range(ticks, TICKS / 2, TICKS);
    assert_in_range(moves, 1, TICKS);
    assert_true(free_from[1] > 0 && free_from[2] > 0);
    json_decref(events);
}

static json_int_t total_of(const json_t *events, const char *counter, json_int_t *last) {
    json_int_t total = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        if (has_type(event, "C"))
            total += *last = integer_at(json_object_get(event, "args"), counter);
    }
    return total;
}

TEST(counters_add_up_to_the_summary) {
    const json_t *summary = throng(0, RUN " --profile profile.json")->json;
    const json_t *profiles = json_object_get(summary, "profiles");
    json_t *events = load_profile();
    json_int_t last = 0;
    assert_int_equal(total_of(events, "profile_hits", &last), integer_at(profiles, "hits"));
    assert_int_equal(total_of(events, "profile_misses", &last), integer_at(profiles, "misses"));
    assert_int_equal(total_of(events, "profile_evictions", &last),
                     integer_at(profiles, "evictions"));
    assert_true(total_of(events, "contended_inserts", &last) >= 0);
    assert_in_range(total_of(events, "load_imbalance_percent", &last), 0, 100 * TICKS);
    total_of(events, "bytes_per_agent", &last);
    assert_int_equal(last, integer_at(summary, "memory_bytes") / integer_at(summary, "active"));
    json_decref(events);
}

static void assert_phases_add_up(const json_t *ticks) {
    const char *name;
    json_t *phase;
    double share = 0, serial = number_at(ticks, "serial_ms");
    json_object_foreach(json_object_get(ticks, "phases"), name, phase) share +=
        number_at(phase, "share");
    assert_float_equal(share, number_at(ticks, "share"), 1e-5);
    assert_float_equal(share, serial / (serial + number_at(ticks, "shareable_ms")), 1e-5);
}

TEST(the_serial_share_is_summed_up_even_on_one_thread) {
    const char *alone = "run examples/station.yaml --agents 60000 --ticks 20 --threads 1";
    assert_null(strstr(throng(0, "%s", alone)->out, "Serial"));
    assert_contains(throng(0, "%s --profile profile.json", alone)->out, "% of later ticks: ");
    const json_t *summary = throng(0, "%s --profile profile.json --json", alone)->json;
    const json_t *first = json_object_get(json_object_get(summary, "serial"), "first");
    assert_phases_add_up(first);
    assert_phases_add_up(json_object_get(json_object_get(summary, "serial"), "later"));
    assert_true(number_at(first, "shareable_ms") > 0);
    assert_true(number_at(first, "serial_ms") + number_at(first, "shareable_ms") <=
                number_at(json_object_get(summary, "tick_ms"), "first"));
}

TEST(profiling_does_not_change_the_run) {
    char *digest = strdup(text_at(throng(0, RUN)->json, "digest"));
    assert_string_equal(text_at(throng(0, RUN " --profile profile.json")->json, "digest"), digest);
    free(digest);
}

TEST(a_profile_overwrites_nothing_else_and_its_failure_is_told) {
    assert_refused(RUN " --profile same --trace same", "would both write");
    assert_refused(RUN " --profile nowhere/profile.json", "cannot write");
    assert_contains(throng(3, RUN " --profile /dev/full")->err, "cannot write");
}

TEST(the_manual_does_what_it_says) {
    follow_page("profiling.md", &(page_reader){0});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(phases_lie_within_ticks_and_workers_lie_within_phases),
        cmocka_unit_test(counters_add_up_to_the_summary),
        cmocka_unit_test(the_serial_share_is_summed_up_even_on_one_thread),
        cmocka_unit_test(profiling_does_not_change_the_run),
        cmocka_unit_test(a_profile_overwrites_nothing_else_and_its_failure_is_told),
        cmocka_unit_test(the_manual_does_what_it_says),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
