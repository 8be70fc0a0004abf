/* Each rule of choice, among areas that keep changing, against a plain list of those areas. */
#include "support/dice.h"
#include "support/seeds.h"
#include "support/stage.h"
#include "support/threads.h"

#include <math.h>
#include <string.h>

enum { MOST_AREAS = 150, CHOOSERS = 40 };

typedef struct listed_area {
    uint32_t id;
    double xy[2], weight;
    bool open, has_room;
} listed_area;

typedef struct town {
    stage stage;
    dice dice;
    listed_area areas[MOST_AREAS];
    int count;
} town;

static town open_town(int seed, const char *rule) {
    text yaml = text_format("actions: [{name: Shop, takes: 1000, choose: %s}]\n"
                            "areas: [{name: S<i>, for: i in 0..19, action: Shop, at: [<i>, 0]}]\n",
                            rule);
    town t = {open_stage(scenario_from(yaml.chars), NULL), dice_from(seed), .count = 20};
    for (int i = 0; i < t.count; i++)
        t.areas[i] = (listed_area){(uint32_t)i, {i, 0}, 1, true, true};
    return t;
}

/* Points are coarse, so that many areas share one. */
static void draw_point(dice *d, double *xy) {
    int reach = one_in(d, 4) ? 5000 : 6;
    xy[0] = roll_between(d, -reach, reach);
    xy[1] = roll_between(d, -reach, reach);
}

static void change_an_area(town *t, bool has_weights) {
    throng_world *world = t->stage.world;
    listed_area *area = &t->areas[roll(&t->dice, t->count)];
    int sort = roll(&t->dice, 7);
    if (sort < 3 && t->count < MOST_AREAS) {
        area = &t->areas[t->count++];
        *area = (listed_area){.weight = has_weights ? roll_between(&t->dice, 1, 4) : 1,
                              .open = true,
                              .has_room = true};
        draw_point(&t->dice, area->xy);
        throng_area_def def = throng_default_area();
        def.actions = "Shop";
        def.weight = area->weight;
        def.shape = (throng_shape){area->xy, 1};
        assert_ok(throng_create_area(world, &def, &area->id, NULL));
    } else if (sort == 3 && t->count > 1) {
        assert_ok(throng_destroy_area(world, area->id, NULL));
        *area = t->areas[--t->count];
    } else if (sort == 4) {
        assert_ok(throng_set_open(world, THRONG_AREA, area->id, area->open = !area->open, NULL));
    } else if (sort == 5) {
        area->has_room = !area->has_room;
        assert_ok(throng_set_capacity(world, area->id, area->has_room ? 0 : THRONG_NO_ROOM, NULL));
    } else {
        draw_point(&t->dice, area->xy);
        assert_ok(throng_move_area(world, area->id, area->xy, 1, NULL));
    }
}

static bool is_choosable(const town *t, const listed_area *area) {
    bool any_serves = false;
    for (int i = 0; i < t->count; i++)
        any_serves |= t->areas[i].open && t->areas[i].has_room;
    return area->open && (area->has_room || !any_serves);
}

static int position_of(const town *t, uint32_t id) {
    int i = 0;
    while (i < t->count && t->areas[i].id != id)
        i++;
    assert_true(i < t->count && is_choosable(t, &t->areas[i]));
    return i;
}

static void remove_everyone(town *t) {
    const throng_events *events = &t->stage.events;
    assert_ok(throng_remove(t->stage.world, events->agents, events->count, NULL, NULL));
}

static int try_nearest(int seed, const void *context) {
    (void)context;
    town t = open_town(seed, "nearest");
    for (int round = 0; round < 300; round++) {
        change_an_area(&t, true);
        double xy[2], least = INFINITY;
        draw_point(&t.dice, xy);
        throng_agent agent = spawn_one(&t.stage, "Shop", NULL);
        assert_ok(throng_set_positions(t.stage.world, &agent, xy, 1, NULL, NULL));
        run_ticks(&t.stage, 1);
        for (int i = 0; i < t.count; i++)
            if (is_choosable(&t, &t.areas[i]))
                least = fmin(least, hypot(t.areas[i].xy[0] - xy[0], t.areas[i].xy[1] - xy[1]));
        const double *at = t.areas[position_of(&t, t.stage.events.areas[0])].xy;
        assert_true(hypot(at[0] - xy[0], at[1] - xy[1]) <= least * (1 + 1e-6));
        remove_everyone(&t);
    }
    close_stage(&t.stage);
    return 0;
}

TEST(the_nearest_is_chosen) {
    try_seeds(10, try_nearest, NULL);
}

/* Has the agents choose in one tick, and adds up where they went. */
static void count_choices(town *t, size_t agents, int *counts) {
    spawn_many(&t->stage, agents, "Shop", NULL);
    run_ticks(&t->stage, 1);
    assert_int_equal(t->stage.events.count, agents);
    for (size_t i = 0; i < agents; i++)
        counts[position_of(t, t->stage.events.areas[i])]++;
    remove_everyone(t);
}

static int try_least_crowded(int seed, const void *context) {
    (void)context;
    town t = open_town(seed, "least crowded");
    for (int round = 0; round < 60; round++) {
        for (int i = 0; i < 4; i++)
            change_an_area(&t, false);
        int counts[MOST_AREAS] = {0}, least = INT32_MAX, most = 0;
        count_choices(&t, (size_t)roll_between(&t.dice, 1, 200), counts);
        for (int i = 0; i < t.count; i++) {
            least = is_choosable(&t, &t.areas[i]) && counts[i] < least ? counts[i] : least;
            most = counts[i] > most ? counts[i] : most;
        }
        assert_true(most - least <= 1);
    }
    close_stage(&t.stage);
    return 0;
}

TEST(the_least_crowded_fill_evenly) {
    try_seeds(5, try_least_crowded, NULL);
}

/* Agents who are nowhere find every area equally near, and then weights break the tie. */
TEST(draws_and_ties_go_by_weight) {
    const char *const rules[] = {"weight", "random", "nearest"};
    for (int run = 0; run < 6; run++) {
        town t = open_town(run + 1, rules[run / 2]);
        for (int i = 0; i < 120; i++)
            change_an_area(&t, run % 2);
        int counts[MOST_AREAS] = {0};
        for (int i = 0; i < 200; i++)
            count_choices(&t, CHOOSERS, counts);
        count_choices(&t, (size_t)200 * CHOOSERS, counts);
        double odds[MOST_AREAS], sum = 0;
        for (int i = 0; i < t.count; i++)
            sum += odds[i] = is_choosable(&t, &t.areas[i]) * (run / 2 == 1 ? 1 : t.areas[i].weight);
        for (int i = 0; i < t.count; i++) {
            double expected = 400 * CHOOSERS * odds[i] / sum;
            assert_true(fabs(counts[i] - expected) <= 4.5 * sqrt(expected));
        }
        close_stage(&t.stage);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        seeded_test(the_nearest_is_chosen),
        seeded_test(the_least_crowded_fill_evenly),
        cmocka_unit_test(draws_and_ties_go_by_weight),
    };
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
