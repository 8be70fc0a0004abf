#include "results_file.h"

#include "common/replacement.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#define ADVICE "; it is left as it was, and --out can name another file"

typedef struct known_run {
    uint64_t id;
    size_t run;
} known_run;

static int compare_ids(const void *a, const void *b) {
    uint64_t left = ((const known_run *)a)->id, right = ((const known_run *)b)->id;
    return (left > right) - (left < right);
}

static known_run *runs_by_id(const study *asked) {
    known_run *runs = calloc(asked->grid.run_count, sizeof *runs);
    if (!runs)
        return NULL;
    for (size_t run = 0; run < asked->grid.run_count; run++)
        runs[run] = (known_run){id_of_run(asked, run), run};
    qsort(runs, asked->grid.run_count, sizeof *runs, compare_ids);
    return runs;
}

static exit_status fail_to_use(const results_file *self, exit_status status) {
    return fail(status, "cannot use %s: %s", self->path, strerror(errno));
}

static exit_status lock_file(results_file *self) {
    struct stat opened;
    int file = open_locked(self->path, O_RDWR);
    if (file < 0 && errno == EWOULDBLOCK)
        return fail(EXIT_BAD_INPUT, "another sweep is writing %s, or a run is", self->path);
    if (file < 0 || !(self->reader = fdopen(file, "rb")) || fstat(file, &opened) != 0)
        return fail_to_use(self, EXIT_BAD_INPUT);
    if (!S_ISREG(opened.st_mode))
        return fail(EXIT_BAD_INPUT, "--out needs a regular file, which %s is not", self->path);
    return EXIT_DONE;
}

/* Where a scan of the file stands. */
typedef struct scan {
    const known_run *runs;
    size_t line_number;
    bool line_ended;
    bool line_is_torn; /* A killed sweep left the line unfinished, so it is dropped. */
} scan;

static exit_status take_header(results_file *self, scan *at, size_t length) {
    at->line_is_torn = !at->line_ended && strncmp(self->line, self->header, length) == 0;
    if (at->line_is_torn || have_same_cells(self->line, self->header))
        return EXIT_DONE;
    return fail(EXIT_BAD_INPUT,
                "%s does not start with this sweep's columns, so another sweep or another version "
                "of Throng may have written it" ADVICE,
                self->path);
}

static exit_status take_row(results_file *self, scan *at) {
    known_run wanted;
    row_kind kind = read_row(self->study, self->line, &wanted.id, self->values, &self->ending);
    at->line_is_torn = !at->line_ended && (kind == ROW_SHORT || kind == ROW_BLANK);
    if (at->line_is_torn || kind == ROW_BLANK)
        return EXIT_DONE;
    if (kind != ROW_WHOLE)
        return fail(EXIT_BAD_INPUT, "line %zu of %s is not a row that a sweep wrote" ADVICE,
                    at->line_number, self->path);
    const known_run *found =
        bsearch(&wanted, at->runs, self->study->grid.run_count, sizeof wanted, compare_ids);
    if (!found)
        return fail(EXIT_BAD_INPUT,
                    "line %zu of %s is from a different scenario or options, or has a seed or "
                    "value that this sweep lacks" ADVICE,
                    at->line_number, self->path);
    if (has_run(self, found->run))
        return fail(EXIT_BAD_INPUT, "line %zu of %s repeats a run" ADVICE, at->line_number,
                    self->path);
    self->offsets[found->run] = self->size;
    self->resumed = ++self->done;
    return EXIT_DONE;
}

/* Leaves `size` at the end of what is to be kept. */
static exit_status take_lines(results_file *self, scan *at) {
    for (ssize_t length; (length = getline(&self->line, &self->line_room, self->reader)) > 0;) {
        at->line_ended = self->line[length - 1] == '\n';
        exit_status status =
            at->line_number++ == 0 ? take_header(self, at, (size_t)length) : take_row(self, at);
        if (status != EXIT_DONE)
            return status;
        self->size += at->line_is_torn ? 0 : length;
    }
    return feof(self->reader) ? EXIT_DONE : fail_to_use(self, EXIT_LIMIT);
}

