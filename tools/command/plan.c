/* throng plan: one agent's whole plan for a goal of a scenario. */
#include "plan.h"

#include "common/subcommands.h"
#include "common/wording.h"

#include <stdio.h>

typedef struct plan_settings {
    const char *goal, *state;
    char **parameters;
    uint64_t work_limit, memory_mib;
    throng_pddl_solve_def pddl;
    search_options search;
    bool json, dot;
} plan_settings;

typedef struct problem {
    throng_builder *builder;
    throng_scenario *scenario;
    throng_solver *solver;
    uint32_t goal;
} problem;

/* A goal of several facts exists only once it has been added and compiled in. */
static throng_status find_goal(problem *posed, const char *goal, throng_error *error) {
    if (throng_find(posed->scenario, THRONG_GOAL, goal, &posed->goal, NULL) == THRONG_OK)
        return THRONG_OK;
    throng_scenario_release(posed->scenario);
    posed->scenario = NULL;
    throng_status status = throng_add_goal(posed->builder, goal, error);
    if (status == THRONG_OK)
        status = throng_compile(posed->builder, &posed->scenario, error);
    if (status == THRONG_OK)
        status = throng_find(posed->scenario, THRONG_GOAL, goal, &posed->goal, error);
    return status;
}

/* The file is compiled by itself first, so that its mistakes are not blamed on an option. */
static exit_status pose_problem(problem *posed, const char *path, const plan_settings *settings) {
    throng_error error;
    scenario_file source = {.path = path,
                            .parameters = settings->parameters,
                            .search = settings->search,
                            .starts = settings->state};
    if (read_scenario(source, &posed->builder, &error) != THRONG_OK ||
        throng_compile(posed->builder, &posed->scenario, &error) != THRONG_OK)
        return fail_in_file(path, &error);
    if (find_goal(posed, settings->goal, &error) != THRONG_OK)
        return fail_in_option("--goal", &error);
    if (throng_solver_create(posed->scenario, settings->work_limit, &posed->solver, &error) !=
        THRONG_OK)
        return fail_with(&error);
    if (throng_solver_start(posed->solver, settings->state, &error) != THRONG_OK)
        return fail_in_option("--state", &error);
    return EXIT_DONE;
}

static json_t *plan_json(const throng_scenario *scenario, const throng_plan *plan) {
    json_t *steps = json_array();
    for (size_t i = 0; i < plan->count; i++) {
        const char *action = throng_name(scenario, THRONG_ACTION, plan->steps[i].action);
        const char *until = throng_name(scenario, THRONG_GOAL, plan->steps[i].until);
        steps = with_item(steps, json_pack("{s:s, s:s*}", "action", action, "until", until));
    }
    json_t *result =
        json_pack("{s:b, s:f, s:o}", "solved", true, "cost", plan->cost, "steps", steps);
    if (plan->repeat_from < plan->count)
        result = with_count(result, "repeat_from", plan->repeat_from);
    return result;
}

static void print_plan(const throng_scenario *scenario, const throng_plan *plan) {
    if (plan->count == 0) {
        puts("Nothing to do: the goal is reached with no action.");
        return;
    }
    int number_width = snprintf(NULL, 0, "%zu", plan->count);
    for (size_t i = 0; i < plan->count; i++) {
        const throng_step *step = &plan->steps[i];
        printf("%*zu. %s", number_width, i + 1, throng_name(scenario, THRONG_ACTION, step->action));
        if (step->until != THRONG_NONE)
            printf(" until %s", throng_name(scenario, THRONG_GOAL, step->until));
        putchar('\n');
    }
    if (plan->repeat_from < plan->count)
        printf("Then repeat from step %zu, without end.\n", plan->repeat_from + 1);
    printf("%s, cost %.15g\n", counted(plan->count, "step").text, plan->cost);
}

