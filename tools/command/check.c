/* throng check: reads each file, and reports its error or its warnings. */
#include "check.h"

#include "common/options.h"
#include "common/subcommands.h"
#include "common/warnings.h"
#include "common/wording.h"
#include "throng/scenario.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

static const struct {
    throng_kind kind;
    const char *one, *many;
} contents[] = {
    {THRONG_FACT, "fact", "facts"},       {THRONG_GLOBAL, "global", "globals"},
    {THRONG_ACTION, "action", "actions"}, {THRONG_TASK, "task", "tasks"},
    {THRONG_ENTRY, "entry", "entries"},
};

/* JSON is UTF-8, but a path or a quoted word need not be. U+FFFD stands for each stray byte. */
static json_t *string_json(const char *text) {
    enum { STRAY_BYTES = 3 };
    utf8proc_uint8_t *copy = malloc(STRAY_BYTES * strlen(text) + 1), *end = copy;
    while (copy && *text) {
        utf8proc_int32_t character;
        utf8proc_ssize_t bytes = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &character);
        end += utf8proc_encode_char(bytes > 0 ? character : 0xFFFD, end);
        text += bytes > 0 ? bytes : 1;
    }
    json_t *string = copy ? json_stringn((const char *)copy, (size_t)(end - copy)) : NULL;
    free(copy);
    return string;
}

static json_t *remark_json(const throng_error *remark) {
    return json_pack("{s:I, s:I, s:o}", "line", (json_int_t)remark->line, "column",
                     (json_int_t)remark->column, "message", string_json(remark->message));
}

void report_content(check_result *file, uint64_t count, const char *one, const char *many) {
    file->contents[file->content_count++] = (struct content){count, one, many};
}

void report_warning(check_result *file, const throng_error *warning) {
    warn_in_file(file->path, warning);
    file->warning_count++;
    file->warnings = with_item(file->warnings, remark_json(warning));
}

static throng_status check_scenario(check_result *file) {
    throng_scenario *scenario;
    scenario_file source = {.path = file->path, .parameters = file->parameters};
    if (load_scenario(source, &scenario, &file->error) != THRONG_OK)
        return file->error.status;
    throng_error warning;
    for (size_t i = 0; throng_warning(scenario, i, &warning); i++)
        report_warning(file, &warning);
    print_host_note(file->path, scenario);
    for (size_t i = 0; i < COUNT_OF(contents); i++)
        report_content(file, throng_count(scenario, contents[i].kind), contents[i].one,
                       contents[i].many);
    throng_scenario_release(scenario);
    return THRONG_OK;
}

static throng_status check_floor(check_result *file) {
    throng_load_def def = load_def_for(file->path);
    throng_walk *walk;
    if (throng_read_floor(&def, NULL, &walk, &file->error) != THRONG_OK)
        return file->error.status;
    throng_walk_stats stats;
    throng_walk_get_stats(walk, &stats);
    report_content(file, stats.wall_count, "wall", "walls");
    report_content(file, (uint64_t)llround(stats.square_metres), "square metre", "square metres");
    throng_walk_destroy(walk);
    return THRONG_OK;
}

/* A file with any other extension is a scenario. */
static const struct {
    const char *extension;
    throng_status (*check)(check_result *file);
} checkers[] = {
    {".net", check_diagram},    {".xdsl", check_diagram},   {".xml", check_diagram},
    {".bifxml", check_diagram}, {".xmlbif", check_diagram}, {".wkt", check_floor},
    {".map", check_floor},      {".pddl", check_pddl},      {".hddl", check_pddl},
};

static throng_status check_file(check_result *file) {
    const char *extension = strrchr(file->path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(checkers); i++)
        if (strcasecmp(extension, checkers[i].extension) == 0)
            return checkers[i].check(file);
    return check_scenario(file);
}

static void print_contents(const check_result *file) {
    printf("%s: ok", file->path);
    if (file->warning_count > 0)
        printf(" with %s", counted(file->warning_count, "warning").text);
    for (size_t i = 0; i < file->content_count; i++) {
        const struct content *part = &file->contents[i];
        printf("%s%s %s", i == 0 ? " (" : ", ", grouped(part->count).text,
               part->count == 1 ? part->one : part->many);
    }
    puts(")");
}

static json_t *check_result_json(const check_result *file, bool ok) {
    json_t *result = json_pack("{s:o, s:b}", "path", string_json(file->path), "ok", ok);
    if (!ok)
        return with_member(result, "error", remark_json(&file->error));
    for (size_t i = 0; i < file->content_count; i++)
        result = with_count(result, file->contents[i].many, file->contents[i].count);
    return with_member(result, "warnings", json_incref(file->warnings));
}

static exit_status print_results(json_t *result, exit_status status) {
    if (print_json(result, EXIT_DONE) == EXIT_DONE)
        return status;
    puts("{\"ok\": false, \"error\": {\"line\": 0, \"column\": 0, \"message\": \"out of memory\"}, "
         "\"files\": []}");
    return EXIT_LIMIT;
}

typedef struct check_settings {
    char **parameters;
    bool json;
    bool *has_begun; /* The command line was sound. */
} check_settings;

static exit_status check_files(const char *const *paths, const void *given) {
    const check_settings *settings = given;
    bool json = settings->json;
    *settings->has_begun = true;
    json_t *results = json ? json_array() : NULL;
    exit_status worst = EXIT_DONE;
    const char *last_domain = NULL;
    for (; *paths; paths++) {
        check_result file = {.path = *paths,
                             .parameters = settings->parameters,
                             .last_domain = &last_domain,
                             .warnings = json_array()};
        bool ok = check_file(&file) == THRONG_OK;
        exit_status status = ok ? EXIT_DONE : fail_in_file(file.path, &file.error);
        if (status > worst)
            worst = status;
        if (json)
            results = with_item(results, check_result_json(&file, ok));
        else if (ok)
            print_contents(&file);
        json_decref(file.warnings);
    }
    if (!json)
        return worst;
    return print_results(json_pack("{s:b, s:o}", "ok", worst == EXIT_DONE, "files", results),
                         worst);
}

/* Options after a wrong one are never parsed, so this looks for itself. */
static bool asks_for_json(int argc, const char **argv) {
    for (int i = 0; i < argc && strcmp(argv[i], "--") != 0; i++)
        if (strcmp(argv[i], "--json") == 0)
            return true;
    return false;
}

static exit_status print_usage_error(exit_status status) {
    return print_results(json_pack("{s:b, s:{s:i, s:i, s:o}, s:[]}", "ok", false, "error", "line",
                                   0, "column", 0, "message", string_json(last_failure()), "files"),
                         status);
}

exit_status check_subcommand(int argc, const char **argv) {
    bool has_begun = false;
    check_settings settings = {.has_begun = &has_begun};
    const option options[] = {parameter_option(&settings.parameters), json_option(&settings.json)};
    const syntax form = {
        .name = "check",
        .usage = "throng check FILE... [OPTION...]\n"
                 "Read each file, and print its first error or all its warnings.\n"
                 "A PDDL or HDDL problem is checked against the domain named before it.\n"
                 "Warnings alone leave the exit status at 0.\n",
        .example = "throng check examples/*.yaml",
        .operand = "file",
        .many_operands = true,
        .options = options,
        .option_count = COUNT_OF(options),
    };
    exit_status status = parse_and_perform(&form, argc, argv, check_files, &settings);
    return status != EXIT_DONE && !has_begun && asks_for_json(argc, argv)
               ? print_usage_error(status)
               : status;
}
