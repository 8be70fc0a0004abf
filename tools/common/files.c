#include "files.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

bool is_regular_file(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode);
}

bool is_special_file(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && !S_ISREG(file.st_mode);
}

const char *file_name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool stat_folder(const char *path, struct stat *folder) {
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%.*s.", (int)(file_name_of(path) - path), path);
    return stat(name, folder) == 0;
}

bool is_same_file(const char *path, const char *other_path) {
    struct stat file, other;
    bool exist = stat(path, &file) == 0 && stat(other_path, &other) == 0;
    if (!exist && (strcmp(file_name_of(path), file_name_of(other_path)) != 0 ||
                   !stat_folder(path, &file) || !stat_folder(other_path, &other)))
        return false;
    return !S_ISCHR(file.st_mode) && is_same_inode(&file, &other);
}
