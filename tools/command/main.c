#include "common/interrupt.h"
#include "common/options.h"
#include "common/subcommands.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *purpose;
    exit_status (*perform)(int argc, const char **argv);
} subcommands[] = {
    {"bench", "Time a scenario over crowds, threads, planners and instruction sets",
     bench_subcommand},
    {"check", "Find the mistakes in any file that Throng reads", check_subcommand},
    {"decide", "Print the best option of an influence diagram's decision", decide_subcommand},
    {"plan", "Print one agent's whole plan for a goal", plan_subcommand},
    {"run", "Run a scenario's crowd, and report what happened and how fast", run_subcommand},
    {"sweep", "Run a scenario over seeds and parameters, and print the means", sweep_subcommand},
    {"view", "Watch a scenario's crowd in a browser, and edit it as it runs", view_subcommand},
};

static void print_help(FILE *stream) {
    fputs("Usage: throng COMMAND [OPTION...]\n"
          "Throng plans what each agent in a crowd of millions does next.\n\n"
          "Commands:\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        fprintf(stream, "  %-7s %s\n", subcommands[i].name, subcommands[i].purpose);
    fputs("\n"
          "  throng COMMAND --help   Show a command's options\n"
          "  throng --version        Show the version\n\n"
          "Exit status: 0 done, 1 no plan exists, 2 bad input or usage, 3 a limit was reached.\n",
          stream);
}

static exit_status dispatch(int argc, const char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return EXIT_BAD_INPUT;
    }
    const char *word = argv[1];
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
        print_help(stdout);
        return EXIT_DONE;
    }
    if (strcmp(word, "--version") == 0) {
        puts("throng " THRONG_VERSION);
        return EXIT_DONE;
    }
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        if (strcmp(word, subcommands[i].name) == 0)
            return subcommands[i].perform(argc - 2, argv + 2);
    return fail(EXIT_BAD_INPUT, "\"%s\" is not a command; \"throng --help\" lists them", word);
}

int main(int argc, char **argv) {
    exit_status status = dispatch(argc, (const char **)argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        status = fail(EXIT_LIMIT, "cannot write to standard output: %s", strerror(errno));
    pass_on_interrupt();
    return (int)status;
}
