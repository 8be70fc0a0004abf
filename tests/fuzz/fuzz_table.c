/* The input is a CSV file, with the columns of examples/airport-gates.csv. */
#include "fuzz/fuzz.h"

static const char yaml[] =
    "throng: 1\n"
    "starts: 06:00\n"
    "tables: {flights: flights.csv}\n"
    "actions: [{name: Board<flight>, for: rows of flights, takes: <x / 10>}]\n"
    "entries:\n"
    "- name: Gate<gate>\n"
    "  for: rows of flights\n"
    "  goals: Board<flight>\n"
    "  timetable: [{at: <departs - 5 min>, agents: <passengers>}]\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    throng_builder *builder = read_scenario_and_file(yaml, data, size);
    throng_scenario *scenario;
    if (builder && succeeds(throng_compile(builder, &scenario, &last_error)))
        throng_scenario_release(scenario);
    throng_builder_destroy(builder);
    return 0;
}
