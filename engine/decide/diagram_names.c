/* Finding a diagram's nodes and states by name. */
#include "base/text.h"
#include "decide/diagram.h"

#include <stdio.h>
#include <string.h>

/* The names lie `stride` bytes apart. */
static uint32_t find_among(const char *const *first, size_t stride, size_t count,
                           const char *name) {
    text wanted = text_trim(text_of(name));
    uint32_t loose = THRONG_NONE, loose_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const char *each = *(const char *const *)((const char *)first + i * stride);
        if (!text_same(wanted, text_of(each)))
            continue;
        if (memcmp(wanted.start, each, wanted.length) == 0)
            return i;
        loose = i;
        loose_count++;
    }
    return loose_count == 1 ? loose : THRONG_NONE;
}

uint32_t find_node(const throng_diagram *diagram, const char *name) {
    return find_among(&diagram->nodes->name, sizeof *diagram->nodes, diagram->node_count, name);
}

throng_status require_node(const throng_diagram *diagram, const char *name, source_location where,
                           uint32_t *node, throng_error *error) {
    *node = find_node(diagram, name);
    if (*node != THRONG_NONE)
        return THRONG_OK;
    suggestion nearest = {.wanted = text_of(name)};
    for (uint32_t i = 0; i < diagram->node_count; i++)
        suggestion_offer(&nearest, diagram->nodes[i].name);
    return REFUSE_AT(error, where, "no node is named '%.*s'%s", QUOTE(nearest.wanted),
                     suggestion_phrase(&nearest));
}

throng_status require_state(const throng_node *node, const char *name, source_location where,
                            uint32_t *state, throng_error *error) {
    *state = find_among(node->states, sizeof *node->states, node->state_count, name);
    if (*state != THRONG_NONE)
        return THRONG_OK;
    char list[sizeof error->message] = "none";
    for (size_t i = 0, used = 0; i < node->state_count && used < sizeof list; i++)
        used += (size_t)snprintf(list + used, sizeof list - used, "%s'%s'", i ? ", " : "",
                                 node->states[i]);
    return REFUSE_AT(error, where, "'%s' has no state '%.*s'; it has %s", node->name,
                     QUOTE(text_of(name)), list);
}

/* THRONG_NONE unless the name is a whole number of up to nine digits. */
static uint32_t number_in(const char *name) {
    size_t digits = strspn(name, "0123456789");
    if (digits == 0 || digits > 9 || name[digits] != '\0')
        return THRONG_NONE;
    uint32_t number = 0;
    for (size_t i = 0; i < digits; i++)
        number = 10 * number + (uint32_t)(name[i] - '0');
    return number;
}

bool number_states(throng_diagram *diagram, uint32_t node) {
    const throng_node *named = &diagram->nodes[node];
    family *family = &diagram->families[node];
    for (size_t i = 0; i < named->state_count; i++)
        family->greatest = MAX(family->greatest, number_in(named->states[i]));
    if (family->greatest == THRONG_NONE)
        return true;
    uint32_t *numbers = ARENA_NEW(&diagram->arena, uint32_t, named->state_count);
    for (size_t i = 0; numbers && i < named->state_count; i++)
        numbers[i] = number_in(named->states[i]);
    family->numbers = numbers;
    return numbers;
}

uint32_t state_numbered(const throng_diagram *diagram, uint32_t node, uint32_t number) {
    for (uint32_t state = 0; state < diagram->nodes[node].state_count; state++)
        if (diagram->families[node].numbers[state] == number)
            return state;
    return THRONG_NONE;
}
