/* The one reader of decimal numbers must agree with strtod in the "C" locale, to the last bit. */
#include "base/decimal.h"
#include "base/random.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>

static void assert_like_strtod(const char *written) {
    char *end;
    double expected = strtod(written, &end), number = 0;
    text rest = text_of(written);
    assert_int_equal(scan_decimal(&rest, &number), end > written);
    if (number != expected || rest.start != end)
        fail_msg("%.60s is %a, not %a, and stops before '%s'", written, number, expected,
                 rest.start);
}

TEST(edge_cases_round_correctly_and_leave_what_follows) {
    static const char *const cases[] = {"0",
                                        "000.000",
                                        ".5",
                                        "5.",
                                        ".",
                                        "",
                                        "e5",
                                        "1e",
                                        "1e+",
                                        "1e+x",
                                        "2E-3s",
                                        "1..2",
                                        "0.3",
                                        "9007199254740993",
                                        "999999999999999999",
                                        "9999999999999999999",
                                        "1e23",
                                        "4.9e-324",
                                        "2.4e-324",
                                        "1.7976931348623157e308",
                                        "1.8e308",
                                        "0e99999999999999999999999",
                                        "1e99999999999999999999999",
                                        "1e-99999999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_like_strtod(cases[i]);
}

TEST(random_numbers_round_correctly) {
    for (uint64_t i = 0; i < 100000; i++) {
        char written[80];
        snprintf(written, sizeof written, "%llu.%llue%d",
                 (unsigned long long)(draw(1, i) >> i % 64),
                 (unsigned long long)(draw(2, i) >> i % 61), (int)(draw(3, i) % 700) - 350);
        assert_like_strtod(written);
    }
}

/* 2^53 + 1 lies halfway between two doubles, so a digit far behind it decides. */
TEST(a_digit_a_thousand_places_on_can_settle_a_tie) {
    char written[1100];
    for (int last = 0; last <= 1; last++) {
        snprintf(written, sizeof written, "9007199254740993.%01000d", last);
        assert_like_strtod(written);
    }
    snprintf(written, sizeof written, "0.%01000de1000", 15);
    assert_like_strtod(written);
}

TEST(a_whole_number_takes_a_sign_and_blanks_but_nothing_else) {
    double number;
    int64_t integer;
    assert_true(parse_number(text_of(" -1.5e1 "), &number) && number == -15);
    assert_true(parse_integer(text_of("-999999999999999999"), &integer));
    assert_true(integer == -999999999999999999);
    assert_false(parse_integer(text_of("1000000000000000000"), &integer));
    static const char *const refused[] = {"",    "-",   "1 2",   "1e", "0x10",
                                          "inf", "nan", "1e999", "+-1"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_false(parse_number(text_of(refused[i]), &number));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edge_cases_round_correctly_and_leave_what_follows),
        cmocka_unit_test(random_numbers_round_correctly),
        cmocka_unit_test(a_digit_a_thousand_places_on_can_settle_a_tie),
        cmocka_unit_test(a_whole_number_takes_a_sign_and_blanks_but_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
