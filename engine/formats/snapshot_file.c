/* Snapshots in files. */
#include "base/definition.h"
#include "base/memory.h"
#include "base/text.h"
#include "throng/formats.h"
#include "throng/snapshot.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

static throng_status write_draft(const throng_draft *draft, const char *bytes, size_t size,
                                 throng_error *error) {
    FILE *file = fopen(draft->path, "wb");
    int cause = file && fwrite(bytes, 1, size, file) == size ? 0 : errno;
    if (file && fclose(file) != 0 && cause == 0)
        cause = errno;
    return cause == 0 ? THRONG_OK : FAIL(error, THRONG_FILE_ERROR, "%s", text_of_errno(cause));
}

static throng_status replace_file(const char *path, const char *bytes, size_t size,
                                  throng_error *error) {
    throng_draft draft;
    throng_error why;
    if (throng_create_draft(path, &draft, &why) != THRONG_OK)
        return FAIL(error, THRONG_FILE_ERROR, "cannot create the snapshot: %s", why.message);
    if (write_draft(&draft, bytes, size, &why) == THRONG_OK &&
        throng_replace_file(path, &draft, &why) == THRONG_OK)
        return THRONG_OK;
    remove(draft.path);
    return FAIL(error, THRONG_FILE_ERROR, "cannot write the snapshot: %s", why.message);
}

throng_status throng_save_file(throng_world *world, const char *path, throng_error *error) {
    REQUIRE(error, world && path);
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
        return FAIL(error, THRONG_FILE_ERROR, "a snapshot must be an ordinary file");
    TRY_MEMORY(error, *bytes = memory_allocate(memory, (size_t)about.st_size, 1));
    *size = fread(*bytes, 1, (size_t)about.st_size, file);
    return ferror(file) ? FAIL(error, THRONG_FILE_ERROR, "cannot read the snapshot: %s",
                               text_of_errno(errno))
                        : THRONG_OK;
}

throng_status throng_restore_file(throng_builder *builder, const throng_world_def *def,
                                  const char *path, throng_world **world, throng_error *error) {
    REQUIRE(error, builder && path && world);
    *world = NULL;
    const throng_world_def defaults = throng_default_world();
    def = def ? def : &defaults;
    ACCEPT_DEF(error, def, throng_default_world());
    FILE *file = fopen(path, "rb");
    if (!file)
        return FAIL(error, THRONG_FILE_ERROR, "cannot open the snapshot: %s", text_of_errno(errno));
    memory memory = memory_from(&def->allocator);
    char *bytes = NULL;
    size_t size = 0;
    throng_status status = read_file(file, &memory, &bytes, &size, error);
    fclose(file);
    if (status == THRONG_OK)
        status = throng_restore(builder, def, bytes, size, world, error);
    memory_release(&memory, bytes);
    return status;
}
