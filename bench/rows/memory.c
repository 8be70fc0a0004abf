/* Growth in peak resident memory over a run of the station. It runs in a new process, where no
 * earlier row has raised the peak or left pages with the allocator. Linux only. */
#include "rows/rows.h"

#include "harness/crowd.h"
#include "harness/require.h"
#include "harness/scenes.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* 75 s, so that the second trains have come and most of the crowd has left. */
enum { RUN_TICKS = 750 };

/* getrusage will not do: its peak carries over from the parent. */
static double status_bytes(const char *field) {
    FILE *status = fopen("/proc/self/status", "r");
    REQUIRE(status != NULL);
    double kibibytes = 0;
    char line[256];
    while (fgets(line, sizeof line, status))
        if (strncmp(line, field, strlen(field)) == 0)
            kibibytes = strtod(line + strlen(field), NULL);
    fclose(status);
    REQUIRE(kibibytes > 0);
    return kibibytes * 1024;
}

typedef struct child_report {
    double growth_bytes;
    timing run;
} child_report;

int run_memory_child(void) {
    crowd_def def = {.scenario = load_scene(STATION_FILE), .agents = MILLION};
    double resident_before = status_bytes("VmRSS:");
    crowd station = crowd_open(def);
    child_report report = {.run = crowd_start(&station)};
    report.run = timing_sum(report.run, crowd_run(&station, RUN_TICKS - 1));
    REQUIRE(station.seen.finished > def.agents / 2);
    report.growth_bytes = status_bytes("VmHWM:") - resident_before;
    crowd_close(&station);
    throng_scenario_release(def.scenario);
    return write(STDOUT_FILENO, &report, sizeof report) == sizeof report ? 0 : 1;
}

static pid_t start_child(int output) {
    char *arguments[] = {"/proc/self/exe", MEMORY_CHILD_OPTION, NULL};
    posix_spawn_file_actions_t redirect;
    REQUIRE(posix_spawn_file_actions_init(&redirect) == 0);
    REQUIRE(posix_spawn_file_actions_adddup2(&redirect, output, STDOUT_FILENO) == 0);
    pid_t child;
    REQUIRE(posix_spawn(&child, arguments[0], &redirect, NULL, arguments, environ) == 0);
    posix_spawn_file_actions_destroy(&redirect);
    return child;
}

static child_report ask_child(void) {
    int ends[2];
    REQUIRE(pipe(ends) == 0);
    pid_t child = start_child(ends[1]);
    close(ends[1]);

    child_report report;
    REQUIRE(read(ends[0], &report, sizeof report) == sizeof report);
    close(ends[0]);
    int status;
    REQUIRE(waitpid(child, &status, 0) == child && status == 0);
    return report;
}

static void measure_memory(bench_row *row, const void *argument) {
    (void)argument;
    child_report report = ask_child();
    meter run = meter_open(MILLION);
    meter_add(&run, report.run);
    meter_report(&run, row, "a step");
    bench_counter(row, "agent_bytes", report.growth_bytes / MILLION);
    bench_counter(row, "target_agent_bytes", 48);
    meter_close(&run);
}

void add_memory_row(void) {
    bench_add("target/memory", measure_memory, NULL);
}
