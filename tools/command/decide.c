/* throng decide: the best option for an influence diagram's first open decision. */
#include "check.h"
#include "common/options.h"
#include "common/subcommands.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct decide_settings {
    char **evidence;
    bool json;
} decide_settings;

static throng_status load_diagram(const char *path, throng_diagram **diagram, throng_error *error) {
    throng_load_def def = load_def_for(path);
    return throng_read_diagram(&def, diagram, error);
}

throng_status check_diagram(check_result *file) {
    throng_diagram *diagram;
    if (load_diagram(file->path, &diagram, &file->error) != THRONG_OK)
        return file->error.status;
    throng_error warning;
    for (size_t i = 0; throng_diagram_warning(diagram, i, &warning); i++)
        report_warning(file, &warning);
    size_t count, of_kind[THRONG_UTILITY_NODE + 1] = {0};
    const throng_node *nodes = throng_diagram_nodes(diagram, &count);
    for (size_t i = 0; i < count; i++)
        of_kind[nodes[i].kind]++;
    report_content(file, count, "node", "nodes");
    report_content(file, of_kind[THRONG_DECISION_NODE], "decision", "decisions");
    report_content(file, of_kind[THRONG_UTILITY_NODE], "utility", "utilities");
    throng_diagram_release(diagram);
    return THRONG_OK;
}

static json_t *decision_json(const throng_node *node, uint32_t best, const double *utilities) {
    json_t *values = json_object();
    for (size_t i = 0; i < node->state_count; i++)
        values = with_real(values, node->states[i], utilities[i]);
    return json_pack("{s:s, s:s, s:o}", "decision", node->name, "best", node->states[best],
                     "utilities", values);
}

static void print_decision(const throng_node *node, uint32_t best, const double *utilities) {
    printf("%s: %s\n\nExpected utility  Option\n", node->name, node->states[best]);
    for (size_t i = 0; i < node->state_count; i++)
        printf("%16.8g  %s%s\n", utilities[i], node->states[i], i == best ? " (best)" : "");
}

static exit_status decide(const throng_diagram *diagram, const decide_settings *settings,
                          throng_evidence *evidence, double *utilities) {
    size_t count = 0;
    for (; settings->evidence && settings->evidence[count]; count++) {
        char *pair = settings->evidence[count], *equals = strchr(pair, '=');
        if (!equals)
            return fail(EXIT_BAD_INPUT, "--evidence takes NODE=STATE, not \"%s\"", pair);
        *equals = '\0';
        evidence[count] = (throng_evidence){pair, equals + 1};
    }
    throng_decision decision;
    throng_error error;
    if (throng_decide(diagram, evidence, count, &decision, utilities, &error) != THRONG_OK)
        return fail_with(&error);
    const throng_node *node = &throng_diagram_nodes(diagram, NULL)[decision.node];
    if (settings->json)
        return print_json(decision_json(node, decision.best, utilities), EXIT_DONE);
    print_decision(node, decision.best, utilities);
    return EXIT_DONE;
}

static exit_status decide_file(const char *const *paths, const void *given) {
    const decide_settings *settings = given;
    throng_diagram *diagram;
    throng_error remark;
    if (load_diagram(paths[0], &diagram, &remark) != THRONG_OK)
        return fail_in_file(paths[0], &remark);
    for (size_t i = 0; throng_diagram_warning(diagram, i, &remark); i++)
        warn_in_file(paths[0], &remark);
    throng_evidence *evidence = calloc(count_texts(settings->evidence) + 1, sizeof *evidence);
    double *utilities = calloc(THRONG_MAX_STATES, sizeof *utilities);
    exit_status status =
        evidence && utilities ? decide(diagram, settings, evidence, utilities) : fail_for_memory();
    free(utilities);
    free(evidence);
    throng_diagram_release(diagram);
    return status;
}

exit_status decide_subcommand(int argc, const char **argv) {
    decide_settings settings = {0};
    const option options[] = {
        {"evidence", "NODE=STATE", "Something observed, or a decision already taken; repeatable",
         .texts = &settings.evidence},
        json_option(&settings.json),
    };
    const syntax form = {
        .name = "decide",
        .usage = "throng decide DIAGRAM [OPTION...]\n"
                 "Print the expected utility of each option of an influence diagram's first open\n"
                 "decision. Reads Hugin .net, GeNIe .xdsl and BIFXML.\n",
        .example = "throng decide examples/picnic.net --evidence Sky=grey",
        .operand = "diagram file",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    return parse_and_perform(&form, argc, argv, decide_file, &settings);
}
