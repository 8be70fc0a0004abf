/* A look inside the minds' agenda. It is a file apart, since the engine's names clash with those of
 * the tests. A program that uses it links the engine's objects. */
#ifndef SUPPORT_AGENDA_PROBE_H
#define SUPPORT_AGENDA_PROBE_H

#include "throng/throng.h"

uint64_t next_busy_tick_of_minds(const throng_world *world);
/* Raises the tick without running it, unless an agent or the minds are due. Returns whether it did.
 */
bool leave_out_tick(throng_world *world);
/* Has the next tick see to every agent. */
void mark_everyone(throng_world *world);
/* How many words of 64 rows have desires that are yet to be weighed. */
size_t words_to_weigh(const throng_world *world);

#endif
