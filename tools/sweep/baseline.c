#include "baseline.h"

#include <stdlib.h>
#include <string.h>

/* A range spells 1.50 as 1.5, which must still be found. */
static bool is_same_number(const char *text, const char *other) {
    char *end, *other_end;
    return strtod(text, &end) == strtod(other, &other_end) && end != text && other_end != other &&
           strcmp(end, other_end) == 0;
}

/* Returns the number of values if none is `wanted`. */
static size_t index_of_value(const json_t *values, const char *wanted) {
    size_t count = json_array_size(values), found = count;
    for (size_t i = count; i-- > 0;) {
        const char *value = json_string_value(json_array_get(values, i));
        if (strcmp(value, wanted) == 0)
            return i;
        if (is_same_number(value, wanted))
            found = i;
    }
    return found;
}

static exit_status choose_value(axis *along, const char *text) {
    if (along->has_baseline)
        return fail(EXIT_BAD_INPUT, "--baseline names %s twice", along->name);
    size_t count = json_array_size(along->values);
    along->has_baseline = true;
    if ((along->baseline = index_of_value(along->values, text)) < count)
        return EXIT_DONE;
    json_t *listed; /* The value may have brackets or spaces around it, as in --set. */
    exit_status status = read_value_list("baseline", text, &listed);
    if (json_array_size(listed) == 1)
        along->baseline =
            index_of_value(along->values, json_string_value(json_array_get(listed, 0)));
    json_decref(listed);
    if (status != EXIT_DONE || along->baseline < count)
        return status;
    return fail(EXIT_BAD_INPUT, "--baseline %s=%s must be one of the sweep's values, such as %s",
                along->name, text, value_at(along, 0));
}

static exit_status read_choice(grid *self, const char *choice) {
    const char *name = choice + strspn(choice, " "), *equals = strchr(name, '=');
    if (!equals)
        return fail(EXIT_BAD_INPUT,
                    "--baseline takes NAME=VALUE, or " FILE_AXIS "=FILE, not \"%s\"", choice);
    size_t length = strcspn(name, " =");
    axis *along = axis_named(self, name, length);
    const char *value = equals + 1;
    if (along == self->axes && self->varies_file &&
        strncmp(value, self->folder, self->folder_length) == 0)
        value += self->folder_length;
    return along ? choose_value(along, value)
                 : fail(EXIT_BAD_INPUT, "--baseline names %.*s, which the sweep does not vary",
                        (int)length, name);
}

exit_status choose_baseline(grid *self, char *const *choices) {
    for (size_t i = 0; i < count_texts(choices); i++) {
        exit_status status = read_choice(self, choices[i]);
        if (status != EXIT_DONE)
            return status;
    }
    if (choices && count_comparisons(self) == 0)
        return fail(EXIT_BAD_INPUT,
                    "--baseline has nothing to compare with; give --set other values too");
    return EXIT_DONE;
}

size_t baseline_of(const grid *self, size_t point) {
    size_t baseline = 0;
    for (const axis *each = self->axes; each < self->axes + self->axis_count; each++)
        baseline += each->stride * (each->has_baseline ? each->baseline : index_at(each, point));
    return baseline;
}

size_t count_comparisons(const grid *self) {
    size_t baselines = 1;
    for (const axis *each = self->axes; each < self->axes + self->axis_count; each++)
        baselines *= each->has_baseline ? 1 : json_array_size(each->values);
    return self->point_count - baselines;
}
