/* The rules of Flagbomber, and what each player may know. */
#ifndef FLAGBOMBER_GAME_H
#define FLAGBOMBER_GAME_H

#include "host.h"

enum { WIDTH = 15, HEIGHT = 11, SIGHT = 3, FULL_HEALTH = 3, LAST_SLOT = 300 };

typedef enum move { NORTH, SOUTH, EAST, WEST, HIT, WAIT, MOVES } move;
enum { SIDES = HIT };

typedef enum square { UNSEEN, FLOOR, WALL } square;

typedef struct spot {
    int x, y;
} spot;

/* All that a player has to go on, person or agent. */
typedef struct view {
    uint8_t squares[HEIGHT][WIDTH];
    int seen_in[HEIGHT][WIDTH]; /* The slot, from 1, in which each square was last in sight. */
    spot self, foe;             /* The foe is where it was last seen. */
    bool sees_foe, remembers_foe;
    int health, blows_landed, foe_still_for;
} view;

typedef struct game {
    uint8_t squares[HEIGHT][WIDTH];
    int items[HEIGHT][WIDTH]; /* Unseen changes to health: 1, -1 or 0. */
    view players[2];
    int slot;
    uint64_t luck;
} game;

void start_game(game *game, uint64_t seed);
/* Both choose at once. A coin says whose move happens first, so a blow may miss. */
void play_slot(game *game, const move moves[2]);

static inline bool is_alive(const view *player) {
    return player->health >= 0;
}

static inline bool is_over(const game *game) {
    return !is_alive(&game->players[0]) || !is_alive(&game->players[1]) || game->slot > LAST_SLOT;
}

spot step_from(spot from, move side);
int steps_apart(spot a, spot b);
/* Whether it is in the arena, and not known to be a wall. */
bool is_open(const uint8_t squares[HEIGHT][WIDTH], spot place);

enum { NO_WAY = WIDTH * HEIGHT };
/* Fills in the number of steps from each square to `goal`, or NO_WAY. */
void count_steps(const uint8_t squares[HEIGHT][WIDTH], spot goal, int steps[HEIGHT][WIDTH]);

#endif
