/* Reading scenario and diagram files. These calls live in libthrong_formats. A file that cannot be
 * read or written, even one that a scenario names, gives THRONG_FILE_ERROR. */
#ifndef THRONG_FORMATS_H
#define THRONG_FORMATS_H

#include "throng/builder.h"
#include "throng/diagram.h"
#include "throng/walk.h"

typedef struct throng_load_def {
    size_t size;      /* Of this struct, so that it can grow. */
    const char *path; /* The file to read, unless `text` is given. */
    const char *text;
    size_t text_bytes;
    throng_allocator allocator;

    /* The rest is for scenarios. The files that one names are looked for beside `path`, and are
     * refused if there is no `path`. */
    const char *const *settings; /* Each "name=value" replaces a parameter's value. */
    size_t setting_count;
    /* Optional. Told of each parameter in turn, with the value in force. */
    void (*on_parameter)(void *context, const char *name, const char *value);
    /* Optional. Told of each file that the scenario names, before trying to open it. */
    void (*on_file)(void *context, const char *path);
    void *context;
    /* Optional. Tags that the host will give to agents, such as "at Island". An import makes facts
     * of the atoms among them, as it does of those in the file's own `states`. */
    const char *starts;
} throng_load_def;

static inline throng_load_def throng_default_load(void) {
    THRONG_ZEROED(throng_load_def, def);
    return def;
}

/* Reads a scenario into a new builder, which the caller may add to, compiles and destroys. Errors,
 * here and from compiling, carry a line and column; their messages leave out the path. */
THRONG_API throng_status throng_read(const throng_load_def *def, throng_builder **builder,
                                     throng_error *error);

/* Reads and compiles a scenario file in one call. */
THRONG_API throng_status throng_load(const char *path, throng_scenario **scenario,
                                     throng_error *error);

/* Reads an influence diagram in Hugin's NET language, GeNIe's XDSL or BIFXML. */
THRONG_API throng_status throng_read_diagram(const throng_load_def *def, throng_diagram **diagram,
                                             throng_error *error);

/* Reads a floor plan in WKT, or a Moving AI grid, and makes a walk with that as its one level.
 * `walk_def` may be null. */
THRONG_API throng_status throng_read_floor(const throng_load_def *def,
                                           const throng_walk_def *walk_def, throng_walk **walk,
                                           throng_error *error);

/* Reads a length of time as a scenario writes one: "90", "4h" or "1 h 30 min". */
THRONG_API throng_status throng_read_seconds(const char *written, double *seconds,
                                             throng_error *error);

enum { THRONG_MAX_PATH_BYTES = 4096 };

/* A file that is to take another's place once it is whole. */
typedef struct throng_draft {
    char path[THRONG_MAX_PATH_BYTES];
} throng_draft;

/* Creates an empty file beside `path`, for the caller to write and close. The second call then
 * syncs it and puts it in place, with the old file's permissions, so that a crash leaves one or the
 * other. A draft that is not put in place is the caller's to remove. */
THRONG_API throng_status throng_create_draft(const char *path, throng_draft *draft,
                                             throng_error *error);
THRONG_API throng_status throng_replace_file(const char *path, const throng_draft *draft,
                                             throng_error *error);

#endif
