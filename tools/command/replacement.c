#include "replacement.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct replacement {
    struct replacement *next;
    char target[PATH_MAX], draft[PATH_MAX + 32];
} replacement;

static replacement *pending;

/* /dev/stdout and its like may lead to a file, but one that the shell has already opened. */
static bool has_something_to_lose(const char *path, struct stat *file) {
    bool is_descriptor = strncmp(path, "/dev/std", strlen("/dev/std")) == 0 || strstr(path, "/fd/");
    return stat(path, file) == 0 && S_ISREG(file->st_mode) && file->st_size > 0 && !is_descriptor;
}

static FILE *open_draft(replacement *self, const char *path) {
    if (access(path, W_OK) != 0 || !realpath(path, self->target)) /* A link stays a link. */
        return NULL;
    snprintf(self->draft, sizeof self->draft, "%s.%ld.part", self->target, (long)getpid());
    return fopen(self->draft, "wbx");
}

FILE *open_replacement(const char *path) {
    struct stat earlier;
    if (!has_something_to_lose(path, &earlier))
        return fopen(path, "ab");
    replacement *self = malloc(sizeof *self);
    FILE *stream = self ? open_draft(self, path) : NULL;
    if (!stream) {
        free(self);
        return NULL;
    }
    (void)fchmod(fileno(stream), earlier.st_mode & 0777); /* Not every file system has modes. */
    self->next = pending;
    pending = self;
    return stream;
}

const char *draft_of(const char *path) {
    char target[PATH_MAX];
    for (const replacement *self = pending; self && realpath(path, target); self = self->next)
        if (strcmp(self->target, target) == 0)
            return self->draft;
    return path;
}

static exit_status settle(const replacement *self, exit_status status) {
    if (status == EXIT_DONE && rename(self->draft, self->target) == 0)
        return EXIT_DONE;
    if (status == EXIT_DONE)
        status = fail(EXIT_LIMIT, "cannot replace %s: %s", self->target, strerror(errno));
    struct stat draft;
    if (status == EXIT_BAD_INPUT || (stat(self->draft, &draft) == 0 && draft.st_size == 0))
        unlink(self->draft);
    else
        tell("%s is as it was; what this run wrote is in %s", self->target, self->draft);
    return status;
}

exit_status settle_replacements(exit_status status) {
    while (pending) {
        replacement *next = pending->next;
        status = settle(pending, status);
        free(pending);
        pending = next;
    }
    return status;
}
