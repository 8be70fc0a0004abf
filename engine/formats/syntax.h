/* Puts libyaml's complaints in terms of what to change. */
#ifndef FORMATS_SYNTAX_H
#define FORMATS_SYNTAX_H

#include "formats/source.h"

#define NO_BREAK_SPACE "\xC2\xA0"

/* All return false. */
bool refuse_syntax(reader *r, const yaml_parser_t *parser, const source *file);
bool refuse_no_break_space(reader *r, source_location where);
bool refuse_type_tag(reader *r, source_location where);

#endif
