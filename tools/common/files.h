/* Questions about paths and files. */
#ifndef COMMON_FILES_H
#define COMMON_FILES_H

#include <stdbool.h>
#include <sys/stat.h>

static inline bool is_same_inode(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Only a regular file can be read twice, or replaced. Both are false of a missing file. */
bool is_regular_file(const char *path);
bool is_special_file(const char *path);

/* Whether writing one path would overwrite the other. Neither need exist yet. Devices such as
 * /dev/null may be shared. */
bool is_same_file(const char *path, const char *other_path);

/* The part of a path after its last slash. */
const char *file_name_of(const char *path);

#endif
