/* Drawings and maps, which only throng-import reads. */
#ifndef FORMATS_DRAWINGS_H
#define FORMATS_DRAWINGS_H

#include "formats/reader.h"

/* Refuses such a file, and names the command that turns it into a floor. */
bool check_not_a_drawing(reader *r, const char *path, text contents);

#endif
