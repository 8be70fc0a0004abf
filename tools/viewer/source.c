#include "source.h"

#include "throng/formats.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

/* More than the reader takes, so that it is the one to refuse a file that is too large. */
enum { MOST_READ_BYTES = 64 << 20 };

static bool copy_stream(FILE *from, FILE *to) {
    char chunk[BUFSIZ];
    size_t count;
    while (ftell(to) < MOST_READ_BYTES && (count = fread(chunk, 1, sizeof chunk, from)) > 0)
        if (fwrite(chunk, 1, count, to) != count)
            return false;
    return !ferror(from);
}

exit_status open_source(source *self, const viewer_def *def) {
    self->side_files = json_object();
    FILE *copy = self->side_files ? open_memstream(&self->bytes, &self->size) : NULL;
    if (!copy)
        return fail_for_memory();
    FILE *file = fopen(def->path, "rb");
    exit_status status =
        file && copy_stream(file, copy)
            ? EXIT_DONE
            : fail(EXIT_BAD_INPUT, "cannot read %s: %s", def->path, strerror(errno));
    if (file)
        fclose(file);
    return fclose(copy) == 0 ? status : fail_for_memory();
}

void close_source(source *self) {
    free(self->bytes);
    json_decref(self->side_files);
}

typedef struct read_hooks {
    const source *source;
    const viewer_host *host;
    bool met_new_file;
} read_hooks;

static void note_file(void *context, const char *path) {
    read_hooks *self = context;
    if (self->source->is_edited)
        self->met_new_file |= !json_object_get(self->source->side_files, path);
    else
        json_object_set_new_nocheck(self->source->side_files, path, json_true());
}

static void pass_on_parameter(void *context, const char *name, const char *value) {
    const viewer_host *host = ((read_hooks *)context)->host;
    if (host->on_parameter)
        host->on_parameter(host->context, name, value);
}

throng_status read_source(const source *self, const viewer_def *def, reading *read,
                          throng_error *error) {
    read_hooks hooks = {self, &def->host, false};
    throng_load_def load = throng_default_load();
    load.path = def->path;
    load.text = self->bytes;
    load.text_bytes = self->size;
    load.allocator = def->world.allocator;
    load.settings = (const char *const *)def->parameters;
    load.setting_count = self->is_edited ? 0 : count_texts(def->parameters);
    load.on_file = note_file;
    load.on_parameter = pass_on_parameter;
    load.context = &hooks;

    *read = (reading){0};
    throng_status status = throng_read(&load, &read->builder, error);
    /* Whoever is given the page's address must not read files through its messages. */
    if (hooks.met_new_file) {
        *error = (throng_error){
            THRONG_BAD_INPUT, .message =
                                  "an edit here cannot name another file; name it in the scenario "
                                  "on disk, and start the viewer again"};
        return error->status;
    }
    if (status == THRONG_OK)
        status = throng_compile(read->builder, &read->scenario, error);
    if (status == THRONG_OK && def->host.check)
        status = def->host.check(def->host.context, read->scenario, error);
    return status;
}

void release_reading(reading *read) {
    throng_scenario_release(read->scenario);
    throng_builder_destroy(read->builder);
}
