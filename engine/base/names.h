/* Numbers distinct names from 0, in order of arrival, and keeps their first spelling. */
#ifndef BASE_NAMES_H
#define BASE_NAMES_H

#include "base/arena.h"
#include "base/text.h"

/* All zeros is an empty one. */
typedef struct names {
    VECTOR(text) spellings; /* Each ends in a zero byte. */
    uint32_t *slots;
    size_t slot_count;
} names;

/* THRONG_NONE if absent. */
uint32_t names_find(const names *names, text name);
/* Finds the name or adds it, copied into `arena`. THRONG_NONE means that memory ran out. */
uint32_t names_add(names *names, arena *arena, text name);
void names_release(names *names, memory *memory);

#endif
