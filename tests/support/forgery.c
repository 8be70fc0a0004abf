#include "support/forgery.h"

#include "snapshot/snapshot.h"

size_t next_part(const char *snapshot, size_t at) {
    if (at == 0)
        return sizeof(snapshot_header);
    part_header part;
    memcpy(&part, snapshot + at, sizeof part);
    return at + sizeof part + part_bytes(part);
}

/* As docs/snapshots.md gives it. */
void repair_checksum(char *snapshot, size_t size) {
    uint64_t sum = 0, word;
    for (size_t i = sizeof(snapshot_header) / 8; i < size / 8; i++) {
        memcpy(&word, snapshot + 8 * i, sizeof word);
        uint64_t keyed = word ^ i * 0x9E3779B97F4A7C15U;
        sum += word + (keyed & UINT32_MAX) * (keyed >> 32);
    }
    memcpy(snapshot + offsetof(snapshot_header, checksum), &sum, sizeof sum);
}

void age_snapshot(char *snapshot, size_t size, uint64_t ticks, uint64_t spawned) {
    char *stored = snapshot + next_part(snapshot, next_part(snapshot, 0)) + sizeof(part_header);
    saved_totals totals;
    memcpy(&totals, stored, sizeof totals);
    totals.crowd.tick = ticks;
    totals.crowd.spawned = totals.crowd.removed = spawned;
    memcpy(stored, &totals, sizeof totals);
    repair_checksum(snapshot, size);
}
