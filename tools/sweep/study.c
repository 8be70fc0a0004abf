#include "study.h"

#include "columns.h"
#include "common/summary.h"
#include "common/warnings.h"
#include "fingerprint.h"
#include "trip_columns.h"

#include <stdlib.h>

static const throng_error out_of_memory = {THRONG_NO_MEMORY, .message = "out of memory"};
static const throng_error files_changed = {
    THRONG_BAD_INPUT, .message = "a sweep needs regular files that do not change while it runs"};

static const throng_error report_is_source = {
    THRONG_BAD_INPUT, .message = "--report would overwrite this scenario, or a file that it reads"};

static const char *path_at(const study *self, size_t point) {
    return self->files[self->grid.varies_file ? index_at(self->grid.axes, point) : 0];
}

/* The caller releases the scenario, on failure too. */
static bool load_point(const study *self, size_t point, throng_scenario **scenario, uint64_t *hash,
                       throng_error *error) {
    run_settings settings = self->settings;
    run reading = {.path = path_at(self, point), .settings = &settings};
    *scenario = NULL;
    *error = out_of_memory;
    if (!(settings.parameters = settings_at(&self->grid, point)))
        return false;
    *hash = hash_text(self->options_hash, THRONG_VERSION);
    if (self->grid.varies_file) /* Two files may be alike, but their runs need different ids. */
        *hash = hash_text(*hash, value_at(self->grid.axes, point));
    for (size_t i = 0; settings.parameters[i]; i++)
        *hash = hash_text(*hash, settings.parameters[i]);
    bool loaded = load_scenario(file_of(&reading), scenario, error) == THRONG_OK;
    if (loaded) {
        loaded = hash_sources(hash, &reading.sources);
        *error = loaded ? (throng_error){0} : files_changed;
    }
    if (loaded && self->report_path && source_at(&reading.sources, self->report_path)) {
        loaded = false;
        *error = report_is_source;
    }
    free_sources(&reading.sources);
    free(settings.parameters);
    return loaded;
}

exit_status fail_in_run(const study *self, size_t run, const throng_error *error) {
    exit_status status = fail_in_file(path_at(self, point_of(&self->grid, run)), error);
    if (self->grid.axis_count > 0) {
        fputs("throng: that was with", stderr);
        print_point(stderr, &self->grid, point_of(&self->grid, run));
        fputc('\n', stderr);
    }
    return status;
}

static exit_status prepare_point(study *self, size_t point, json_t *shown) {
    run trial = {.path = path_at(self, point), .settings = &self->settings};
    throng_error error;
    exit_status status =
        load_point(self, point, &trial.scenario, &self->point_hashes[point], &error)
            ? check_warmup(&trial)
            : fail_in_run(self, run_at(&self->grid, point, 0), &error);
    if (status == EXIT_DONE && shown)
        show_warnings(trial.path, trial.scenario, shown);
    if (status == EXIT_DONE && !(self->paths = with_columns_of(self->paths, trial.scenario)))
        status = fail_for_memory();
    if (status == EXIT_DONE)
        status = add_trip_columns(&self->paths, trial.scenario, self->trips);
    const char *title = status == EXIT_DONE && point == 0 ? throng_title(trial.scenario) : NULL;
    if (title && !(self->title = strdup(title)))
        status = fail_for_memory();
    throng_scenario_release(trial.scenario);
    return status;
}

static exit_status list_columns(study *self) {
    if (!(self->columns = calloc(json_object_size(self->paths), sizeof *self->columns)))
        return fail_for_memory();
    const char *name;
    json_t *path;
    json_object_foreach(self->paths, name, path) {
        self->columns[self->column_count++] = (result_column){name, .meaning = meaning_of(path)};
    }
    return check_trip_choices(self->paths, self->trips);
}

exit_status prepare_study(study *self, bool warns) {
    self->paths = json_object();
    if (!(self->point_hashes = calloc(self->grid.point_count, sizeof *self->point_hashes)))
        return fail_for_memory();
    exit_status status = EXIT_DONE;
    json_t *shown = warns ? json_object() : NULL;
    for (size_t point = 0; point < self->grid.point_count && status == EXIT_DONE; point++)
        status = prepare_point(self, point, shown);
    json_decref(shown);
    return status == EXIT_DONE ? list_columns(self) : status;
}

void release_study(study *self) {
    release_grid(&self->grid);
    free(self->point_hashes);
    json_decref(self->paths);
    free(self->title);
    free(self->columns);
}

exit_status choose_shown(study *self, char *const *patterns) {
    self->has_patterns = patterns != NULL;
    size_t pattern_count = count_texts(patterns);
    for (result_column *each = self->columns; each < self->columns + self->column_count; each++) {
        each->is_shown = has_target(each) || (!patterns && each->meaning.is_headline);
        for (size_t i = 0; i < pattern_count; i++)
            each->is_shown |= matches_pattern(patterns[i], each->name);
    }
    exit_status status = EXIT_DONE;
    for (size_t i = 0; i < pattern_count && status == EXIT_DONE; i++)
        status = check_pattern(self->paths, "show", patterns[i]);
    return status;
}

uint64_t id_of_run(const study *self, size_t run) {
    return hash_number(self->point_hashes[point_of(&self->grid, run)], seed_of(&self->grid, run));
}

static bool move_to_point(const study *self, size_t point, loaded_point *loaded,
                          throng_error *error) {
    if (loaded->scenario && loaded->point == point)
        return true;
    uint64_t hash;
    throng_scenario_release(loaded->scenario);
    loaded->point = point;
    if (!load_point(self, point, &loaded->scenario, &hash, error))
        return false;
    if (hash != self->point_hashes[point])
        *error = files_changed;
    return error->status == THRONG_OK;
}

static void take_results(const study *self, const run *done, outcome *result) {
    summary whole;
    json_t *json = summarise(done, &whole) == EXIT_DONE ? summary_json(&whole) : NULL;
    if (!json)
        result->error = out_of_memory;
    /* These zeros were never observed, and must not enter a mean. */
    static const char *const after_warmup[] = {"areas", "stairs", "gate_lines", "vehicles",
                                               "measures"};
    for (size_t i = 0; i < COUNT_OF(after_warmup) && is_warming_up(done); i++)
        json_object_del(json, after_warmup[i]);
    result->digest = whole.stats.digest;
    take_columns(self->paths, json, result->values);
    json_decref(json);
}

void perform_run(const study *self, size_t index, uint32_t threads, loaded_point *loaded,
                 outcome *result) {
    *result = (outcome){.run = index};
    if (!move_to_point(self, point_of(&self->grid, index), loaded, &result->error))
        return;
    run_settings settings = self->settings;
    settings.world.seed = seed_of(&self->grid, index);
    settings.world.threads = threads;
    run current = {.settings = &settings, .times = {.budget_hz = settings.budget_hz}};
    throng_events events;
    throng_status status = start_world(&current, loaded->scenario, &result->error);
    while (status == THRONG_OK && current.ending == RUN_GOING) {
        status = tick_timed(&current, &events, &result->error);
        if (status == THRONG_OK && current.ending == RUN_GOING)
            status = skip_empty_ticks(&current, UINT64_MAX, &result->error);
    }
    if (status == THRONG_OK) {
        result->ending = current.ending;
        take_results(self, &current, result);
    }
    throng_world_destroy(current.world);
}
