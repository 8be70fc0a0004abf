/* Proofs, intervals and joins against max-horizon, which has none of them: it looks ahead to the
 * end of each agent's own plan. The random domains are rich in counters and in draws. */
#include "support/dice.h"
#include "support/seeds.h"
#include "support/stage.h"
#include "throng/formats.h"

#include <stdio.h>
#include <stdlib.h>

enum { DOMAINS = 150, GOODS = 4, MOST = 7, WAYS = 24, AGENTS = 150, TICKS = 40 };

static void write_need(FILE *file, dice *d, int good) {
    const char *relation = one_in(d, 8) ? "<=" : one_in(d, 12) ? "=" : ">=";
    (void)fprintf(file, "G%d %s %d, ", good, relation, roll_between(d, 1, 4));
}

/* A good is mostly made from those before it. */
static void write_recipe(FILE *file, dice *d, int good, int number) {
    int first = good > 0 ? roll(d, good) : -1, other = roll(d, GOODS);
    (void)fprintf(file, "- {name: Make%d_%d, needs: [%s", good, number,
                  one_in(d, 4) ? "Tool, " : "");
    if (first >= 0)
        write_need(file, d, first);
    (void)fprintf(file, "], gives: [G%d += %d", good, roll_between(d, 1, 2));
    if (first >= 0)
        (void)fprintf(file, ", G%d -= %d", first, roll_between(d, 1, 2));
    if (other != good && other != first && one_in(d, 3))
        (void)fprintf(file, ", G%d %s 1", other, one_in(d, 4) ? "-=" : "+=");
    (void)fprintf(file, "], takes: 0.1..0.2}\n");
}

static void write_ways(FILE *file, dice *d) {
    const char *end = one_in(d, 2) ? ", Roam" : "";
    (void)fprintf(file, "- name: Roam\n  choose: weight\n  methods:\n");
    for (int way = 0; way < WAYS; way++) {
        (void)fprintf(file, "  - {weight: %d, needs: [", roll_between(d, 1, 9));
        if (one_in(d, 2))
            write_need(file, d, roll(d, GOODS));
        const char *first = one_in(d, 6) ? "Either, " : one_in(d, 6) ? "G1 >= 2, " : "";
        (void)fprintf(file, "], do: [%sMake%d_0%s]}\n", first, roll(d, 2), end);
    }
}

static throng_scenario *random_domain(dice *d) {
    char *yaml = NULL;
    throng_load_def def = throng_default_load();
    FILE *file = open_memstream(&yaml, &def.text_bytes);
    (void)fprintf(
        file, "throng: 1\nfacts: [Tool, {name: G<i>, for: i in 0..%d, range: 0..%d}]\nactions:\n",
        GOODS - 1, MOST);
    for (int good = 0; good < GOODS; good++)
        for (int number = 0; number < (one_in(d, 3) ? 2 : 1); number++)
            write_recipe(file, d, good, number);
    (void)fprintf(file, "- {name: Sell, needs: Built, gives: [-Built, G%d = 0]}\n", roll(d, GOODS));
    (void)fprintf(file, "- {name: Build, gives: Built, needs: [");
    for (int i = 0, first = roll(d, GOODS); i < 3; i++)
        write_need(file, d, (first + GOODS - i) % GOODS);
    (void)fprintf(file, "]}\ntasks:\n- {name: Trade, methods: [do: [Built, Sell, Trade]]}\n"
                        "- {name: Either, methods: [do: Make3_0, do: Make2_0]}\n"
                        "- {name: Day, methods: [do: [Roam, Roam, Roam]]}\n");
    write_ways(file, d);
    (void)fclose(file);
    def.text = yaml;
    throng_builder *builder = NULL;
    assert_ok(throng_read(&def, &builder, NULL));
    free(yaml);
    return compile_and_destroy(builder);
}

static throng_stats run_domain(int seed, throng_world_def def) {
    static const char *const goals[] = {"Built", "Trade", "Roam", "Day"};
    dice d = dice_from(seed);
    def.work_budget = THRONG_MAX_WORK_LIMIT; /* Nobody waits to think. */
    stage s = open_stage(random_domain(&d), &def);
    for (int i = 0; i < AGENTS; i++) {
        text facts = {""};
        for (int good = 0; good < GOODS; good++)
            text_join(&facts, ", ", text_format("G%d = %d", good, roll(&d, MOST + 1)).chars);
        text_join(&facts, ", ", one_in(&d, 4) ? "-Tool" : "Tool");
        s.hero = spawn_one(&s, goals[i % (seed % 3 == 0 ? 4 : 2)], facts.chars);
    }
    for (int tick = 0; tick < TICKS; tick++) {
        run_ticks(&s, 1);
        if (tick == 0)
            set_hero_fact(&s, "G1", 0);
    }
    throng_stats stats = stats_of(&s);
    close_stage(&s);
    return stats;
}

static int compare_runs(int seed, const void *context) {
    (void)context;
    throng_world_def def = throng_default_world();
    def.threads = 1;
    throng_stats shared = run_domain(seed, def);
    def.planner = THRONG_MAX_HORIZON;
    assert_int_equal(run_domain(seed, def).digest, shared.digest);
    return (int)shared.profile_hits;
}

TEST(shared_decisions_are_those_of_looking_ahead_in_full) {
    assert_true(try_seeds(DOMAINS, compare_runs, NULL) > AGENTS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        seeded_test(shared_decisions_are_those_of_looking_ahead_in_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
