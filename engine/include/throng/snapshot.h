/* Saving a whole world, and going on from it later: on any machine, with any number of threads, and
 * to the same digest. */
#ifndef THRONG_SNAPSHOT_H
#define THRONG_SNAPSHOT_H

#include "throng/world.h"

/* The version that throng_save writes. Every earlier one can be restored too. */
enum { THRONG_SNAPSHOT_VERSION = 2 };

/* Writes a snapshot between ticks, and sets `size` to its length. With a null `buffer` it only sets
 * `size`, to a capacity that is enough. */
THRONG_API throng_status throng_save(throng_world *world, void *buffer, size_t capacity,
                                     size_t *size, throng_error *error);

/* Creates a world from a snapshot and the scenario that it was running. The scenario must still
 * have the snapshot's actions, globals, entries and areas; any other difference acts as an edit.
 * Of `def`, which may be null, only what cannot change a run counts: threads, the instruction set,
 * the cache's size and the hooks. A snapshot that is cut short or damaged is refused. */
THRONG_API throng_status throng_restore(throng_builder *builder, const throng_world_def *def,
                                        const void *snapshot, size_t size, throng_world **world,
                                        throng_error *error);

/* These two live in libthrong_formats. The file is replaced all at once: if saving fails, or the
 * machine stops, any earlier file of that name is still whole. */
THRONG_API throng_status throng_save_file(throng_world *world, const char *path,
                                          throng_error *error);
THRONG_API throng_status throng_restore_file(throng_builder *builder, const throng_world_def *def,
                                             const char *path, throng_world **world,
                                             throng_error *error);

#endif
