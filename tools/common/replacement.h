/* The file that an output goes to. An earlier file of that name is replaced only once the output is
 * whole, so that a full disk, a refusal or a kill leaves it as it was. */
#ifndef COMMON_REPLACEMENT_H
#define COMMON_REPLACEMENT_H

#include "failure.h"
#include "throng/formats.h"

#include <limits.h>
#include <stdio.h>

/* All zeros is one that replaces nothing. */
typedef struct replacement {
    const char *path;
    int lock;
    throng_draft draft;         /* Its path is empty if the file itself is being written. */
    char reservation[PATH_MAX]; /* The file that is locked while `path` is missing, or empty. */
} replacement;

/* Locks the file at `path` against other runs and sweeps. Returns a descriptor that holds the lock,
 * or -1 with errno set, to EWOULDBLOCK if another has the lock. */
int open_locked(const char *path, int access_mode);

/* Keeps other runs and sweeps from a file that this run will write all at once, when it stops. If
 * there is no such file yet, one beside it is locked, so that a kill leaves nothing at `path`. */
exit_status reserve_path(replacement *self, const char *path);

/* Opens a draft beside the file at `path` or, if that has nothing to lose, the path itself. */
exit_status open_replacement(replacement *self, const char *path, FILE **stream);

/* Where the output that was opened as `path` is being written. */
static inline const char *draft_or(const replacement *self, const char *path) {
    return self->draft.path[0] ? self->draft.path : path;
}

/* After closing its stream: puts the draft in place if `status` is EXIT_DONE, and otherwise says
 * where it is. Returns only a failure of its own. */
exit_status settle_replacement(const replacement *self, exit_status status);

#endif
