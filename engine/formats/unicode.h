/* Text that looks the same is spelt the same, so that names can be compared as bytes. */
#ifndef FORMATS_UNICODE_H
#define FORMATS_UNICODE_H

#include "formats/reader.h"

bool is_ascii(text piece);

/* Puts UTF-8 text into Normalization Form C. ASCII and malformed text stay where they are; any
 * other becomes a null-terminated copy in the reader's memory. */
bool compose(reader *r, source_location where, text *piece);

/* Turns no-break and thin spaces into plain ones, in place. */
void make_spaces_plain(char *string);

/* Both of those, and trimmed, for a name or a number. */
bool normalise(reader *r, source_location where, text *piece);

/* Composes a host's name, after the file has been read. */
throng_normaliser normalise_name;

#endif
