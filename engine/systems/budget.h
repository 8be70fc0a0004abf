/* The budget of moves: at most so many agents decide in a tick, and the rest wait in one line. */
#ifndef SYSTEMS_BUDGET_H
#define SYSTEMS_BUDGET_H

#include "crowd/crowd.h"

/* Some of 64 rows, whose agents were held back in one tick. */
typedef struct held_word {
    uint64_t rows;
    uint32_t word, since;
} held_word;

typedef struct move_budget {
    VECTOR(held_word) line; /* From `first` on, longest waiting first. */
    size_t first;
} move_budget;

/* Makes due those whose turn has come, and holds back those who are due and have no turn. False if
 * memory ran out. */
bool keep_to_budget(throng_world *world);

static inline bool is_anyone_held_back(const move_budget *budget) {
    return budget->first < budget->line.count;
}

#endif
