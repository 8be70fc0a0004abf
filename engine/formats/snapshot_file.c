/* Snapshots in files. */
#include "base/error.h"
#include "base/memory.h"
#include "throng/snapshot.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_all(int file, const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t written = write(file, bytes, size);
        if (written < 0 && errno != EINTR)
            return false;
        bytes += MAX(written, 0);
        size -= (size_t)MAX(written, 0);
    }
    return true;
}

/* Opens a new file beside `path`, with the permissions of the one that it is to replace. */
static int open_beside(const char *path, const struct stat *old, char *name) {
    int file = -1;
    errno = EEXIST;
    for (unsigned attempt = 0; file < 0 && errno == EEXIST && attempt < 1000; attempt++) {
        (void)snprintf(name, PATH_MAX + 32, "%s.%ld-%u.part", path, (long)getpid(), attempt);
        file =
            open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? old->st_mode & 0777 : 0666);
    }
    return file;
}

static throng_status replace_file(const char *path, const char *bytes, size_t size,
                                  throng_error *error) {
    char target[PATH_MAX], partial[PATH_MAX + 32];
    struct stat old;
    bool exists = realpath(path, target) && stat(target, &old) == 0; /* A link stays a link. */
    if (exists && !S_ISREG(old.st_mode))
        return REFUSE(error, "a snapshot can replace only an ordinary file");
    int file = open_beside(exists ? target : path, exists ? &old : NULL, partial);
    if (file < 0)
        return REFUSE(error, "cannot create the snapshot: %s", strerror(errno));
    int cause = write_all(file, bytes, size) && fsync(file) == 0 ? 0 : errno;
    if (close(file) != 0 && cause == 0)
        cause = errno;
    if (cause == 0 && rename(partial, exists ? target : path) != 0)
        cause = errno;
    if (cause == 0)
        return THRONG_OK;
    (void)unlink(partial);
    return FAIL(error, THRONG_LIMIT, "cannot write the snapshot: %s", strerror(cause));
}

throng_status throng_save_file(throng_world *world, const char *path, throng_error *error) {
    REQUIRE(error, world && path && strlen(path) < PATH_MAX);
    throng_world_def def = throng_default_world();
    size_t size;
    TRY(throng_get_def(world, &def, error));
    TRY(throng_save(world, NULL, 0, &size, error));
    memory memory = memory_from(&def.allocator);
    char *bytes = memory_allocate(&memory, size, 1);
    throng_status status =
        bytes ? throng_save(world, bytes, size, &size, error) : OUT_OF_MEMORY(error);
    if (status == THRONG_OK)
        status = replace_file(path, bytes, size, error);
    memory_release(&memory, bytes);
    return status;
}

static throng_status read_file(FILE *file, memory *memory, char **bytes, size_t *size,
                               throng_error *error) {
    struct stat about;
    if (fstat(fileno(file), &about) != 0 || !S_ISREG(about.st_mode))
        return REFUSE(error, "a snapshot must be an ordinary file");
    if (!(*bytes = memory_allocate(memory, (size_t)about.st_size, 1)))
        return OUT_OF_MEMORY(error);
    *size = fread(*bytes, 1, (size_t)about.st_size, file);
    return ferror(file) ? REFUSE(error, "cannot read the snapshot: %s", strerror(errno))
                        : THRONG_OK;
}

throng_status throng_restore_file(throng_builder *builder, const throng_world_def *def,
                                  const char *path, throng_world **world, throng_error *error) {
    REQUIRE(error, builder && path && world);
    *world = NULL;
    FILE *file = fopen(path, "rb");
    if (!file)
        return REFUSE(error, "cannot open the snapshot: %s", strerror(errno));
    memory memory = memory_from(def ? &def->allocator : NULL);
    char *bytes = NULL;
    size_t size = 0;
    throng_status status = read_file(file, &memory, &bytes, &size, error);
    (void)fclose(file);
    if (status == THRONG_OK)
        status = throng_restore(builder, def, bytes, size, world, error);
    memory_release(&memory, bytes);
    return status;
}
