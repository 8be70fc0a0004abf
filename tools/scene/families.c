#include "families.h"

#include "throng/results.h"

#include <stdlib.h>

enum { DISTINCT_COLOURS = 12 };

typedef struct stem {
    char text[THRONG_MAX_NAME_BYTES + 1];
} stem;

static stem stem_of(const char *name) {
    stem result = {{0}};
    for (char *out = result.text; *name; out++) {
        size_t digits = strspn(name, "0123456789");
        *out = (char)(digits > 0 ? '#' : *name);
        name += digits > 0 ? digits : 1;
    }
    return result;
}

/* Maps each stem to whether several actions have it. */
static json_t *find_shared_stems(const throng_scenario *scenario) {
    json_t *stems = json_object();
    uint32_t actions = throng_count(scenario, THRONG_ACTION);
    for (uint32_t i = 0; actions > DISTINCT_COLOURS && i < actions; i++) {
        stem each = stem_of(throng_name(scenario, THRONG_ACTION, i));
        stems = with_member(stems, each.text, json_boolean(json_object_get(stems, each.text)));
    }
    return stems;
}

static uint8_t number_family(families *self, const char *name) {
    const json_t *known = json_object_get(self->numbers, name);
    if (known)
        return (uint8_t)json_integer_value(known);
    size_t number = FAMILY_OTHER + 1 + json_object_size(self->numbers);
    if (number == MOST_FAMILIES)
        return FAMILY_OTHER;
    self->numbers = with_count(self->numbers, name, number);
    return (uint8_t)number;
}

bool update_families(families *self, const throng_scenario *scenario) {
    uint32_t actions = throng_count(scenario, THRONG_ACTION);
    if (!self->numbers)
        self->numbers = json_object();
    free(self->of_action);
    self->of_action = malloc((size_t)actions + 1);
    json_t *shared = find_shared_stems(scenario);
    bool has_memory = self->of_action && shared;
    for (uint32_t i = 0; has_memory && i < actions; i++) {
        const char *name = throng_name(scenario, THRONG_ACTION, i);
        stem each = stem_of(name);
        bool is_shared = json_is_true(json_object_get(shared, each.text));
        self->of_action[i] = number_family(self, is_shared ? each.text : name);
    }
    json_decref(shared);
    return has_memory && self->numbers;
}

void free_families(families *self) {
    json_decref(self->numbers);
    free(self->of_action);
    *self = (families){0};
}

json_t *family_names_json(const families *self) {
    json_t *names = json_pack("[s, s, s, s]", "Idle", "Deciding", "Stuck", "Other actions");
    const char *name;
    json_t *number;
    json_object_foreach(self->numbers, name, number) {
        names = with_item(names, json_string(name));
    }
    return names;
}

throng_status count_families(const families *self, throng_world *world,
                             uint32_t agents[MOST_FAMILIES], throng_error *error) {
    const throng_headcount *heads;
    size_t count = 0;
    throng_status status = throng_count_heads(world, &heads, &count, error);
    memset(agents, 0, MOST_FAMILIES * sizeof *agents);
    for (size_t i = 0; status == THRONG_OK && i < count; i++)
        agents[family_of(self, heads[i].activity, heads[i].action)] += (uint32_t)heads[i].agents;
    return status;
}

uint64_t population_of(const uint32_t agents[MOST_FAMILIES]) {
    uint64_t population = 0;
    for (size_t i = 0; i < MOST_FAMILIES; i++)
        population += agents[i];
    return population;
}

json_t *family_counts_json(const families *self, const uint32_t agents[MOST_FAMILIES]) {
    json_t *counts = json_array();
    for (size_t i = 0; i <= FAMILY_OTHER + json_object_size(self->numbers); i++)
        counts = with_item(counts, json_integer(agents[i]));
    return counts;
}
