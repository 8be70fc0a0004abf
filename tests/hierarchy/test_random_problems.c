#include "solving.h"
#include "support/hddl_sample.h"

#include <stdlib.h>

TEST(a_valid_plan_is_found_exactly_when_brute_force_finds_one) {
    enum { SEEDS = 4000 };
    int solvable = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        dice d = dice_from(seed);
        hddl_sample model = hddl_random_sample(&d);
        char *domain = hddl_domain_text(&model);
        char *problem = hddl_problem_text(&model);
        bool has_plan = hddl_sample_has_plan(&model);
        outcome result = solve(domain, problem);
        if (result.error.status != (has_plan ? THRONG_OK : THRONG_NO_PLAN))
            fail_msg("seed %d: %s\n%s\n%s", seed, result.error.message, domain, problem);
        solvable += has_plan;
        free(domain);
        free(problem);
    }
    assert_in_range(solvable, SEEDS / 8, SEEDS - SEEDS / 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_valid_plan_is_found_exactly_when_brute_force_finds_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
