/* The scenario's text. An edit replaces it in memory, and the world always runs what it says, so a
 * download cannot differ from what was watched. The file is read once and never written. */
#ifndef VIEWER_SOURCE_H
#define VIEWER_SOURCE_H

#include "common/json.h"
#include "failures.h"
#include "throng/viewer.h"

typedef struct source {
    char *path, **settings; /* The settings end with a null. */
    throng_allocator allocator;
    char *bytes;
    size_t size;
    bool is_edited;     /* An edited text itself holds the values of --set. */
    json_t *side_files; /* The files that the scenario on disk names. An edit can name no other. */
} source;

typedef struct reading {
    throng_builder *builder;
    throng_scenario *scenario;
    json_t *parameters; /* Each name and value that the host was told. */
} reading;

/* Close the source even if this fails. */
throng_status open_source(source *self, const throng_viewer_def *def, throng_allocator allocator,
                          throng_error *error);
void close_source(source *self);

/* Release the reading even if this fails. */
throng_status read_source(const source *self, const throng_viewer_def *def, reading *read,
                          throng_error *error);
void release_reading(reading *read);
/* Compiles an earlier reading, and tells the host of it as read_source did. The caller releases the
 * scenario, even if this fails. */
throng_status compile_again(throng_builder *builder, const json_t *parameters,
                            const throng_viewer_def *def, throng_scenario **scenario,
                            throng_error *error);

/* Where each key and value is written, for the page to edit them in place. */
json_t *yaml_nodes_json(const source *self);

#endif
