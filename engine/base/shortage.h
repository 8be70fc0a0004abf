/* For code that may not allocate: the vector that was too short, for its owner to grow later. */
#ifndef BASE_SHORTAGE_H
#define BASE_SHORTAGE_H

#include "base/assert.h"
#include "base/memory.h"

/* All zeros is none. */
typedef struct shortage {
    void *items_address;
    size_t *capacity;
    size_t wanted, item_size;
} shortage;

#define SHORTAGE_OF(vector, more)                                                                  \
    ((shortage){&(vector)->items, &(vector)->capacity, (vector)->count + (more),                   \
                sizeof *(vector)->items})

/* Appends to a vector that is known to have room. */
#define VECTOR_PUSH_RESERVED(vector, ...)                                                          \
    (ASSERT((vector)->count < (vector)->capacity, "room was reserved"),                            \
     (vector)->items[(vector)->count++] = (__VA_ARGS__))

/* The vector's items are lost. Returns false if memory ran out. */
static inline bool shortage_meet(shortage *shortage, memory *memory) {
    if (shortage->items_address &&
        !vector_grow(memory, shortage->items_address, 0, shortage->capacity,
                     MAX(shortage->wanted, MAX(*shortage->capacity, 64) * 4), shortage->item_size))
        return false;
    shortage->items_address = NULL;
    return true;
}

#endif
