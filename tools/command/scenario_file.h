/* Reading a scenario with the command's allocator. */
#ifndef COMMAND_SCENARIO_FILE_H
#define COMMAND_SCENARIO_FILE_H

#include "throng/builder.h"

throng_status read_scenario(const char *path, throng_builder **builder, throng_error *error);

/* Reads and compiles. */
throng_status load_scenario(const char *path, throng_scenario **scenario, throng_error *error);

#endif
