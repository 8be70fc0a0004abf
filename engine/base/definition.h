/* Definition structs grow at their ends, so a host that was built earlier passes shorter ones. */
#ifndef BASE_DEFINITION_H
#define BASE_DEFINITION_H

#include "base/error.h"

throng_status check_definition_size(size_t size, size_t whole_size, const char *call,
                                    throng_error *error);
/* Copies the first `size` bytes, but for the size itself. */
void copy_definition(void *to, const void *from, size_t size);

/* Returns from a public call unless `def` is a definition. If it is an older one, `def` is pointed
 * at a copy that `defaults` has finished, and that lasts to the end of the block. */
#define ACCEPT_DEF(error, def, defaults)                                                           \
    __typeof__(defaults) whole_##def;                                                              \
    do {                                                                                           \
        REQUIRE(error, def);                                                                       \
        if ((def)->size != sizeof *(def)) {                                                        \
            TRY(check_definition_size((def)->size, sizeof *(def), __func__, error));               \
            whole_##def = (defaults);                                                              \
            copy_definition(&whole_##def, def, (def)->size);                                       \
            (def) = &whole_##def;                                                                  \
        }                                                                                          \
    } while (0)

#endif
