/* Whole numbers in as few bytes as they need: seven bits to a byte, lowest first, and the top bit
 * set in all but the last. web/map_record.js reads them. */
#ifndef SCENE_PACKER_H
#define SCENE_PACKER_H

#include "common/json.h"

#include <stdlib.h>

/* Starts as zeros. The caller frees the bytes. */
typedef struct packer {
    uint8_t *bytes;
    size_t size, room;
    bool lacks_memory;
} packer;

static inline void pack(packer *self, uint64_t number) {
    enum { MOST_BYTES_A_NUMBER = 10, FIRST_ROOM = 256 };
    if (self->size + MOST_BYTES_A_NUMBER > self->room) {
        size_t room = 2 * self->room + FIRST_ROOM;
        uint8_t *bytes = realloc(self->bytes, room);
        self->lacks_memory |= !bytes;
        if (!bytes)
            return;
        self->bytes = bytes;
        self->room = room;
    }
    for (; number > 0x7F; number >>= 7)
        self->bytes[self->size++] = (uint8_t)(number | 0x80);
    self->bytes[self->size++] = (uint8_t)number;
}

static inline uint64_t unpack(const uint8_t **at) {
    uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
        uint8_t byte = *(*at)++;
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte <= 0x7F)
            return number;
    }
}

static inline json_t *packed_json(const packer *self) {
    return self->lacks_memory ? NULL
                              : base64_json(self->size > 0 ? self->bytes : (void *)"", self->size);
}

#endif
