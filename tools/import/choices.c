#include "choices.h"

#include "notes.h"

#include <fnmatch.h>
#include <jansson.h>
#include <stdio.h>
#include <strings.h>

static json_t *seen_layers; /* Its keys are the names. */

typedef struct piece {
    char text[512];
} piece;

/* Takes the next item off a list, without its outer spaces. `rest` is null after the last. */
static piece take_piece(const char **rest, const char *separators) {
    const char *start = *rest + strspn(*rest, " ");
    size_t length = strcspn(start, separators);
    *rest = start[length] ? start + length + 1 : NULL;
    while (length > 0 && start[length - 1] == ' ')
        length--;
    piece item;
    snprintf(item.text, sizeof item.text, "%.*s", (int)length, start);
    return item;
}

static match match_pattern(const char *pattern, const char *layer) {
    if (strcasecmp(pattern, layer) == 0)
        return MATCH_BY_NAME;
    return fnmatch(pattern, layer, FNM_CASEFOLD | FNM_NOESCAPE) == 0 ? MATCH_BY_PATTERN : NO_MATCH;
}

static match match_option(char **values, const char *layer) {
    match best = NO_MATCH;
    for (; values && *values; values++) {
        if (strcasecmp(*values, layer) == 0) /* The name itself may hold a comma. */
            return MATCH_BY_NAME;
        for (const char *rest = *values; rest;) {
            piece pattern = take_piece(&rest, ",");
            match found = match_pattern(pattern.text, layer);
            best = found > best ? found : best;
        }
    }
    return best;
}

layer_choice choice_of_layer(const settings *asked, const char *layer) {
    if (!seen_layers)
        seen_layers = allocated(json_object());
    json_object_set_new_nocheck(seen_layers, layer, json_null());
    match only = match_option(asked->layers, layer), also = match_option(asked->with, layer);
    return (layer_choice){.is_wanted = !asked->layers || only || also,
                          .is_named = only == MATCH_BY_NAME || also == MATCH_BY_NAME,
                          .is_added = also != NO_MATCH,
                          .is_refused = match_option(asked->without, layer) != NO_MATCH,
                          .is_areas = match_option(asked->area_layers, layer) != NO_MATCH};
}

static void require_layer(const char *option, const char *pattern) {
    char names[700] = "";
    size_t used = 0;
    const char *layer;
    json_t *unused;
    json_object_foreach(seen_layers, layer, unused) {
        if (match_pattern(pattern, layer))
            return;
        if (used < sizeof names)
            used += (size_t)snprintf(names + used, sizeof names - used, "%s%s", used ? ", " : "",
                                     layer);
    }
    stop(EXIT_BAD_INPUT, "--%s: no layer is called \"%s\". The file has: %s%s", option, pattern,
         names, used < sizeof names ? "" : "...");
}

static void check_option(const char *option, char **values) {
    for (; values && *values; values++)
        for (const char *rest = json_object_get(seen_layers, *values) ? NULL : *values; rest;) {
            piece pattern = take_piece(&rest, ",");
            require_layer(option, pattern.text);
        }
}

void check_layer_options(const settings *asked) {
    check_option("layers", asked->layers);
    check_option("with", asked->with);
    check_option("without", asked->without);
    check_option("area-layers", asked->area_layers);
}

void read_numbers(const char *option, const char *text, const char *form, double *numbers,
                  size_t count) {
    const char *rest = text;
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        piece item = rest ? take_piece(&rest, ",") : (piece){""};
        char *end;
        numbers[i] = strtod(item.text, &end);
        ok = ok && end != item.text && *end == '\0' && isfinite(numbers[i]);
    }
    if (!ok || rest)
        stop(EXIT_BAD_INPUT, "--%s takes %s, not \"%s\"", option, form, text);
}

box clip_box(const settings *asked) {
    if (!asked->clip)
        return (box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    double corners[4];
    read_numbers("clip", asked->clip, "two corners, as X1,Y1,X2,Y2", corners, COUNT_OF(corners));
    return box_around((point){corners[0], corners[1]}, (point){corners[2], corners[3]}, 0);
}

/* False if the level is a name, and neither a number nor a range. */
static bool read_span(const char *level, double *low, double *high) {
    char *end;
    double first = strtod(level, &end), last = first;
    if (end != level && *end == '-')
        last = strtod(end + 1, &end);
    *low = fmin(first, last);
    *high = fmax(first, last);
    return end != level && *end == '\0';
}

static bool is_same_level(const char *a, const char *b) {
    double a_low, a_high, b_low, b_high;
    if (read_span(a, &a_low, &a_high) && read_span(b, &b_low, &b_high))
        return a_low <= b_high && b_low <= a_high;
    return strcasecmp(a, b) == 0;
}

bool share_level(const char *levels, const char *others) {
    while (levels) {
        piece level = take_piece(&levels, ",;");
        for (const char *rest = others; rest;) {
            piece other = take_piece(&rest, ",;");
            if (is_same_level(level.text, other.text))
                return true;
        }
    }
    return false;
}
