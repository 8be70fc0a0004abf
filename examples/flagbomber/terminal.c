#include "terminal.h"

#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

static char glyph_at(const game *game, spot place) {
    const view *own = &game->players[0];
    if (steps_apart(place, own->self) == 0)
        return '@';
    if (own->remembers_foe && steps_apart(place, own->foe) == 0)
        return own->sees_foe ? 'F' : '?';
    square seen = own->squares[place.y][place.x];
    if (seen == FLOOR && own->seen_in[place.y][place.x] == game->slot)
        return '.';
    return "~ #"[seen];
}

static void draw(const game *game, bool is_live) {
    const view *own = &game->players[0];
    printf("%sSlot %d of %d   Health %d   Blows landed %d\n\n", is_live ? "\033[H\033[2J" : "",
           game->slot - 1, LAST_SLOT, own->health, own->blows_landed);
    for (int y = -1; y <= HEIGHT; y++) {
        for (int x = -1; x <= WIDTH; x++) {
            bool is_edge = x < 0 || x == WIDTH || y < 0 || y == HEIGHT;
            printf(" %c", is_edge ? '#' : glyph_at(game, (spot){x, y}));
        }
        putchar('\n');
    }
    puts("\n@ you  F foe  ? last seen  # wall  . in sight  ~ unexplored\n"
         "Arrows or WASD move, space hits, . waits, q quits.");
    fflush(stdout);
}

/* Returns MOVES to quit. An arrow key sends an escape, '[' and a capital letter. */
static move read_move(int slot_ms) {
    static const char letters[] = "wsda .", arrows[] = "ABCD";
    for (char key = 0, last = 0;; last = key) {
        if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, slot_ms > 0 ? slot_ms : -1) == 0)
            return WAIT;
        if (read(STDIN_FILENO, &key, 1) != 1 || key == 'q' || key == '\x03' || key == '\x04')
            return MOVES;
        const char *keys = last == '[' || last == 'O' ? arrows : letters;
        const char *found = key ? strchr(keys, key) : NULL;
        if (found)
            return (move)(found - keys);
    }
}

static void play(game *game, squad *foe, int slot_ms, bool is_live) {
    for (draw(game, is_live); !is_over(game); draw(game, is_live)) {
        move moves[2] = {read_move(slot_ms)};
        if (moves[0] == MOVES)
            return;
        choose_moves(foe, (const view *[]){&game->players[1]}, &moves[1]);
        play_slot(game, moves);
    }
    puts(!is_alive(&game->players[1])   ? "You win."
         : !is_alive(&game->players[0]) ? "You lose."
                                        : "It is a draw.");
}

void play_in_terminal(throng_scenario *scenario, style foe, uint64_t seed, int slot_ms) {
    game game;
    start_game(&game, seed);
    squad squad = open_squad(scenario, foe, 1, seed);

    /* Ctrl-C comes as a key, so that the terminal is always put back. */
    struct termios before;
    bool is_live = tcgetattr(STDIN_FILENO, &before) == 0;
    if (is_live) {
        struct termios raw = before;
        raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
        raw.c_cc[VMIN] = 1;
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &raw);
    }
    play(&game, &squad, slot_ms, is_live);
    if (is_live)
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &before);
    close_squad(&squad);
}
