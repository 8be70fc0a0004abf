/* Text that looks the same is spelt the same, so that names can be compared as bytes. */
#ifndef FORMATS_TEXT_UNICODE_H
#define FORMATS_TEXT_UNICODE_H

#include "formats/reader.h"

bool is_ascii(text piece);
bool is_utf8(text piece);

/* Puts UTF-8 text into Normalization Form C. ASCII and malformed text stay where they are; any
 * other becomes a null-terminated copy in the reader's memory. */
bool compose(reader *r, source_location where, text *piece);

/* Turns no-break and thin spaces into plain ones, in place. */
void make_spaces_plain(char *string);

/* Composes a name or a number, makes its spaces plain, and trims it. */
bool normalise(reader *r, source_location where, text *piece);

/* Composes a host's name, after the file has been read. */
throng_normaliser normalise_name;

/* Replaces text in the named encoding by a null-terminated copy in UTF-8. A malformed character
 * ends the copy, and clears `is_whole`. */
bool convert_to_utf8(reader *r, const char *encoding, source_location where, text *piece,
                     bool *is_whole);

#endif
