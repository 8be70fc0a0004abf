#include "reading.h"

#include <stdlib.h>

/* An allocator that fails once it has given out `calls_left` blocks or holds `most_bytes`. */
typedef struct ration {
    size_t calls_left, most_bytes, bytes;
} ration;

static void *allocate_ration(void *context, size_t size, size_t alignment) {
    ration *left = context;
    if (left->calls_left == 0 || left->bytes + size > left->most_bytes)
        return NULL;
    left->calls_left--;
    left->bytes += size;
    return aligned_alloc(alignment, size);
}

static void release_ration(void *context, void *memory, size_t size) {
    ((ration *)context)->bytes -= size;
    free(memory);
}

static throng_error load_within(throng_load_def def, ration left) {
    throng_scenario *scenario = NULL;
    def.allocator = (throng_allocator){allocate_ration, release_ration, &left};
    throng_error error = try_load(&def, &scenario);
    if (scenario)
        throng_scenario_release(scenario);
    assert_int_equal(left.bytes, 0);
    return error;
}

/* A megabyte is too little to have started on the expansion. */
static void assert_refused_at_once(const char *yaml) {
    text file = text_format("throng: 1\n%s", yaml);
    throng_error error =
        load_within(load_of(file.chars, strlen(file.chars)), (ration){SIZE_MAX, 1 << 20, 0});
    assert_says(&error, "limit");
    assert_int_equal(error.status, THRONG_BAD_INPUT);
    assert_true(error.line > 1);
}

TEST(huge_expansions_are_refused_at_once) {
    assert_refused_at_once("actions: [{name: A<i>, for: i in 1..1000000000}]");
    assert_refused_at_once("actions: [{name: A<i>_<j>, for: 'i in 1..1000, j in 1..1000'}]");
    assert_refused_at_once("facts: F<1..1000000000>");
    assert_refused_at_once("facts: F<-999999999999999999..999999999999999999>");
    assert_refused_at_once("facts: F<1..1000>_<1..1000>_<1..1000>");
    assert_refused_at_once("actions: [{name: A<i>, for: i in 1..1000, gives: F<1..10000>}]");
    assert_refused_at_once(
        "tasks: [{name: T<i>, for: i in 1..1000, methods: [{for: j in 1..1000, do: A<j>}]}]");
}

TEST(an_alias_bomb_is_refused_at_once) {
    text yaml = text_format("k0: &k0 {x: x}");
    for (int i = 1; i < 30; i++)
        text_join(&yaml, "\n",
                  text_format("k%d: &k%d {a: *k%d, b: *k%d}", i, i, i - 1, i - 1).chars);
    assert_refused_at_once(yaml.chars);
}

TEST(deep_nesting_is_refused_at_once) {
    text yaml = text_format("facts: ");
    for (int i = 0; i < 1000; i++)
        text_join(&yaml, "", "[");
    assert_refused_at_once(yaml.chars);
}

TEST(an_oversized_file_is_refused) {
    size_t size = ((size_t)32 << 20) + 1;
    char *bytes = calloc(size, 1);
    assert_non_null(bytes);
    throng_error error = refusal_of(bytes, size);
    free(bytes);
    assert_says(&error, "32 MiB");
}

TEST(long_text_cannot_be_repeated_without_bound) {
    text padded = text_format(
        "throng: 1\nactions: [{name: A<i>, for: i in 1..200000, gives: 'B,%1900sC'}]", "");
    throng_error error = refusal_of(padded.chars, strlen(padded.chars));
    assert_says(&error, "256 MiB");
}

TEST(a_large_scenario_is_within_the_limits) {
    throng_scenario *scenario = scenario_from(
        "actions: [{name: A<i>_<j>, for: 'i in 1..300, j in 1..300', gives: F<i>}]\n");
    assert_int_equal(throng_count(scenario, THRONG_ACTION), 90000);
    throng_scenario_release(scenario);
}

static void assert_survives_each_failure(const char *path) {
    throng_load_def def = throng_default_load();
    def.path = path;
    size_t calls = 0;
    throng_status status;
    while ((status = load_within(def, (ration){calls, SIZE_MAX, 0}).status) == THRONG_NO_MEMORY)
        calls++;
    assert_ok(status);
    assert_true(calls > 10);
}

TEST(running_out_of_memory_at_any_point_is_an_error_and_leaks_nothing) {
    assert_survives_each_failure(THRONG_EXAMPLES "/station.yaml");
    assert_survives_each_failure(THRONG_EXAMPLES "/airport.yaml");
    assert_survives_each_failure(THRONG_EXAMPLES "/stadium.yaml");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(huge_expansions_are_refused_at_once),
        cmocka_unit_test(an_alias_bomb_is_refused_at_once),
        cmocka_unit_test(deep_nesting_is_refused_at_once),
        cmocka_unit_test(an_oversized_file_is_refused),
        cmocka_unit_test(long_text_cannot_be_repeated_without_bound),
        cmocka_unit_test(a_large_scenario_is_within_the_limits),
        cmocka_unit_test(running_out_of_memory_at_any_point_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
