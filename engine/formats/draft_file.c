/* Replacing a file all at once, by way of a draft beside it. */
#include "base/error.h"
#include "base/text.h"
#include "throng/formats.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_ATTEMPTS = 1000 };

typedef struct target {
    char path[PATH_MAX];
    bool exists;
    struct stat file;
} target;

/* The target of a link is replaced, so that the link stays a link. */
static throng_status find_target(const char *path, target *found, throng_error *error) {
    REQUIRE(error, path && strlen(path) < PATH_MAX);
    found->exists = realpath(path, found->path) && stat(found->path, &found->file) == 0;
    if (!found->exists)
        memcpy(found->path, path, strlen(path) + 1);
    return !found->exists || S_ISREG(found->file.st_mode)
               ? THRONG_OK
               : FAIL(error, THRONG_FILE_ERROR, "only an ordinary file can be replaced");
}

throng_status throng_create_draft(const char *path, throng_draft *draft, throng_error *error) {
    REQUIRE(error, draft);
    target old;
    TRY(find_target(path, &old, error));
    int file = -1;
    errno = EEXIST;
    for (unsigned attempt = 0; file < 0 && errno == EEXIST && attempt < MOST_ATTEMPTS; attempt++) {
        if (snprintf(draft->path, sizeof draft->path, attempt ? "%s.%ld-%u.part" : "%s.%ld.part",
                     old.path, (long)getpid(), attempt) >= (int)sizeof draft->path)
            return FAIL(error, THRONG_FILE_ERROR, "%s", text_of_errno(ENAMETOOLONG));
        file = open(draft->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old.exists ? 0600 : 0666);
    }
    if (file < 0)
        return FAIL(error, THRONG_FILE_ERROR, "%s", text_of_errno(errno));
    close(file);
    return THRONG_OK;
}

/* Returns an errno, or 0. `mode_from` may be null. */
static int sync_file(const char *path, const struct stat *mode_from) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return errno;
    if (mode_from)
        fchmod(file, mode_from->st_mode & 0777); /* Not every file system has modes. */
    int cause = fsync(file) == 0 ? 0 : errno;
    close(file);
    return cause;
}

throng_status throng_replace_file(const char *path, const throng_draft *draft,
                                  throng_error *error) {
    REQUIRE(error, draft);
    target old;
    TRY(find_target(path, &old, error));
    int cause = sync_file(draft->path, old.exists ? &old.file : NULL);
    if (cause == 0 && rename(draft->path, old.path) != 0)
        cause = errno;
    if (cause != 0)
        return FAIL(error, THRONG_FILE_ERROR, "%s", text_of_errno(cause));
    /* Not every folder can be synced, and a crash would then only bring the old file back. */
    sync_file(dirname(old.path), NULL);
    return THRONG_OK;
}
