/* An output takes the place of an earlier file only once the command has succeeded, so that a full
 * disk, a refusal or a kill leaves that file whole. */
#ifndef COMMAND_REPLACEMENT_H
#define COMMAND_REPLACEMENT_H

#include "failure.h"

#include <stdio.h>

/* Opens a draft beside the file at `path` or, if that has nothing to lose, the path itself. Returns
 * null and sets errno on failure. */
FILE *open_replacement(const char *path);

/* Where the output that was opened as `path` is being written. */
const char *draft_of(const char *path);

/* After closing them all: puts the drafts in place if `status` is EXIT_DONE, and otherwise says
 * where they are. Returns the status to exit with. */
exit_status settle_replacements(exit_status status);

#endif
