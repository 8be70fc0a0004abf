#include "warnings.h"

#include "host_needs.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

static void show_once(const char *path, const throng_error *warning, json_t *shown) {
    char key[sizeof warning->message + 32];
    snprintf(key, sizeof key, "%" PRIu32 ":%" PRIu32 ":%s", warning->line, warning->column,
             warning->message);
    if (!json_object_get(shown, key))
        warn_in_file(path, warning);
    json_object_set_new_nocheck(shown, key, json_true());
}

void print_host_note(const char *path, const throng_scenario *scenario) {
    const char *host = throng_host(scenario);
    bool is_empty = !throng_brings_agents(scenario);
    if (!*host && !(is_empty && needs_host(scenario)))
        return;
    fprintf(stderr,
            "%s: note: this scenario is written for a host, a program that runs it through the "
            "library%s\n",
            path, is_empty ? "; by itself it brings in no agents" : "");
    if (!*host)
        return;
    fprintf(stderr, "%s: note: its host: ", path);
    for (const char *at = host; *at; at++)
        fputc(iscntrl((unsigned char)*at) ? ' ' : *at, stderr);
    fputc('\n', stderr);
}

void show_warnings(const char *path, const throng_scenario *scenario, json_t *shown) {
    throng_error warning;
    for (size_t i = 0; throng_warning(scenario, i, &warning); i++)
        show_once(path, &warning, shown);
    host_tasks tasks = host_tasks_of(scenario);
    for (size_t i = 0; i < tasks.count; i++)
        show_once(path, &tasks.warnings[i], shown);
    if (!json_object_get(shown, "host"))
        print_host_note(path, scenario);
    json_object_set_new_nocheck(shown, "host", json_true());
}
