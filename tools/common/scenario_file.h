/* Reading scenarios and other files with the command's allocator. */
#ifndef COMMON_SCENARIO_FILE_H
#define COMMON_SCENARIO_FILE_H

#include "search_options.h"
#include "source_files.h"
#include "throng/formats.h"

typedef struct scenario_file {
    const char *path;
    char **parameters;     /* Each is NAME=VALUE. Null, or ends with a null. */
    source_files *sources; /* An optional list that receives the files read, even on failure. */
    search_options search;
    const char *starts; /* Null, or the tags that the command will start an agent with. */
} scenario_file;

/* For reading a file of any kind. */
throng_load_def load_def_for(const char *path);

throng_status read_scenario(scenario_file file, throng_builder **builder, throng_error *error);

/* Reads and compiles. */
throng_status load_scenario(scenario_file file, throng_scenario **scenario, throng_error *error);

#endif
