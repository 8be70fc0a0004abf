/* What the tests of throng sweep share. */
#ifndef TESTS_COMMAND_SWEEPING_H
#define TESTS_COMMAND_SWEEPING_H

#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SHOP_TEXT                                                                                  \
    "throng: 1\n"                                                                                  \
    "tick: 1\n"                                                                                    \
    "parameters: {tills: 1, service: 2..6, note: none}\n"                                          \
    "actions: [{name: Pay, takes: <service>, gives: Paid}]\n"                                      \
    "areas: [{name: Till, action: Pay, capacity: <tills>}]\n"                                      \
    "entries: [{name: Door, goals: Paid, rate: 0.3}]\n"

static inline int enter_shop(void **state) {
    int failed = enter_scratch_folder(state);
    write_file("shop.yaml", SHOP_TEXT);
    return failed;
}

static inline const json_t *point_at(const outcome *result, size_t index) {
    return json_array_get(json_object_get(result->json, "points"), index);
}

static inline const json_t *result_at(const outcome *result, size_t point, const char *name) {
    return json_object_get(json_object_get(point_at(result, point), "measures"), name);
}

static inline void assert_file_holds(const char *path, const char *expected) {
    char *text = read_file(path);
    assert_string_equal(text, expected);
    free(text);
}

/* Each case is the options of a sweep of the shop, and part of the complaint about them. */
static inline void assert_each_refused(const char *const cases[][2], size_t count) {
    remove("sweep.csv");
    for (size_t i = 0; i < count; i++) {
        char arguments[128];
        snprintf(arguments, sizeof arguments, "sweep shop.yaml %s", cases[i][0]);
        assert_refused(arguments, cases[i][1]);
    }
}

static inline size_t count_lines(const char *text) {
    size_t count = 0;
    for (; (text = strchr(text, '\n')); text++)
        count++;
    return count;
}

#endif
