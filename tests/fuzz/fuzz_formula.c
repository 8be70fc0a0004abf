/* The input is what a rule does and, after a form feed, when. */
#include "fuzz/fuzz.h"

#include <math.h>
#include <stdlib.h>

static const char yaml[] = "throng: 1\n"
                           "facts: [Fed, {name: Coins, range: 0..5}]\n"
                           "globals: [{name: Rain}]\n"
                           "attributes: [{name: Hunger, starts: 0..1, range: 0..2}, X]\n"
                           "actions: [{name: Stroll, takes: host}]\n"
                           "entries: [{name: Road, goals: Stroll, agents: 3}]\n";

static void run(throng_scenario *scenario) {
    throng_world_def def = small_world();
    throng_world *world;
    if (!succeeds(throng_world_create(scenario, &def, &world, &last_error)))
        return;
    throng_agent agent = play(world, 2) ? throng_agent_at(world, 0) : 0;
    float value;
    for (uint32_t attribute = 0; attribute < 2; attribute++)
        if (succeeds(throng_get_attribute(world, &agent, 1, attribute, &value, &last_error)))
            INSIST(isfinite(value));
    throng_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    throng_load_def first = load_of(data, size), second = split_off_second_file(&first);
    char *changes = strndup(first.text, first.text_bytes);
    char *when = second.text_bytes ? strndup(second.text, second.text_bytes) : NULL;
    throng_rule_def rule = throng_default_rule();
    rule.changes = changes;
    rule.when = when;
    throng_builder *builder = read_scenario_text(load_of(yaml, strlen(yaml)));
    throng_scenario *scenario;
    if (succeeds(throng_add_rule(builder, &rule, &last_error)) &&
        succeeds(throng_compile(builder, &scenario, &last_error))) {
        run(scenario);
        throng_scenario_release(scenario);
    }
    throng_builder_destroy(builder);
    free(changes);
    free(when);
    return 0;
}
