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

static bool copy_names(source *self, const throng_viewer_def *def) {
    bool copied = (self->path = strdup(def->path)) &&
                  (self->settings = calloc(def->setting_count + 1, sizeof *self->settings));
    for (size_t i = 0; copied && i < def->setting_count; i++)
        copied = (self->settings[i] = strdup(def->settings[i]));
    return copied;
}

throng_status open_source(source *self, const throng_viewer_def *def, throng_allocator allocator,
                          throng_error *error) {
    for (size_t i = 0; i < def->setting_count; i++)
        if (!def->settings || !def->settings[i])
            return refuse_call(error, "a viewer's `settings` must have `setting_count` texts");
    self->allocator = allocator;
    self->side_files = copy_names(self, def) ? json_object() : NULL;
    FILE *copy = self->side_files ? open_memstream(&self->bytes, &self->size) : NULL;
    if (!copy)
        return lack_memory(error);
    FILE *file = fopen(def->path, "rb");
    throng_status status = file && copy_stream(file, copy)
                               ? THRONG_OK
                               : VIEWER_FAILURE(error, THRONG_FILE_ERROR, "cannot read %s: %s",
                                                def->path, strerror(errno));
    if (file)
        fclose(file);
    return fclose(copy) == 0 ? status : lack_memory(error);
}

void close_source(source *self) {
    for (char **each = self->settings; each && *each; each++)
        free(*each);
    free(self->settings);
    free(self->path);
    free(self->bytes);
    json_decref(self->side_files);
}

typedef struct read_hooks {
    const source *source;
    const throng_viewer_def *host;
    json_t *parameters;
    bool met_new_file;
} read_hooks;

static void note_file(void *context, const char *path) {
    read_hooks *self = context;
    if (self->source->is_edited)
        self->met_new_file |= !json_object_get(self->source->side_files, path);
    else
        json_object_set_new_nocheck(self->source->side_files, path, json_true());
}

static void note_parameter(void *context, const char *name, const char *value) {
    read_hooks *self = context;
    if (!self->host->on_parameter)
        return;
    self->host->on_parameter(self->host->context, name, value);
    self->parameters = with_item(self->parameters, json_string_nocheck(name));
    self->parameters = with_item(self->parameters, json_string_nocheck(value));
}

static throng_status compile_for_host(throng_builder *builder, const throng_viewer_def *def,
                                      throng_scenario **scenario, throng_error *error) {
    throng_error unread;
    throng_status status = throng_compile(builder, scenario, error);
    return status == THRONG_OK && def->check
               ? def->check(def->context, *scenario, error ? error : &unread)
               : status;
}

throng_status compile_again(throng_builder *builder, const json_t *parameters,
                            const throng_viewer_def *def, throng_scenario **scenario,
                            throng_error *error) {
    for (size_t i = 0; i < json_array_size(parameters); i += 2)
        def->on_parameter(def->context, json_string_value(json_array_get(parameters, i)),
                          json_string_value(json_array_get(parameters, i + 1)));
    return compile_for_host(builder, def, scenario, error);
}

throng_status read_source(const source *self, const throng_viewer_def *def, reading *read,
                          throng_error *error) {
    read_hooks hooks = {self, def, json_array(), false};
    throng_load_def load = throng_default_load();
    load.path = self->path;
    load.text = self->bytes;
    load.text_bytes = self->size;
    load.allocator = self->allocator;
    load.settings = (const char *const *)self->settings;
    load.setting_count = self->is_edited ? 0 : count_texts(self->settings);
    load.on_file = note_file;
    load.on_parameter = note_parameter;
    load.context = &hooks;

    *read = (reading){0};
    throng_status status = throng_read(&load, &read->builder, error);
    read->parameters = hooks.parameters;
    /* Whoever is given the page's address must not read files through its messages. */
    if (hooks.met_new_file)
        return refuse_call(error, "an edit here cannot name another file; name it in the scenario "
                                  "on disk, and start the viewer again");
    if (status == THRONG_OK && !read->parameters)
        return lack_memory(error);
    return status == THRONG_OK ? compile_for_host(read->builder, def, &read->scenario, error)
                               : status;
}

void release_reading(reading *read) {
    throng_scenario_release(read->scenario);
    throng_builder_destroy(read->builder);
    json_decref(read->parameters);
}
