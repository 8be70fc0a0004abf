/* Runs end in any order, but a finished sweep's file is the same however it was shared out. */
#include "ledger.h"

#include "throng/formats.h"

#include <errno.h>

static bool is_in_order(const ledger *self) {
    for (size_t run = 1; run < self->study->grid.run_count; run++)
        if (self->offsets[run] < self->offsets[run - 1])
            return false;
    return true;
}

/* Returns an errno, or 0. */
static int write_in_order(ledger *self, const char *path) {
    FILE *copy = fopen(path, "wb");
    if (!copy)
        return errno;
    int cause = fputs(self->header, copy) < 0 ? errno : 0;
    for (size_t run = 0; cause == 0 && run < self->study->grid.run_count; run++)
        cause = recall_run(self, run) != EXIT_DONE ? EIO : fputs(self->line, copy) < 0 ? errno : 0;
    return fclose(copy) != 0 && cause == 0 ? errno : cause;
}

static exit_status fail_to_order(const ledger *self, const char *reason) {
    return fail(EXIT_LIMIT, "%s has every run, but they could not be put in order: %s", self->path,
                reason);
}

exit_status order_ledger(ledger *self) {
    if (is_in_order(self))
        return EXIT_DONE;
    throng_draft draft;
    throng_error error;
    if (throng_create_draft(self->path, &draft, &error) != THRONG_OK)
        return fail_to_order(self, error.message);
    int cause = write_in_order(self, draft.path);
    if (cause == 0 && throng_replace_file(self->path, &draft, &error) == THRONG_OK)
        return EXIT_DONE;
    remove(draft.path);
    return fail_to_order(self, cause ? strerror(cause) : error.message);
}
