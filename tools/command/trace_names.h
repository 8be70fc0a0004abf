/* A scenario's names as JSON strings, quoted and escaped once for the whole trace. */
#ifndef COMMAND_TRACE_NAMES_H
#define COMMAND_TRACE_NAMES_H

#include "throng/scenario.h"

typedef struct quoted_name {
    char *text;
    size_t size;
} quoted_name;

typedef struct quoted_names {
    quoted_name *items;
    uint32_t count;
} quoted_names;

/* Returns false if memory runs out. Either way, the caller frees the names. */
bool quote_names(quoted_names *names, const throng_scenario *scenario, throng_kind kind);
void free_quoted_names(quoted_names *names);

#endif
