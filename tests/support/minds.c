#include "support/minds.h"

#include "throng/formats.h"

#include <stdlib.h>
#include <string.h>

throng_status try_washing_scenario(const char *yaml, throng_scenario **scenario,
                                   throng_error *error) {
    text whole = text_format("%s\nthrong: 1\ntick: 1\n", yaml);
    throng_load_def def = throng_default_load();
    def.path = THRONG_EXAMPLES "/washing/test.yaml";
    def.text = whole.chars;
    def.text_bytes = strlen(whole.chars);
    throng_builder *builder = NULL;
    throng_status status = throng_read(&def, &builder, error);
    if (status == THRONG_OK)
        status = throng_compile(builder, scenario, error);
    throng_builder_destroy(builder);
    return status;
}

void assert_mind_refused(const char *yaml, const char *complaint) {
    throng_scenario *scenario;
    throng_error error = {0};
    throng_status status = try_washing_scenario(yaml, &scenario, &error);
    text told = text_format("%u:%u: %s", error.line, error.column, error.message);
    if (status != THRONG_BAD_INPUT || !strstr(told.chars, complaint))
        fail_msg("%s\ngives \"%s\", not \"%s\"", yaml, told.chars, complaint);
}

throng_agent *spawn_idle(stage *s, size_t count) {
    throng_spawn_def def = throng_default_spawn();
    def.count = count;
    throng_agent *agents = calloc(count, sizeof *agents);
    assert_ok(throng_spawn(s->world, &def, agents, NULL));
    return agents;
}

void set_attribute(stage *s, const throng_agent *agents, size_t count, const char *name,
                   const float *values) {
    uint32_t attribute = index_of(s->scenario, THRONG_ATTRIBUTE, name);
    assert_ok(throng_set_attribute(s->world, agents, count, attribute, values, NULL, NULL));
}

void get_attribute(const stage *s, const throng_agent *agents, size_t count, const char *name,
                   float *values) {
    uint32_t attribute = index_of(s->scenario, THRONG_ATTRIBUTE, name);
    assert_ok(throng_get_attribute(s->world, agents, count, attribute, values, NULL));
}

void set_hero_attribute(stage *s, const char *name, float value) {
    set_attribute(s, &s->hero, 1, name, &value);
}

float hero_attribute(const stage *s, const char *name) {
    float value = 0;
    get_attribute(s, &s->hero, 1, name, &value);
    return value;
}

const char *choice_of(const stage *s, throng_agent agent) {
    uint32_t choice = THRONG_NONE;
    assert_ok(throng_get_choices(s->world, &agent, 1, &choice, NULL));
    return choice == THRONG_NONE ? "" : throng_name(s->scenario, THRONG_CHOICE, choice);
}

throng_decider_stats decider_stats(const stage *s, const char *name) {
    throng_decider_stats stats = {0};
    assert_ok(throng_get_decider_stats(s->world, index_of(s->scenario, THRONG_DECIDER, name),
                                       &stats, NULL));
    return stats;
}

throng_ending run_to_ending(stage *s, int ticks) {
    throng_ending ending = THRONG_GOES_ON;
    for (int i = 0; i < ticks && ending == THRONG_GOES_ON; i++) {
        run_ticks(s, 1);
        assert_ok(throng_get_ending(s->world, 0, &ending, NULL));
    }
    return ending;
}
