/* Hashes that tell one run from another. They guard against mistakes, not against forgery. */
#ifndef SWEEP_FINGERPRINT_H
#define SWEEP_FINGERPRINT_H

#include "common/options.h"
#include "common/source_files.h"

/* These add to `hash`, which starts as 0. */
uint64_t hash_text(uint64_t hash, const char *text);
uint64_t hash_options(uint64_t hash, const option *options, size_t count);

/* Hashes the contents alone, so that the files may move. False unless all are regular files, and
 * still as they were when the scenario was read. */
bool hash_sources(uint64_t *hash, source_files *sources);

#endif
