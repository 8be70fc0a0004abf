#include "flagbomber/tournament.h"
#include "support/check.h"

/* An empty arena, with the players side by side in its corner. */
static game duel(void) {
    game game = {.players = {{.self = {0, 0}, .health = 1}, {.self = {1, 0}, .health = 0}}};
    game.squares[1][0] = WALL;
    return game;
}

TEST(walls_block_poison_never_kills_and_a_blow_does) {
    game game = duel();
    game.items[0][2] = -1;
    play_slot(&game, (const move[]){SOUTH, EAST});
    assert_int_equal(steps_apart(game.players[0].self, (spot){0, 0}), 0);
    assert_int_equal(game.players[1].health, 0);
    assert_int_equal(game.items[0][2], 0);
    play_slot(&game, (const move[]){HIT, WAIT});
    assert_false(is_over(&game));
    play_slot(&game, (const move[]){EAST, WAIT});
    play_slot(&game, (const move[]){HIT, WAIT});
    assert_true(is_over(&game) && is_alive(&game.players[0]));
}

TEST(a_player_sees_only_so_far) {
    game game = duel();
    for (int step = 0; step < SIGHT; step++)
        play_slot(&game, (const move[]){WAIT, EAST});
    const view *own = &game.players[0];
    assert_false(own->sees_foe);
    assert_int_equal(own->foe.x, SIGHT);
    assert_int_equal(own->squares[1][0], WALL);
    assert_int_equal(own->seen_in[0][SIGHT + 1], 0);
}

TEST(events_play_as_full_descent_does_with_fewer_evaluations) {
    enum { GAMES = 40 };
    throng_scenario *scenario = load_deciders();
    assert_false(throng_warning(scenario, 0, &(throng_error){0}));
    score scores[RANDOM];
    for (style style = 0; style < RANDOM; style++) {
        scores[style] = play_match(scenario, style, RANDOM, GAMES, 1);
        assert_true(scores[style].wins[0] > GAMES / 2 + scores[style].wins[1]);
        assert_int_equal(scores[style].stats[0].impossible, 0);
    }
    assert_int_equal(scores[EVENTS].moves, scores[FULL].moves);
    assert_int_equal(scores[FULL].stats[0].evaluations, 3 * scores[FULL].moves);
    assert_int_equal(scores[FLAT].stats[0].evaluations, scores[FLAT].moves);
    for (style style = EVENTS; style <= SLOTS; style++)
        assert_true(scores[style].stats[0].evaluations < 2 * scores[style].moves);
    throng_scenario_release(scenario);
}

TEST(an_agent_comes_to_a_player_who_only_stands_and_hits) {
    throng_scenario *scenario = load_deciders();
    for (style style = 0; style < RANDOM; style++) {
        game game = {.players = {{.self = {0, 0}, .health = FULL_HEALTH},
                                 {.self = {3, 0}, .health = FULL_HEALTH}}};
        squad foe = open_squad(scenario, style, 1, 1);
        move moves[2] = {HIT, WAIT};
        for (play_slot(&game, moves); game.slot < 20 && !is_over(&game); play_slot(&game, moves))
            choose_moves(&foe, (const view *[]){&game.players[1]}, &moves[1]);
        assert_true(game.players[0].blows_landed + game.players[1].blows_landed > 0);
        close_squad(&foe);
    }
    throng_scenario_release(scenario);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walls_block_poison_never_kills_and_a_blow_does),
        cmocka_unit_test(a_player_sees_only_so_far),
        cmocka_unit_test(events_play_as_full_descent_does_with_fewer_evaluations),
        cmocka_unit_test(an_agent_comes_to_a_player_who_only_stands_and_hits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
