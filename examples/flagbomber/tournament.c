#include "tournament.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct match {
    size_t count;
    game *games;
    squad squads[2];
    const view **views;
    move *moves[2];
} match;

/* Returns how many games were still going. */
static size_t play_round(match *m) {
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < m->count; i++)
            m->views[i] = is_over(&m->games[i]) ? NULL : &m->games[i].players[side];
        choose_moves(&m->squads[side], m->views, m->moves[side]);
    }
    size_t going = 0;
    for (size_t i = 0; i < m->count; i++) {
        if (is_over(&m->games[i]))
            continue;
        play_slot(&m->games[i], (const move[]){m->moves[0][i], m->moves[1][i]});
        going++;
    }
    return going;
}

score play_match(throng_scenario *scenario, style first, style second, size_t games,
                 uint64_t seed) {
    match m = {
        games,
        allocate_or_exit(games, sizeof(game)),
        {open_squad(scenario, first, games, seed), open_squad(scenario, second, games, ~seed)},
        allocate_or_exit(games, sizeof(const view *)),
        {allocate_or_exit(games, sizeof(move)), allocate_or_exit(games, sizeof(move))}};
    for (size_t i = 0; i < games; i++)
        start_game(&m.games[i], seed << 32 | i);
    score score = {0};
    for (size_t going; (going = play_round(&m)) > 0;)
        score.moves += going;
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < games; i++)
            score.wins[side] += !is_alive(&m.games[i].players[!side]);
        score.stats[side] = squad_stats(&m.squads[side]);
        close_squad(&m.squads[side]);
        free(m.moves[side]);
    }
    free(m.views);
    free(m.games);
    return score;
}

typedef struct record {
    uint64_t wins[STYLES], moves, evaluations, solved;
} record;

static void add_side(record *record, const score *score, int side, style foe) {
    record->wins[foe] = score->wins[side];
    record->moves += score->moves;
    record->evaluations += score->stats[side].evaluations;
    record->solved += score->stats[side].solved;
}

static void print_record(const record *record, style own, size_t games) {
    printf("%-8s", style_names[own]);
    for (style foe = 0; foe < STYLES; foe++) {
        if (foe == own)
            printf("%8s", "-");
        else
            printf("%7.1f%%", 100 * (double)record->wins[foe] / (double)games);
    }
    if (record->evaluations > 0)
        printf("%15.2f%16" PRIu64, (double)record->evaluations / (double)record->moves,
               record->solved / (STYLES - 1));
    putchar('\n');
}

void hold_tournament(throng_scenario *scenario, size_t games, uint64_t seed) {
    record records[STYLES] = {0};
    for (style first = 0; first < STYLES; first++) {
        for (style second = first + 1; second < STYLES; second++) {
            score score = play_match(scenario, first, second, games, seed);
            add_side(&records[first], &score, 0, second);
            add_side(&records[second], &score, 1, first);
        }
    }
    printf("Games won by each row against each column, of %zu; %d slots make a draw.\n\n%8s", games,
           LAST_SLOT, "");
    for (style foe = 0; foe < STYLES; foe++)
        printf("%8s", style_names[foe]);
    puts("  diagrams/move  solved a match");
    for (style own = 0; own < STYLES; own++)
        print_record(&records[own], own, games);
}
