#include "grid.h"

#include "common/options.h"
#include "stopping.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

axis *axis_named(const grid *self, const char *name, size_t length) {
    for (axis *each = self->axes; each < self->axes + self->axis_count; each++)
        if (strncasecmp(each->name, name, length) == 0 && each->name[length] == '\0')
            return each;
    return NULL;
}

static size_t shared_folder_length(const char *const *paths) {
    size_t length = strlen(paths[0]);
    for (const char *const *path = paths; *path; path++)
        while (length > 0 && (paths[0][length - 1] != '/' || strncmp(paths[0], *path, length) != 0))
            length--;
    return length;
}

static exit_status read_files(grid *self, const char *const *paths) {
    axis *added = &self->axes[self->axis_count++];
    self->varies_file = true;
    if (!(added->name = strdup(FILE_AXIS)))
        return fail_for_memory();
    added->values = json_array();
    for (const char *const *path = paths; *path; path++) {
        for (const char *const *other = paths; other < path; other++)
            if (strcmp(*other, *path) == 0)
                return fail(EXIT_BAD_INPUT, "%s is named twice", *path);
        const char *name = *path + self->folder_length;
        if (strpbrk(name, "\t\r\n") || json_array_append_new(added->values, json_string(name)))
            return fail(EXIT_BAD_INPUT,
                        "the names of several scenario files must be UTF-8, each on one line");
    }
    return EXIT_DONE;
}

static exit_status read_axis(grid *self, const char *setting) {
    const char *name = setting + strspn(setting, " "), *equals = strchr(name, '=');
    if (!equals)
        return fail(EXIT_BAD_INPUT, "--set takes NAME=VALUES, not \"%s\"", setting);
    size_t length = strcspn(name, " =");
    const axis *other = axis_named(self, name, length);
    if (other && self->varies_file && strcmp(other->name, FILE_AXIS) == 0)
        return fail(EXIT_BAD_INPUT, "--set cannot name " FILE_AXIS
                                    ", which stands for the file when there are several");
    if (other)
        return fail(EXIT_BAD_INPUT, "--set names %.*s twice; list its values with commas",
                    (int)length, name);
    axis *added = &self->axes[self->axis_count++];
    if (!(added->name = strndup(name, length)))
        return fail_for_memory();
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

static exit_status fail_for_runs(void) {
    return fail(EXIT_LIMIT, "a sweep may have at most %d runs", MOST_RUNS);
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Those that may be added follow the greatest that is listed. */
static exit_status list_more_seeds(grid *self, size_t most) {
    number_list *seeds = &self->seeds;
    if (most == 0)
        most = seeds->count > DEFAULT_MOST_SEEDS
                   ? seeds->count
                   : smaller(DEFAULT_MOST_SEEDS, MOST_RUNS / self->point_count);
    if (most < seeds->count)
        return fail(EXIT_BAD_INPUT, "--max-seeds is less than the %zu of --seeds", seeds->count);
    if (most > MOST_RUNS / self->point_count)
        return fail_for_runs();
    uint64_t greatest = 0;
    for (size_t i = 0; i < seeds->count; i++)
        greatest = seeds->items[i] > greatest ? seeds->items[i] : greatest;
    if (most - seeds->count > UINT64_MAX - greatest)
        return fail(EXIT_BAD_INPUT, "--seeds leaves too few greater seeds for --margin to add");
    uint64_t *items = realloc(seeds->items, most * sizeof *items);
    if (!items)
        return fail_for_memory();
    if (seeds->count < LEAST_VALUES)
        self->first_seed_count = smaller(LEAST_VALUES, most);
    for (seeds->items = items; seeds->count < most;)
        items[seeds->count++] = ++greatest;
    return EXIT_DONE;
}

static exit_status count_points(grid *self) {
    self->point_count = 1;
    for (size_t i = self->axis_count; i-- > 0;) {
        self->axes[i].stride = self->point_count;
        self->point_count *= json_array_size(self->axes[i].values);
        if (self->point_count > MOST_RUNS / self->seeds.count)
            return fail_for_runs();
    }
    return EXIT_DONE;
}

exit_status read_grid(grid *self, const char *const *paths, const grid_options *given) {
    size_t count = count_texts(given->settings);
    *self = (grid){.axes = calloc(count + 1, sizeof *self->axes),
                   .folder = paths[0],
                   .folder_length = shared_folder_length(paths)};
    if (!self->axes)
        return fail_for_memory();
    const char *default_seeds = given->adds_seeds ? "1" : "10";
    exit_status status = read_seeds(self, given->seeds ? given->seeds : default_seeds);
    if (status == EXIT_DONE && paths[1])
        status = read_files(self, paths);
    for (size_t i = 0; i < count && status == EXIT_DONE; i++)
        status = read_axis(self, given->settings[i]);
    if (status == EXIT_DONE)
        status = count_points(self);
    self->first_seed_count = self->seeds.count;
    if (status == EXIT_DONE && given->adds_seeds)
        status = list_more_seeds(self, given->most_seeds);
    self->run_count = self->point_count * self->seeds.count;
    return status;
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
    return json_string_value(json_array_get(along->values, index_at(along, point)));
}

char **settings_at(const grid *self, size_t point) {
    size_t bytes = (self->axis_count + 1) * sizeof(char *);
    for (const axis *each = self->axes; each < self->axes + self->axis_count; each++)
        bytes += strlen(each->name) + strlen(value_at(each, point)) + sizeof "=";
    char **settings = calloc(1, bytes);
    if (!settings)
        return NULL;
    char *text = (char *)(settings + self->axis_count + 1);
    for (size_t i = self->varies_file; i < self->axis_count; i++) {
        settings[i - self->varies_file] = text;
        text += sprintf(text, "%s=%s", self->axes[i].name, value_at(&self->axes[i], point)) + 1;
    }
    return settings;
}

void print_point(FILE *stream, const grid *self, size_t point) {
    for (const axis *each = self->axes; each < self->axes + self->axis_count; each++)
        fprintf(stream, " %s=%s", each->name, value_at(each, point));
}
