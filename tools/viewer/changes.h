/* All that the page has done to a world of the viewer's own, in order, so that it can be done
 * again. */
#ifndef VIEWER_CHANGES_H
#define VIEWER_CHANGES_H

#include "source.h"

/* A switch, or else a version of the scenario. A version is kept as it was read, since the files
 * that it names may since have changed on disk. */
typedef struct change {
    uint64_t ticks; /* It comes once this many have run. */
    json_t *toggle; /* As the page wrote it, with its `seconds`. */
    throng_builder *builder;
    json_t *parameters;
    bool is_hidden; /* An edit that only writes the values of --set into the text. */
} change;

/* Starts as zeros. The first item is the scenario with which the run starts. */
typedef struct change_list {
    change *items;
    size_t count, capacity;
    size_t applied; /* The rest lie ahead of the world. */
} change_list;

/* Makes room for one more, so that a change that has been made can always be recorded. */
bool reserve_change(change_list *self);
/* Takes over what `added` holds. There must be room. */
void insert_change(change_list *self, size_t index, change added);
void remove_change(change_list *self, size_t index);
void clear_changes(change_list *self);

/* Takes the builder and the parameters out of `read`. */
change version_from(reading *read, uint64_t ticks);
/* The version that is in force after the first `applied` changes. */
const change *version_after(const change_list *self, size_t applied);

/* Those after the first, for the page to mark. */
json_t *changes_json(const change_list *self);

#endif
