/* Perception, against an agent that tries every hazard in turn. */
#include "support/dice.h"
#include "support/minds.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { AGENTS = 100, MOST_HAZARDS = 600, MEASURES = 5 };
enum { X, Y, RADIUS, EAST, NORTH, TRAITS };

static const char *const traits[TRAITS] = {"X", "Y", "Radius", "East", "North"};
static const char *const measures[MEASURES] = {"sum", "count", "strongest", "felt", "distance"};

typedef struct scene {
    throng_hazard hazards[MOST_HAZARDS];
    size_t count;
    int view;
    float agents[TRAITS][AGENTS];
} scene;

/* Whole coordinates, with radii and views that no whole distance or angle falls on. */
static void make_scene(dice *d, scene *made) {
    int width = one_in(d, 5) ? 0 : roll(d, 200), height = roll(d, 200), reach = roll(d, 2) * 12;
    made->count = (size_t)roll(d, one_in(d, 3) ? 3 : MOST_HAZARDS);
    made->view = one_in(d, 2) ? 360 : 100 + 110 * roll(d, 2);
    for (size_t i = 0; i < made->count; i++) {
        throng_hazard *hazard = &made->hazards[i];
        hazard->x = (float)roll_between(d, 0, width);
        hazard->y = (float)roll_between(d, -height, 0);
        hazard->strength = (float)roll(d, 9);
        hazard->reach = (float)roll_between(d, 0, reach);
    }
    for (size_t i = 0; i < AGENTS; i++) {
        made->agents[X][i] = (float)roll_between(d, -20, width + 20);
        made->agents[Y][i] = (float)roll_between(d, -height - 20, 20);
        made->agents[RADIUS][i] = (float)roll(d, 30) + 0.5F;
        made->agents[EAST][i] = (float)roll_between(d, -1, 1) * 3;
        made->agents[NORTH][i] = one_in(d, 2) ? 3 : -3;
    }
}

static void sense_slowly(const scene *scene, size_t agent, double sensed[MEASURES]) {
    memcpy(sensed, (double[]){0, 0, 0, 0, FLT_MAX}, MEASURES * sizeof *sensed);
    double facing = atan2((double)scene->agents[NORTH][agent], (double)scene->agents[EAST][agent]);
    for (const throng_hazard *each = scene->hazards; each < scene->hazards + scene->count; each++) {
        double east = each->x - scene->agents[X][agent], north = each->y - scene->agents[Y][agent];
        double distance = hypot(east, north), turn = 8 * atan(1);
        double degrees = fabs(remainder(atan2(north, east) - facing, turn)) / turn * 360;
        if (each->strength == 0 || distance > scene->agents[RADIUS][agent] + each->reach ||
            (distance > 0 && 2 * degrees > scene->view + 1e-9))
            continue;
        sensed[0] += each->strength;
        sensed[1]++;
        sensed[2] = fmax(sensed[2], each->strength);
        sensed[3] += each->strength / (distance + 1);
        sensed[4] = fmin(sensed[4], distance);
    }
}

static void sense(const scene *scene, const char *simd, float sensed[MEASURES][AGENTS]) {
    text yaml = text_format(
        "fields: [Fire]\n"
        "attributes: [X, Y, Radius, East, North, sum, count, strongest, felt, distance]\n"
        "senses: [{for: 'm in sum, count, strongest, felt, distance', sets: <m>, measure: <m>,\n"
        "          field: Fire, radius: Radius, view: %d %s}]\n",
        scene->view, scene->view < 360 ? ", facing_x: East, facing_y: North" : "");
    throng_world_def def = throng_default_world();
    def.simd = simd;
    stage s = open_stage(scenario_from(yaml.chars), &def);
    throng_agent *agents = spawn_idle(&s, AGENTS);
    for (int trait = 0; trait < TRAITS; trait++)
        set_attribute(&s, agents, AGENTS, traits[trait], scene->agents[trait]);
    assert_ok(throng_set_hazards(s.world, 0, &(throng_hazard){5, -5, 1, 500}, 1, NULL));
    assert_ok(throng_set_hazards(s.world, 0, scene->hazards, scene->count, NULL));
    run_ticks(&s, 1);
    for (int measure = 0; measure < MEASURES; measure++)
        get_attribute(&s, agents, AGENTS, measures[measure], sensed[measure]);
    free(agents);
    close_stage(&s);
}

