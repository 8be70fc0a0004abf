/* The warnings that go with starting a scenario. */
#ifndef COMMON_WARNINGS_H
#define COMMON_WARNINGS_H

#include "json.h"
#include "throng/scenario.h"

/* Prints those of `check`, and any that come of having no host. `shown` may be null, or else an
 * object that remembers the warnings printed so far, so that none is printed twice. */
void show_warnings(const char *path, const throng_scenario *scenario, json_t *shown);

/* Says so if the scenario names a host, or has work for one and no agents of its own. show_warnings
 * ends with this. */
void print_host_note(const char *path, const throng_scenario *scenario);

#endif
