/* The file as it was written, for what libyaml's events leave out: comments and exact locations. */
#ifndef FORMATS_YAML_SOURCE_H
#define FORMATS_YAML_SOURCE_H

#include "formats/reader.h"

#include <yaml.h>

typedef struct source {
    char *text;     /* UTF-8 and null-terminated. Stops short at a malformed character. */
    const char *at; /* Where character number `index` is, as libyaml counts them. */
    size_t index;
    bool is_whole; /* The file has no malformed or null character. */
} source;

static inline source_location location_of(yaml_mark_t mark) {
    return (source_location){(uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

bool source_open(reader *r, text bytes, yaml_encoding_t encoding, source *file);

/* The location after the last character. */
source_location source_end(const source *file);

/* Fills in where a scalar's own text is written, without its anchor, quotes or block header. */
void source_locate(source *file, const yaml_event_t *scalar, span *value);

/* Where a comment that looks like a global, "#Name", comes straight after `mark`, if one does. */
source_location source_find_hashed_name(source *file, yaml_mark_t mark, bool across_lines);

/* surrogates.c: rewrites each pair of escapes between double quotes as YAML's one escape, in place.
 * Spaces after the closing quote keep what follows in its column. Returns whether there was any. */
bool join_surrogates(char *contents);

#define NO_BREAK_SPACE "\xC2\xA0"

/* syntax.c. These describe a mistake, and return false. */
bool refuse_syntax(reader *r, const yaml_parser_t *parser, const source *file);
bool refuse_no_break_space(reader *r, source_location where);
bool refuse_type_tag(reader *r, source_location where);

#endif
