/* The values of --set, less any folders outside the scenario's own that they name. */
#include "inputs.h"

#include <limits.h>
#include <stdio.h>

static int folder_length(const char *path) {
    return (int)(file_name_of(path) - path);
}

/* A value may be all of a file's path, or only the start of it. */
static bool starts_a_source(const run *current, const char *path) {
    for (const source_file *source = current->sources.first; source->next; source = source->next)
        if (strncmp(source->path, path, strlen(path)) == 0)
            return true;
    return false;
}

/* The rest of `path` after the first of its folders that is the scenario's, or null. */
static const char *within_folder(const run *current, const char *path) {
    char own[PATH_MAX], part[PATH_MAX];
    snprintf(own, sizeof own, "%.*s.", folder_length(current->path), current->path);
    for (const char *end = path + strlen(path); end > path; end--) {
        if (*end != '\0' && end[-1] != '/')
            continue;
        snprintf(part, sizeof part, "%.*s/.", (int)(end - path), path);
        if (is_same_file(own, part) && !strstr(end, "../"))
            return end;
    }
    return NULL;
}

static const char *portable_value(inputs *self, const run *current, const char *value) {
    const char *name = value + strspn(value, " \t");
    if (name[0] != '/' && !strstr(name, "../"))
        return value;
    char path[2 * PATH_MAX];
    int start = name[0] == '/' ? 0 : folder_length(current->path);
    snprintf(path, sizeof path, "%.*s%s", start, current->path, name);
    if (!starts_a_source(current, path))
        return value;
    const char *rest = within_folder(current, path);
    if (rest && rest >= path + start)
        return *rest ? name + (rest - path - start) : "./";
    self->has_moved_files = true;
    return is_special_file(path) ? "./" : file_name_of(name);
}

bool note_settings(inputs *self, const run *current) {
    self->settings = json_array();
    for (char **each = current->settings->parameters; each && *each; each++) {
        const char *equals = strchr(*each, '='), *value = equals ? equals + 1 : "";
        char *setting;
        if (asprintf(&setting, "%.*s=%s", (int)strcspn(*each, "="), *each,
                     portable_value(self, current, value)) < 0)
            return false;
        self->settings = with_item(self->settings, json_string_nocheck(setting));
        free(setting);
    }
    return self->settings;
}
