/* Getting a scenario to test on. Each call fails the test, with the engine's message, on an error.
 */
#ifndef SUPPORT_SCENARIOS_H
#define SUPPORT_SCENARIOS_H

#include "throng/throng.h"

/* `yaml` leaves out the format version. Its ticks last a second, so times count ticks. */
throng_scenario *scenario_from(const char *yaml);
throng_builder *builder_from(const char *yaml);
throng_builder *builder_with_tick(double seconds, const char *yaml);
throng_scenario *scenario_with_tick(double seconds, const char *yaml);
/* A file in tests/fixtures/, with settings of its parameters. */
throng_builder *fixture_builder(const char *file, const char *const *settings, size_t count);
/* A file in examples/. */
throng_scenario *example_scenario(const char *file);
throng_scenario *compile_and_destroy(throng_builder *builder);

uint32_t index_of(const throng_scenario *scenario, throng_kind kind, const char *name);

#endif
