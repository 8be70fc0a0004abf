/* A world skips the agents who sit, and runs as one that is restored before each tick and so skips
 * nobody. */
#include "support/bodies.h"
#include "support/hardship.h"
#include "support/stage.h"

enum { SEATED = 400, STEWARDS = 3, TICKS = 300 };

static const char hall[] =
    "floor: 0..70, 0..40\n"
    "actions: [{name: Sit, takes: 15..200}, {name: Idle, takes: 15..200}, {name: Patrol}]\n"
    "tasks: [{name: Round, methods: [{do: [Patrol, Round]}]}]\n"
    "areas: [{name: Seats, action: Sit, at: [0..40, 0..40]},\n"
    "        {name: Box, action: Sit, at: [60..70, 0..8], weight: 0.02},\n"
    "        {name: South, action: Patrol, at: [20..22, 0..2]},\n"
    "        {name: North, action: Patrol, at: [60..62, 38..40]}]\n"
    "entries: [{name: Sitters, at: [0..40, 0..40], agents: 150, goals: Sit, speed: 5},\n"
    "          {name: Idlers, at: [42..70, 10..40], agents: 250, goals: Idle},\n"
    "          {name: Stewards, agents: 3, goals: Round}]\n";

static void meddle(stage *s, dice d) {
    throng_agent agent = throng_agent_at(s->world, (size_t)roll(&d, SEATED));
    throng_agent steward = throng_agent_at(s->world, SEATED + (size_t)roll(&d, STEWARDS));
    int kind = roll(&d, 60);
    if (agent == 0)
        return;
    if (kind < 6) {
        assert_ok(throng_set_speed(s->world, &agent, 1, 2, NULL, NULL));
    } else if (kind < 9) {
        assert_ok(throng_follow(s->world, &agent, &steward, 1, NULL, NULL));
    } else if (kind < 12) {
        assert_ok(throng_remove(s->world, &agent, 1, NULL, NULL));
        spawn_one(s, "Idle", NULL);
    } else if (kind < 15) {
        uint32_t goal = index_of(s->scenario, THRONG_GOAL, "Patrol");
        assert_ok(throng_set_goal(s->world, &agent, 1, goal, THRONG_RESUME, NULL, NULL));
    }
}

static void assert_same_places(const throng_world *a, const throng_world *b) {
    throng_views views[2];
    assert_ok(throng_get_views(a, &views[0], NULL));
    assert_ok(throng_get_views(b, &views[1], NULL));
    for (size_t row = 0, stride = views->positions.stride; row < views->rows; row++)
        if (throng_agent_at(a, row) != 0)
            assert_memory_equal((const char *)views[0].positions.data + row * stride,
                                (const char *)views[1].positions.data + row * stride,
                                2 * sizeof(float));
}

TEST(skipping_those_who_sit_changes_nothing) {
    throng_builder *builder = builder_from(hall);
    stage twins[2];
    for (int i = 0; i < 2; i++) {
        throng_scenario *scenario;
        assert_ok(throng_compile(builder, &scenario, NULL));
        twins[i] = open_stage(scenario, NULL);
    }
    dice hardship = dice_from(1);
    int mostly_dormant = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        for (stage *twin = twins; twin < twins + 2; twin++) {
            run_ticks(twin, 1);
            meddle(twin, dice_from(tick + 1));
        }
        assert_int_equal(stats_of(&twins[0]).digest, stats_of(&twins[1]).digest);
        assert_same_places(twins[0].world, twins[1].world);
        mostly_dormant += count_dormant(twins[0].world) > SEATED / 2;
        pass_through_snapshot(&twins[1].world, builder, &hardship);
    }
    assert_true(mostly_dormant > TICKS / 8);
    close_stage(&twins[0]);
    close_stage(&twins[1]);
    throng_builder_destroy(builder);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(skipping_those_who_sit_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
