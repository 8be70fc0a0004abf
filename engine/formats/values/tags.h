/* Comma-separated text or a YAML list, refusing whatever YAML dropped from it or folded in it. */
#ifndef FORMATS_VALUES_TAGS_H
#define FORMATS_VALUES_TAGS_H

#include "formats/values/expand.h"
#include "formats/yaml/tree.h"

typedef VECTOR(span) span_list;

/* Refuses a value that lost a "#Name" to a comment. */
bool check_no_hashed_name(reader *r, const node *value);

/* Refuses a piece that is empty, or that YAML joined from two lines. */
bool check_piece(reader *r, span piece);

/* Appends the pieces between separators, as spans, from text or from a list of it. */
bool split_value(reader *r, const node *value, char separator, span_list *pieces);

/* Appends each tag as a term, expanded. */
bool collect_tags(reader *r, const node *value, term_list *terms);

/* Makes the builder's form of a list, and marks where each item was written. */
bool join_terms(reader *r, const term_list *terms, char separator, const char **list);

#endif
