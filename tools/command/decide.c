/* throng decide: the best option for an influence diagram's first open decision. */
#include "check.h"
#include "common/options.h"
#include "common/subcommands.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct decide_settings {
    char **evidence;
    bool json, parts;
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

typedef struct verdict {
    const throng_node *nodes;
    throng_decision decision;
    const double *utilities;
    throng_utility_part *parts; /* Null unless they were asked for. */
    size_t parts_an_option;
} verdict;

static json_t *parts_json(const verdict *found) {
    const throng_node *node = &found->nodes[found->decision.node];
    const throng_utility_part *part = found->parts;
    json_t *options = json_object();
    for (size_t i = 0; i < node->state_count; i++) {
        json_t *parts = json_object();
        for (size_t left = found->parts_an_option; left > 0; left--, part++)
            parts = with_real(parts, found->nodes[part->node].name, part->utility);
        options = with_member(options, node->states[i], parts);
    }
    return options;
}

static json_t *decision_json(const verdict *found) {
    const throng_node *node = &found->nodes[found->decision.node];
    json_t *values = json_object();
    for (size_t i = 0; i < node->state_count; i++)
        values = with_real(values, node->states[i], found->utilities[i]);
    json_t *result = json_pack("{s:s, s:s, s:o}", "decision", node->name, "best",
                               node->states[found->decision.best], "utilities", values);
    return found->parts ? with_member(result, "parts", parts_json(found)) : result;
}

static void print_decision(const verdict *found) {
    const throng_node *node = &found->nodes[found->decision.node];
    const throng_utility_part *part = found->parts;
    uint32_t best = found->decision.best;
    printf("%s: %s\n\nExpected utility  Option\n", node->name, node->states[best]);
    for (size_t i = 0; i < node->state_count; i++) {
        printf("%16.8g  %s%s\n", found->utilities[i], node->states[i], i == best ? " (best)" : "");
        for (size_t left = found->parts_an_option; left > 0; left--, part++)
            printf("%16.8g    from %s\n", part->utility, found->nodes[part->node].name);
    }
}

static exit_status find_parts(const throng_diagram *diagram, const throng_evidence *evidence,
                              size_t evidence_count, verdict *found) {
    size_t count;
    throng_error error;
    if (throng_split_utilities(diagram, evidence, evidence_count, NULL, 0, &count, &error) !=
        THRONG_OK)
        return fail_with(&error);
    if (!(found->parts = calloc(count + 1, sizeof *found->parts)))
        return fail_for_memory();
    found->parts_an_option = count / found->nodes[found->decision.node].state_count;
    return throng_split_utilities(diagram, evidence, evidence_count, found->parts, count, &count,
                                  &error) == THRONG_OK
               ? EXIT_DONE
               : fail_with(&error);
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
    verdict found = {throng_diagram_nodes(diagram, NULL), .utilities = utilities};
    throng_error error;
    if (throng_decide(diagram, evidence, count, &found.decision, utilities, &error) != THRONG_OK)
        return fail_with(&error);
    exit_status status = settings->parts ? find_parts(diagram, evidence, count, &found) : EXIT_DONE;
    if (status == EXIT_DONE && settings->json)
        status = print_json(decision_json(&found), EXIT_DONE);
    else if (status == EXIT_DONE)
        print_decision(&found);
    free(found.parts);
    return status;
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
        {"parts", NULL, "Break each expected utility into what each utility node adds",
         .flag = &settings.parts},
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
