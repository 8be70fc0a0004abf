/* Each subcommand takes the arguments that follow its name. */
#ifndef COMMON_SUBCOMMANDS_H
#define COMMON_SUBCOMMANDS_H

#include "failure.h"

exit_status bench_subcommand(int argc, const char **argv);
exit_status check_subcommand(int argc, const char **argv);
exit_status decide_subcommand(int argc, const char **argv);
exit_status plan_subcommand(int argc, const char **argv);
exit_status run_subcommand(int argc, const char **argv);
exit_status sweep_subcommand(int argc, const char **argv);
exit_status view_subcommand(int argc, const char **argv);

#endif
