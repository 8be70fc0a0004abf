/* Proves that some tasks cannot fail, so that look-ahead need not enter them or read their facts.
 * A missed proof costs only speed. */
#ifndef DOMAIN_SURE_H
#define DOMAIN_SURE_H

#include "domain/domain.h"

typedef struct prover {
    domain *domain;
    uint64_t *known, *values; /* Room for a state each. */
} prover;

/* Marks the sure goals of one component of the goals' graph, after those it leads to. */
void prove_component(prover *prover, const uint32_t *goals, uint32_t count);
/* Sets each step's `rest_is_sure`, after every component is proved. */
void mark_sure_steps(domain *domain);

#endif
