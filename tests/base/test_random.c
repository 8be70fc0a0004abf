#include "base/random.h"
#include "support/check.h"

#include <math.h>

static void exponential_draws_agree_with_the_c_library(void **state) {
    (void)state;
    for (uint64_t i = 0; i < 100000; i++) {
        uint64_t bits = mix(i) >> i % 64;
        assert_true(fabs(random_exponential(bits) + log(random_unit(bits))) < 1e-10);
    }
    assert_true(random_exponential(UINT64_MAX) > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exponential_draws_agree_with_the_c_library)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
