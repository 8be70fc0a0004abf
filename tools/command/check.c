/* throng check: reads each file, and reports its error or its warnings. */
#include "json.h"
#include "options.h"
#include "scenario_file.h"
#include "subcommands.h"
#include "throng/scenario.h"
#include "wording.h"

#include <stdio.h>

static const struct {
    throng_kind kind;
    const char *one, *many;
} contents[] = {
    {THRONG_FACT, "fact", "facts"},       {THRONG_GLOBAL, "global", "globals"},
    {THRONG_ACTION, "action", "actions"}, {THRONG_TASK, "task", "tasks"},
    {THRONG_ENTRY, "entry", "entries"},
};

typedef struct verdict {
    const char *path;
    throng_scenario *scenario; /* Null if the file has an error. */
    throng_error error;
    size_t warning_count;
} verdict;

static exit_status check_file(verdict *file) {
    if (load_scenario(file->path, &file->scenario, &file->error) != THRONG_OK)
        return fail_in_file(file->path, &file->error);
    for (throng_error warning; throng_warning(file->scenario, file->warning_count, &warning);
         file->warning_count++)
        warn_in_file(file->path, &warning);
    return EXIT_DONE;
}

static void print_contents(const verdict *file) {
    printf("%s: ok", file->path);
    if (file->warning_count > 0)
        printf(" with %s", counted(file->warning_count, "warning").text);
    for (size_t i = 0; i < COUNT_OF(contents); i++) {
        uint32_t count = throng_count(file->scenario, contents[i].kind);
        printf("%s%s %s", i == 0 ? " (" : ", ", grouped(count).text,
               count == 1 ? contents[i].one : contents[i].many);
    }
    puts(")");
}

static json_t *remark_json(const throng_error *remark) {
    return json_pack("{s:I, s:I, s:s}", "line", (json_int_t)remark->line, "column",
                     (json_int_t)remark->column, "message", remark->message);
}

static json_t *verdict_json(const verdict *file) {
    json_t *result = json_pack("{s:s, s:b}", "path", file->path, "ok", file->scenario != NULL);
    if (!file->scenario)
        return with_member(result, "error", remark_json(&file->error));
    for (size_t i = 0; i < COUNT_OF(contents); i++)
        result =
            with_count(result, contents[i].many, throng_count(file->scenario, contents[i].kind));
    json_t *warnings = json_array();
    throng_error warning;
    for (size_t i = 0; throng_warning(file->scenario, i, &warning); i++)
        warnings = with_item(warnings, remark_json(&warning));
    return with_member(result, "warnings", warnings);
}

static exit_status check_files(const char *const *paths, const void *settings) {
    bool json = *(const bool *)settings;
    json_t *verdicts = json ? json_array() : NULL;
    exit_status worst = EXIT_DONE;
    for (; *paths; paths++) {
        verdict file = {.path = *paths};
        exit_status status = check_file(&file);
        if (status > worst)
            worst = status;
        if (json)
            verdicts = with_item(verdicts, verdict_json(&file));
        else if (file.scenario)
            print_contents(&file);
        throng_scenario_release(file.scenario);
    }
    if (!json)
        return worst;
    return print_json(json_pack("{s:b, s:o}", "ok", worst == EXIT_DONE, "files", verdicts), worst);
}

exit_status check_subcommand(int argc, const char **argv) {
    bool json = false;
    const option options[] = {json_option(&json)};
    const syntax form = {
        .name = "check",
        .usage = "throng check FILE... [OPTION...]\n"
                 "Read each scenario file, and print its first error or all its warnings.\n"
                 "Warnings alone leave the exit status at 0.\n",
        .example = "throng check examples/*.yaml",
        .operand = "file",
        .many_operands = true,
        .options = options,
        .option_count = COUNT_OF(options),
    };
    return parse_and_perform(&form, argc, argv, check_files, &json);
}
