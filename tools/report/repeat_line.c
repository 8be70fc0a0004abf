/* The command line that repeats a run, in the folder of its scenario.
 *
 * Resuming a snapshot with a changed scenario is the same as editing it. So a run that was edited
 * under --watch becomes one command for each version, which hands a snapshot to the next. */
#include "common/run_options.h"
#include "common/shell_words.h"
#include "inputs.h"
#include "scene/scene.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>

typedef struct file_name {
    char text[NAME_MAX + 32];
} file_name;

/* The scenario's name, with `tag` before its ending, or in place of that if `ending` is given. */
static file_name tagged_name(const run *done, const char *tag, const char *ending) {
    const char *name = file_name_of(done->path), *dot = strrchr(name, '.');
    dot = dot ? dot : name + strlen(name);
    file_name tagged;
    snprintf(tagged.text, sizeof tagged.text, "%.*s%s%s", (int)(dot - name), name, tag,
             ending ? ending : dot);
    return tagged;
}

/* After an edit, the file that has the scenario's own name holds only the last version. */
static file_name name_of_version(const inputs *self, const run *done, size_t version) {
    char tag[32] = "";
    if (self->version_count > 1)
        snprintf(tag, sizeof tag, "-version%zu", version + 1);
    return tagged_name(done, tag, NULL);
}

static void put_option(FILE *line, const char *option, const char *value) {
    fprintf(line, " --%s ", option);
    put_shell_word(line, value);
}

static void put_count(FILE *line, const char *option, uint64_t count, uint64_t by_default) {
    if (count != by_default)
        fprintf(line, " --%s %" PRIu64, option, count);
}

static void put_choice(FILE *line, const char *option, const char *const *words, unsigned choice,
                       unsigned by_default) {
    if (choice != by_default)
        put_option(line, option, words[choice]);
}

/* Has the fewest digits that read back as the same number. */
static void put_real(FILE *line, const char *option, double value) {
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    put_option(line, option, text);
}

static void put_search(FILE *line, const search_options *search) {
    fputs(search->optimal ? " --optimal" : "", line);
    put_choice(line, "search", search_method_words, search->method, 0);
    put_choice(line, "heuristic", heuristic_words, search->heuristic, 0);
    put_count(line, "depth", search->depth, 0);
    if (search->order)
        put_option(line, "order", search->order);
    fputs(search->unpruned ? " --unpruned" : "", line);
}

/* The last tick of a version, where no option that was given would stop the run there. */
static uint64_t stopping_tick(const inputs *self, const run *done, size_t version) {
    if (version + 1 < self->version_count)
        return self->first_ticks[version + 1];
    bool was_cut_short = done->ending == RUN_INTERRUPTED || done->ending == RUN_OUTPUT_FAILED;
    return was_cut_short || done->settings->watch ? done->ticks : TICKS_NOT_GIVEN;
}

/* A command that stops within its warm-up is refused. The warm-up has no effect on the digest. */
static bool lacks_warmup(const inputs *self, const run *done) {
    double warmup = def_of(done->world).warmup_seconds;
    return warmup > 0 && !done->settings->resume_path &&
           stopping_tick(self, done, 0) <= ticks_in(done, warmup);
}

/* These are the options that a snapshot carries. */
static void put_world(FILE *line, const inputs *self, const run *done) {
    const throng_world_def def = def_of(done->world), usual = throng_default_world();
    fprintf(line, " --seed %" PRIu64, def.seed);
    put_count(line, "agents", def.agents, usual.agents);
    for (size_t i = 0; i < json_array_size(self->settings); i++)
        put_option(line, "set", json_string_value(json_array_get(self->settings, i)));
    if (def.warmup_seconds > 0 && !done->settings->resume_path && !lacks_warmup(self, done))
        put_real(line, "warmup", def.warmup_seconds);
    if (def.times_journeys && !is_venue(done->scenario))
        fputs(" --journeys", line);
    put_choice(line, "planner", planner_words, def.planner, usual.planner);
    put_search(line, &done->settings->search);
    put_count(line, "work-limit", def.work_limit, usual.work_limit);
    put_count(line, "work-budget", def.work_budget, usual.work_budget);
    put_count(line, "moves-per-tick", def.moves_per_tick, usual.moves_per_tick);
}

static void put_length(FILE *line, const run_settings *settings, uint64_t stopping_tick) {
    if (stopping_tick == TICKS_NOT_GIVEN && !isnan(settings->seconds))
        put_real(line, "seconds", settings->seconds);
    else
        put_count(line, "ticks", stopping_tick == TICKS_NOT_GIVEN ? settings->ticks : stopping_tick,
                  TICKS_NOT_GIVEN);
}

static void put_command(FILE *line, const inputs *self, const run *done, size_t version) {
    const run_settings *settings = done->settings, usual = default_run_options().settings;
    const file_name scenario = name_of_version(self, done, version);
    const file_name snapshot = tagged_name(done, "-between-versions", ".snapshot");
    fputs(scenario.text[0] == '-' ? "throng run ./" : "throng run ", line);
    put_shell_word(line, scenario.text);
    if (version > 0 || settings->resume_path)
        put_option(line, "resume",
                   version > 0 ? snapshot.text : file_name_of(settings->resume_path));
    if (version == 0)
        put_world(line, self, done);
    put_count(line, "cache-mb", settings->world.cache_bytes >> 20, usual.world.cache_bytes >> 20);
    if (settings->budget_hz != usual.budget_hz)
        put_real(line, "budget-hz", settings->budget_hz);
    put_length(line, settings, stopping_tick(self, done, version));
    if (version + 1 < self->version_count) {
        put_option(line, "save", snapshot.text);
        fputs(" &&\n", line);
    }
}

static json_t *command_json(const inputs *self, const run *done) {
    char *text = NULL;
    size_t size = 0;
    FILE *line = open_memstream(&text, &size);
    if (!line)
        return NULL;
    for (size_t version = 0; version < self->version_count; version++)
        put_command(line, self, done, version);
    bool is_whole = !ferror(line);
    json_t *command = fclose(line) == 0 && is_whole ? json_string(text) : NULL;
    free(text);
    return command;
}

json_t *repeat_line_json(const inputs *self, const run *done) {
    json_t *names = json_array();
    for (size_t version = 0; version < json_array_size(self->versions); version++)
        names = with_item(names, file_name_json(name_of_version(self, done, version).text));
    json_t *command = self->version_count > MOST_VERSIONS ? json_null() : command_json(self, done);
    return json_pack("{s:o, s:o, s:b}", "command", command, "names", names, "lacksWarmup",
                     lacks_warmup(self, done));
}
