#include "base/tuples.h"
#include "support/check.h"

enum { COUNT = 5000 };

/* Runs of three are prefixes of one another. */
static size_t make_tuple(uint32_t number, uint32_t *tuple) {
    tuple[0] = number / 3;
    tuple[1] = tuple[2] = 0;
    return 1 + number % 3;
}

TEST(tuples_keep_their_numbers_as_the_set_grows) {
    memory own = memory_from(NULL);
    tuples set = {0};
    uint32_t tuple[3];
    for (uint32_t number = 0; number < COUNT; number++) {
        size_t length = make_tuple(number, tuple);
        assert_int_equal(tuples_find(&set, tuple, length), THRONG_NONE);
        assert_int_equal(tuples_add(&set, &own, tuple, length), number);
    }
    for (uint32_t number = 0; number < COUNT; number++) {
        size_t length = make_tuple(number, tuple);
        assert_int_equal(tuples_add(&set, &own, tuple, length), number);
        assert_int_equal(tuples_length(&set, number), length);
        assert_memory_equal(tuples_get(&set, number), tuple, length * sizeof *tuple);
    }
    tuples_release(&set, &own);
    assert_int_equal(own.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tuples_keep_their_numbers_as_the_set_grows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
