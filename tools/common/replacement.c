#include "replacement.h"

#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

static int lock_file(const char *path, int flags) {
    struct stat opened, named;
    int file = open(path, flags | O_CLOEXEC, 0666);
    /* Some cluster file systems have no locks. A run that ended just now may also have put another
     * file in this one's place. */
    if (file < 0 ||
        ((flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
         fstat(file, &opened) == 0 && stat(path, &named) == 0 && is_same_inode(&named, &opened)))
        return file;
    close(file);
    errno = EWOULDBLOCK;
    return -1;
}

static bool name_reservation(const char *path, char name[PATH_MAX]) {
    return snprintf(name, PATH_MAX, "%s.lock.part", path) < PATH_MAX;
}

static bool is_reserved(const char *path) {
    char name[PATH_MAX];
    if (!name_reservation(path, name))
        return false;
    int file = lock_file(name, O_WRONLY);
    if (file < 0)
        return errno == EWOULDBLOCK;
    close(file);
    return false;
}

/* The second look at the reservation sees one that was made while the file was being created. */
static int lock_unless_reserved(const char *path, int flags) {
    if (!is_reserved(path)) {
        int file = lock_file(path, flags);
        if (file < 0 || !is_reserved(path))
            return file;
        close(file);
    }
    errno = EWOULDBLOCK;
    return -1;
}

int open_locked(const char *path, int access_mode) {
    return lock_unless_reserved(path, access_mode | O_CREAT);
}

/* /dev/stdout and its like may lead to a file, but one that the shell has already opened. */
static bool has_something_to_lose(const replacement *self) {
    struct stat file;
    bool is_descriptor =
        strncmp(self->path, "/dev/std", strlen("/dev/std")) == 0 || strstr(self->path, "/fd/");
    return fstat(self->lock, &file) == 0 && file.st_size > 0 && !is_descriptor;
}

static exit_status fail_to_open(const char *path, const char *reason) {
    return fail(EXIT_BAD_INPUT, "cannot write %s: %s", path, reason);
}

static exit_status fail_to_lock(const char *path, int cause) {
    return fail_to_open(path, cause == EWOULDBLOCK ? "another run is writing it" : strerror(cause));
}

exit_status reserve_path(replacement *self, const char *path) {
    self->path = path;
    /* NFS locks only what is open for writing, but a read-only file can be replaced too. */
    self->lock = lock_unless_reserved(path, access(path, W_OK) == 0 ? O_WRONLY : O_RDONLY);
    if (self->lock >= 0 || errno != ENOENT)
        return self->lock >= 0 ? EXIT_DONE : fail_to_lock(path, errno);
    char name[PATH_MAX];
    if (!name_reservation(path, name))
        return fail_to_lock(path, ENAMETOOLONG);
    if ((self->lock = lock_file(name, O_WRONLY | O_CREAT)) < 0)
        return fail_to_lock(path, errno);
    memcpy(self->reservation, name, strlen(name) + 1);
    return access(path, F_OK) == 0 ? fail_to_lock(path, EWOULDBLOCK) : EXIT_DONE;
}

static exit_status prepare_replacement(replacement *self, const char *path) {
    self->path = path;
    if ((self->lock = open_locked(path, O_WRONLY)) < 0)
        return fail_to_lock(path, errno);
    throng_error error;
    if (!has_something_to_lose(self) ||
        throng_create_draft(path, &self->draft, &error) == THRONG_OK)
        return EXIT_DONE;
    self->draft.path[0] = '\0';
    return fail_to_open(path, error.message);
}

exit_status open_replacement(replacement *self, const char *path, FILE **stream) {
    exit_status status = is_special_file(path) ? EXIT_DONE : prepare_replacement(self, path);
    *stream = status == EXIT_DONE ? fopen(draft_or(self, path), "ab") : NULL;
    return status != EXIT_DONE || *stream ? status : fail_to_open(path, strerror(errno));
}

static exit_status settle_draft(const replacement *self, exit_status status) {
    throng_error error;
    if (status == EXIT_DONE && throng_replace_file(self->path, &self->draft, &error) == THRONG_OK)
        return EXIT_DONE;
    if (status == EXIT_DONE)
        tell("cannot replace %s: %s", self->path, error.message);
    struct stat draft;
    if (status == EXIT_BAD_INPUT || (stat(self->draft.path, &draft) == 0 && draft.st_size == 0))
        unlink(self->draft.path);
    else
        tell("%s is as it was; what this run wrote is in %s", self->path, self->draft.path);
    return status == EXIT_DONE ? EXIT_LIMIT : EXIT_DONE;
}

exit_status settle_replacement(const replacement *self, exit_status status) {
    if (!self->path)
        return EXIT_DONE;
    status = self->draft.path[0] ? settle_draft(self, status) : EXIT_DONE;
    if (self->reservation[0])
        unlink(self->reservation);
    if (self->lock >= 0)
        close(self->lock);
    return status;
}
