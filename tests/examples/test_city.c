#include "city/city.h"
#include "support/check.h"
#include "support/threads.h"

#include <string.h>

enum { CITIZENS = 10000, BUDGET = 40, NOON = 12 * FRAMES_AN_HOUR, DAY = 2 * NOON };

typedef struct played {
    city city;
    char *story;
    size_t story_bytes;
} played;

static void found(played *p, uint32_t threads, uint64_t frames_a_building) {
    throng_world_def def = throng_default_world();
    def.moves_per_tick = BUDGET;
    def.threads = threads;
    p->city =
        found_city(CITIZENS, frames_a_building, def, open_memstream(&p->story, &p->story_bytes));
    assert_non_null(p->city.story);
}

static void run_to(played *p, uint64_t frame) {
    while (p->city.frame < frame)
        run_frame(&p->city);
    assert_int_equal(fflush(p->city.story), 0);
}

static void abandon(played *p) {
    assert_int_equal(fclose(p->city.story), 0);
    free(p->story);
    abandon_city(&p->city);
}

static throng_stats stats_in(const played *p) {
    throng_stats stats;
    throng_get_stats(p->city.world, &stats);
    return stats;
}

static uint64_t clerks_home(const played *p) {
    uint32_t home = find_or_exit(throng_world_scenario(p->city.world), THRONG_TARGET, "Home");
    uint8_t kind;
    uint64_t id;
    assert_ok(throng_get_targets(p->city.world, p->city.citizens, 1, home, &kind, &id, NULL));
    return id;
}

/* The next line with this phrase must start within these hours. Returns the building's lot. */
static long expect_line(const char **story, const char *phrase, int first_hour, int last_hour) {
    const char *found_at = strstr(*story, phrase);
    if (!found_at) {
        fail_msg("no \"%s\" in:\n%s", phrase, *story);
        return 0;
    }
    assert_in_range(strtol(found_at - strlen("00:00 "), NULL, 10), first_hour, last_hour);
    *story = found_at + strlen(phrase);
    return strtol(*story, NULL, 10);
}

TEST(each_trade_lives_its_day_and_the_clerk_finds_a_new_home) {
    played p;
    found(&p, 1, FRAMES_AN_HOUR);
    run_to(&p, NOON - 1);
    uint64_t first_house = clerks_home(&p);
    run_to(&p, NOON);
    assert_true(first_house != 0 && clerks_home(&p) == 0);
    run_to(&p, DAY + 9 * FRAMES_AN_HOUR);
    assert_true(clerks_home(&p) != 0 && clerks_home(&p) != first_house);
    const char *clerk = p.story, *hauler = p.story, *smith = p.story;
    expect_line(&clerk, "Clerk: Sleep at house ", 0, 0);
    long office = expect_line(&clerk, "Clerk: Work at office ", 6, 7);
    expect_line(&clerk, "Clerk: Eat at diner ", 9, 13);
    assert_int_equal(expect_line(&clerk, "Clerk: Work at office ", 9, 14), office);
    long new_home = expect_line(&clerk, "Clerk: Relax at house ", 13, 18);
    assert_int_equal(expect_line(&clerk, "Clerk: Sleep at house ", 16, 23), new_home);
    expect_line(&clerk, "Clerk: Work at office ", 30, 31);

    expect_line(&hauler, "Hauler: Doze at house ", 0, 0);
    expect_line(&hauler, "Hauler: Dig at mine ", 6, 6);
    expect_line(&hauler, "Hauler: Deliver at smithy ", 6, 6);
    expect_line(&hauler, "Hauler: Sweep at smithy ", 8, 17); /* The mines have run out. */
    expect_line(&hauler, "Hauler: Relax at house ", 18, 18);
    expect_line(&smith, "Smith: Forge at smithy ", 6, 8);
    assert_int_equal(stats_in(&p).active, CITIZENS);
    assert_int_equal(stats_in(&p).stuck, 0);
    abandon(&p);
}

TEST(the_books_balance_all_day) {
    played p;
    found(&p, 1, 30);
    ore_books ore = {0};
    for (uint64_t frame = 0; frame <= DAY; frame += 20) {
        run_to(&p, frame);
        ore = count_ore(&p.city);
        assert_int_equal(ore.mined, ore.stored + ore.carried + ore.used + ore.demolished);
        assert_int_equal(ore.seams, ore.mined + ore.unmined + ore.buried);
        assert_int_equal(ore.used % 2, 0); /* Smiths forge in pairs. */
    }
    assert_true(ore.used > 500 && ore.demolished > 0 && ore.mined > ore.seams / 2);
    abandon(&p);
}

TEST(a_saved_and_loaded_city_goes_on_as_an_unbroken_one_does) {
    played unbroken, loaded;
    found(&unbroken, 1, 30);
    found(&loaded, 2, 30);
    for (uint64_t frame = 100; frame < DAY; frame += 515) { /* The fifth is at dawn. */
        run_to(&unbroken, frame);
        run_to(&loaded, frame);
        assert_int_equal(stats_in(&loaded).digest, stats_in(&unbroken).digest);
        reload_city(&loaded.city);
    }
    assert_string_equal(loaded.story, unbroken.story);
    assert_int_equal(count_ore(&loaded.city).stored, count_ore(&unbroken.city).stored);
    abandon(&unbroken);
    abandon(&loaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_trade_lives_its_day_and_the_clerk_finds_a_new_home),
        cmocka_unit_test(the_books_balance_all_day),
        cmocka_unit_test(a_saved_and_loaded_city_goes_on_as_an_unbroken_one_does),
    };
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
