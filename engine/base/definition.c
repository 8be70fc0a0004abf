#include "base/definition.h"

throng_status check_definition_size(size_t size, size_t whole_size, const char *call,
                                    throng_error *error) {
    if (size > 0 && size % sizeof size == 0 && size <= whole_size)
        return THRONG_OK;
    return REFUSE(error,
                  "%s was given a definition of %zu bytes, where Throng " THRONG_VERSION
                  " has %zu: it did not start from its throng_default_* function, or its header "
                  "is newer than this library",
                  call, size, whole_size);
}

void copy_definition(void *to, const void *from, size_t size) {
    memcpy((char *)to + sizeof size, (const char *)from + sizeof size, size - sizeof size);
}
