/* The seeds that a random test runs. THRONG_SEEDS=17 or THRONG_SEEDS=1..9000 picks others. */
#ifndef SUPPORT_SEEDS_H
#define SUPPORT_SEEDS_H

/* Runs `trial` on seeds 1 to `usual`, and returns the mean of what it returns. */
double try_seeds(int usual, int (*trial)(int seed, const void *context), const void *context);

/* A cmocka tear-down, which names the seed that a failed test had reached. */
int name_failed_seed(void **fixture);

#define seeded_test(name) cmocka_unit_test_teardown(name, name_failed_seed)

#endif
