#include "trace_names.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

bool quote_names(quoted_names *names, const throng_scenario *scenario, throng_kind kind) {
    uint32_t count = throng_count(scenario, kind);
    *names = (quoted_names){.items = calloc((size_t)count + 1, sizeof *names->items)};
    if (!names->items)
        return false;
    while (names->count < count) {
        json_t *name = json_string(throng_name(scenario, kind, names->count));
        char *text = json_dumps(name, JSON_ENCODE_ANY);
        json_decref(name);
        if (!text)
            return false;
        names->items[names->count++] = (quoted_name){text, strlen(text)};
    }
    return true;
}

void free_quoted_names(quoted_names *names) {
    for (uint32_t i = 0; i < names->count; i++)
        free(names->items[i].text);
    free(names->items);
    *names = (quoted_names){0};
}
