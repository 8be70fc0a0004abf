#include "saved_options.h"

#include "throng/snapshot.h"

#include <ctype.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <utf8proc.h>

/* Returns null if the snapshot has no note. Restoring reports whatever is wrong with the file. */
static json_t *read_note(const char *path) {
    struct stat about;
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return NULL;
    size_t size = fstat(file, &about) == 0 ? (size_t)about.st_size : 0;
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (bytes == MAP_FAILED)
        return NULL;
    const char *text = throng_snapshot_note(bytes, size);
    json_t *note = text ? json_loads(text, 0, NULL) : NULL;
    munmap(bytes, size);
    return note;
}

/* Keys `value` by the name that `setting` starts with. As in the scenario, neither the case of a
 * name nor the form of its accents matters. */
static bool put_parameter(json_t *parameters, const char *setting, json_t *value) {
    char *name = (char *)utf8proc_NFC((const utf8proc_uint8_t *)setting + strspn(setting, " \t"));
    size_t length = name ? strcspn(name, "=") : 0;
    while (length > 0 && isblank((unsigned char)name[length - 1]))
        length--;
    for (size_t i = 0; i < length; i++)
        name[i] = (char)tolower((unsigned char)name[i]);
    bool is_put = json_object_setn_new(parameters, name, length, value) == 0;
    free(name);
    return is_put;
}

/* Maps each parameter's name to its last NAME=VALUE. */
static json_t *parameters_json(char *const *parameters) {
    json_t *settings = json_object();
    for (; settings && parameters && *parameters; parameters++) {
        if (!put_parameter(settings, *parameters, json_string(*parameters))) {
            json_decref(settings);
            return NULL;
        }
    }
    return settings;
}

exit_status note_options(const run *current) {
    const search_options *search = &current->settings->search;
    json_t *note =
        json_pack("{s:o, s:s, s:s, s:I, s:s*, s:b, s:b}", "set",
                  parameters_json(current->settings->parameters), "search",
                  search_method_words[search->method], "heuristic",
                  heuristic_words[search->heuristic], "depth", (json_int_t)search->depth, "order",
                  search->order, "optimal", search->optimal, "unpruned", search->unpruned);
    if (!note)
        return fail(EXIT_BAD_INPUT,
                    "--save cannot keep a value of --set or --order that is not UTF-8");
    char *text = json_dumps(note, JSON_COMPACT);
    bool is_noted = text && throng_set_note(current->world, text, NULL) == THRONG_OK;
    free(text);
    json_decref(note);
    return is_noted ? EXIT_DONE : fail_for_memory();
}

static unsigned word_number(const char *const *words, const json_t *word) {
    unsigned index = index_of_word(words, json_string_value(word));
    return words[index] ? index : 0;
}

/* --optimal stands for a method and a heuristic, so it replaces both, and yields to one of them
 * that may miss the cheapest plan. */
static void recall_search(const json_t *note, search_options *search) {
    if (!search->optimal) {
        if (!search->method)
            search->method = word_number(search_method_words, json_object_get(note, "search"));
        if (!search->heuristic)
            search->heuristic = word_number(heuristic_words, json_object_get(note, "heuristic"));
        search->optimal = json_is_true(json_object_get(note, "optimal")) && allows_optimal(search);
    }
    if (!search->depth)
        search->depth = (uint64_t)json_integer_value(json_object_get(note, "depth"));
    if (!search->order)
        search->order = json_string_value(json_object_get(note, "order"));
    search->unpruned |= json_is_true(json_object_get(note, "unpruned"));
}

static void list_parameter(void *values, const char *name, const char *value) {
    put_parameter(values, name, json_string_nocheck(value));
}

/* Each parameter's value as written, or null if they are not known. A scenario that cannot be read
 * is reported when the run reads it. */
static json_t *written_parameters(const char *scenario_path) {
    if (!is_regular_file(scenario_path))
        return NULL;
    json_t *values = json_object();
    throng_load_def def = load_def_for(scenario_path);
    def.on_parameter = list_parameter;
    def.context = values;
    throng_builder *builder = NULL;
    throng_status status = throng_read(&def, &builder, NULL);
    throng_builder_destroy(builder);
    if (status == THRONG_OK)
        return values;
    json_decref(values);
    return NULL;
}

/* A saved value must not stop the run once the scenario has lost its parameter. */
static void drop_unknown_parameters(const char *scenario_path, json_t *saved) {
    json_t *known = json_object_size(saved) > 0 ? written_parameters(scenario_path) : NULL,
           *setting;
    const char *name;
    void *next;
    json_object_foreach_safe(saved, next, name, setting) {
        if (!known || json_object_get(known, name))
            continue;
        tell("the saved value of '%s' is left out, as %s has no such parameter", name,
             scenario_path);
        json_object_del(saved, name);
    }
    json_decref(known);
}

void tell_of_unsaved_parameters(const run *current) {
    json_t *known = written_parameters(current->path);
    if (!known || json_object_size(known) > 0)
        tell("%s holds no --set values, as it is of version 1 or was saved by another program; "
             "any parameter that is not given again has its written value",
             current->settings->resume_path);
    json_decref(known);
}

/* The last setting of a name wins, so those that were given come after those that were saved. */
static char **join_parameters(json_t *saved, char *const *given) {
    size_t given_count = count_texts(given), count = 0;
    char **joined = calloc(json_object_size(saved) + given_count + 1, sizeof *joined);
    if (!joined)
        return NULL;
    const char *name;
    json_t *setting;
    json_object_foreach(saved, name, setting) {
        if (json_is_string(setting))
            joined[count++] = (char *)json_string_value(setting);
    }
    for (size_t i = 0; i < given_count; i++)
        joined[count++] = given[i];
    return joined;
}

exit_status recall_options(const char *scenario_path, const run_settings *given,
                           saved_options *result) {
    *result = (saved_options){.settings = *given};
    if (!given->resume_path || !(result->note = read_note(given->resume_path)))
        return EXIT_DONE;
    json_t *saved = json_object_get(result->note, "set");
    drop_unknown_parameters(scenario_path, saved);
    recall_search(result->note, &result->settings.search);
    result->settings.parameters = join_parameters(saved, given->parameters);
    result->has_saved_order = result->settings.search.order && !given->search.order;
    return result->settings.parameters ? EXIT_DONE : fail_for_memory();
}

void release_saved_options(saved_options *options) {
    if (options->note)
        free(options->settings.parameters);
    json_decref(options->note);
}
