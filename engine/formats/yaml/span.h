/* Text that remembers where it was written, however it is cut up. */
#ifndef FORMATS_YAML_SPAN_H
#define FORMATS_YAML_SPAN_H

#include "base/scan.h"

typedef struct span {
    struct text text;      /* As YAML reads it: unquoted, unescaped and folded. */
    source_cursor written; /* The same stretch in the file, up to `written_end`. */
    const char *written_end;
} span;

span span_trim(span whole);

/* Takes the next trimmed piece off `rest`. Returns false once the last has been taken. */
bool span_cut(span *rest, char separator, span *piece);

/* Where a trimmed span goes on to another line, unless its author plainly meant it to; or
 * line 0. */
source_location span_find_fold(span piece);

#endif
