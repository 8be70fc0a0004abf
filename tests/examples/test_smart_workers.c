#include "smart-workers/siege.h"
#include "support/check.h"

/* The shortest plan in each phase, and how far each rank can see. */
static const unsigned plan_lengths[PHASES] = {1, 2, 3, 4, 5, 6, 4, 1}, depths[RANKS] = {2, 4, 6};

TEST(ranks_keep_working_just_while_a_plan_is_within_their_depth) {
    static const uint64_t members[RANKS] = {500, 300, 200};
    harvest harvests[PHASES];
    play_siege(1000, harvests);
    for (int i = 0; i < PHASES; i++) {
        uint64_t stuck = 0;
        for (int rank = 0; rank < RANKS; rank++) {
            bool sees_a_plan = plan_lengths[i] <= depths[rank];
            stuck += sees_a_plan ? 0 : members[rank];
            /* Even a worker who will be stuck may finish the trip under way. */
            assert_int_equal(harvests[i].food[rank] > members[rank], sees_a_plan);
        }
        assert_int_equal(harvests[i].stuck, stuck);
        assert_in_range(harvests[i].decisions, 0, 100);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranks_keep_working_just_while_a_plan_is_within_their_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
