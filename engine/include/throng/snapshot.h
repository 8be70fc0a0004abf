/* Saving a whole world, and going on from it later: on any machine, with any number of threads, and
 * to the same digest. */
#ifndef THRONG_SNAPSHOT_H
#define THRONG_SNAPSHOT_H

#include "throng/world.h"

/* The version that throng_save writes. Every earlier one can be restored too. */
enum { THRONG_SNAPSHOT_VERSION = 2 };

/* Writes a snapshot between ticks, and sets `size` to its length. With a null `buffer` it only sets
 * `size`, to a capacity that is enough. Saving does not slow the ticks that follow. */
THRONG_API throng_status throng_save(throng_world *world, void *buffer, size_t capacity,
                                     size_t *size, throng_error *error);

/* Creates a world from a snapshot and the scenario that it was running. Any difference in the
 * scenario acts as an edit, but one with none of the snapshot's actions, areas and entries is
 * refused. Of `def`, which may be null, only what cannot change a run counts: threads, the
 * instruction set, the cache's size and the hooks. A snapshot that is cut short or damaged is
 * refused. */
THRONG_API throng_status throng_restore(throng_builder *builder, const throng_world_def *def,
                                        const void *snapshot, size_t size, throng_world **world,
                                        throng_error *error);

/* Copies a text of the host's own, such as the parameters that it read the scenario with, for the
 * world's snapshots to carry. A restored world keeps it. Null removes it. */
THRONG_API throng_status throng_set_note(throng_world *world, const char *note,
                                         throng_error *error);

/* The note within a snapshot, or null if none is found. It needs no scenario, and so can say which
 * one to restore with. Only throng_restore checks the snapshot for damage. */
THRONG_API const char *throng_snapshot_note(const void *snapshot, size_t size);

/* These two live in libthrong_formats. The file is replaced all at once: if saving fails, or the
 * machine stops, any earlier file of that name is still whole. */
THRONG_API throng_status throng_save_file(throng_world *world, const char *path,
                                          throng_error *error);
THRONG_API throng_status throng_restore_file(throng_builder *builder, const throng_world_def *def,
                                             const char *path, throng_world **world,
                                             throng_error *error);

#endif
