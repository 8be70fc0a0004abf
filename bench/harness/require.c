#include "harness/require.h"

#include <stdio.h>
#include <stdlib.h>

void give_up(const char *file, int line, const char *cause) {
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, cause);
    exit(EXIT_FAILURE);
}