static exit_status solve_problem(const problem *posed, bool json) {
    throng_plan plan;
    throng_error error;
    if (throng_solve(posed->solver, posed->goal, &plan, &error) != THRONG_OK)
        return report_unsolved(&error, json, "; try a higher --work-limit");
    if (json)
        return print_json(plan_json(posed->scenario, &plan), EXIT_DONE);
    print_plan(posed->scenario, &plan);
    return EXIT_DONE;
}

static exit_status draw_problem(const problem *posed) {
    throng_plan plan;
    const throng_plan_node *nodes;
    size_t count;
    throng_error error;
    if (throng_decompose(posed->solver, posed->goal, &plan, &nodes, &count, &error) != THRONG_OK)
        return fail_with(&error);
    draw_plan(posed->scenario, &plan, nodes, count);
    return EXIT_DONE;
}

static exit_status plan_scenario(const char *path, const plan_settings *settings) {
    if (!settings->goal)
        return fail(EXIT_BAD_INPUT, "plan needs a --goal; see \"throng plan --help\"");
    problem posed = {0};
    exit_status status = pose_problem(&posed, path, settings);
    if (status == EXIT_DONE)
        status = settings->dot ? draw_problem(&posed) : solve_problem(&posed, settings->json);
    throng_solver_destroy(posed.solver);
    throng_scenario_release(posed.scenario);
    throng_builder_destroy(posed.builder);
    return status;
}

static exit_status plan_files(const char *const *paths, const void *given) {
    const plan_settings *settings = given;
    if (settings->json && settings->dot)
        return fail(EXIT_BAD_INPUT, "give either --json or --dot");
    if (!paths[1])
        return plan_scenario(paths[0], settings);
    if (paths[2] || settings->goal || settings->state || settings->parameters)
        return fail(EXIT_BAD_INPUT, "plan takes one scenario file with a --goal, or a domain and a "
                                    "problem with no --goal, --state or --set");
    throng_pddl_solve_def def = settings->pddl;
    def.memory_limit = settings->memory_mib << 20;
    throng_error error;
    if (strategy_from(&settings->search, &def.strategy, &error) != THRONG_OK)
        return fail_with(&error);
    return plan_pddl(paths[0], paths[1], &def, settings->json, settings->dot);
}

exit_status plan_subcommand(int argc, const char **argv) {
    plan_settings settings = {.work_limit = THRONG_DEFAULT_WORK_LIMIT,
                              .pddl = throng_default_pddl_solve()};
    settings.memory_mib = settings.pddl.memory_limit >> 20;
    const option options[] = {
        {"goal", "GOAL", "A task, an action, a fact, or facts joined by &", .text = &settings.goal},
        {"state", "TAGS", "Facts and globals to start from, such as \"HasCash, -Raining\"",
         .text = &settings.state},
        parameter_option(&settings.parameters),
        SEARCH_OPTIONS(&settings.search),
        work_limit_option(&settings.work_limit),
        {"time-limit", "TIME", "Give up on a problem after this long, such as 30 or 5min (never)",
         .real = &settings.pddl.time_limit, .most = 1000000, .is_time = true},
        {"memory-limit", "MIB", "Give up on a problem at this much memory (2048)",
         .whole = &settings.memory_mib, .least = 1, .most = 1 << 24},
        {"dot", NULL, "Print the plan's tree of tasks for Graphviz to draw", .flag = &settings.dot},
        json_option(&settings.json),
    };
    const syntax form = {
        .name = "plan",
        .usage = "throng plan SCENARIO --goal GOAL [OPTION...]\n"
                 "       throng plan DOMAIN PROBLEM [OPTION...]\n"
                 "Print one agent's whole plan, or the need that cannot be met. The agent starts\n"
                 "with no facts, or an import's :init, and the globals' starting values, unless\n"
                 "--state changes them.\n"
                 "For a PDDL or HDDL problem, print a plan in the competitions' format.\n",
        .example = "throng plan examples/toll.yaml --goal Boarded --state Outside",
        .operand = "scenario file",
        .many_operands = true,
        .options = options,
        .option_count = COUNT_OF(options),
    };
    return parse_and_perform(&form, argc, argv, plan_files, &settings);
}
