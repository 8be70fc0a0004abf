/* Altering a snapshot so that its checksum still holds. */
#ifndef SUPPORT_FORGERY_H
#define SUPPORT_FORGERY_H

#include <stddef.h>
#include <stdint.h>

/* The offset of the part after the one at `at`, or after the header if that is 0. */
size_t next_part(const char *snapshot, size_t at);

void repair_checksum(char *snapshot, size_t size);

/* Makes it the snapshot of a world that has run this long, and seen this many agents come and go.
 */
void age_snapshot(char *snapshot, size_t size, uint64_t ticks, uint64_t spawned);

#endif
