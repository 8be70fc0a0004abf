/* A buffer in which the names of ground atoms, actions and tasks are put together. */
#ifndef PDDL_SPELLER_H
#define PDDL_SPELLER_H

#include "base/tuples.h"
#include "pddl/model.h"

/* A VECTOR of characters. Set `model` and `memory`, and check `out_of_memory` before reading. */
typedef struct speller {
    const pddl_model *model;
    memory *memory;
    char *items;
    size_t count, capacity;
    bool out_of_memory;
} speller;

void spell(speller *s, const char *text);
void spell_number(speller *s, const char *before, size_t number);
/* Writes "stack a b", given "stack" and the numbers of the objects. */
void spell_call(speller *s, const char *name, const uint32_t *objects, size_t count);
/* Writes a zero byte, and returns where the next string starts. */
size_t end_string(speller *s);

/* The tuple is a symbol, which `name` stands for, and then its objects. */
static inline void spell_tuple(speller *s, const char *name, const tuples *set, uint32_t number) {
    spell_call(s, name, tuples_get(set, number) + 1, tuples_length(set, number) - 1);
}

/* A copy of the text from `start` on, or null if memory ran out at any time. */
const char *keep_spelling(const speller *s, size_t start, arena *arena);

#endif
