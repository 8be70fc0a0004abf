#include "inputs.h"

#include "scene/scene.h"

#include <inttypes.h>
#include <mbedtls/md.h>
#include <stdio.h>

enum { MOST_TEXT_BYTES = 256 << 10, MOST_BYTES_OF_TEXTS = 1 << 20, MOST_LISTED_FILES = 50 };
enum { SHA256_BYTES = 32 };

/* A file read a second time, for its hash and as much of its text as there is room for. */
typedef struct reread_file {
    unsigned char sha256[SHA256_BYTES];
    char *text;
    size_t size, room;
} reread_file;

static bool reread(const char *path, reread_file *read) {
    FILE *file = is_regular_file(path) ? fopen(path, "rb") : NULL;
    if (!file)
        return false;
    mbedtls_md_context_t hash;
    mbedtls_md_init(&hash);
    bool is_whole = mbedtls_md_setup(&hash, mbedtls_md_info_from_type(MBEDTLS_MD_SHA256), 0) == 0 &&
                    mbedtls_md_starts(&hash) == 0;
    unsigned char block[1 << 14];
    read->size = 0;
    for (size_t size; is_whole && (size = fread(block, 1, sizeof block, file)) > 0;) {
        if (read->text && read->size + size <= read->room)
            memcpy(read->text + read->size, block, size);
        read->size += size;
        is_whole = mbedtls_md_update(&hash, block, size) == 0;
    }
    is_whole = is_whole && !ferror(file) && mbedtls_md_finish(&hash, read->sha256) == 0;
    mbedtls_md_free(&hash);
    fclose(file);
    return is_whole;
}

static json_t *file_json(const char *path, const reread_file *read, bool is_known) {
    json_t *file = json_pack("{s:o}", "name", file_name_json(path));
    if (!is_known)
        return file;
    file = with_count(file, "bytes", read->size);
    char digits[2 * SHA256_BYTES + 1];
    for (size_t i = 0; i < SHA256_BYTES; i++)
        snprintf(digits + 2 * i, 3, "%02x", read->sha256[i]);
    return with_member(file, "sha256", json_string(digits));
}

/* A pipe cannot be read again, and a file that has changed is not the one that the run read. */
static json_t *source_json(const source_file *source, reread_file *read) {
    bool is_known = reread(source->path, read) && is_as_seen(source);
    return file_json(source->path, read, is_known);
}

static bool names_a_folder(const run *current, const reread_file *scenario) {
    for (const source_file *source = current->sources.first; source; source = source->next) {
        size_t folder = (size_t)(file_name_of(source->path) - source->path);
        if (source->next && source->path[0] == '/' && folder > 1 &&
            memmem(scenario->text, scenario->size, source->path, folder))
            return true;
    }
    return false;
}

static json_t *scenario_json(inputs *self, const run *current, const source_file *source) {
    size_t left = MOST_BYTES_OF_TEXTS - self->text_bytes;
    reread_file read = {.room = left < MOST_TEXT_BYTES ? left : MOST_TEXT_BYTES};
    if (!(read.text = malloc(read.room + 1)))
        return NULL;
    json_t *file = source_json(source, &read);
    bool fits = json_object_get(file, "sha256") && read.size <= read.room;
    if (fits && names_a_folder(current, &read)) {
        file = with_member(file, "namesFolder", json_true());
    } else if (fits) {
        file = with_member(file, "text", base64_json(read.text, read.size));
        self->text_bytes += read.size;
    }
    free(read.text);
    return file;
}

/* The sources are listed latest first, so the scenario's own file is the last. */
static json_t *version_json(inputs *self, const run *current) {
    json_t *files = json_array();
    size_t count = 0;
    const source_file *source = current->sources.first;
    for (; source->next; source = source->next)
        if (count++ < MOST_LISTED_FILES)
            files = with_item(files, source_json(source, &(reread_file){0}));
    return json_pack("{s:f, s:o, s:o, s:I}", "seconds", seconds_at(current, current->ticks),
                     "scenario", scenario_json(self, current, source), "files", files, "fileCount",
                     (json_int_t)count);
}

static json_t *snapshot_json(const char *path) {
    reread_file read = {0};
    return path ? file_json(path, &read, reread(path, &read)) : json_null();
}

bool note_inputs(inputs *self, const run *current) {
    if (self->version_count == 0) {
        self->versions = json_array();
        self->snapshot = snapshot_json(current->settings->resume_path);
        if (!self->snapshot || !note_settings(self, current))
            return false;
    }
    if (self->version_count++ >= MOST_VERSIONS)
        return true;
    self->first_ticks[self->version_count - 1] = current->ticks;
    self->versions = with_item(self->versions, version_json(self, current));
    return self->versions;
}

void free_inputs(inputs *self) {
    json_decref(self->versions);
    json_decref(self->snapshot);
    json_decref(self->settings);
}

/* A value that is not UTF-8 is only in the command, which spells it out. */
static json_t *readable_settings(const inputs *self) {
    json_t *list = json_array();
    for (size_t i = 0; i < json_array_size(self->settings); i++) {
        json_t *checked = json_string(json_string_value(json_array_get(self->settings, i)));
        list = checked ? with_item(list, checked) : list;
    }
    return list;
}

json_t *inputs_json(const inputs *self, const run *done) {
    /* A seed may have more digits than a number in JavaScript. */
    json_t *seed = json_sprintf("%" PRIu64, def_of(done->world).seed);
    json_t *result =
        json_pack("{s:s, s:o, s:O, s:I, s:O, s:b}", "version", THRONG_VERSION, "seed", seed,
                  "versions", self->versions, "edits", (json_int_t)self->version_count - 1,
                  "snapshot", self->snapshot, "hasMovedFiles", self->has_moved_files);
    result = with_member(result, "settings", readable_settings(self));
    return with_members(result, repeat_line_json(self, done));
}