static exit_status flush_results_file(results_file *self) {
    flush_output(self->writer);
    self->size = ftello(self->writer->stream);
    return output_status(self->writer);
}

static exit_status start_writing(results_file *self, const scan *at) {
    if (at->line_is_torn && ftruncate(fileno(self->reader), self->size) != 0)
        return fail_to_use(self, EXIT_LIMIT);
    /* The reader's buffer may still hold the dropped bytes. */
    fflush(self->reader);
    exit_status status = open_output_to_append(self->writer, self->path);
    if (status != EXIT_DONE)
        return status;
    if (self->size == 0)
        put_text(self->writer, self->header);
    else if (!at->line_ended && !at->line_is_torn)
        put_text(self->writer, "\n");
    return flush_results_file(self);
}

exit_status open_results_file(results_file *self, const study *asked, const char *path) {
    *self = (results_file){.study = asked,
                           .path = path,
                           .writer = calloc(1, sizeof *self->writer),
                           .header = header_of(asked),
                           .offsets = calloc(asked->grid.run_count, sizeof *self->offsets),
                           .values = calloc(asked->column_count, sizeof *self->values)};
    known_run *runs = runs_by_id(asked);
    if (!self->writer || !self->header || !self->offsets || !self->values || !runs) {
        free(runs);
        return fail_for_memory();
    }
    scan at = {.runs = runs};
    exit_status status = lock_file(self);
    if (status == EXIT_DONE)
        status = take_lines(self, &at);
    free(runs);
    return status == EXIT_DONE ? start_writing(self, &at) : status;
}

exit_status close_results_file(results_file *self) {
    exit_status status = self->writer ? close_output(self->writer) : EXIT_DONE;
    if (self->reader)
        fclose(self->reader);
    free(self->writer);
    free(self->header);
    free(self->offsets);
    free(self->line);
    free(self->values);
    return status;
}

size_t count_missing_runs(const results_file *self, size_t seed_count) {
    const grid *grid = &self->study->grid;
    size_t count = 0;
    for (size_t point = 0; point < grid->point_count; point++)
        for (size_t seed = 0; seed < seed_count; seed++)
            count += !has_run(self, run_at(grid, point, seed));
    return count;
}

exit_status append_run(results_file *self, const outcome *result) {
    off_t offset = self->size;
    put_row(self->writer, self->study, result);
    exit_status status = flush_results_file(self);
    if (status == EXIT_DONE) {
        self->offsets[result->run] = offset;
        self->done++;
    }
    return status;
}

exit_status read_run(results_file *self, size_t run) {
    uint64_t id;
    if (fseeko(self->reader, self->offsets[run], SEEK_SET) == 0 &&
        getline(&self->line, &self->line_room, self->reader) > 0 &&
        read_row(self->study, self->line, &id, self->values, &self->ending) == ROW_WHOLE &&
        id == id_of_run(self->study, run))
        return EXIT_DONE;
    return fail(EXIT_BAD_INPUT, "%s was changed during the sweep", self->path);
}

static bool is_in_order(const results_file *self) {
    off_t last = 0;
    for (size_t run = 0; run < self->study->grid.run_count; run++) {
        if (!has_run(self, run))
            continue;
        if (self->offsets[run] < last)
            return false;
        last = self->offsets[run];
    }
    return true;
}

/* Returns an errno, or 0. */
static int write_in_order(results_file *self, const char *path) {
    FILE *copy = fopen(path, "wb");
    if (!copy)
        return errno;
    int cause = fputs(self->header, copy) < 0 ? errno : 0;
    for (size_t run = 0; cause == 0 && run < self->study->grid.run_count; run++)
        if (has_run(self, run))
            cause = read_run(self, run) != EXIT_DONE ? EIO
                    : fputs(self->line, copy) < 0    ? errno
                                                     : 0;
    return fclose(copy) != 0 && cause == 0 ? errno : cause;
}

static exit_status fail_to_order(const results_file *self, const char *reason) {
    return fail(EXIT_LIMIT, "%s has every run, but they could not be put in order: %s", self->path,
                reason);
}

exit_status order_results_file(results_file *self) {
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
