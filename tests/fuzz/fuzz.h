/* What the libFuzzer targets share. docs/testing.md says how to run them. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include "throng/formats.h"
#include "throng/throng.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define INSIST(condition) ((condition) ? (void)0 : report_broken(#condition, __FILE__, __LINE__))
_Noreturn void report_broken(const char *condition, const char *file, int line);

/* Has a few megabytes to give, which keeps every input quick. */
throng_allocator capped_allocator(void);

/* Whether a call went well. One that did not must have said why, in `last_error`. */
extern throng_error last_error;
bool succeeds(throng_status status);

throng_load_def load_of(const void *data, size_t size);
/* An input holds two files by having a form feed between them. Without one, the second is empty. */
throng_load_def split_off_second_file(throng_load_def *first);

/* worlds.c. A world is small, and has one thread. */
throng_world_def small_world(void);
/* Ticks, and reads all that a host can. Returns false if memory ran out. */
bool play(throng_world *world, int ticks);
/* The caller frees it. Null if memory ran out. */
char *snapshot_of(throng_world *world, size_t *size);
/* A world restored from its snapshot must go on as the world itself does. */
void play_beside_restored(throng_world *world, throng_builder *builder, int ticks);

/* scenario_files.c: reads a scenario that is followed, after form feeds, by the files that it
 * names. Null if it is refused. */
throng_builder *read_scenario_text(throng_load_def files);
/* The same for a fixed scenario, and the one file that it names. */
throng_builder *read_scenario_and_file(const char *yaml, const uint8_t *file, size_t size);

#endif
