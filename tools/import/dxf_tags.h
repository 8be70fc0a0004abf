/* The tags that a DXF file is made of, from its text or its binary form. */
#ifndef IMPORT_DXF_TAGS_H
#define IMPORT_DXF_TAGS_H

#include "lists.h"

typedef struct dxf_tag {
    int code;
    double number;    /* If the code is that of a number. */
    const char *text; /* Null for a number. It lasts as long as the file's bytes. */
} dxf_tag;

typedef struct tag_reader {
    const char *path;
    char *start, *next, *end; /* A zero follows the end. Reading text changes the bytes. */
    bool is_binary, has_short_codes;
    size_t line;
} tag_reader;

bool looks_like_dxf(const char *start, size_t size);
tag_reader start_tags(const char *path, char *bytes, size_t size);
/* False at the end of the file. Stops at a tag that is malformed. */
bool read_tag(tag_reader *self, dxf_tag *tag);

#endif
