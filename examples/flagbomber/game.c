#include "game.h"

#include <stdlib.h>

static const double wall_share = 0.2, item_share = 0.15;

spot step_from(spot from, move side) {
    return (spot){from.x + (side == EAST) - (side == WEST),
                  from.y + (side == SOUTH) - (side == NORTH)};
}

int steps_apart(spot a, spot b) {
    return abs(a.x - b.x) + abs(a.y - b.y);
}

bool is_open(const uint8_t squares[HEIGHT][WIDTH], spot place) {
    return place.x >= 0 && place.x < WIDTH && place.y >= 0 && place.y < HEIGHT &&
           squares[place.y][place.x] != WALL;
}

void count_steps(const uint8_t squares[HEIGHT][WIDTH], spot goal, int steps[HEIGHT][WIDTH]) {
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            steps[y][x] = NO_WAY;
    spot queue[WIDTH * HEIGHT] = {goal};
    steps[goal.y][goal.x] = 0;
    for (int head = 0, tail = 1; head < tail; head++) {
        for (int side = 0; side < SIDES; side++) {
            spot from = queue[head], next = step_from(from, side);
            if (!is_open(squares, next) || steps[next.y][next.x] != NO_WAY)
                continue;
            steps[next.y][next.x] = steps[from.y][from.x] + 1;
            queue[tail++] = next;
        }
    }
}

static bool is_in_sight(spot eye, spot place) {
    return abs(eye.x - place.x) <= SIGHT && abs(eye.y - place.y) <= SIGHT;
}

static void look_around(const game *game, view *player, spot foe) {
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            if (!is_in_sight(player->self, (spot){x, y}))
                continue;
            player->squares[y][x] = game->squares[y][x];
            player->seen_in[y][x] = game->slot;
        }
    }
    player->sees_foe = is_in_sight(player->self, foe);
    bool is_still = player->sees_foe && steps_apart(player->foe, foe) == 0;
    player->foe_still_for = is_still ? player->foe_still_for + 1 : 0;
    if (player->sees_foe)
        player->foe = foe;
    player->remembers_foe =
        player->sees_foe || (player->remembers_foe && !is_in_sight(player->self, player->foe));
}

static void open_slot(game *game) {
    game->slot++;
    for (int i = 0; i < 2; i++)
        look_around(game, &game->players[i], game->players[!i].self);
}

static void scatter(game *game) {
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            double chance = next_chance(&game->luck);
            game->squares[y][x] = chance < wall_share ? WALL : FLOOR;
            game->items[y][x] = chance > 1 - item_share / 2 ? 1 : chance > 1 - item_share ? -1 : 0;
        }
    }
    for (int i = 0; i < 2; i++) {
        int x = (int)(next_chance(&game->luck) * WIDTH);
        spot start = {x, (int)(next_chance(&game->luck) * HEIGHT)};
        game->players[i] = (view){.self = start, .health = FULL_HEALTH};
        game->squares[start.y][start.x] = FLOOR;
        game->items[start.y][start.x] = 0;
    }
}

/* The players start out of each other's sight, and can reach each other. */
static bool is_fair(const game *game) {
    int steps[HEIGHT][WIDTH];
    spot one = game->players[0].self, other = game->players[1].self;
    count_steps(game->squares, one, steps);
    return !is_in_sight(one, other) && steps[other.y][other.x] != NO_WAY;
}

void start_game(game *game, uint64_t seed) {
    *game = (struct game){.luck = seed};
    do
        scatter(game);
    while (!is_fair(game));
    open_slot(game);
}

static bool can_enter(const game *game, spot place) {
    return is_open(game->squares, place);
}

static void make_move(game *game, view *player, view *foe, move move) {
    if (move == HIT && steps_apart(player->self, foe->self) <= 1) {
        foe->health--;
        player->blows_landed++;
    }
    spot next = step_from(player->self, move);
    if (move >= HIT || !can_enter(game, next))
        return;
    player->self = next;
    int health = player->health + game->items[next.y][next.x];
    if (health >= 0 && health <= FULL_HEALTH)
        player->health = health;
    game->items[next.y][next.x] = 0;
}

void play_slot(game *game, const move moves[2]) {
    int first = next_chance(&game->luck) < 0.5;
    for (int turn = 0; turn < 2; turn++) {
        int i = turn ^ first;
        if (is_alive(&game->players[i]))
            make_move(game, &game->players[i], &game->players[!i], moves[i]);
    }
    open_slot(game);
}
