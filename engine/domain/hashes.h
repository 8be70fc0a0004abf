/* Numbers change when a scenario is edited, or compiled by another version; names do not. So
 * two domains are matched by a hash of the name of each numbered thing. */
#ifndef DOMAIN_HASHES_H
#define DOMAIN_HASHES_H

#include "domain/domain.h"

typedef struct hashes {
    uint64_t *items;
    uint32_t count;
} hashes;

typedef struct domain_hashes {
    hashes globals, actions, goals;
    hashes steps;  /* By the whole content of the method, and the step's position in it. */
    hashes owners; /* For each step, the name of its task; 0 if it has none. */
} domain_hashes;

/* These return false, or null, if memory ran out. */
bool hash_domain(const domain *domain, arena *arena, domain_hashes *named);
/* Works out the steps and owners again, from the goals. */
void hash_methods(const domain *domain, domain_hashes *named);
bool hashes_allocate(arena *arena, size_t count, hashes *hashes);
/* For each of `old`, its index in `fresh`, or THRONG_NONE. Equal hashes are paired in order, and
 * those left over share the last index. */
uint32_t *match_hashes(arena *arena, hashes old, hashes fresh);

static inline uint32_t count_unmatched(const uint32_t *matches, uint32_t count) {
    uint32_t unmatched = 0;
    for (uint32_t i = 0; i < count; i++)
        unmatched += matches[i] == THRONG_NONE;
    return unmatched;
}

/* A hash of all that planning reads. Two domains that agree in it give an agent the same plans. */
uint64_t hash_logic(const domain *domain, const domain_hashes *named);

#endif
