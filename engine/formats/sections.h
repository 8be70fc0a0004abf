/* The top level of a scenario file. Each section has a file of its own, and a row in sections.c. */
#ifndef FORMATS_SECTIONS_H
#define FORMATS_SECTIONS_H

#include "formats/form.h"

bool read_sections(reader *r, const node *root);

/* Puts the parameters in scope. `map` is null if the file has none. */
bool read_parameters(reader *r, const node *map);

/* These add to the reader's builder, and have no use for a target. */
value_reader read_facts, read_globals, read_actions, read_tasks, read_kinds, read_entries,
    read_areas, read_events, read_floor, read_searches, read_import;

/* An action's conditional effects; the target is its definition. */
value_reader read_effects;

#endif
