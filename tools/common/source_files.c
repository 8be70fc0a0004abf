#include "source_files.h"

#include <stdlib.h>
#include <string.h>

static struct stat look_at(const char *path) {
    struct stat seen;
    return stat(path, &seen) == 0 ? seen : (struct stat){0};
}

void note_source(source_files *sources, const char *path) {
    for (const source_file *file = sources->first; file; file = file->next)
        if (strcmp(file->path, path) == 0)
            return;
    size_t path_bytes = strlen(path) + 1;
    source_file *file = malloc(sizeof *file + path_bytes);
    if (!file) {
        sources->out_of_memory = true;
        return;
    }
    file->next = sources->first;
    file->seen = look_at(path);
    memcpy(file->path, path, path_bytes);
    sources->first = file;
}

void free_sources(source_files *sources) {
    for (source_file *file = sources->first, *next; file; file = next) {
        next = file->next;
        free(file);
    }
    *sources = (source_files){0};
}

const source_file *source_at(const source_files *sources, const char *path) {
    const source_file *file = sources->first;
    while (file && !is_same_file(path, file->path))
        file = file->next;
    return file;
}

/* The time of the last change of any kind, since a copy may keep the time of modification. */
static bool is_unchanged(const struct stat *before, const struct stat *now) {
    return is_same_inode(before, now) && before->st_size == now->st_size &&
           before->st_ctim.tv_sec == now->st_ctim.tv_sec &&
           before->st_ctim.tv_nsec == now->st_ctim.tv_nsec;
}

bool is_as_seen(const source_file *file) {
    struct stat now = look_at(file->path);
    return is_unchanged(&file->seen, &now);
}

bool sources_changed(source_files *sources) {
    bool changed = false;
    for (source_file *file = sources->first; file; file = file->next) {
        struct stat now = look_at(file->path);
        changed |= !is_unchanged(&file->seen, &now);
        file->seen = now;
    }
    return changed;
}
