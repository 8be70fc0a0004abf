#include "support/mixed_stairs.h"

#include "support/check.h"
#include "support/dice.h"

/* Each is quick enough to be the best way for some. */
static const struct {
    const char *list, *keys;
    bool is_one_way;
} ways[] = {{"stairs", "width: 1.2, length: 2", false},
            {"stairs", "width: 0.7, rise: 0.8", false},
            {"stairs", "every: 1.5, takes: 2", false},
            {"ramps", "rise: 0.3, one_way: true", true},
            {"escalators", "takes: 3, cost: 0.8", true},
            {"escalators", "length: 2, speed: 1, one_way: false", false},
            {"lifts", "capacity: 3, every: 4, takes: 1", false},
            {"lifts", "capacity: 2, every: 2, takes: 2", false}};

/* The dice differ from those that write the rest of the floor. */
static int way_for(dice *d, int seed) {
    *d = dice_from(seed / 2 + 1);
    return roll(d, 3 * COUNT_OF(ways) / 2);
}

void write_mixed_stairs(FILE *file, int seed) {
    dice d;
    size_t way = (size_t)way_for(&d, seed);
    if (way < COUNT_OF(ways))
        assert_true(
            fprintf(file,
                    "  %s: [{name: Steps, from: [10.5..12, 5..6.5], to: [14..15.5, 5..6.5], "
                    "to_level: 0, %s}]\n",
                    ways[way].list, ways[way].keys) > 0);
}

void write_mixed_stairs_events(FILE *file, int seed) {
    dice d;
    size_t way = (size_t)way_for(&d, seed);
    for (int i = 0; way < COUNT_OF(ways) && i < 3; i++) {
        static const char *const verbs[] = {"close", "open", "reverse"};
        int at = roll_between(&d, 1, 40), verb = roll(&d, ways[way].is_one_way ? 3 : 2);
        assert_true(fprintf(file, "  - {at: %d, %s: Steps}\n", at, verbs[verb]) > 0);
    }
}
