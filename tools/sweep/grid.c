#include "grid.h"

#include "common/options.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static exit_status read_axis(grid *self, const char *setting) {
    axis *added = &self->axes[self->axis_count++];
    const char *name = setting + strspn(setting, " "), *equals = strchr(name, '=');
    if (!equals)
        return fail(EXIT_BAD_INPUT, "--set takes NAME=VALUES, not \"%s\"", setting);
    if (!(added->name = strndup(name, strcspn(name, " ="))))
        return fail_for_memory();
    for (const axis *other = self->axes; other < added; other++)
        if (strcasecmp(other->name, added->name) == 0)
            return fail(EXIT_BAD_INPUT, "--set names %s twice; list its values with commas",
                        added->name);
    return read_value_list("set", equals + 1, &added->values);
}

/* One number alone is how many. */
static exit_status read_seeds(grid *self, const char *text) {
    char range[32];
    if (!strpbrk(text, ",.")) {
        uint64_t count;
        option alone = {"seeds", .whole = &count, .least = 1, .most = MOST_RUNS};
        if (read_option_value(&alone, text) != EXIT_DONE)
            return EXIT_BAD_INPUT;
        snprintf(range, sizeof range, "1..%zu", (size_t)count);
        text = range;
    }
    return read_number_list("seeds", text, 0, UINT64_MAX, &self->seeds);
}

static exit_status count_runs(grid *self) {
    self->point_count = 1;
    for (size_t i = self->axis_count; i-- > 0;) {
        self->axes[i].stride = self->point_count;
        self->point_count *= json_array_size(self->axes[i].values);
        if (self->point_count > MOST_RUNS / self->seeds.count)
            return fail(EXIT_LIMIT, "a sweep may have at most %d runs", MOST_RUNS);
    }
    self->run_count = self->point_count * self->seeds.count;
    return EXIT_DONE;
}

exit_status read_grid(grid *self, char *const *settings, const char *seeds) {
    size_t count = count_texts(settings);
    *self = (grid){.axes = calloc(count + 1, sizeof *self->axes)};
    if (!self->axes)
        return fail_for_memory();
    exit_status status = read_seeds(self, seeds);
    for (size_t i = 0; i < count && status == EXIT_DONE; i++)
        status = read_axis(self, settings[i]);
    return status == EXIT_DONE ? count_runs(self) : status;
}

void release_grid(grid *self) {
    for (size_t i = 0; i < self->axis_count; i++) {
        free(self->axes[i].name);
        json_decref(self->axes[i].values);
    }
    free(self->axes);
    free(self->seeds.items);
}

const char *value_at(const axis *along, size_t point) {
    return json_string_value(
        json_array_get(along->values, point / along->stride % json_array_size(along->values)));
}

char **settings_at(const grid *self, size_t point) {
    size_t bytes = (self->axis_count + 1) * sizeof(char *);
    for (const axis *each = self->axes; each < self->axes + self->axis_count; each++)
        bytes += strlen(each->name) + strlen(value_at(each, point)) + sizeof "=";
    char **settings = calloc(1, bytes);
    if (!settings)
        return NULL;
    char *text = (char *)(settings + self->axis_count + 1);
    for (size_t i = 0; i < self->axis_count; i++) {
        settings[i] = text;
        text += sprintf(text, "%s=%s", self->axes[i].name, value_at(&self->axes[i], point)) + 1;
    }
    return settings;
}

void print_point(FILE *stream, const grid *self, size_t point) {
    for (const axis *each = self->axes; each < self->axes + self->axis_count; each++)
        fprintf(stream, " %s=%s", each->name, value_at(each, point));
}
