/* Kept apart from json.c, which is also part of the viewer's library and so prints nothing. */
#include "json.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

exit_status print_json(json_t *result, exit_status status) {
    char *text = json_dumps(result, JSON_REAL_PRECISION(DBL_DIG));
    json_decref(result);
    if (!text)
        return fail(EXIT_LIMIT, "cannot print JSON: out of memory, or a path is not UTF-8");
    puts(text);
    free(text);
    return status;
}
