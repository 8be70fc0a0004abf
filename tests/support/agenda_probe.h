/* A look inside the minds' agenda. It is a file apart, since the engine's names clash with those of
 * the tests. A program that uses it links the engine's objects. */
#ifndef SUPPORT_AGENDA_PROBE_H
#define SUPPORT_AGENDA_PROBE_H

#include "throng/throng.h"

/* Has the next tick see to every agent. */
void mark_everyone(throng_world *world);
/* How many words of 64 rows have desires that are yet to be weighed. */
size_t words_to_weigh(const throng_world *world);

#endif
