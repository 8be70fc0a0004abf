/* Numbers distinct names from 0, in the order added, and keeps their first spelling. */
#ifndef BASE_NAMES_H
#define BASE_NAMES_H

#include "base/arena.h"
#include "base/index_set.h"
#include "base/text.h"

/* All zeros is an empty set of names. */
typedef struct names {
    VECTOR(text) spellings; /* Each ends in a zero byte. */
    index_set numbers;
} names;

/* The name's number, or THRONG_NONE if it is absent. */
uint32_t names_find(const names *names, text name);
/* Finds the name or adds it, copied into `arena`. THRONG_NONE means that memory ran out. */
uint32_t names_add(names *names, arena *arena, text name);
void names_release(names *names, memory *memory);

#endif