TEST(each_measure_is_right_and_the_same_on_every_instruction_set) {
    for (int seed = 0; seed < 40; seed++) {
        dice d = dice_from(seed);
        scene made;
        make_scene(&d, &made);
        float best[MEASURES][AGENTS], other[MEASURES][AGENTS];
        sense(&made, NULL, best);
        for (size_t set = 1; throng_simd_name(set); set++) {
            sense(&made, throng_simd_name(set), other);
            assert_memory_equal(best, other, sizeof best);
        }
        for (size_t i = 0; i < AGENTS; i++) {
            double expected[MEASURES];
            sense_slowly(&made, i, expected);
            for (int m = 0; m < MEASURES; m++)
                if (fabs(best[m][i] - expected[m]) > 1e-5 * expected[m])
                    fail_msg("seed %d: %s is %g, not %g", seed, measures[m], best[m][i],
                             expected[m]);
        }
    }
}

static float noise_at(stage *s, float x, float y, const char *attribute) {
    set_hero_attribute(s, "X", x);
    set_hero_attribute(s, "Y", y);
    run_ticks(s, 1);
    return hero_attribute(s, attribute);
}

TEST(on_a_grid_an_agent_senses_from_its_cell) {
    stage s = open_story("fields: [{name: Noise, x: -10, y: 100, cell: 10,\n"
                         "          grid: [[1, 2, 4], '8, 0, 16']}]\n"
                         "attributes: [X, Y, Here, Around]\n"
                         "senses: [{sets: Here, field: Noise},\n"
                         "         {sets: Around, field: Noise, radius: 10}]\n",
                         NULL, NULL);
    assert_true(noise_at(&s, -0.1F, 100, "Here") == 1);
    assert_true(noise_at(&s, 19.9F, 119, "Here") == 16);
    assert_true(noise_at(&s, 20, 119, "Here") == 0);
    assert_true(noise_at(&s, 1, 111, "Around") == 2 + 8 + 16);
    throng_grid grid = {(const float[]){7}, 1, 1, 0, 0, 1000};
    assert_ok(throng_set_grid(s.world, 0, &grid, NULL));
    grid.cells = (const float[]){NAN};
    assert_int_equal(throng_set_grid(s.world, 0, &grid, NULL), THRONG_BAD_INPUT);
    assert_true(noise_at(&s, 1, 111, "Here") == 7);
    close_stage(&s);
}

TEST(a_belief_can_be_out_of_date_or_wrong) {
    enum { CROWD = 4000 };
    stage s = open_stage(
        scenario_from("fields: [{name: Fire, hazards: [{x: 0, y: 0, strength: 10}]}]\n"
                      "attributes: [Heat]\n"
                      "senses: [{sets: Heat, field: Fire, x: 0, y: 0, chance: 0.5, error: 0.2}]\n"),
        NULL);
    throng_agent *agents = spawn_idle(&s, CROWD);
    run_ticks(&s, 2);
    assert_ok(throng_set_hazards(s.world, 0, NULL, 0, NULL));
    run_ticks(&s, 1);
    static float heat[CROWD];
    get_attribute(&s, agents, CROWD, "Heat", heat);
    int believers = 0, alarmists = 0;
    for (size_t i = 0; i < CROWD; i++) {
        assert_true(heat[i] == 0 || (heat[i] >= 8 && heat[i] <= 12));
        believers += heat[i] > 0;
        alarmists += heat[i] > 11;
    }
    assert_in_range(believers, 1400, 1600); /* 3/4 saw it, and half of those missed its end. */
    assert_in_range(alarmists, 315, 435);
    free(agents);
    close_stage(&s);
}

TEST(mistakes_in_senses_are_named) {
    assert_mind_refused("fields: [Fire]\nsenses: [{sets: A, field: Fir}]", "did you mean 'Fire'?");
    assert_mind_refused("senses: [{sets: A, field: F, view: 90}]", "go together");
    assert_mind_refused("fields: [{name: F, grid: [[1, 2], [3]]}]", "1:35: this row needs 2 cells");
    assert_mind_refused("fields: [{name: F, x: 3}]", "place a 'grid'");
    assert_mind_refused("fields: [{name: F, hazards: [{x: 0, y: 0, reach: -1}]}]",
                        "negative reach");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_measure_is_right_and_the_same_on_every_instruction_set),
        cmocka_unit_test(on_a_grid_an_agent_senses_from_its_cell),
        cmocka_unit_test(a_belief_can_be_out_of_date_or_wrong),
        cmocka_unit_test(mistakes_in_senses_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
