#ifndef SCENE_BASE64_H
#define SCENE_BASE64_H

#include <jansson.h>

/* Null if memory ran out. */
json_t *base64_json(const void *bytes, size_t size);

#endif
