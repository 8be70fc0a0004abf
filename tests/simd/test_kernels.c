#include "base/random.h"
#include "simd/simd.h"
#include "support/check.h"

enum { WORDS = 40, ITEMS = WORDS * 64, WANTED = 7 };

static void check_selection(const kernels *kernels, uint32_t odds) {
    uint32_t items[ITEMS], expected[ITEMS], listed[ITEMS + LIST_BITS_SLACK];
    size_t count = 0;
    for (uint32_t i = 0; i < ITEMS; i++) {
        items[i] = draw(odds, i) % 64 < odds ? WANTED : NEVER;
        if (items[i] == WANTED)
            expected[count++] = i;
    }
    uint64_t found[WORDS];
    assert_int_equal(kernels->find_equal(items, WORDS, WANTED, found), count);

    size_t total = 0;
    for (size_t word = 0; word < WORDS;)
        total += kernels->list_bits(found, &word, WORDS, 100, listed + total);
    assert_int_equal(total, count);
    assert_memory_equal(listed, expected, count * sizeof *listed);
}

static void every_set_selects_the_same_rows_at_every_density(void **state) {
    (void)state;
    for (size_t set = 0; kernels_available(set); set++)
        for (uint32_t odds = 0; odds <= 64; odds++)
            check_selection(kernels_available(set), odds);
}

static void chances_of_nought_and_one_are_exact(void **state) {
    (void)state;
    uint64_t keys[ITEMS];
    for (size_t i = 0; i < ITEMS; i++)
        keys[i] = i;
    for (size_t set = 0; kernels_available(set); set++) {
        uint64_t words[ITEMS] = {0};
        kernels_available(set)->set_by_chance(1, keys, ITEMS - 1, 0, 1, words);
        kernels_available(set)->set_by_chance(1, keys, ITEMS - 1, (uint64_t)1 << 63, 2, words);
        for (size_t i = 0; i < ITEMS; i++)
            assert_int_equal(words[i], i < ITEMS - 1 ? 2 : 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_set_selects_the_same_rows_at_every_density),
        cmocka_unit_test(chances_of_nought_and_one_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
