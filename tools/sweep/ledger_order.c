/* Runs end in any order, but a finished sweep's file is the same however it was shared out. */
#include "ledger.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

static bool is_in_order(const ledger *self) {
    for (size_t run = 1; run < self->study->grid.run_count; run++)
        if (self->offsets[run] < self->offsets[run - 1])
            return false;
    return true;
}

static bool write_in_order(ledger *self, FILE *copy) {
    struct stat original;
    if (fstat(fileno(self->reader), &original) != 0 || fputs(self->header, copy) < 0)
        return false;
    /* Not every file system has modes. */
    (void)fchmod(fileno(copy), original.st_mode);
    for (size_t run = 0; run < self->study->grid.run_count; run++)
        if (recall_run(self, run) != EXIT_DONE || fputs(self->line, copy) < 0)
            return false;
    return fflush(copy) == 0 && fsync(fileno(copy)) == 0;
}

/* Returns an errno, or 0. */
static int replace_through(ledger *self, const char *target, char *draft) {
    int file = mkstemp(draft);
    if (file < 0)
        return errno;
    FILE *copy = fdopen(file, "wb");
    int failure = copy && write_in_order(self, copy) && rename(draft, target) == 0 ? 0 : errno;
    if (copy)
        fclose(copy);
    if (failure)
        unlink(draft);
    return failure;
}

exit_status order_ledger(ledger *self) {
    if (is_in_order(self))
        return EXIT_DONE;
    char *target = realpath(self->path, NULL), *draft = NULL;
    int failure = errno = EIO;
    if (target && asprintf(&draft, "%s.XXXXXX", target) > 0) {
        failure = replace_through(self, target, draft);
        free(draft);
    }
    free(target);
    return failure ? fail(EXIT_LIMIT, "%s has every run, but they could not be put in order: %s",
                          self->path, strerror(failure))
                   : EXIT_DONE;
}
